"""The `hybrid` planner: a model reads what was said, and the policy of `rules` decides."""
