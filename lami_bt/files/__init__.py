"""Finds and reads the files that users write."""
