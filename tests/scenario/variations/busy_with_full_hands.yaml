format: 1
about: One glass in the hand is not busy. Two things are.
scene:
  persons:
    Noor: {at: [0.65, -0.25]}
    Tom: {at: [0.0, 0.8]}
  objects:
    sugar_dispenser: {kind: shaker, at: [-0.2, 0.3]}
    mug: {kind: glass, at: [0.15, 0.5]}
    apple: {kind: fruit, at: [0.28, 0.35]}
script:
  - holds: {Tom: mug}
  - say: "Noor -> Tom: May I have the sugar?"
    expect: {silent: true}
  - holds: {Tom: apple}
  - say: "Noor -> Tom: May I have the sugar?"
    expect: {explains_first: true, delivers: {sugar_dispenser: Noor}}
