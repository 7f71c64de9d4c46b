"""The py_trees leaves, and the composite that runs tool calls."""
