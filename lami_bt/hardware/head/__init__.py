"""A head of Dynamixel servos."""
