"""Finds people in a frame, and keeps their names."""
