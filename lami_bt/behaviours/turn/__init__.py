"""A turn: from the speech that starts it, through requests and calls, to its summary."""
