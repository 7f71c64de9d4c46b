format: 1
description: The ears and lid roll back and stay there, listening.
keyframes:
  left_ear: [[0.0, 90], [0.3, 45], [0.5, 52]]
  right_ear: [[0.0, 90], [0.3, 45], [0.5, 52]]
  lid: [[0.0, 0], [0.5, 0]]
