"""A planner of one's own: a function that takes a request, and yields calls."""
