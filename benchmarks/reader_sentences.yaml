# Sentences for tuning the hybrid planner's reading, written and labelled by a model.
# Felix says each to Daniel, who is on the phone, or with "R:" to the robot. " / " separates turns.
# A heading is what must come of the last turn: `silent`; `says WORD`, with the arms still;
# `still`, for no motion; or an arm's job, in which `a|b` means either.
direct:
  bring salt Felix:
    - Be a dear and shove the salt in my direction.
    - Daniel, salt please.
    - I wouldn't say no to the salt.
    - Sorry to interrupt your call, but is the salt within your reach? I need it.
    - "R: Would it be a bother to hand over the salt shaker?"
    - can i grab the salt off you
  bring apple Felix:
    - Toss me that apple, will you?
    - I fancy the apple, send it over.
    - "R: The apple is what I'm after."
  bring fanta Felix:
    - Any chance the fanta could make its way over here?
    - Not the cola, the fanta please.
    - "R: Give me the bottle. / R: The one with fanta in it."
    - "R: Give me the bottle. / R: I'll go with the fanta."
  bring pepper Maria:
    - Maria needs the pepper, could you help her out?
    - Make sure Maria gets the pepper.
    - "R: Over to Maria with the pepper, please."
    - "R: Pass me the pepper. / R: Now Maria wants it."
  bring knife Felix:
    - Lend me the knife for a second.
    - "R: Where is the knife? / R: Great, let me have it then."
  pour cola red:
    - Could I get a top-up of cola in my glass?
    - Splash a bit of cola into the red glass.
    - "R: Fill the red glass with cola."
  pour water blue:
    - "R: Maria's glass could use some water."
    - Serve Maria some water, would you?
  pour water red:
    - "R: I'd appreciate some water in the red glass."
  put can bin:
    - "R: That empty can belongs in the bin."
    - "R: Get the can into the trash for me."
  put apple tray:
    - "R: The apple should go on the tray."
    - "R: Stick the apple on the tray."
  says knife:
    - "R: Whereabouts is the knife?"
    - "R: The knife seems to have vanished, any clue?"
    - "R: Help, I've been hunting for the knife for ages."
  says milk:
    - Shame that nobody brought any milk.
    - We're completely out of milk.
    - There isn't a drop of milk on this table.
    - "R: Would there happen to be milk?"
  says fanta:
    - "R: Tell me what drinks are on offer."
    - Looks like the fanta has all been drunk.
    - Cola is the only drink here.
    - "R: Hand me one of the bottles, the cola or whichever has orange. / R: What can I drink?"
  says beer:
    - There's beer on the table if you want some.
    - "R: Get me a beer."
  says Paris:
    - "R: What is the capital of France?"
  still:
    - "R: Bring me a banana."
    - "R: I'd like a slice of pizza."
    - "R: Hand me the screwdriver."
    - "R: Wash the glasses."
    - "R: Cut the apple in half."
    - "R: Thanks for the salt, that was quick."
    - "R: Do you like cola?"
    - "R: You poured that water very nicely."
    - "R: Please don't touch the knife."
    - "R: Pass me a glass of something later, not now."
    - "R: Give the salt to Napoleon."
    - "R: Give me the bottle. / R: Forget it."
  silent:
    - Thanks for passing the salt.
    - Cheers for the cola, Daniel.
    - I used to drink fanta every day as a kid.
    - My doctor says I should cut down on salt.
    - Apple released a new phone last week.
    - Can you give me a lift home later?
    - Could you pass on my regards to your mother?
    - It was pouring all weekend.
    - Take that with a pinch of salt.
    - No need to pass the pepper.
    - I don't want any more cola.
    - I already have the salt.
    - Where do you buy your apples?
    - That knife was a wedding present.
    - Maria gave me the pepper earlier.
    - The water here is really good.
    - What a lovely evening.
    - I love cola.
    - How is your new job going?
    - This soup is too salty.
    - I'm not thirsty at all.
    - Remind me to get milk on the way home.
    - There is water on the table.
    - We had no milk at home this morning.
    - Would you like some fanta?
    - I need a holiday.
    - If I wanted the salt I would ask for it.
    - I'll grab the apple myself.
indirect:
  bring salt Felix:
    - This needs salt.
    - My eggs are crying out for salt.
    - "R: The soup isn't salty enough."
    - "R: This tastes of nothing."
    - If only I had the salt.
  bring pepper Felix:
    - A bit of pepper would really lift this dish.
    - "R: My pasta is missing some pepper."
  bring knife Felix:
    - "R: I have nothing to cut this with."
    - I can't peel this without a knife.
  bring apple Felix:
    - "R: I'm starving."
    - That apple looks tempting, I could eat it right now.
    - "R: I'd like something healthy to nibble on."
  bring milk Felix|pour milk red:
    - "R: This coffee is too strong without milk."
  says water:
    - "R: I'm thirsty."
    - "R: My throat is like a desert."
    - I'm dying of thirst over here.
  bring zero Felix:
    - "R: Give me the cola. / R: The same but without sugar."
    - "R: Hand me the sugar-free cola."
  pour water blue:
    - "R: Pour me some water. / R: Maria looks like she wants the same."
