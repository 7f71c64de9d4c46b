"""The ports over ROS 2, and the nodes. Only this package imports rclpy."""
