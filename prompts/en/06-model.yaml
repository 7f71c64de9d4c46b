# What a chat model reads besides the guidance, the facts and the results.
model:
  parameters:
    object: The name of an object in the scene.
    person: The name of a person in the scene.
    listener: A person, or All.
    place: An object, or the_table.
    target: A person or an object.
    head_clips: "Clips for the neck, separated by commas:"
    face_clips: "Clips for the face, separated by commas:"
  reminder: "Nobody hears your text, and it does nothing. Answer with tool calls: to say something, to act, or to end the turn."
  schema_reminder: That was not the JSON object that the instructions ask for. Answer again.
  no_reply: (No reply was given.)
  end_of_turn: (End of turn.)
  no_result: "RESULT: The call was interrupted. SUGGESTION: Check the scene before you go on."
  unsure: "not sure enough to step in: {case}"
  problems:  # with a call
    cut_off: The arguments were cut off.
    not_json: The arguments are not a valid JSON object.
    not_there: None of the things or people here is the right one. Say so.
    repeated: This call has already run. Its result is above.
    similar: It may be {name}.
    ask_first: Ask the person whether they mean it before you move it.
    no_argument: No such argument.
    takes: "{tool} takes {parameters}."
    nothing: no arguments
  probe:  # for lami check
    system: You are being tested. Answer in one word.
    tool: Get the word of the day.
    call: Call the tool get_word, then tell me the word.
    result: The word is {word}.
    again: Say thanks.
    schema: Give me any word, as JSON.

# What the operator is told of a model's reply.
replies:
  only_text: The model answered in text and has not called a tool yet. If this goes on, the server ignores the tools.
  unreadable: wrote a call that cannot be read
  only_named: named a tool, but did not call it
  ignored: called no tool, although the robot was addressed
  promised: promised to act, but called no tool
  reminded: The model {missed}. Asking it once more.
  in_vain: The model {missed}. A reminder did not help.
  wrote: 'It wrote: "{text}"'
  broke_off: "{fault} Going on from the calls that had arrived."
  too_long: "{fault} Even this turn alone is too long. Give the model a larger context."
  dropped: The model's context is full. Dropping the oldest turns.

