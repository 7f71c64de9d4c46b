# yaml-language-server: $schema=../.schemas/scenario.json
format: 1
about: The robot reads the manual, fetches small parts, and holds a slat while Ada works on it.
scene:
  persons:
    Ada: {at: [0.0, -0.8]}
    Ben: {at: [0.65, 0.15]}
  objects:
    the_manual:
      kind: manual
      at: [-0.2, 0.1]
      text: Glue two dowels into the slat. Then tighten the screws.
    dowel_one: {kind: dowel, at: [-0.1, 0.3]}
    dowel_two: {kind: dowel, at: [-0.02, 0.36], yaw: 40}
    the_slat: {kind: slat, at: [0.08, 0.05], yaw: 90}
    the_glue: {kind: glue, at: [-0.25, 0.35]}
    the_allen_key: {kind: allen_key, at: [0.15, 0.42]}
    the_screwdriver: {kind: screwdriver, at: [0.28, 0.25], yaw: 90}
script:
  - say: "Ada -> Robot: What does the manual say?"
    expect: {arms_rest: true, mentions: [glue, dowels, screws]}
  - say: "Ada -> Robot: Then give me all the dowels, please."
    expect: {delivers: {dowel_one: Ada, dowel_two: Ada}}
  - moves: {dowel_one: [0.15, -0.5], dowel_two: [0.25, -0.5]}
  - say: "Ada -> Ben: Can you pass the hex key?"
    expect: {silent: true}
  - holds: {Ben: the_screwdriver}
  - say: "Ada -> Ben: Can you pass the hex key?"
    expect: {explains_first: true, delivers: {the_allen_key: Ada}}
  - moves: {the_allen_key: [-0.2, -0.5]}
  - say: "Ada -> Robot: Hold the slat for me."
    expect: {holds_for: {the_slat: Ada}}
  - wait: 10
  - holds: {Ada: the_slat}
    expect: {hands_over: {the_slat: Ada}}
