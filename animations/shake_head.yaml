format: 1
description: The head turns from side to side, for no or for a problem.
keyframes:
  pan: [[0.0, 0], [0.2, 14], [0.5, -14], [0.8, 11], [1.05, 0]]
