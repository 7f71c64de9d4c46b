format: 1
about: People pour, arrive, leave and put things down between requests.
scene:
  persons:
    Omar: {at: [0.0, -0.8]}
    Greta: {at: [0.65, 0.1]}
  objects:
    tea_flask: {kind: bottle, at: [0.22, 0.2], contains: tea}
    tea_cup: {kind: glass, at: [0.2, -0.15]}
    lime: {kind: fruit, at: [-0.2, -0.3]}
    serving_tray: {kind: tray, at: [-0.15, 0.1]}
script:
  - pours: {Greta: [tea_flask, tea_cup]}
    expect: {silent: true}
  - leaves: Greta
  - arrives: {Wen: [0.0, 0.8]}
    expect: {silent: true}
  - say: "Wen -> Robot: Give me the lime, please."
    expect: {hands_over: {lime: Wen}}
  - puts_down: {Wen: lime}
  - say: "Omar -> Robot: Put the tea cup on the tray."
    expect: {puts: {tea_cup: serving_tray}}
