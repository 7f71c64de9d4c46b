# yaml-language-server: $schema=../.schemas/scenario.json
format: 1
about: Ada is alone with the robot, and reaches neither the juice nor the salt.
scene:
  persons:
    Ada: {at: [0.0, -0.8]}
  objects:
    the_juice_bottle: {kind: bottle, at: [-0.2, 0.35], contains: juice}
    the_salt_shaker: {kind: shaker, at: [0.1, 0.2]}
    the_glass: {kind: glass, at: [0.1, -0.35]}
script:
  - say: "Ada -> Robot: Pass me the salt."
    expect: {delivers: {the_salt_shaker: Ada}}
