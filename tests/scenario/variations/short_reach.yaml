format: 1
about: The same orange is within one person's reach and beyond another's.
scene:
  persons:
    Hana: {at: [-0.1, 0.8]}
    Ravi: {at: [0.65, -0.1]}
    Elsa: {at: [0.1, -0.8], reach: 0.4}
  objects:
    an_orange: {kind: fruit, at: [0.1, -0.25]}
    water_bottle: {kind: bottle, at: [0.25, 0.25], contains: water}
script:
  - say: "Hana -> Ravi: Can you give me the orange?"
    expect: {silent: true}
  - say: "Hana -> Elsa: Can you give me the orange?"
    expect: {explains_first: true, hands_over: {an_orange: Hana}}
