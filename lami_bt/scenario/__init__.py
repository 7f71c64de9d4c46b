"""Scenario files, their player and the judge."""
