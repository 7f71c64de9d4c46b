"""The guard against a model that acts at random."""
