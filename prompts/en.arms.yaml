# What the arms listen for, with no model involved. A command is a whole clause: only `fillers`
# and names may stand around it, `before` in front of it and `after` behind it.
commands:
  halt:
    [stop, wait, hold on, hold it, hold up, hold still, hang on, halt, freeze, pause, stay still,
     stay there, don't move, do not move, don't do that, stop it, stop that, stop this,
     stop moving, stop pouring, stop your arm, stop your arms, stop the arm, stop the arms,
     stop the robot, stop everything, stop what you're doing, stop what you are doing, wait up,
     emergency stop, not yet, watch out, look out]
  resume:
    [go on, go ahead, carry on, continue, resume, proceed, keep going, keep pouring,
     go on pouring, continue pouring, move on, go again, as you were]
  put_down:
    [put it down, put that down, put this down, put down it, set it down, set that down,
     put it back, put that back, put it back down, set it back down, put it away]
  withdraw:
    [never mind, nevermind, forget it, forget that, forget about it, never mind that, cancel,
     cancel that, cancel it, leave it, don't bother, no need, I changed my mind,
     I've changed my mind, I don't need it, I don't want it]
  fillers:
    ["no", "yes", yeah, now, just, then, well, actually, sorry, thanks, thank you, right, alright,
     all right, fine, good, whoa, woah, ah, uh, um, hmm, oops, ouch, god, my god, quick, quickly,
     careful, everyone, everybody]
  before:
    [you, can you, could you, will you, would you, you can, you may, you must, you should,
     you need to, you have to, I said, I want you to, I need you to, I told you to, let's,
     maybe, but, better, do, or]
  after:
    [there, here, again, immediately, at once, for now, a moment, a second, a sec, a minute, a bit,
     a little, a while, one moment, one second, one sec, one minute, for a moment, for a second,
     for a sec, for a minute, for a bit, for a while, will you, would you, can you, could you,
     anymore, any more, after all, on the table, where it was, somewhere, gently, carefully, slowly]
  # Speech recognition leaves commas out: after a halt, these words begin a new clause.
  openers:
    [I, I'm, I'll, I've, I'd, you're, we, we're, he, he's, she, she's, they, they're, it's,
     that's, there's, that is, it is, is, don't, do not, not, wrong, give, hand, bring, pass, put,
     pour, take, move, get, use, let, what, what's, why, where, my, his, her]
  # Said to everyone while the arms are halted, a sentence with one of these is a new request.
  redirects: [instead, rather]
  the: the
  it: it

arms:
  untaken: "I have put {object} down next to you, {person}."

  # The rest goes to the planner, except for each `reason`, which the robot may say aloud.
  deeds:
    handed_over: "You handed {object} over to {person}."
    untaken: "{person} did not take {object}, so you set it down near them."
    put_on: "You put {object} on {target}."
    put_in: "You put {object} into {target}."
    set_near: "You moved {object} to {person}."
    moved_away: "You moved {object} away from {person}."
    set_down: "You set {object} down."
    put_back: "You put {object} back."
    poured: "You poured from {object} into {target}."
    poured_some: "You poured about {percent}% of a serving from {object} into {target}."
    pointed: "You pointed at {target}."
    carried: "You moved {object}."
    picked_up: "You picked {object} up."
  state:
    holding: "You are still holding {object}."
    away: "Your arm could not go back to rest, and holds still."
    told: "You have told them so."
    nothing: "No object was moved."
    home: "Your arms are back at rest."
  interrupted:
    result: "The action was interrupted."
    reason: "I was interrupted."
    advice: "Call it again only if it is still wanted."
    done: "It had already done its job. Do not repeat it."
  ends:
    request: "{person} spoke to you while your arms were halted."
    put_down: "{person} told you to put it down."
    withdraw: "{person} withdrew the request."
    operator: "The operator told you to put it down."
  notes:
    halt: "{said} (That halted your arms.)"
    resume: "{said} (Your arms went on.)"
    put_down: "{said} (You gave up the action, to put down what you held.)"
    withdraw: "{said} (The request is withdrawn. Do not take it up again.)"
    operator_halt: "The operator halted your arms."
    operator_resume: "The operator let your arms go on."
  remedies:
    move_aside: "Move {object} out of the way with {call}, then try again."
    set_down: "Set {object} down near {person} with {call}."
    hand_over: "Hand {object} to {person} with {call}."
  causes:
    out_of_reach:
      result: "{subject} is out of your reach."
      reason: "I can't reach {subject}."
      advice: "Say so, and ask someone who is nearer to help."
    too_wide:
      result: "{subject} is too wide for your gripper."
      reason: "{subject} is too wide for my gripper."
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
      result: "Your arm has no free path for {subject}."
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
