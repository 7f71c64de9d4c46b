# yaml-language-server: $schema=../.schemas/scenario.json
format: 1
about: The rack is done, and the tools are put away.
scene:
  persons:
    Ada: {at: [0.0, -0.8]}
  objects:
    the_parts_box: {kind: parts_box, at: [-0.1, 0.35], fixed: true}
    dowel_one: {kind: dowel, at: [0.0, -0.2]}
    dowel_two: {kind: dowel, at: [0.1, -0.1], yaw: 70}
    the_allen_key: {kind: allen_key, at: [-0.15, -0.05]}
    the_glue: {kind: glue, at: [0.15, 0.1]}
    the_cutter: {kind: cutter, at: [-0.2, -0.3]}
script:
  - say: "Ada -> Robot: Put the glue next to the cutter."
    expect: {puts_beside: {the_glue: the_cutter}}
  - say: "Ada -> Robot: Put everything but the cutter and the glue in the box."
    expect:
      puts: {dowel_one: the_parts_box, dowel_two: the_parts_box, the_allen_key: the_parts_box}
