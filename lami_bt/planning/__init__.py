"""The planner protocol, the planners, the conversation and the skills on offer."""
