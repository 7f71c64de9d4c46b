format: 1
description: The ears point forward and the lid narrows, intent on one thing.
keyframes:
  left_ear: [[0.0, 90], [0.35, 160], [0.8, 150]]
  right_ear: [[0.0, 90], [0.35, 160], [0.8, 150]]
  lid: [[0.0, 0], [0.35, 6]]
