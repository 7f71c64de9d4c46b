"""Frames from a RealSense camera or a recording, and the process that makes a scene of them."""
