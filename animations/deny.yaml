format: 1
description: The ears droop and the lid sinks, for no or for sorry.
keyframes:
  left_ear: [[0.0, 90], [0.35, 12], [0.8, 12], [1.2, 90]]
  right_ear: [[0.0, 90], [0.35, 12], [0.8, 12], [1.2, 90]]
  lid: [[0.0, 0], [0.35, 10], [0.8, 10], [1.2, 0]]
