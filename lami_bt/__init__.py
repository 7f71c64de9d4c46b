"""A behaviour-tree controller for a table-top robot that overhears a group and helps."""
