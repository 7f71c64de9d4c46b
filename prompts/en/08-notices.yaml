apology: Sorry, I can't think that through right now. Please ask me again.

notices:
  reflex: 'The reflex "{name}" failed, and is skipped whenever it does ({error}).'
  budget: The planner used all {limit} requests of the turn without calling stop. Raise planner.max_requests if it needs more.
  flood: More than {limit} sentences are waiting for the planner. The oldest was dropped.
  turn_failed: The planner gave no usable answer.
  run_ended: The run ended in the middle of this turn.
  no_reason: The planner gave no reason.
  reloaded: "Read again: {files}."
  not_reloaded: "{mistake} The robot goes on as before."
  half_heard: Somebody seemed to say stop, but the sentence was lost. The arms wait for "go on".

# When a device or a ROS node is out of contact.
contact:
  lost: "I have lost contact with {parts}, so I am holding still."
  back: I am back in contact.
  arm: "my {arm} arm"
  camera: my camera
  scene: my camera
  head: my head
  voice: my voice
  microphone: my microphone
  holding: "I have just been started, and I am holding {things}. Tell me to put it down."
  may_hold: "I have just been started, and my {arm} hand may be holding something that I can't see. I am halted until you say go on."
  not_simulated: Only a simulated scene in the tree's own process can be edited.
  only_shows: This page only shows what happens. Use the console of the tree's node.
  no_tree: The tree's node is not there.

hearing:
  # What recognisers make of noise. A transcript of nothing else is dropped.
  noise: [the, a, an, huh, uh, um, hm, hmm, mm, mmm, mhm, ah, oh, eh, ha, but, and, i, it, you, so,
          her, he, she, of, to, in, if, bye, music, applause, laughter, silence, blank audio,
          thanks for watching, thank you for watching]
  # Said by `lami check --echo`. It should last about six seconds.
  echo_test: Please keep quiet for a moment, while I listen to how my own voice comes back from this room.
  # In a transcript without commas, "stop" halts anywhere but after one of these.
  no_halt_after: [bus, tram, train, pit, full, next, last, first, non, to, cant, cannot, couldnt, dont,
                  didnt, doesnt, wont, wouldnt, not, never, they, we, i]

# After a name that opens a sentence, these words show that it is spoken of, not called out.
spoken_of: [s, is, isn, has, hasn, had, was, wasn, does, doesn, wants, needs, likes, knows, thinks,
            says, said, asked, told, took, gave, brought, left, went, just, never, always, and]

