# yaml-language-server: $schema=.schemas/lami.json
# A game of cards, chips and a die. The robot is the dealer, and keeps out of the play unless asked.
format: 1
kinds:
  card: {size: [0.088, 0.063, 0.002], color: white}  # on board: the fingers need 2 mm
  chip: {size: [0.04, 0.04, 0.0033], round: true, aliases: [token, counter]}
  die: {size: [0.016, 0.016, 0.016], color: red}
  rule_book: {size: [0.105, 0.074, 0.005], aliases: [rules], color: green}
  pot: {size: [0.16, 0.16, 0.03], takes: in, aliases: [kitty]}
  discard_tray: {size: [0.2, 0.16, 0.012], takes: "on", aliases: [discard pile], looks: tray}
planner:
  initiative: reactive
