"""The lami command."""
