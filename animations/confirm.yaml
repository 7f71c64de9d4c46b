format: 1
description: Both ears flick up twice, pleased.
keyframes:
  left_ear: [[0.0, 90], [0.24, 150], [0.44, 110], [0.64, 150], [0.95, 90]]
  right_ear: [[0.0, 90], [0.24, 150], [0.44, 110], [0.64, 150], [0.95, 90]]
  lid: [[0.0, 0], [0.44, 5], [0.95, 0]]
