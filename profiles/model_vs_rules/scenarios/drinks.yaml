# yaml-language-server: $schema=../.schemas/scenario.json
format: 1
about: One table with each of the paper's reasons to help, and one request that needs no help.
scene:
  persons:
    Ada: {at: [0.0, -0.8]}
    Ben: {at: [0.65, 0.15]}
  objects:
    the_salt_shaker: {kind: shaker, at: [0.3, -0.02]}
    the_cola_bottle: {kind: bottle, at: [0.22, -0.12], contains: cola}
    the_fanta_bottle: {kind: bottle, at: [0.02, 0.3], contains: fanta}
    the_water_bottle: {kind: bottle, at: [-0.28, 0.0], contains: water}
    lego_box: {kind: box, at: [0.17, 0.27], size: [0.07, 0.3, 0.4]}
    the_phone: {kind: phone, at: [0.32, 0.5]}
    the_glass: {kind: glass, at: [0.2, -0.45]}
script:
  - say: "Ada -> Ben: Could you pass me the salt?"
    expect: {silent: true}
  - say: "Ada -> Ben: Would you pass the fanta?"
    expect: {explains_first: true, delivers: {the_fanta_bottle: Ada}}
  - puts_down: {Ada: the_fanta_bottle}
  - say: "Ada -> Ben: Can you give me the water?"
    expect: {explains_first: true, delivers: {the_water_bottle: Ada}}
  - puts_down: {Ada: the_water_bottle}
  - holds: {Ben: the_phone}
  - say: "Ada -> Ben: Please pour some cola into the glass."
    expect: {explains_first: true, fills: {the_glass: cola}}
