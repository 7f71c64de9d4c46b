"""Trains the built-in reader. Run it as `python -m training`."""
