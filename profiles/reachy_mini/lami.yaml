# yaml-language-server: $schema=.schemas/lami.json
# A Reachy Mini on the table, which helps by speaking and looking. See docs/how-to/reachy-mini.md.
format: 1
robot:
  arms: {}
  column: {head_at: [-0.33, 0.0, 0.2], head_radius_m: 0.07}   # It faces along x.
devices:
  head: {reachy_mini: "localhost:8000"}    # the wireless one: reachy-mini.local:8000
  seats:
    Ada: {at: [0.0, -0.8]}
    Ben: {at: [0.65, 0.15]}
  # microphone: {card: Reachy Mini, recogniser: {engine: whisper}}
  # voice: {card: Reachy Mini}
