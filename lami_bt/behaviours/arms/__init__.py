"""The Arms branch, and the subtree that plans and plays one arm action."""
