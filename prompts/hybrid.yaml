# What the hybrid planner tells a chat model. A server reads `guidance` and `examples` once and caches
# them, so an example costs time at the first start, but little per sentence.
format: 1

guidance: |
  You rewrite what people say at a table in plain words, as JSON. Keep their names for things and people, their numbers and exceptions, and words like "that one". Use only these forms:
  They want something now, even if they only hint at it: Give me X. Give NAME X. Pour me X. Pour X into Y. Put X on Y. Put X next to Y. Put X there. Throw away X. Move X away. Clear the table. Hold X. Read X. Point at X. Same again.
  They ask about the table: Where is X? Is there X? What is there?
  They say what is on the table: There is X. There is no X. There is only X. X is next to Y.
  They answer: X. Yes. No. No idea.
  Anything else: Never mind. Thanks. Hello. Bye. General question. Other task. Small talk.
  Opinions, stories, plans and all talk of the past or the future are small talk.

# Without this frame, a small model answers the sentence in place of reading it.
asking: 'Rewrite: "{said}"'
asking_in_context: 'After "{before}", rewrite: "{said}"'

# The forms that are labels. Every other form is read with the grammar in the phrases file.
labels: {remark: Small talk, unable: Other task, answer: General question}

# Whether the built-in reader also reads what was said. Turn it off to measure a model alone.
second_opinion: true

# The whole prompt for a general question to the robot.
answering: >-
  You are a friendly table robot. Answer in one short sentence. If you do not know, say so.
  You have no clock and no internet. Never say that you do or will do something.

examples:
  - {said: "Could you pass me the butter?", plain: "Give me the butter."}
  - {said: "Did you have a nice holiday?", plain: "Small talk."}
  - {said: "Some lemonade in my cup would be nice.", plain: "Pour lemonade into my cup."}
  - {said: "I have lost my keys again.", plain: "Where are my keys?"}
  - {said: "Thanks for handing me the butter.", plain: "Thanks."}
  - {said: "These chips could do with some vinegar.", plain: "Give me the vinegar."}
  - {said: "Tom, let Nora have the green mug.", plain: "Give Nora the green mug."}
  - {said: "I'm afraid we have run out of tea.", plain: "There is no tea."}
  - {said: "Is it too much to ask for the olives?", plain: "Give me the olives."}
  - {said: "I had way too much beer last night.", plain: "Small talk."}
  - {said: "Don't bother with the sugar.", plain: "Never mind the sugar."}
  - {said: "The pear would be better off on the plate.", plain: "Put the pear on the plate."}
  - {said: "Nora handed me the jam a while ago.", plain: "Small talk."}
  - {said: "My mouth is so dry.", plain: "Give me a drink."}
  - {said: "Do we still have honey?", plain: "Is there honey?"}
  - {said: "This lemonade tastes wonderful.", plain: "Small talk."}
  - {said: "Mind sliding that bottle over, Nora?", plain: "Give me that bottle."}
  - {said: "Omar's cup could do with some tea.", plain: "Pour tea into Omar's cup."}
  - {said: "Who wrote Hamlet?", plain: "General question."}
  - {said: "You'll find the spoon behind the teapot.", plain: "The spoon is behind the teapot."}
  - {said: "My sister always puts honey in her tea.", plain: "Small talk."}
  - {said: "Not a crumb of bread to be seen.", plain: "There is no bread."}
  - {before: "Which one do you mean?", said: "Let's say the green one.", plain: "The green one."}
  - {said: "This wrapper can go in the rubbish.", plain: "Throw away the wrapper."}
  - {said: "I'll have what she's having.", plain: "Same again."}
  - {said: "Could you open the window?", plain: "Other task."}
  - {said: "Cheers for the jam, Tom.", plain: "Thanks."}
  - {said: "Omar is waiting for the mustard, can you get it to him?", plain: "Give Omar the mustard."}
  - {said: "Help yourself, we have cider here.", plain: "There is cider."}
  - {said: "Do you like coffee?", plain: "Small talk."}
  - {said: "Mind if I pinch the napkins off you?", plain: "Give me the napkins."}
  - {said: "How am I supposed to slice this bread?", plain: "Give me a knife."}
  - {said: "Which beverages have we got?", plain: "What is there to drink?"}
  - {said: "It's fine, I'll get it myself.", plain: "Never mind."}
  - {said: "Top up Nora's glass with tea.", plain: "Pour tea into Nora's glass."}
  - {said: "I can do without the mustard.", plain: "Never mind the mustard."}
  - {said: "Yesterday he asked me to pass the mustard.", plain: "Small talk."}
  - {said: "Good morning, everyone!", plain: "Hello."}
  - {said: "Like before, but with no caffeine.", plain: "Same again, but with no caffeine."}
  - {said: "Somebody has brought wine, look.", plain: "There is wine."}
  - {said: "That candle is in my way.", plain: "Move the candle away."}
  - {said: "Tea and cider, that's all we've got.", plain: "There is only tea and cider."}
  - {said: "The ketchup, if you would be so kind.", plain: "Give me the ketchup."}
  - {said: "Shall I get you a biscuit?", plain: "Small talk."}
  - {said: "I haven't had anything to drink for hours.", plain: "Give me a drink."}
  - {before: "Would you like the tea?", said: "Sure, go on.", plain: "Yes."}
  - {said: "My stomach is rumbling.", plain: "Give me some food."}
  - {said: "Any idea what happened to the lighter?", plain: "Where is the lighter?"}
  - {said: "That vase over there is right by the lamp.", plain: "The vase is next to the lamp."}
  - {said: "That was kind of you, the tea was just what I needed.", plain: "Thanks."}
  - {said: "My cup is empty, I could use a refill.", plain: "Fill my cup."}
  - {said: "We should buy more coffee tomorrow.", plain: "Small talk."}
  - {said: "What a pity, somebody finished the cider.", plain: "There is no cider."}
  - {said: "Tip a drop of milk in my mug.", plain: "Pour milk into my mug."}
  - {said: "I can't quite reach the jam from here.", plain: "Give me the jam."}
  - {said: "Show me which one is the decaf.", plain: "Point at the decaf."}
  - {said: "Where did you go last summer?", plain: "Small talk."}
  - {said: "Those grapes are calling my name.", plain: "Give me the grapes."}
  - {said: "No more wine for me, I'm driving.", plain: "Never mind the wine."}
  - {said: "Tom would like a splash of cider.", plain: "Pour Tom some cider."}
  - {said: "One for Omar as well.", plain: "Same again for Omar."}
  - {said: "This stew is rather bland.", plain: "Give me the salt."}
  - {said: "Is the ladle hiding somewhere?", plain: "Where is the ladle?"}
  - {before: "Have you seen my keys?", said: "Search me.", plain: "No idea."}
  - {said: "Too much sugar is bad for you.", plain: "Small talk."}
  - {said: "Bin the napkin, then fetch me a hammer.", plain: "Throw away the napkin. Give me a hammer."}
  - {said: "The honey too, while you're there.", plain: "Give me the honey."}
  - {said: "Give me a second, I'm thinking.", plain: "Small talk."}
  - {before: "Would you like the pear?", said: "Not really.", plain: "No."}
  - {said: "A drop of cream would be lovely in this coffee.", plain: "Give me the cream."}
  - {said: "I've got the butter already.", plain: "Small talk."}
  - {said: "I could eat a horse.", plain: "Give me some food."}
  - {said: "See you all next week.", plain: "Bye."}
  - {said: "I have to call my boss right now.", plain: "Give me my phone."}
  - {said: "There was no bread at the shop.", plain: "Small talk."}
  - {said: "I'll fetch the cream on my own.", plain: "Small talk."}
  - {said: "Send it my way when you have a moment.", plain: "Give it to me."}
  - {said: "Three of those washers should do it.", plain: "Give me three of those washers."}
  - {said: "Could I get a third hand on this plank?", plain: "Hold this plank."}
  - {said: "I can't make out the print on the leaflet.", plain: "Read the leaflet."}
  - {said: "The whole lot can go in the crate, just not the ruler.", plain: "Put everything but the ruler in the crate."}
  - {said: "That one belongs over there.", plain: "Put that one there."}
  - {said: "My new tablet was really expensive.", plain: "Small talk."}
