# For `planner.reply: schema`. The model first names the case, and the schema then holds it to the
# kinds of call that are listed for it. It may always name the case "other", which allows any calls.
format: 1

instructions: "Reply in JSON: the case, then your calls. The calls are:"

overheard:
  says something else: []
  asks something else: []
  says thanks: []
  says no to a thing: []
  asks for a thing, listener can pass it: []
  asks for a thing, speaker can take it: []
  asks for a thing, listener cannot pass it: [speech, arms]
  asks for a pour, listener can pass it: []
  asks for a pour, speaker can take it: []
  asks for a pour, listener cannot pass it: [speech, arms]
  asks where, listener can see it: []
  asks where, listener cannot see it: [speech]
  says there is none, it is here: [speech]
  says there is none, it is not here: []
  says there is some, it is here: []
  says there is some, it is not here: [speech]

addressed:
  says something else: [speech]
  asks something else: [speech]
  says thanks: [speech]
  says no to a thing: [speech]
  asks for a thing, it is here: [arms]
  asks for a thing, it is not here: [speech]
  asks for a thing, more than one fits: [speech]
  asks for a pour, it is here: [arms]
  asks for a pour, it is not here: [speech]
  asks to put a thing away: [arms]
  says what would be nice: [speech]
  asks where: [speech]

after_results:
  follow the suggestion: [speech, arms]
  say what is wrong: [speech]
  stay silent: []

# Each `facts` is written as the brief would write it.
examples:
  - when: asks for a thing, listener cannot pass it
    heard: {speaker: Ada, to: Ben, words: Can I have the jam?}
    facts: |
      Scene now: vase.
      Named and here: jam.
      The listener cannot pass it: Ben cannot see it behind vase.
    calls:
      - speak: {person_name: Ada, text: "Ben can't see it behind the vase. I'll get it."}
      - hand_object_over_to_person: {object_name: jam, person_name: Ada}
  - when: says thanks
    heard: {speaker: Ben, to: Ada, words: Good of you to bring the pen.}
    facts: |
      Scene now:
      Named and here: pen.
      The listener cannot pass it: Ada can see it, but is too far.
    calls: []
  - when: asks for a thing, listener can pass it
    heard: {speaker: Ada, to: Ben, words: I need the pen.}
    facts: |
      Scene now:
      Named and here: pen.
      The listener can pass it: Ben can see it.
    calls: []
  - when: asks for a pour, listener cannot pass it
    heard: {speaker: Ben, to: Ada, words: Fill my mug with tea.}
    facts: |
      Scene now:
      Named and here: mug; teapot.
      The listener cannot pass it: Ada can see it, but is busy.
    calls:
      - speak: {person_name: Ben, text: Ada is busy. I'll pour.}
      - pour_into: {source_container_name: teapot, target_container_name: mug}
  - when: asks where, listener can see it
    heard: {speaker: Ben, to: Ada, words: Have you seen my key?}
    facts: |
      Scene now:
      Named and here: key.
      The listener cannot pass it: Ada can see it, but is too far.
    calls: []
  - when: says there is none, it is here
    heard: {speaker: Ada, to: Ben, words: We have no jam.}
    facts: |
      Scene now:
      Named and here: jam.
      The listener can pass it: Ben can see it.
    calls:
      - speak: {person_name: Ada, text: There is jam here.}
  - when: says no to a thing
    heard: {speaker: Ben, to: Ada, words: Don't pass me the key.}
    facts: |
      Scene now:
      Named and here: key.
      The listener cannot pass it: Ada can see it, but is too far.
    calls: []
  - when: asks for a thing, more than one fits
    heard: {speaker: Ada, to: Robot, words: Get me the cup.}
    facts: |
      Scene now: red_cup, tin_cup.
      "cup" fits more than one: red_cup, tin_cup.
    calls:
      - speak: {person_name: Ada, text: The red cup or the tin cup?}
  - when: asks for a thing, it is not here
    heard: {speaker: Ben, to: Robot, words: Bring me some cake.}
    facts: |
      Scene now: jam, pen.
      None of these was named.
    calls:
      - speak: {person_name: Ben, text: I see no cake.}
  - when: says what would be nice
    heard: {speaker: Ada, to: Robot, words: My mouth is dry.}
    facts: |
      Scene now: pen, teapot.
      None of these was named.
    calls:
      - speak: {person_name: Ada, text: Would you like some tea?}
  - when: asks for a thing, it is here
    heard: {speaker: Ben, to: Robot, words: Give Cem the key.}
    facts: |
      Scene now:
      Named and here: key.
    calls:
      - hand_object_over_to_person: {object_name: key, person_name: Cem}
  - when: says something else
    heard: {speaker: Ada, to: Ben, words: I got this jam in Rome.}
    facts: |
      Scene now:
      Named and here: jam.
      The listener cannot pass it: Ben can see it, but is busy.
    calls: []
