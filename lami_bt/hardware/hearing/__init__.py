"""From microphones to who said what."""
