# Shown to the model after the guidance. Each call is checked against the real tools.
format: 1
heading: Three examples of an expression that goes with the call after it. Their names are made up.
examples:
  - when: Checking what somebody can see
    calls:
      - robot_facial_expression: {ears_lid_motion: "observe, blink", gazed_target: Ada}
      - can_person_see_object: {person_name: Ada, object_name: the_teapot}
  - when: Explaining why you step in
    calls:
      - robot_facial_expression: {head_motion: nod, ears_lid_motion: confirm, gazed_target: Ben}
      - speak: {person_name: Ben, text: "Ada has no hand free, so I'll get you the teapot."}
  - when: Handling an object
    calls:
      - robot_facial_expression: {ears_lid_motion: focus, gazed_target: the_teapot}
      - hand_object_over_to_person: {object_name: the_teapot, person_name: Ben}
