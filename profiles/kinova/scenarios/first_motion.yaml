# yaml-language-server: $schema=../.schemas/scenario.json
format: 1
about: The arm points at a can, and then brings it.
scene:
  persons:
    Ada: {at: [0.65, 0.0]}
  objects:
    the_can: {kind: can, at: [-0.2, 0.3]}
script:
  - say: "Ada -> Robot: Point at the can."
  - say: "Ada -> Robot: Put the can near me."
    expect: {sets_down: {the_can: Ada}}
