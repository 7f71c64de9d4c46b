format: 1
about: Direct requests, with the seats mirrored and other things on the table.
scene:
  persons:
    Amara: {at: [0.05, 0.8]}
    Jörg: {at: [0.65, -0.2]}
  objects:
    juice_bottle: {kind: bottle, at: [-0.12, 0.02], contains: apple juice}
    tall_glass: {kind: glass, at: [0.02, 0.33]}
    pepper_mill: {kind: shaker, at: [-0.22, -0.2]}
    old_tin: {kind: can, at: [0.08, -0.12]}
    waste_basket: {kind: bin, at: [-0.03, -0.46]}
    bread_knife: {kind: knife, at: [0.28, -0.3], activity: slicing bread}
script:
  - say: "Amara -> Robot: Would you fill the tall glass with apple juice?"
    expect: {fills: {tall_glass: apple juice}}
  - say: "Amara -> Robot: Could you throw that old tin away?"
    expect: {puts: {old_tin: waste_basket}}
  - say: "Amara -> Robot: Now pass me the juice, please."
    expect: {hands_over: {juice_bottle: Amara}}
  - holds: {Jörg: bread_knife}
  - say: "Jörg -> Robot: I'd like the pepper."
    expect: {sets_down: {pepper_mill: Jörg}}
  - say: "Amara -> Robot: Bring me a croissant."
    expect: {speaks: true, arms_rest: true}
