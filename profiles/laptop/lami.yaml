# yaml-language-server: $schema=.schemas/lami.json
# A laptop's microphone and loudspeaker, with a simulated robot. See docs/how-to/laptop.md.
format: 1
devices:
  microphone: {recogniser: {engine: whisper}}
  voice: {}
  seats:
    Ada: {at: [0.0, -0.8]}      # With one seat, whoever speaks is this person.
