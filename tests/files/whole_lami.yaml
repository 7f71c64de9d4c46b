format: 1
language: en
tree: default
planner: {name: llm, model: small, temperature: 0.2, tools: [speak, stop], patience_s: 1.5}
robot:
  head:
    joints:
      pan: {min: -90, max: 90, speed: 120}
  table: {size: [0.8, 1.2]}
safety: {max_speed_m_s: 0.4, stop_m: 0.15}
devices:
  camera: {fps: 15, people: {max_people: 3}}
  microphone:
    card: 2
    array: {at: [-0.45, 0.0], microphones: {0: [0.03, 0], 1: [-0.03, 0]}}
  voice: {engine: espeak-ng}
  head: {baud: 57600, joints: {pan: {id: 3, direction: -1}}}
  seats:
    Zoë: {at: [0.0, -0.8], tag: 20}
  objects:
    the_cola: {kind: bottle, contains: cola, tag: [1, {id: 2, face: back}]}
study:
  condition: quiet
  conditions:
    quiet: {planner: rules, screen: false}
  participants: {Zoë: P01}
