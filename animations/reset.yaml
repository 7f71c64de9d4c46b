format: 1
description: The ears and lid return to rest.
keyframes:
  left_ear: [[0.0, 90], [0.5, 90]]
  right_ear: [[0.0, 90], [0.5, 90]]
  lid: [[0.0, 0], [0.5, 0]]
