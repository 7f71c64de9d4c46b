"""The simulated table, people and robot behind the ports."""
