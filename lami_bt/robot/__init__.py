"""The ports to senses, arms, head and voice, and the Robot that bundles them."""
