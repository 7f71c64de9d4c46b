# yaml-language-server: $schema=.schemas/lami.json
# A webcam watches the table. Next come `lami tags` and `lami calibrate`: see docs/how-to/webcam.md.
format: 1
devices:
  camera:
    webcam: 0  # A laptop's own camera is usually 0, and one on USB 1, or 2 on Linux.
  seats:
    Ada: {at: [0.65, -0.3]}
    Ben: {at: [0.65, 0.3]}
  objects:  # The arms do not see what has no tag. Measure each, and give its size if it differs.
    the_juice_bottle: {kind: bottle, contains: juice, tag: [1, 2, 3, 4]}
    the_glass: {kind: glass, tag: [5, 6, 7, 8]}
    the_salt_shaker: {kind: shaker, tag: 9}
