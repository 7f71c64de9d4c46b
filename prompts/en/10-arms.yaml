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
    put_beside: "You put {object} beside {target}."
    put_at: "You put {object} down at that spot."
    holding: "You are holding {object} still for {person}, until they take it or say so."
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
    holds_for: "One of your arms holds {object} still for {person}. An arm call with it ends that."
    job: "Your arms have the job {call}, for {person}. Do not call it again."
    halted: "Your arms are halted."
    started: "Started. You will be told how it ends."
    ended: "{call} has ended: {result}"
    told: "You have told them so."
    nothing: "No object was moved."
    home: "Your arms are back at rest."
  holds:
    taken: "{person} took {object} from you."
    lost: "{object} is no longer in your fingers."
    done: "You no longer hold {object} for {person}, and put it back."
    left: "{person} has left, so you put {object} back."
    stuck: "I can't let go of {object}. My gripper is stuck."
  not_pointed: "{person} has not pointed at a spot on the table."
  not_beside: "Nothing can be put beside {target}. Name an object or a person."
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
    hold_ends: "{said} (That ended your hold.)"
    operator_halt: "The operator halted your arms."
    operator_resume: "The operator let your arms go on."
    operator_put_down: "The operator told you to put it down."
  causes:
    holding:
      result: "You cannot do that while you hold {subject} for {other}."
      reason: "I can't do that while I'm holding {subject} for {other}."
      advice: "Say so. It can be asked for again once {other} is done."
    no_room_beside:
      result: "There is no free spot beside {subject}."
      reason: "There is no room beside {subject}."
      advice: "Ask someone to make room."
    spot_taken:
      result: "There is no room on the table at that spot."
      reason: "There is no room at that spot."
      advice: "Say so, and ask for another spot."
    spot_out_of_reach:
      result: "That spot is out of your reach."
      reason: "I can't reach that spot."
      advice: "Say so, and ask for a spot that is nearer to you."
  remedies:
    move_aside: "Move {object} out of the way with {call}, then try again."
    set_down: "Set {object} down near {person} with {call}."
    hand_over: "Hand {object} to {person} with {call}."
