# yaml-language-server: $schema=.schemas/lami.json
# Two people put a small wooden rack together, and the robot is their third hand.
format: 1
kinds:
  dowel: {size: [0.04, 0.008, 0.008], aliases: [peg, pin], color: beige}
  slat: {size: [0.24, 0.04, 0.012], aliases: [board, plank], color: brown}
  screwdriver:
    size: [0.18, 0.024, 0.024]
    grip: {length: [0, 0.5]}
    activity: driving a screw
    mesh: meshes/screwdriver.obj
  allen_key: {size: [0.07, 0.025, 0.004], aliases: [hex key, allen wrench], color: grey}
  cutter: {size: [0.14, 0.02, 0.014], sharp: true, activity: cutting, looks: knife}
  glue: {size: [0.035, 0.035, 0.1], round: true, upright: true, looks: shaker}
  manual: {size: [0.105, 0.074, 0.004], aliases: [booklet, instructions], color: white}
  parts_box: {size: [0.2, 0.16, 0.04], takes: in}
planner:
  initiative: proactive
