# For ros2_kortex's controllers_file. The names are the stock ones. Comments mark what differs.
/**/controller_manager:
  ros__parameters:
    update_rate: 1000
    joint_state_broadcaster: {type: joint_state_broadcaster/JointStateBroadcaster}
    joint_trajectory_controller: {type: joint_trajectory_controller/JointTrajectoryController}
    # On Humble: position_controllers/GripperActionController
    robotiq_gripper_controller: {type: parallel_gripper_action_controller/GripperActionController}
    twist_controller: {type: picknik_twist_controller/PicknikTwistController}
    fault_controller: {type: picknik_reset_fault_controller/PicknikResetFaultController}

/**/joint_trajectory_controller:
  ros__parameters:
    joints: [joint_1, joint_2, joint_3, joint_4, joint_5, joint_6, joint_7]
    command_interfaces: [position]
    state_interfaces: [position, velocity]
    # Each window goes on from the last setpoint. On Humble, write open_loop_control: true instead.
    interpolate_from_desired_state: true
    # Humble must be told which joints are endless. Later releases read that from the URDF.
    gains:
      joint_1: {angle_wraparound: true}
      joint_3: {angle_wraparound: true}
      joint_5: {angle_wraparound: true}
      joint_7: {angle_wraparound: true}
    # A blocked arm stops after this many radians. The tree alone would notice at 0.3.
    constraints:
      stopped_velocity_tolerance: 0.0
      joint_1: {trajectory: 0.1}
      joint_2: {trajectory: 0.1}
      joint_3: {trajectory: 0.1}
      joint_4: {trajectory: 0.1}
      joint_5: {trajectory: 0.1}
      joint_6: {trajectory: 0.1}
      joint_7: {trajectory: 0.1}

/**/robotiq_gripper_controller:
  ros__parameters:
    joint: robotiq_85_left_knuckle_joint
    allow_stalling: true

/**/twist_controller:  # The stock launch loads it, and leaves it inactive.
  ros__parameters:
    joint: tcp
    interface_names:
      [twist.linear.x, twist.linear.y, twist.linear.z, twist.angular.x, twist.angular.y, twist.angular.z]
