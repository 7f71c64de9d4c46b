"""Finds tagged and untagged objects in a frame, and tracks them."""
