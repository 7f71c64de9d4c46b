arms:
  untaken: "I have put {object} down next to you, {person}."
  go_on: Shall I go on?
  left: "I'll leave {object}, {person}."
  left_it: "I'll leave that, {person}."
  still_holding: "I'm still holding {object}."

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
    puts_back: "Unless you do something else with it, you will put it back."
    job: "Your arms have the job {call}, for {person}. Do not call it again."
    halted: "Your arms are halted."
    started: "Started. You will be told how it ends."
    ended: "{call} has ended: {result}"
    told: "You have told them so."
    nothing: "No object was moved."
    home: "Your arms are back at rest."
  interrupted:
    result: "The action was interrupted."
    reason: "I was interrupted."
    advice: "Call it again only if it is still wanted."
    done: "It had already done its job. Do not repeat it."
  ends:
    given_up: "What the arms were to do is no longer wanted."
    withdraw: "{person} withdrew the request."
  notes:
    halt: "{said} (That halted your arms.)"
    resume: "{said} (Your arms went on.)"
    put_down: "{said} (You gave up the action, to put down what you held.)"
    withdraw: "{said} (The request is withdrawn. Do not take it up again.)"
    operator_halt: "The operator halted your arms."
    operator_resume: "The operator let your arms go on."
    operator_put_down: "The operator told you to put it down."
  remedies:
    move_aside: "Move {object} out of the way with {call}, then try again."
    set_down: "Set {object} down near {person} with {call}."
    hand_over: "Hand {object} to {person} with {call}."
