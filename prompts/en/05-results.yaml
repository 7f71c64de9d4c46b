results:
  said: "You said to {person}: {text}"
  unsaid: {why: "Nobody heard it. {why}", advice: Call stop.}
  expressed: The expression is playing.
  stopped: The turn is over.
  done: Done.
  other_advice: Say so if you can, and end the turn.  # in place of a tool that is not on offer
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

