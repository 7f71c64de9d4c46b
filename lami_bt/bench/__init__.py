"""Scores planners on generated situations, or on a user's labelled lines."""
