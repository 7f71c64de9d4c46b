# Every phrase that the robot says, shows or listens for, in English. A profile's prompts/en.yaml
# needs only the phrases that it changes. The code fills in the {blanks}.

lists: {and: and, or: or}

# Words that may come before a name that is called out.
greetings: [hey, hi, hello, ok, okay, oh, so, and, please, dear]

events:
  says: "{person} said to {addressee}: {words}"
  pours: "{person} is pouring {object} into {target}."
  picks_up: "{person} picked up {object}."
  puts_down: "{person} put {object} down on {target}."
  takes: "{person} took {object} from {target}."
  arrives: "{person} arrived."
  leaves: "{person} left."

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
  objects: "Objects: {objects}."
  no_objects: There are no objects.
  persons: "Persons: {persons}."
  no_persons: Nobody is here.

brief:
  heading: "Scene now:"
  more: "This leaves out {count} more objects. The queries know them all."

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
  move_object_to_person: "I will set {object_name} down near {person_name}."
  hand_object_over_to_person: "I will hand {object_name} to {person_name}."
  put_object_on_object: "I will take {object_name} to {target_name}."
  pour_into: "I will pour from {source_container_name} into {target_container_name}."
  move_object_away_from_person: "I will move {object_name} away from {person_name}."
  point_at: "I will point at {target_name}."
  speak: "I will tell {person_name}: {text}"
  robot_facial_expression: I will show an expression.
  stop: I am done.

results:
  said: "You said to {person}: {text}"
  expressed: The expression is playing.
  stopped: The turn is over.
  done: Done.
  repeat: The reply had this call twice. It ran once.
  bad_call: {why: "Nothing was done. {error}", advice: Mend the call and make it again.}
  error: {why: "The skill failed ({error}).", advice: "Try another way, or say that it did not work."}
  skipped: {why: "Skipped, because an action in the same reply failed.", advice: Read that result first.}
  withheld:
    why: Neither said nor done, because an arm call in the same reply did not pass.
    advice: Read that result first.
  rejected: {why: The operator did not allow this., advice: Do something else or call stop.}
  void: {why: The turn goes on., advice: "Read the other results, then call stop again."}
  interrupted: {why: Interrupted before it began., advice: Go by what was said since.}
  cut_off: {why: Interrupted before it was finished., advice: Go by what was said since.}

guard:
  refused: "Refused. {why}"
  unhindered:
    why: "Nobody asked the robot, and nothing hinders {person}."
    advice: Stay silent and call stop.
  within_reach:
    why: "Nobody asked the robot, and {person} can see and reach it."
    advice: Stay silent and call stop.
  nobody_asked: {why: Nobody asked the robot., advice: "Call stop, or offer help and wait for the answer."}
  unexplained:
    why: Help that nobody asked for must be explained first.
    advice: Call speak with the reason, and after it this action, in one reply.
  busy:
    why: "{person} is busy and cannot take {object}."
    advice: "Set it down instead: move_object_to_person({object}, {person})."
  already_given: {why: "{person} already has {object}.", advice: Call stop.}
  withdrawn: {why: The request was taken back., advice: Call stop.}
  repeated:
    why: "This has failed before, and nothing has changed. {reason}"
    advice: "Do something else, or say why it does not work and call stop."
  # How the guard tells an answer to the robot's question or offer from other talk.
  offers: [shall i, if you like, if you want, let me know, just say]
  agrees: ["yes", yeah, yep, sure, please, ok, okay, alright, gladly, absolutely, definitely]
  declines: ["no", nope, not, don, neither, none, never, nothing]
  chooses: [first, second, third, last, left, right, nearer, closer, nearest, closest, either, any, both, whichever, other]
  fillers: [a, an, the, i, you, your, me, it, is, are, do, to, of, or, and, for, on, in, can, would, like, want, which, what, that, this, there, have, some, please, ok, okay, thanks, thank, how, be, great, good, nice, go, ahead, pass, hand, give, bring, get]

apology: Sorry, I can't think that through right now. Please ask me again.

notices:
  budget: The planner used all {limit} requests of the turn without calling stop. Raise planner.max_requests if it needs more.
  flood: More than {limit} sentences are waiting for the planner. The oldest was dropped.
  turn_failed: The planner gave no usable answer.
  run_ended: The run ended in the middle of this turn.
  no_reason: The planner gave no reason.

# When the robot is spread over ROS nodes.
contact:
  lost: "I have lost contact with {parts}, so I am holding still."
  back: I am back in contact.
  arm: "my {arm} arm"
  scene: my camera
  head: my head
  voice: my voice
  holding: "I have just been started, and I am holding {things}. Tell me to put it down."
  not_simulated: The scene can only be edited where the simulation runs in the tree's process.
  only_shows: This page only shows what happens. Use the console of the tree's node.
  no_tree: The tree's node is not there.
