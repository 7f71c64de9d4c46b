# What a call is shown as. A skill without a phrase here is shown by its name and arguments.
thoughts:
  get_objects: What is on the table?
  get_persons: Who is here?
  can_person_see_object: "Can {person_name} see {object_name}?"
  can_person_reach_object: "Can {person_name} reach {object_name}?"
  is_person_busy_or_idle: "Is {person_name} busy?"
  check_hindering_reasons: "Does anything keep {person_name} from getting {object_name}?"
  can_robot_reach_object: "Can I reach {object_name}?"
  check_situation_from_person: "How do things look for {person_name}?"
  get_environment_description: What does the whole scene look like?
  read_object: "What does {object_name} say?"
  move_object_to_person: "I set {object_name} down near {person_name}."
  hand_object_over_to_person: "I hand {object_name} to {person_name}."
  put_object_on_object: "I take {object_name} to {target_name}."
  put_object_beside: "I put {object_name} beside {target_name}."
  put_object_where_person_points: "I put {object_name} where {person_name} points."
  hold_object_for_person: "I hold {object_name} still for {person_name}."
  pour_into: "I pour from {source_container_name} into {target_container_name}."
  move_object_away_from_person: "I move {object_name} away from {person_name}."
  point_at: "I point at {target_name}."
  speak: "I tell {person_name}: {text}"
  robot_facial_expression: I show an expression.
  stop: I am done.

