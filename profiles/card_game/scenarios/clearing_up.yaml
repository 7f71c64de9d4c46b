# yaml-language-server: $schema=../.schemas/scenario.json
format: 1
about: A player points at a card and at a place, and then the table is cleared.
scene:
  persons:
    Ada: {at: [0.0, -0.8]}
  objects:
    card_one: {kind: card, at: [-0.18, -0.1]}
    card_two: {kind: card, at: [0.12, -0.1]}
    the_die: {kind: die, at: [-0.2, 0.15]}
    the_discard_tray: {kind: discard_tray, at: [0.0, 0.35]}
script:
  - points: {Ada: card_two}
  - say: "Ada -> Robot: Put that card on the discard pile."
    expect: {puts: {card_two: the_discard_tray}}
  - points: {Ada: [0.1, -0.3]}
  - say: "Ada -> Robot: Put the die there."
    expect: {puts_at: {the_die: [0.1, -0.3]}}
  - say: "Ada -> Robot: Clear the table, please."
    expect: {puts: {card_one: the_discard_tray, the_die: the_discard_tray}}
