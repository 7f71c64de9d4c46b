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
    [never mind, nevermind, never mind it, scratch that, forget it, forget that, forget about it, never mind that, cancel,
     cancel that, cancel it, leave it, don't bother, no need, I changed my mind,
     I've changed my mind, I don't need it, I don't want it]
  # These count only while the robot holds something still. After `let_go` it opens its fingers if
  # a free hand is on the object. Otherwise, and after `done`, it puts the object back.
  let_go:
    [let go, let it go, let go of it, release it, I've got it, I have got it, I have it, I got it]
  done:
    [done, all done, I'm done, I am done, I'm all done, we're done, we are done, it's done,
     that's done, I'm done with it, finished, I'm finished, I am finished, I've finished,
     I have finished, we're finished, we've finished, it's finished, that's it, that is it,
     that's all, that is all, that's enough, that'll do, that will do, stop holding, stop holding it]
  # With one of these in its other clauses, a sentence ends no hold: "when I'm done, let go".
  keeps: [hold it, hold still, keep it, keep holding, stay, steady, like that, like this, right there,
          almost, nearly, not yet, wait, when, once, until, as soon as, if I, after I, before I]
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
  # These halt whatever follows them, as in "stop doing that", unless it is one of `harmless`.
  urgent: [stop]
  harmless: [by, over, "off", in, at, sign, signs, light, lights, watch, motion]
  # Speech recognition leaves commas out: after a halt, these words begin a new clause.
  openers:
    [I, I'm, I'll, I've, I'd, you're, we, we're, he, he's, she, she's, they, they're, it's,
     that's, there's, that is, it is, is, don't, do not, not, wrong, give, hand, bring, pass, put,
     pour, take, move, get, use, let, what, what's, why, where, my, his, her]
  # A sentence tells the robot what to do, so that its arm call may lift a halt, if a clause opens
  # with one of `directs`, if it names an object with one of `wishes`, or if it has only names and
  # `joiners`.
  directs: [give, hand, bring, pass, put, pour, take, move, get, fetch, fill, set, point, show, use, to me]
  wishes: [I need, I want, I'd like, I would like, I'll have, can I have, could I have, may I have, can I get, could I get]
  joiners: [and, the, a, some, my, one, first]
  # A correction opens with one of `objections`, unless it is one of `courtesies`. Or it has one of
  # `redirects`, and directs or names something. A clause that opens or ends with one of `additions`
  # makes it none.
  objections: ["no", nope, not, wrong, oops, sorry the, that's the wrong, that is the wrong, that's not, don't, do not]
  courtesies: [no problem, no worries, no rush, no hurry, no way, no idea, no wonder, not bad, not at all,
               don't worry, don't rush, don't you, don't forget]
  redirects: [instead, rather, actually, I meant, I mean, I wanted, I asked for, make that, make it, other one, wrong, not the]
  additions: [too, also, as well, and, after that, afterwards]
  # A request with one of these may be a prohibition, so it does not lift a halt.
  prohibitions: [don't, do not, never, must not, mustn't, should not, shouldn't]
  the: the  # several are written a|b
  it: it

