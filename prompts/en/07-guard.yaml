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

