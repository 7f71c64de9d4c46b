"""One file per primitive. Each yields the ways in which it can be done, the best first."""
