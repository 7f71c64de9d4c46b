format: 1
about: Talk that asks for nothing, then a request that fits two things.
scene:
  persons:
    No: {at: [0.65, 0.3]}
    Anne-Marie: {at: [0.0, -0.8]}
  objects:
    left_cup: {kind: glass, at: [-0.2, 0.3], color: white}
    right_cup: {kind: glass, at: [-0.22, 0.05], color: black}
    honey_jar: {kind: can, at: [-0.1, 0.48], contains: honey}
script:
  - say: "No -> Anne-Marie: My uncle makes his own honey."
    expect: {silent: true}
  - say: "No -> Anne-Marie: Thanks for passing the honey earlier."
    expect: {silent: true}
  - say: "No -> Anne-Marie: No need to get me a cup."
    expect: {silent: true}
  - say: "No: Robot, I need the cup."
    expect: {speaks: true, arms_rest: true}
  - say: "No -> Robot: The black one."
    expect: {delivers: {right_cup: No}}
