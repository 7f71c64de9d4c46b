"""Scores planners on generated situations whose right outcome follows from the geometry."""
