arms:
  causes:
    out_of_reach:
      result: "{subject} is out of your reach."
      reason: "I can't reach {subject}."
      advice: "Say so, and ask someone who is nearer to help."
    too_wide:
      result: "{subject} is too wide for your gripper."
      reason: "{subject} is too wide for my gripper."
      advice: "Say so, and ask someone to help."
    too_thin:
      result: "{subject} is too thin for your fingertips to catch."
      reason: "{subject} is too thin for my fingers to pick up."
      advice: "Say so, and ask someone to help."
    no_grip:
      result: "Your fingers cannot get at the part of {subject} that may be held."
      reason: "I can't get hold of {subject} where it may be held."
      advice: "Say so, and ask someone to help."
    fixed:
      result: "{subject} is fixed in its place."
      reason: "{subject} is fixed in its place."
      advice: "Say that it cannot be moved."
    held:
      result: "{other} is holding {subject}."
      reason: "{other} is holding {subject}."
      advice: "Ask {other} to pass it on or to put it down."
    blocked:
      result: "{other} is in the way of {subject}."
      reason: "{other} is in my way."
      advice: "Say what is in the way, and ask for room."
    held_up:
      result: "{other} stayed too close to the path of your arm."
      reason: "{other} is too close to my arm."
      advice: "Ask {other} to make room, then try again."
    covered:
      result: "{other} is on top of {subject}."
      reason: "{other} is on top of {subject}."
      advice: "Ask someone to take {other} off."
    no_free_spot:
      result: "There is no free spot at {subject}."
      reason: "There is no room to put it down by {subject}."
      advice: "Ask someone to make room."
    table_full:
      result: "There is no free spot on the table that your arm can reach."
      reason: "I can't find a free spot on the table."
      advice: "Ask someone to make room."
    spilt:
      result: "Some of what you poured missed {subject}."
      reason: "I have spilt some beside {subject}."
      advice: "Say so, and ask someone to wipe it up."
    empty:
      result: "{subject} is empty."
      reason: "{subject} is empty."
      advice: "Say so, and offer another drink if there is one."
    full:
      result: "{subject} is already full."
      reason: "{subject} is already full."
      advice: "Say so."
    mixed:
      result: "There is {other} in {subject}, which would be mixed in."
      reason: "There is already something else in {subject}."
      advice: "Say so, and offer to use an empty glass."
    not_a_container:
      result: "{subject} is not a container."
      reason: "{subject} doesn't hold liquid."
      advice: "Name a bottle or a can as the source, and a glass as the target."
    closed:
      result: "{subject} has no opening to pour into."
      reason: "I can't pour into {subject}."
      advice: "Name a glass as the target."
    no_surface:
      result: "Nothing can be put on or in {subject}."
      reason: "I can't put anything on {subject}."
      advice: "Name a tray, a box, a bin or the_table."
    same_object:
      result: "{subject} is both the object and the target."
      reason: "I need two different things for that."
      advice: "Name two different objects."
    sharp:
      result: "{subject} is sharp, and is never handed over."
      reason: "{subject} is too sharp to hand over."
      advice: "Say so."
    person_gone:
      result: "{subject} is no longer at the table."
      reason: "{subject} has left."
      advice: "Leave it, unless somebody asks again."
    object_gone:
      result: "{subject} is no longer there."
      reason: "I can't see {subject} any more."
      advice: "Say so."
    nothing_held:
      result: "You hold nothing to do that with."
      reason: "I'm not holding anything."
      advice: "Pick an object up first."
    no_path:
      result: "No plan was found for {subject}, though there may be one."
      reason: "I can't find a way to move my arm there."
      advice: "Say so, and ask someone to help."
    planner_crashed:
      result: "The motion planner failed: {other}."
      reason: "Something went wrong as I planned the movement."
      advice: "Try once more. If it fails again, say so."
    changed:
      result: "{subject} kept moving."
      reason: "{subject} keeps moving."
      advice: "Ask for things to be left as they are for a moment, then try again."
    stale:
      result: "Tracking has stopped, so your arms hold still."
      reason: "I can't see the table at the moment."
      advice: "Say so, and do not move until the operator has looked into it."
    silent:
      result: "The controller of your {subject} arm has gone silent."
      reason: "My arm doesn't answer."
      advice: "Say so, and do not move until the operator has looked into it."
    missed_grasp:
      result: "Your fingers missed {subject}."
      reason: "I couldn't get hold of {subject}."
      advice: "Say so, and ask someone to help."
    tracking_error:
      result: "Your {subject} arm did not follow its path, and was stopped."
      reason: "My arm isn't moving as it should."
      advice: "Say so, and do not move until the operator has looked into it."
    stuck_fingers:
      result: "The fingers of your {subject} arm are stuck."
      reason: "My gripper is stuck."
      advice: "Say so, and do not move until the operator has looked into it."

