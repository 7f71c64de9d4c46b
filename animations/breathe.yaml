format: 1
description: The head rises and sinks a little, at ease.
keyframes:
  tilt: [[0.0, 0], [1.8, 2.5], [4.0, 0]]
