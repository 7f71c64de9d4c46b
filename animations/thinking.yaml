format: 1
description: The head lifts and glances slowly to either side, weighing things up.
keyframes:
  pan: [[0.0, 0], [0.6, 16], [0.9, 16], [1.7, -14], [2.0, -14], [2.5, 0]]
  tilt: [[0.0, 0], [0.6, 9], [2.0, 7], [2.5, 0]]
