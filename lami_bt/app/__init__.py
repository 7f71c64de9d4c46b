"""Loads a profile, assembles robot and tree, and ticks it."""
