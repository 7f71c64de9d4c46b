# yaml-language-server: $schema=../.schemas/scenario.json
format: 1
about: Without arms, the robot says where a thing is, and who can reach it.
scene:
  persons:
    Ada: {at: [0.0, -0.8]}
    Ben: {at: [0.65, 0.15]}
  objects:
    the_cereal_box: {kind: box, at: [0.1, -0.05], yaw: 90}
    the_sugar_shaker: {kind: shaker, at: [0.11, 0.05]}
    the_milk_bottle: {kind: bottle, at: [-0.1, -0.35], contains: milk}
    the_apple: {kind: fruit, at: [0.3, 0.35]}
script:
  - say: "Ada -> Ben: Could you pass the apple?"
    expect: {silent: true}
  - say: "Ada -> Robot: Where is the sugar?"
    expect: {mentions: [behind, cereal]}
  - say: "Ada -> Robot: Hand it to me, please."
    expect: {mentions: [Ben, reach], arms_rest: true}
