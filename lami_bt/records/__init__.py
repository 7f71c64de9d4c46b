"""Writes, reads, reruns and exports records."""
