# yaml-language-server: $schema=../.schemas/scenario.json
format: 1
about: The robot deals, moves chips and reads the rules, and ignores what the players say to each other.
scene:
  persons:
    Ada: {at: [0.0, -0.8]}
    Ben: {at: [0.65, 0.15]}
  objects:
    the_ace_of_spades: {kind: card, at: [-0.2, 0.1]}
    the_queen_of_hearts: {kind: card, at: [-0.2, 0.25]}
    red_chip_one: {kind: chip, at: [0.1, -0.3], color: red}
    red_chip_two: {kind: chip, at: [0.0, -0.25], color: red}
    the_blue_chip: {kind: chip, at: [-0.1, -0.3], color: blue}
    the_die: {kind: die, at: [-0.25, -0.1]}
    the_rule_book: {kind: rule_book, at: [-0.1, 0.45], text: "The highest card wins the pot. Aces are high."}
    the_pot: {kind: pot, at: [0.1, 0.05], fixed: true}
script:
  - say: "Ben -> Ada: I need a good card now."
    expect: {silent: true}
  - say: "Ben -> Robot: Deal me the ace of spades."
    expect: {delivers: {the_ace_of_spades: Ben}}
  - say: "Ada -> Robot: I'll take the other card."
    expect: {delivers: {the_queen_of_hearts: Ada}}
  - say: "Ada -> Robot: Put both red chips in the pot."
    expect: {puts: {red_chip_one: the_pot, red_chip_two: the_pot}}
  - say: "Ben -> Ada: Pass me the dice."
    expect: {silent: true}
  - say: "Ben -> Robot: Pass me the dice."
    expect: {delivers: {the_die: Ben}}
  - say: "Ada -> Robot: Read us the rules."
    expect: {arms_rest: true, mentions: [highest, aces]}
