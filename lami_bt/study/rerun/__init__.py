"""Runs a record's replies through today's tree, with no model."""
