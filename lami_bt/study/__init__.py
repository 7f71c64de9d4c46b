"""Scenarios, their verdicts, and records."""
