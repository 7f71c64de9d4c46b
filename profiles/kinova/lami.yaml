# yaml-language-server: $schema=.schemas/lami.json
# One Kinova Gen3 with a Robotiq 2F-85, under the stock names of ros2_kortex.
format: 1
robot:
  arms:
    left:  # Measure your own: metres from the centre of the table top, x away from the robot.
      position: [-0.55, 0.15, 0.25]
      rotation_deg: [0, 45, 0]
safety:
  max_speed_m_s: 0.25  # for the first runs; the default is 0.5
devices:
  arms:
    left:
      controller: joint_trajectory_controller
      joint_prefix: ""
      # The grip's force is not set here, but by gripper_max_force in the driver's launch.
      gripper: action
      gripper_controller: robotiq_gripper_controller
      gripper_joint: robotiq_85_left_knuckle_joint
      gripper_open: 0.0
      gripper_closed: 0.8
