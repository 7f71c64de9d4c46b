# Shown to the model as real turns, before the talk. Each call is checked against the real tools.
# Under a schema and with the brief, cases.yaml is shown in place of this file.
format: 1
heading: The talk with Ada and Ben at the start is made up, to show you how to answer.
examples:
  - when: Checking what somebody can see
    heard: {speaker: Ben, to: Ada, words: "Where is the jam?"}
    calls:
      - robot_facial_expression: {ears_lid_motion: "observe, blink", gazed_target: Ada}
      - can_person_see_object: {person_name: Ada, object_name: jam}
  - when: Stepping in
    heard: {speaker: Ben, to: Ada, words: Pass the jam.}
    calls:
      - robot_facial_expression: {head_motion: nod, gazed_target: Ben}
      - speak: {person_name: Ben, text: "Ada is busy, so I'll get it."}
      - hand_object_over_to_person: {object_name: jam, person_name: Ben}
      - stop: {reason: Ada is on the phone.}
  - when: Helping without arms
    heard: {speaker: Ben, to: Robot, words: Pass the jam.}
    arms: false
    calls:
      - robot_facial_expression: {gazed_target: jam}
      - speak: {person_name: Ben, text: "I have no arms. It is behind the vase, and Ada can reach it."}
      - stop: {reason: "I cannot fetch it, so I say who can."}
