"""A node that stands in for the room, its sensors and the ros2_control controllers."""
