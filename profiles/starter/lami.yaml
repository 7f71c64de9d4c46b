# yaml-language-server: $schema=.schemas/lami.json
# Every key is optional. Run lami check after an edit.
format: 1
language: en
planner:
  guidance: host       # prompts/guidance/host.md; only the planner llm reads a guidance
study:
  participants: {}     # a code per seat, as in {Ada: P01}
  pseudonyms: false    # true keeps names out of requests and records
# devices: {microphone: {recogniser: {engine: whisper}}, voice: {}}
