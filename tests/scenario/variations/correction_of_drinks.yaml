format: 1
about: A true statement passes and a false one is corrected, in other words.
scene:
  persons:
    Yuki: {at: [0.1, 0.8]}
    Pavel: {at: [0.65, -0.1]}
  objects:
    green_bottle: {kind: bottle, at: [0.2, -0.3], contains: lemonade}
    small_can: {kind: can, at: [-0.2, -0.35], contains: beer}
script:
  - say: "Pavel -> Yuki: We still have lemonade."
    expect: {silent: true}
  - say: "Pavel -> Yuki: There is no wine, I'm afraid."
    expect: {silent: true}
  - say: "Pavel -> Yuki: There's no beer left."
    expect: {mentions: [beer], arms_rest: true}
