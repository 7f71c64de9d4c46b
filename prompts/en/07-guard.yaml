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
  # The level of initiative.
  unaddressed: {why: Nobody has spoken to the robot., advice: Stay silent and call stop.}
  no_yes:
    why: "{person} has not said yes."
    advice: "Do not move. If you have not offered yet, ask {person} whether you should. Then call stop."
  declined: {why: "{person} has said no.", advice: "Do not move or offer again. Call stop."}
  offered: {why: "{person} has had the offer.", advice: Stay silent and call stop.}
  passed: {why: "{person} no longer needs an offer.", advice: Stay silent and call stop.}
  # How the guard tells an answer to the robot's question or offer from other talk.
  offers: [shall i, if you like, if you want, let me know, just say]
  agrees: ["yes", yeah, yep, sure, please, ok, okay, alright, gladly, absolutely, definitely]
  declines: ["no", nope, not, don, neither, none, never, nothing]
  affirms: ["yes", yeah, yep, yup]  # These agree whatever follows them.
  hesitations: [oh, ah, um, uh, hmm, well, actually, then, really, so, very]
  consents:
    [why not, go ahead, go on, go for it, please do, do it, of course, by all means, all right,
     good idea, if you don't mind, if you wouldn't mind, i wouldn't mind, if you would, if you could,
     would be great, would be nice, would be lovely, would be kind, would help, "'d be great",
     "'d be nice", "'d be lovely", "'d love", would love, "'d like that", would like that]
  refusals:
    [no thanks, no thank you, nah, "i'm fine", i am fine, "i'm good", i am good, "i'm okay", "i'm ok",
     "i'm all right", "i'm alright", "it's fine", "it's okay", "it's ok", "that's okay", all good,
     can manage, "'ll manage", will manage, got it, got this, found it, myself, later, had enough]
  no_more_offers:
    [stop offering, stop asking, stop helping, don't offer, do not offer, don't ask me, don't ask again,
     do not ask me, don't help me, no more offers, no more help, leave me alone, don't need any help,
     don't need your help, don't want any help, don't want your help, i'll ask if, i will ask if]
  chooses: [first, second, third, last, left, right, nearer, closer, nearest, closest, either, any, both, whichever, other]
  fillers: [a, an, the, i, you, your, me, it, is, are, do, to, of, or, and, for, on, in, can, would, like, want, which, what, that, this, there, have, some, please, ok, okay, thanks, thank, how, be, great, good, nice, go, ahead, pass, hand, give, bring, get]

initiative:
  overheard: "{said} (Not said to you. Do not act on it.)"
  need: "Nobody has spoken. You may offer {person} help, in one short question. Do not move before a yes."

