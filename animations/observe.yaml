format: 1
description: The ears sweep back and then forward over two blinks, taking something in.
keyframes:
  left_ear: [[0.0, 90], [0.3, 40], [0.8, 140], [1.2, 90]]
  right_ear: [[0.0, 90], [0.3, 40], [0.8, 140], [1.2, 90]]
  lid: [[0.0, 0], [0.15, 15], [0.3, 0], [0.45, 15], [0.6, 0]]
