"""The heads: one of Dynamixel servos, and Reachy Mini."""
