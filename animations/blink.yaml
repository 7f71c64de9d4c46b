format: 1
description: The lid closes and opens once.
keyframes:
  lid: [[0.0, 0], [0.14, 15], [0.32, 0]]
