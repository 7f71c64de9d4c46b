# yaml-language-server: $schema=../.schemas/scenario.json
format: 1
about: The robot offers what Ada strains for, takes a no from Ben, and follows a finger.
scene:
  persons:
    Ada: {at: [0.0, -0.8]}
    Ben: {at: [0.65, 0.15]}
  objects:
    the_glue: {kind: glue, at: [-0.05, 0.05]}
    the_allen_key: {kind: allen_key, at: [-0.2, 0.3]}
    the_red_screwdriver: {kind: screwdriver, at: [0.2, 0.1], color: red}
    the_blue_screwdriver: {kind: screwdriver, at: [-0.25, -0.02], color: blue}
script:
  - strains: {Ada: the_glue}
    expect: {arms_rest: true, mentions: glue}
  - say: "Ada -> Robot: Yes, please."
    expect: {delivers: {the_glue: Ada}}
  - moves: {the_glue: [0.25, -0.5]}
  - strains: {Ben: the_allen_key}
    expect: {arms_rest: true, speaks: true}
  - say: "Ben -> Robot: No, thanks."
    expect: {arms_rest: true}
  - strains: {Ben: the_allen_key}
    expect: {silent: true}
  - points: {Ada: the_red_screwdriver}
  - say: "Ada -> Robot: Give me that one."
    expect: {delivers: {the_red_screwdriver: Ada}}
