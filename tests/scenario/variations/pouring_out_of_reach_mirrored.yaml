format: 1
about: The glass is on a stool beyond the arms, so the robot brings the bottle.
scene:
  persons:
    Priya: {at: [0.7, 0.5]}
    Sam: {at: [0.05, -0.8]}
  objects:
    wine_glass: {kind: glass, at: [0.9, 0.85]}
    wine_bottle: {kind: bottle, at: [-0.08, -0.28], contains: wine}
    mobile: {kind: phone, at: [0.22, -0.45]}
    stool: {kind: box, at: [0.95, 0.9, -0.4], size: [0.3, 0.3, 0.4], fixed: true}
script:
  - holds: {Sam: mobile}
  - say: "Priya -> Sam: Please fill the wine glass."
    expect: {explains_first: true, delivers: {wine_bottle: Priya}}
