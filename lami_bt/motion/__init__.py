"""The arms' model, the motion planner, and the follower that plays its paths."""
