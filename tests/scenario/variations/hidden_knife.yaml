format: 1
about: The robot says where the knife is only when neither of them can see it.
scene:
  persons:
    Ines: {at: [0.65, 0.35]}
    Kofi: {at: [0.65, -0.35]}
  objects:
    the_knife: {kind: knife, at: [-0.2, 0.3]}
    cereal_box: {kind: box, at: [0.0, 0.0], size: [0.2, 0.36, 0.34]}
script:
  - say: "Kofi -> Ines: Where did I leave the knife?"
    expect: {silent: true}
  - moves: {the_knife: [-0.22, 0.0]}
  - say: "Kofi -> Ines: I can't find the knife. Where is it?"
    expect: {mentions: [cereal], arms_rest: true}
