"""Frames from a RealSense, a webcam or a recording, and the process that makes a scene of them."""
