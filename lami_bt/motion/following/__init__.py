"""Plays a planned path in short windows, as fast as halting and the people nearby allow."""
