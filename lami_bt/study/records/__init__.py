"""Writes a run's record, and reads it again."""
