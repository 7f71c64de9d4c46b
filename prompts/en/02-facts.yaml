facts:
  idle: "{person} is not busy."
  idle_holding: "{person} is not busy, and holds {holds}."
  busy_activity: "{person} is busy: {activity}, holding {holds}."
  busy_hands_full: "{person} is busy: both hands are full, with {holds}."
  busy_pouring: "{person} is busy: pouring, holding {holds}."
  aliases: "also called {names}"
  contains: "contains {contents}"
  empty: empty
  held: "held by {person}"
  inside: "in {support}"
  on_top: "on {support}"
  hidden: "{object} (hidden by {occluder})"
  can_see: "{person} can see {objects}."
  cannot_see: "{person} cannot see {objects}."
  can_reach: "{person} can reach {objects}."
  cannot_reach: "{person} cannot reach {objects}."
  unhindered: "{person} can see and reach all the objects."
  rest_unhindered: "{person} can see and reach any other."
  robot_can_reach: "The robot can reach {object}."
  robot_cannot_reach: "The robot cannot reach {object}."
  text: 'On {object} is written: "{text}"'
  text_begins: 'On {object} is written more than can be read out at once. It begins: "{text}"'
  no_text: "Nothing is written on {object}."
  objects: "Objects: {objects}."
  no_objects: There are no objects.
  persons: "Persons: {persons}."
  no_persons: Nobody is here.

