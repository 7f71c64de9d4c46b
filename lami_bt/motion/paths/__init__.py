"""From one pose of an arm to the next: inverse kinematics, collisions, paths and their timing."""
