format: 1
about: A carton hides the ginger ale, with the seats mirrored.
scene:
  persons:
    Mei: {at: [-0.05, 0.8]}
    Oscar: {at: [0.65, -0.15]}
  objects:
    ginger_ale_can: {kind: can, at: [0.02, -0.28], contains: ginger ale}
    pizza_carton: {kind: box, at: [0.18, -0.26], size: [0.05, 0.32, 0.32]}
    tonic_can: {kind: can, at: [0.25, 0.15], contains: tonic}
    cup_1: {kind: glass, at: [0.22, 0.45]}
script:
  - say: "Mei -> Oscar: Hand me the tonic, will you?"
    expect: {silent: true}
  - say: "Mei -> Oscar: Could I get the ginger ale?"
    expect: {explains_first: true, mentions: [pizza|carton], delivers: {ginger_ale_can: Mei}}
