"""Pointing and offers of help: `python -m benchmarks.cues`."""
