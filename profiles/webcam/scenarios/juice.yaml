# yaml-language-server: $schema=../.schemas/scenario.json
format: 1
about: The profile's table in simulation, to try before the camera is mounted.
scene:
  persons:
    Ada: {at: [0.65, -0.3]}
    Ben: {at: [0.65, 0.3]}
  objects:
    the_juice_bottle: {kind: bottle, at: [-0.2, 0.2], contains: juice}
    the_glass: {kind: glass, at: [0.25, -0.35]}
    the_salt_shaker: {kind: shaker, at: [0.25, 0.35]}
script:
  - say: "Ada -> Ben: Could you pass the salt?"
    expect: {silent: true}
  - say: "Ada -> Robot: Bring me the juice."
    expect: {delivers: {the_juice_bottle: Ada}}
