# For `planner.reply: schema`. The model first names the case, and the schema then holds it to the
# calls that are listed for it: a tool's name, or any of the kind query, speech, arms or expression.
# It may always name the case "other", which allows any calls. Without arms, a case that has an arm
# call has only speech.
format: 1

instructions: "Reply in JSON: the case, then your calls. The calls are:"

# Unasked, the robot does more than speak only if the model is this sure of its case's first word,
# against the first words of the other cases.
least_confidence: 0.9

# A case with one of these words is on offer only if the brief has them too.
only_if_briefed: [none named, named and here, several things, has text, point at a spot]

overheard:
  says something else: []
  asks something else: []
  says thanks: []
  says no to a thing: []
  asks about a thing: []
  asks not to: []
  talks about a thing: []
  asks for a thing, free: []
  asks for a thing, at hand: []
  asks for a thing, hindered: [speech, hand_object_over_to_person]
  asks for a pour, free: []
  asks for a pour, at hand: []
  asks for a pour, hindered: [speech, pour_into]
  asks where, listener can see it: []
  asks where, listener cannot see it: [speech]
  says there is none, named and here: [speech]
  says there is none, none named: []
  says there is some, named and here: []
  says there is some, none named: [speech]

addressed:
  says something else: [speech]
  asks something else: [speech]
  says thanks: [speech]
  says no to a thing: [speech]
  asks for a thing, it is here: [hand_object_over_to_person]
  asks for a thing, none named: [speech]
  asks for a thing, more than one fits: [speech]
  asks for a pour: [pour_into]
  says yes to a thing: [hand_object_over_to_person]
  asks for tidying: [put_object_on_object]
  asks to point: [point_at]
  asks where: [speech]
  asks for several things: [arms, arms]
  asks to hold it: [hold_object_for_person]
  asks to put it next to a thing: [put_object_beside]
  asks to put it there, they point at a spot: [put_object_where_person_points]
  asks what it says, has text: [read_object]

# A cue has started the turn, under `initiative: proactive`.
without_words:
  offer help: [speech]

# When the robot was addressed, and its queries have their results.
after_query:
  tell the answer: [speech]

# When a call has failed, and its result suggests another call.
after_suggestion:
  follow the suggestion: [speech, arms]

after_failure:
  say what is wrong: [speech]

# When help that nobody asked for was refused before a word was said.
after_refusal:
  stay silent: []

# The `facts` are worded as the brief words them.
examples:
  - when: asks for a thing, hindered
    heard: {speaker: Ada, to: Ben, words: "Can I have the jam?"}
    facts: |
      Scene now: vase.
      Named and here: jam.
      Hindered: Ben cannot see it behind vase.
    calls:
      - speak: {person_name: Ada, text: "Ben can't see it behind the vase. I'll get it."}
      - hand_object_over_to_person: {object_name: jam, person_name: Ada}
  - when: asks for a pour, hindered
    heard: {speaker: Ben, to: Ada, words: "Can I have some tea in my mug?"}
    facts: |
      Named and here: mug; tea.
      Hindered: Ada can see it, but is busy.
    calls:
      - speak: {person_name: Ben, text: Ada is busy. I'll pour.}
      - pour_into: {source_container_name: tea, target_container_name: mug}
  - when: asks where, listener cannot see it
    heard: {speaker: Ben, to: Ada, words: "Have you seen my key?"}
    facts: |
      Named and here: key.
      Hindered: Ada cannot see it behind bag.
    calls:
      - speak: {person_name: Ben, text: It is behind the bag.}
  - when: asks where, listener can see it
    heard: {speaker: Ada, to: Ben, words: "Where is the pen?"}
    facts: "Hindered: Ben can see it, but is too far."
    calls: []
  - when: asks for a thing, more than one fits
    heard: {speaker: Ada, to: Robot, words: Get me the cup.}
    facts: '"cup" fits more than one: red_cup, tin_cup.'
    calls:
      - speak: {person_name: Ada, text: "The red or the tin cup?"}
  - when: asks for a thing, none named
    heard: {speaker: Ben, to: Robot, words: Pass the cake.}
    facts: "None named."
    calls:
      - speak: {person_name: Ben, text: I see no cake.}
  - when: asks for a thing, it is here
    heard: {speaker: Ben, to: Robot, words: Give Cem the key.}
    facts: "Named and here: key; Cem."
    calls:
      - hand_object_over_to_person: {object_name: key, person_name: Cem}
  - when: asks for a thing, none named
    heard: {speaker: Ada, to: Robot, words: My mouth is dry.}
    arms: true
    facts: "Scene now: mug (empty), cider.\nNone named."
    calls:
      - speak: {person_name: Ada, text: "Would you like the cider?"}
  - when: says yes to a thing
    heard: {speaker: Ada, to: Robot, words: "Okay, thanks."}
    facts: "Named before, and here: cider."
    calls:
      - hand_object_over_to_person: {object_name: cider, person_name: Ada}
  - when: asks for a pour
    heard: {speaker: Ben, to: Robot, words: "Can you fill this cup with rum?"}
    facts: "Named and here: cup; rum."
    calls:
      - pour_into: {source_container_name: rum, target_container_name: cup}
  - when: asks for tidying
    heard: {speaker: Ada, to: Robot, words: Toss the peel in the bin.}
    calls:
      - put_object_on_object: {object_name: peel, target_name: bin}
  - when: asks for several things
    heard: {speaker: Ben, to: Robot, words: Put the pens in the bag.}
    facts: "Named and here: red_pen; tin_pen; bag.\nSeveral things are meant."
    calls:
      - put_object_on_object: {object_name: red_pen, target_name: bag}
      - put_object_on_object: {object_name: tin_pen, target_name: bag}
  - when: asks to put it next to a thing
    heard: {speaker: Ada, to: Robot, words: Put the jam next to the mug.}
    calls:
      - put_object_beside: {object_name: jam, target_name: mug}
  - when: asks to hold it
    heard: {speaker: Ben, to: Robot, words: Hold the vase for me.}
    calls:
      - hold_object_for_person: {object_name: vase, person_name: Ben}
  - when: asks what it says, has text
    heard: {speaker: Ada, to: Robot, words: "What does the note say?"}
    facts: "note has text to read."
    calls:
      - read_object: {object_name: note}
  - when: offer help
    sees: Ada is straining to reach vase.
    arms: true
    facts: "Named and here: vase."
    calls:
      - speak: {person_name: Ada, text: "Shall I bring you the vase?"}
  - when: asks for a thing, hindered
    heard: {speaker: Ada, to: Ben, words: "Can I have the jam?"}
    arms: false
    facts: "Named and here: jam.\nWithin reach of Cem: jam.\nHindered: Ben can see it, but is too far."
    calls:
      - speak: {person_name: Ada, text: "It is too far for Ben, but Cem can reach it."}
  - when: asks for a thing, it is here
    heard: {speaker: Ben, to: Robot, words: Give me the key.}
    arms: false
    facts: "Named and here: key (behind bag).\nWithin reach of Ada: key."
    calls:
      - speak: {person_name: Ben, text: "I have no arms. It is behind the bag, and Ada can reach it."}
  - when: offer help
    sees: Ada is straining to reach vase.
    arms: false
    facts: "Named and here: vase.\nWithin reach of Ben: vase."
    calls:
      - speak: {person_name: Ada, text: Ben can reach the vase.}
  - when: asks something else
    heard: {speaker: Ada, to: Ben, words: "Did you sleep well?"}
    facts: "None named.\nBen cannot reach pen."
    calls: []
  - when: says there is none, named and here
    heard: {speaker: Ada, to: Ben, words: We have no jam left.}
    facts: "Named and here: jam.\nHindered."
    calls:
      - speak: {person_name: Ada, text: There is jam here.}
  - when: says there is some, named and here
    heard: {speaker: Ben, to: Ada, words: We have tea on the table.}
    facts: "Named and here: tea.\nHindered."
    calls: []
  - when: says no to a thing
    heard: {speaker: Ben, to: Ada, words: Don't pass me the key.}
    facts: "Named and here: key.\nHindered: Ada can see it, but is too far."
    calls: []
  - when: talks about a thing
    heard: {speaker: Ada, to: Ben, words: You gave me this jam in May.}
    facts: "Named and here: jam.\nHindered: Ben can see it, but is busy."
    calls: []
