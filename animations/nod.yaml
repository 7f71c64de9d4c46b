format: 1
description: The head dips twice, for yes or for done.
keyframes:
  tilt: [[0.0, 0], [0.22, -14], [0.44, 2], [0.66, -10], [0.9, 0]]
