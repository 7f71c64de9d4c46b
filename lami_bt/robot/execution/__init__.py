"""Executes the steps of a plan on the arms, and keeps track of how far an action has got."""
