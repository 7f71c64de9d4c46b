# The words by which the hybrid planner checks its model's reading against what was said.
hybrid:
  read: 'The model read "{plain}"; I went by {source}.'
  read_alone: "The reader heard: {plain}."
  parsed: "{plain}; by the grammar, {acts}"
  sources:
    both: both readers, which agree on the kind of request
    model: the model
    reader: the second reader
    doubt: neither, because the reading is doubtful
  # With one of these, a sentence may mean the opposite of a request, or of "there is".
  negations: [not, "no", never, without, nobody, nothing, none, neither, enough, keep, leave, myself]
  # "There is none" needs one of these, and "the same again" one of the next.
  absences: [not, "no", none, nobody, nothing, out, gone, finished, empty, missing, without, zero, forgot, lack, short, drunk, dry]
  back_references: [same, too, again, also, another, more, mine, likewise, ditto, that, me]
  # With one of these, a wish for a thing is taken as the question of where it is.
  searching: [where, whereabouts, seen, see, find, lost, spot, spotted, locate, hiding, vanished, disappeared]
  question_words: [what, who, why, how, when, which, where, tell, explain]
  pronouns: [it, that, this, them, one, some, same, these, those, both, another, other, others, rest, more]
  wholes: [everything, all, clear, tidy, clean, lot, rest]
  speaker: [me, i, my, us, we, here]

# What the rules and hybrid planners say. Most phrases may use {speaker}.
rules:
  you: you
  more: "{count} more"
  several: "{count} {things}"
  things: things
  called:
    content: "{thing} with {detail}"
    color: "{thing} (the {detail} one)"
    alias: "{thing} ({detail})"
  hindered:
    activity: "{person} is busy {activity}."
    hands_full: "{person} is busy, with both hands full."
    pouring: "{person} is busy pouring."
    hidden: "{person} cannot see {thing} behind {cover}."
    far: "{person} cannot reach {things}."
  will:
    hand: "I'll hand {things} to {person}."
    step_in: "I'll do it."
    set_down: "I'll put {things} down near {person}."
    pour: "I'll pour some {liquid} into {target}."
    bottle: "I have no way to pour it, so I'll bring {things}."
    put_on: "I'll put {things} on {target}."
    put_in: "I'll put {things} in {target}."
    bring: "I'll bring {things} to {person}."
    put_beside: "I'll put {things} next to {target}."
    put_there: "I'll put {things} there."
    hold: "I'll hold {things} for {person}."
    read: "I'll read {things} out."
    put_down: "I'll put {things} down on the table."
    move_away: "I'll move {things} away."
    point: "I'll point at {things}."
    clear_first: "I'll move {things} aside first."
    clear_other_first: "Before I can clear that, I have to move {things} aside."
    set_down_instead: "I'll set {things} down within reach instead."
    hand_instead: "I'll hand over {things} instead."
  ask:
    which: "Which one do you mean: {things}?"
    meant: "Do you mean {things}?"
    offer: "Would you like {things}?"
    guess: "Sorry, I did not quite follow. Shall I bring {things}?"
    offer_one: "Would you like one?"
    show: "Which one do you mean? Please point at it, or name it."
    whom: "Whom do you mean: {persons}?"
    for_whom: "Who is it for: {persons}?"
    where_to: "Where shall I put {things}?"
  # Offers to someone who has said nothing.
  offer:
    reach: "{speaker}, shall I pass you {things}?"
    hidden: "{speaker}, are you looking for {thing}? It is {place}, and I can bring it."
    search: "{speaker}, can I help you find something?"
    sought: "What are you looking for?"
    pour: "{speaker}, shall I pour you some {liquids}?"
  tell:
    where: "{thing} is {place}."
    "yes": "Yes. {where}"
    there_is: "I can see {things}."
    also: "There is also {things}."
    nothing: "I don't see anything like that."
    contains: "There is {liquid} in {thing}."
    correction: "A small correction. {facts}"
    persons: "I can see {persons}."
    that_is: "That is {things}."
    text: "{thing} says: {text}"
    fewer: "I only see {count}."
  place:
    robot: "in my gripper"
    yours: "in your hand"
    held: "in {person}'s hand"
    in: "in {mark}"
    "on": "on {mark}"
    behind: "behind {mark}"
    behind_for: "behind {mark}, seen from {person}'s seat"
    next_to: "next to {mark}"
    near: "on the table, closest to {mark}"
    near_you: "on the table, near you"
    near_person: "on the table, near {person}"
    table: "on the table"
  cannot:
    no_thing: "I don't see any {thing} here."
    no_such_thing: "I don't see that here."
    only_similar: "I don't see any {thing} there, only {things}."
    only_other: "I don't see one like that, only {things}."
    unclear_thing: "I'm not sure which object you mean."
    unclear_person: "I'm not sure whom you mean."
    no_person: "I don't see that person at the table."
    you_have: "You already have {thing}."
    has: "{person} already has {thing}."
    you_hold: "You are holding {thing}. Put it down first, and ask me again."
    held: "{person} is holding {thing}, and I don't take things out of people's hands."
    fixed: "{thing} is fixed in place."
    too_many: "That is too much at once. I can do {count} things at a time."
    no_tool: "I have no skill for that."
    no_bin: "I don't see a bin here."
    no_such_place: "I can only put things on, in or next to something, or near a person."
    no_more: "I don't see any more."
    nothing_left: "I don't see anything that needs moving."
    unclear_exception: "I'm not sure what I should leave out. Could you ask again, and name each one?"
    hold_one: "I can hold one thing at a time."
    no_text: "I don't see anything written on {thing}."
    nothing_to_read: "I don't see anything to read."
    no_part: "I don't find that in {thing}."
    left_out: "So I have to leave {things}."
    on_table: "There is no need to put down {things}."
    already_there: "{target} already has {things}."
    empty: "{thing} is empty."
    not_liquid: "I can't pour from {thing}."
    nothing_to_pour: "I don't see anything to pour."
    not_open: "I can't pour into {target}."
    mixed: "There is still {other} in {target}, and I don't want to mix it with {liquid}."
    full: "{target} is already full."
    nothing_for_that: "I'm afraid I don't see anything for that here."
    failed: "That did not work."
    sorry: "Sorry. {obstacle}"
  social:
    greet: "Hello, {speaker}. Tell me if you need anything."
    thanks: "You're welcome."
    bye: "Goodbye, {speaker}."
    remark: "All right."
    withdraw: "All right, I'll leave it."
    abilities: "I am a robot. I can {skills}."
    unable: "Sorry, I can't do that. I can {skills}."
    unsure: "Sorry, I can't help with that. I can {skills}."
    forbid: "All right, I won't."
  skills:
    bring: pass things
    pour: pour drinks
    tidy: tidy up
    hold: hold something for you
    read: read out what is written
    where: say where things are
  # When no arm tool is on offer. A key that is also above is used in its place.
  no_arms:
    it: it
    them: them
    you_reach: "You can reach {things}."
    reaches: "{persons} can reach {things}."
    reaches_later: "{person} can reach {things}, but is busy."
    nobody_reaches: "Nobody can reach {things} from their seat."
    strains: "{speaker}, {persons} can reach {things}."
    looks: "I am looking at {person}."
    ask:
      guess: "Sorry, I did not quite follow. Are you looking for {things}?"
    cannot:
      no_tool: "I can't move things."
    social:
      abilities: "I am a robot. I can't move things, but I can say where they are and who can reach them, and read them out."
      unable: "Sorry, I can't do that. I can say where things are, and who can reach them."
      unsure: "Sorry, I can't help with that. You can ask me to find something."
  # The summary of a turn. It is shown, never spoken.
  why:
    no_request: "Nobody asked for anything that I could help with, so I stay quiet."
    asked: "{speaker} asked me."
    answered: "{speaker} spoke to me, so I answer."
    answered_for: "So I answer the question."
    declined: "{speaker} asked me, but I have to decline: {obstacle}"
    not_asked: "I was not asked and have no help to give, so I keep this to myself: {obstacle}"
    unclear: "{speaker} could mean {things}, so I ask."
    unhindered: "{person} can see and reach {things} and is not busy, so I leave it to {person}."
    self_help: "{speaker} can see and reach {things} and is not busy, so I stay out of it."
    no_listener: "That was not meant for me or for anybody at the table, so I stay quiet."
    can_see: "{person} can see {thing}, so I leave the answer to {person}."
    told_where: "So I say where it is."
    left_open: "{person} is not busy, so I leave the question to {person}."
    corrected: "What {speaker} said does not match what I see, so I correct it."
    "true": "I see nothing wrong with what {speaker} said."
    withdrawn: "A request was taken back, so I drop it."
    gave_up: "I leave it at that: {obstacle}"
    incomplete: "{speaker} has left something open, so I ask."
    offered: "{speaker} seems to need something, so I offer help."
    finished: "There is nothing more to do."

# The words for objects, beyond their own names, aliases, colours, kinds and contents.
things:
  # The ending of a plural, and that of its singular, beyond the English ones that are built in.
  plurals: {cacti: [cactus]}
  # In the name of an object that is no vessel, these are not the plural of anything.
  pairs: {spectacles: [glasses, specs]}
  # A last word with such an ending is dropped from a description that fits nothing with it.
  endings: [ing, ed, ly]
  same:
    cola: [coke, cokes]
    phone: [telephone, smartphone, cellphone, mobile, cell]
    gray: [grey]
    drink: [thirsty, parched]
    food: [eat, hungry, starving, peckish]
    trash: [rubbish, garbage, waste, litter]
    one: ["1"]
    two: ["2"]
    three: ["3"]
    four: ["4"]
    five: ["5"]
    six: ["6"]
    seven: ["7"]
    eight: ["8"]
    nine: ["9"]
    ten: ["10"]
    eleven: ["11"]
    twelve: ["12"]
  # A word that also stands for these, when no object has that very word.
  sorts:
    phone: [iphone, android]
    iphone: [phone]
    glass: [cup, mug, tumbler, beaker, goblet]
    cup: [glass, mug]
    mug: [glass, cup]
    tumbler: [glass]
    bottle: [flask, jug, carafe, pitcher]
    can: [tin, bin]
    tin: [can]
    bin: [basket, wastebasket, dustbin]
    trash: [bin]
    basket: [bin]
    dustbin: [bin]
    trashcan: [bin]
    wastebasket: [bin]
    box: [carton, crate, package]
    carton: [box]
    package: [box]
    tray: [platter]
    platter: [tray]
    blade: [knife]
    shaker: [salt, pepper]
    soda: [cola, fanta, sprite, pepsi, lemonade, tonic]
    pop: [cola, fanta, sprite, pepsi, lemonade, soda]
    diet: [zero, light]
    drink: [water, cola, fanta, sprite, pepsi, lemonade, soda, juice, milk, tea, coffee, beer, wine, cider, smoothie, champagne, whisky, cocoa, tonic]
    fruit: [apple, banana, orange, lemon, lime, pear, peach, plum, grape, kiwi, mango, apricot, cherry, strawberry, tangerine, tomato]
    food: [fruit, apple, banana, orange, pear, peach, bread, cake, cookie, biscuit, sandwich, cheese, chocolate, chips, crisps, nuts, cereal, cracker, pizza]
    snack: [fruit, apple, banana, cookie, biscuit, chocolate, chips, crisps, nuts, cracker]
    seasoning: [salt, pepper, sugar, oil, vinegar, ketchup, mustard, sauce, honey, butter, cream]
    spice: [salt, pepper, chili, paprika, cinnamon]
    cutlery: [knife, fork, spoon]
  lists:
    # These are dropped from a description that fits nothing with them.
    padding: [nice, cold, cool, chilled, fresh, little, bit, lovely, tasty, delicious, damn, bloody, good, old, whole, extra, spare, clean, sharp, regular, normal, plain, ordinary, classic, number, piece, pinch, dash, slice, thing, stuff, ripe, juicy, same, colored, coloured, mineral, sparkling, kitchen, table, soft, fizzy, own, favorite, favourite, half, lot, couple, drop, splash, sip, grain, speck, trace, single, wee, precious, wonderful, stupid, blessed, darn, love]
    dispensers: [bottle, can, shaker, carton, jug, jar, pot, mill, grinder, cellar, container, pack, packet, box]
    servings: [glass, cup, mug, sip, drop, splash, refill, shot, swig, round, topup]
    vessels: [glass, cup, mug, bottle, can, tin, tumbler, jug, carton]
    refillable: [drink, glass, cup, mug]
    named_by_content: [bottle, can, shaker, box]
    compound_heads: [juice, sauce, oil, tea, syrup, milk, jam, knife, opener, charger, cake, pie, dressing, seasoning, topping, filling, icing, pudding, ring, jelly, seed]
    # Before a name, these may make it another thing: peanut butter is no butter.
    changing: [peanut, ice, toilet, toy, soy, almond, oat, coconut, shaving, sun, sour, baking, brandy]
    # Without a word such as "the" before them, these name nothing.
    also_verbs: [can, drink, pop, ring, watch, match, saw, file, light, lead, roll, mix, dip, spread, food, diet]
    # With one of these, a sentence that names an option does not choose it.
    speaker: [me, myself, mine]
    no_choice: ["no", not, t, never, nor, neither, other, except, but, hate, than, was, were, had, did, yesterday, later, why, how, who, where]
    any_liquid: [drink, beverage, liquid, refreshment]
    # Someone who wishes for a thing of such a sort may like another.
    interchangeable: [drink, food, seasoning]
    not_drinkable: [oil, vinegar, sauce, ketchup, soap, syrup, detergent]
    anything: [thing, object, item, stuff, else, option, choice]
    stand_in: [one]
    quantities: [a, an, any, another, some, all, both, more]
    half: [half]
    waste: [bin, trash, dustbin, wastebasket, trashcan]
    # The numbered parts of a text, and the words that choose one.
    parts: [step, rule, line, point, item, question, page, part, instruction, task, clue, number]
    next: [next, following]
    writing: [instruction, text, writing, word, label, rule]
    table: [table, desk, tabletop]
    other_places: [kitchen, fridge, refrigerator, cupboard, cellar, car, bag, pocket, jacket, coat, room, office, home, bedroom, bathroom, drawer, shelf, floor, chair, sofa, couch, backpack, hall, pantry, counter]
    colours: [red, green, blue, yellow, orange, purple, pink, black, white, gray, brown, silver, gold]
    # These choose among several objects, as seen by the speaker.
    left: [left, leftmost]
    right: [right, rightmost]
    middle: [middle, center, centre]
    near: [nearer, nearest, closer, closest, close, nearby, front]
    far: [far, farther, farthest, further, furthest, rear]
    big: [big, bigger, biggest, large, larger, largest, tall, taller, tallest]
    small: [small, smaller, smallest, tiny]
    long: [long, longer, longest]
    short: [short, shorter, shortest]
    thick: [thick, thicker, thickest]
    thin: [thin, thinner, thinnest]
    top: [top, topmost, upper, uppermost]
    empty: [empty, used, finished]
    full: [full, filled]
    first: [first, former, 1st]
    second: [second, 2nd]
    third: [third, 3rd]
    last: [last, latter]

# How the rules planner reads a sentence.
reader:
  # A plain spelling, and what is rewritten to it before anything else.
  spellings:
    i am: ["i'm", im]
    i will: ["i'll"]
    i would: ["i'd"]
    i would like: [id like, id love]
    i have: ["i've", ive, "i've got", i have got, ive got]
    we are: ["we're"]
    we have: ["we've", weve, "we've got", we have got, we got]
    we would: ["we'd"]
    we will: ["we'll"]
    you are: ["you're", youre]
    you would: ["you'd", youd]
    you will: ["you'll"]
    you have: ["you've"]
    they are: ["they're", theyre]
    he is: ["he's"]
    she is: ["she's"]
    he would: ["he'd"]
    she would: ["she'd"]
    it is: ["it's", its]
    that is: ["that's", thats]
    that would: ["that'd"]
    it would: ["it'd"]
    there is: ["there's", theres, there are]
    here is: ["here's", heres]
    what is: ["what's", whats]
    where is: ["where's", wheres, "where're"]
    where did: ["where'd"]
    who is: ["who's"]
    how is: ["how's"]
    let us: ["let's", lets]
    do not: ["don't", dont, "doesn't", doesnt, does not]
    did not: ["didn't", didnt]
    is not: ["isn't", isnt, "aren't", arent, "ain't", are not]
    was not: ["wasn't", "weren't"]
    have not: ["haven't", havent, "hasn't", has not]
    could not: ["can't", cant, cannot, can not, "couldn't", couldnt]
    will not: ["won't", wont]
    would not: ["wouldn't", wouldnt]
    should not: ["shouldn't", "mustn't", must not]
    need not: ["needn't"]
    could i: [can i, may i, might i]
    could we: [can we, may we]
    could someone: [can someone, can somebody, can anyone, can anybody]
    could one of: [can one of, can any of, can either of, could any of, could either of]
    a: [half a]
    where: [whereabouts, where on the table, where on this table]
    a refill of: [a top up of]
    the can: [the can]
    no more: [not a single, not a drop of, not one drop of, not a grain of, not a bit of, not a trace of, no trace of, no sign of, no such thing as, not any more, zero of]
    have we: [have we got]
    diet: [sugar free, sugarless, without sugar, with no sugar, but without sugar, ", but without sugar"]
    get: [get hold of, get a hold of]
    could you: [can you, can u, could u, can ya, could ya, might you, may you, d'you think you could]
    do you: ["d'you", dya]
    i do not suppose: ["don't suppose"]
    anymore: [any longer]
    my spectacles: [my glasses]
    without: [that is not, which is not]
    nobody: [no one]
    i could: [i can]
    you could: [you can]
    we could: [we can]
    who could: [who can]
    someone: [somebody, anyone, anybody]
    everyone: [everybody, each of us, us each, us all, all of us, each player, every player, each person, us both, both of us]
    give me: [gimme]
    let me: [lemme]
    want to: [wanna]
    going to: [gonna]
    please: [pls, plz, pretty please]
    thanks: [thank you, thx, thankyou, many thanks, ta]
    okay: [ok, alright, all right]
    "yes": [yeah, yep, yup, yea]
    "no": [nope, nah]
    never mind: [nevermind]
    cola: [coca cola]
    phone: [cell phone, mobile phone, smart phone]
    iphone: [i phone]
    in: [into, inside, inside of, in to]
    "on": [onto, on top of, upon]
    near: [next to, beside, close to, closest to, nearest to, closer to, nearer to, right next to, alongside, over by]
    behind: [in back of, right behind, hidden behind, hiding behind, hidden by]
    before: [in front of, right in front of]
    under: [underneath, beneath, below]
    leftof: [to the left of, on the left of]
    rightof: [to the right of, on the right of]
    with: [that contains, which contains, containing, that has, which has, filled with, full of]
    here: [over here, right here, around here]
    there: [over there, right there]
    now: [right now, right away, straight away, at once, immediately, asap]
    too: [as well]
    some: [some of, a bit of, a little bit of, a lot of, lots of, plenty of, a few, a few of, several, a handful of, a little of, loads of, tons of, a drop more, a bit more, a little more, a little bit more, a splash more, a touch more, a touch of, a tad more]
    some drink: [something to drink, anything to drink, something cold to drink]
    some food: [something to eat, anything to eat]
    no drink: [nothing to drink]
    no food: [nothing to eat]
    a proper pen: [something to write with]  # a hint, which gets an offer
    some knife: [something to cut with]
    any: [one of, either of, any of, either one, any one, whichever one, whichever]
    all: [all of, every, each]
    both: [both of]
    two: [a couple of]
    two more: [a couple more]
    twelve: [a dozen]
    six: [half a dozen]
    some more: [a few more]
    except: [except for, apart from, other than, aside from, besides, excluding, save for, with the exception of]
    hold it steady: [hold it still]
    following step: [next step]

  # A word in none of the first four classes can be part of an object's name.
  classes:
    determiners: [the, a, an, some, any, my, your, his, her, their, our, this, that, these, those, another, other, more, all, both, either, s, mine, yours, hers, whatever]
    pronouns: [it, them, everything, something, anything]
    relations: ["on", in, near, by, behind, before, under, leftof, rightof, with, without, from]
    closed: [
      i, me, we, us, you, he, him, she, they, myself, yourself, someone, everyone, nobody, robot,
      am, is, are, was, were, be, been, do, does, did, have, has, had, got, could, would, will, shall,
      should, may, might, must, not, "no", never, none, neither, nothing, "yes", okay, please, thanks,
      and, or, but, except, steady, aloud, so, because, since, if, when, while, whenever, unless, until, once, as, than, then,
      thrown, placed, moved, poured, goes, belongs, to, for, of, at, about, over, up, down, out, "off", away, aside, back, across, along, around, round, after, like, whether, less, fewer, nowhere, ever, yet, pronto, between, among, against, through, during, kidding, joking, come, comes, came, coming, go, going, went, gets, seems, looks, stands, sits, lies, sign, eyes, plus, sometime, tho,
      what, where, which, who, why, how, here, there, now, too, again, instead, rather, only, anymore,
      anywhere, somewhere, already, always, usually, often, sometimes, later, tomorrow, yesterday,
      tonight, today, ago, next, soon, earlier, gone, missing, though, anyway, sorry, hello, hi, hey,
      pass, give, bring, fetch, get, pour, fill, put, throw, take, show, tell, let, need, needs, want,
      wants, said, says, asked, told, mate, buddy, dear, guys, folks, man, pal, dude, darling,
      mum, mummy, mom, mommy, mama, dad, daddy, papa, gran, grandma, grandad, grandpa, auntie, sweetie, sweetheart,
      sir, quick, cheers, luck, party, weekend, birthday, trip, christmas, wedding, picnic, holiday]
    ignored: [", uh ,", ", um ,", ", er ,", ", erm ,", ", like ,", ", you know ,", kindly, possibly, perhaps, maybe, really, quickly, actually, also, still, just, simply, um, uh, er, erm, uhm, hmm, carefully, gently, slowly, definitely, certainly, honestly, urgently, desperately, currently, exactly, very, quite, ever so, one by one, one at a time, one after another, by any chance, real quick, real fast, very much, for once, for a change, at all, on earth, the heck, the hell, totally, absolutely, completely, unfortunately, sadly, probably, even, go ahead and, apparently, evidently, obviously, clearly, literally, seriously, basically, terribly, awfully, greatly, briefly, luckily, fortunately, thankfully, regrettably, annoyingly, happily, gladly, somehow, likely, entirely, directly, whatsoever]
    not_before_a_name: [the, a, an, some, my, your, any]
    subjects: [i, you, we, it, that, someone]

  meanings:
    me: [me, my, mine, i, us, we, myself]
    you: [you, your, yours, yourself]
    them: [him, her, his, hers, he, she, their, them]
    everyone: [everyone]
    own: [i, me, my, we, us, here, this]
    any_one: [a, an, some, any, another, either, more, whatever]
    definite: [the, this, that, these, those, my, your, his, her, their, our, s]
    every: [all, both, everything, them]
    other: [other, another]
    numbers: [one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve]
    ordinals: [first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth]
    both: [both]
    more: [more]
    following: [next]
    rest: [rest, others, remaining, remainder, else]
    everything: [everything]
    things: [things]
    some_thing: [thing, object, item]
    pointing: [this, that, these, those]
    several: [these, those]
    stand_in: [one, ones]
    remaining: [left, available, remaining]
    direction: [left, right, middle, center, centre, far, front]
    side: [left, right, middle, side, end, corner, hand, center, centre, far, front]
    no_landmark: [table, desk, sight, view, way, stock, hurry, passing, total, reach, end, time, meantime, moment, look, looks]
    along_with: [with]
    joiner: [and, or]
    choice: [or]
    of: [of]
    polite: [please, if, mind, possible]
    instead: [instead, rather]
    retracting: [actually, wait, hmm, hm, "no", nah]

  # The verbs of these lists are also known with these endings.
  verbs:
    lists: [bring, pour, fill, put, shift, other_verbs]
    gerund: ing
    past: ed
    irregular: {gave: give, brought: bring, got: get, slid: slide, sent: send, lent: lend, threw: throw, took: take, found: find, stuck: stick, told: tell}

  # Patterns are words with (a | b) for a choice, [a] for an option, (a)* for a few, ... for any
  # words, $name for one of the lists below, and <name> for one whose words are kept. WORD, NOUN,
  # NOUNS, DETERMINERS, PRONOUN, RELATION and PERSON match by class; END is the end of a clause, and
  # START and LAST are those of the sentence. AHEAD(a) and NOT(a) look at what follows.
  lists:
    number: [one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve]
    plain: ["$number more [NOUNS | of (them | DETERMINERS [NOUNS])]", "[DETERMINERS] ($number | rest) of (them | these | those | it)", "[DETERMINERS] NOUNS [of [DETERMINERS] NOUNS]", "DETERMINERS [of PRONOUN]", "everything [NOUN]", "(the | START) next NOT(time | day | week | month | year | morning | thing) NOUNS", "them (all | both)", "[all | both | any] PRONOUN"]
    # What a request leaves out. A mere "but" does so only after one of `totality`.
    exception:
      - "[,] (except | but | and AHEAD(leave | keep)) [not | leave | keep] NOT(please | first | then) $plain ((, | [,] and | or | nor) [not] $plain)* [alone | out | where it is | where they are] [, AHEAD(RELATION | to)] AHEAD(END | LAST | RELATION | to | for | please | away | and | $address | PERSON | robot | thanks)"
      - "[,] (except | but AHEAD([not] DETERMINERS | [not] NOUN)) ... END"
    # After an exception, these show that it was not read to its end.
    more_excepted: ["[,] (and | or | nor) NOT(then | please | $asking | ($bring | $put | $pour | $other_verbs) ($who | DETERMINERS | PRONOUN))", ", NOT($bring | $put | $pour | $other_verbs) (DETERMINERS | NOUN)"]
    # Words that count whatever a reader makes of the sentence.
    inside: ["in (there | here)"]
    prohibition:
      - "(START | , | please | but | and | so | okay | no | now | robot) (do not | never) NOT(forget | know | think | suppose | mind | care | see | have | you | we | i | it | that)"
      - "you ((should | may | are) not | are never) NOT(NOUN END) | (could | would | will) you [please] not NOT(mind) | i do not want you | (nobody | stop | avoid) (touch | touches | touching) | (hands | stay | keep) (off | away)"
    wish: ["(i | we | PERSON) ($wanting | am looking for) | could (i | we) | $asking | (START | ,) please NOUN"]
    for_speaker: ["(i | we) ($wanting | could not) | could (i | we) | (if | could) i | me | us | $hither"]
    sparing: [except, not, leave, keep, alone, out, where it is, where they are]
    totality: [everything, all, rest, others, clear, tidy, clean]
    table: ["(the | this | our) (table | desk | workbench | bench)"]
    thing: ["$plain [(that | which) is NOUN [(from | to) me] | [(that | which) is | standing | sitting] [there | here] NOT(before ... (i | we | it | is | gets | get | goes | go | does | runs)) RELATION ($plain | me | you | PERSON) [in it]]"]
    things: ["$thing [((, | AHEAD(the)) $plain)* [,] (and | or) $thing [and $plain]]"]
    listing: ["$things", "$plain (, $plain)*"]
    craving: [thirsty, parched, hungry, starving, peckish]
    target: ["NOT(your way) $thing"]
    sort: ["NOUN [NOUN]"]
    relation: [RELATION]
    who: [me, us, everyone, him, her, myself, them AHEAD(DETERMINERS | END | please), "PERSON NOT(s)"]
    second: [$who]
    whom: [$who, you]
    to_whom: [to, for, over to, across to, back to, along to, on to, towards, toward, up to, down to]
    hither: ["[to | towards | in | at] (my | this | our) (way | end | side | direction) [of the table]", "[to] here"]
    onward: [over, across, along, back, down, up, round, around, "on"]
    onto: ["(to | towards | toward) $who", "[in | to | towards] PERSON s (way | direction | end | side)"]
    towards: [$onto, for $who]
    anyone: [you, someone, one of you, any you, you guys, PERSON]
    bring: [pass, give, hand, bring, get, fetch, grab, slide, send, lend, reach, deliver, toss, throw, chuck, push, offer, return, carry, spare, scoot, shove, roll, find, sling, fling, lob, nudge, slip, shoot, ferry, wing, bung, loan, snag, transfer, forward, deal]
    other_verbs: [hold, read, tidy, show, point, tell, let, help, dispose, bin, recycle, remove, discard, pick, make, share]
    not_moving: [can, go, move, flip, roll, talk, walk, describe, mention, explain, name, spell, draw, sing, rinse, dry, warm, heat, shake, buy, sell, make, cook, tell, teach, show, read, save, keep, leave, order, explain, describe, recommend, open, turn, knock, tip, spill, look, check, think, read, call, wipe, wash, clean, hold, have, want, like, see, is, are, was, cut, peel, slice, drink, eat, do, try, remind, owe, promise, cost, pour, serve, put, set, lay, fill, top, point, taste, enjoy, mind, watch, use, find, spot, notice]
    moving: ["NOT($not_moving) NOUN"]
    bring_alone: [pass, hand, bring, fetch, give, slide, send, deliver, spare, share, "(get | grab) AHEAD(the | that | my | it)"]
    favour: ["be (a | an) [NOUN] (NOUN | dear | pal | darling) [,] and", "do me a (favor | favour) [,] [and]"]
    # After a weak lead-in such as "you can", only a clear request counts.
    for_someone: ["$bring $who", pass, hand, "(pour | fill | top) ($who | my)", "(throw | put | move) (the | that | this | it | away)"]
    pour: [pour, serve, tip, splash, decant]
    fill: [fill, refill, top, replenish, freshen]
    put: [put, place, set, drop, lay, stick, move, stand, leave, stack, pop, throw, toss, chuck, dump, bring, take, carry, add, deposit, shift, push, clear, shove, slide, rest, load, plonk, bung, sling, transfer, return]
    shift: [move, take, put, push, get, clear, slide, shift, pull, set]
    wanting: [need, needs, want, wants, would like, would love, could use, could do with, fancy, would prefer, prefer to have, would appreciate, "would not mind [having | getting | borrowing]", require, am dying for, could go for, would rather have, will have, will take, will need, am going to need, would kill for, feel like, am after, am in need of, am craving, was hoping, would not say no to, will try, "(am going to have | [will] have | would like | need | want) to (ask | trouble | bother) [you] for", "would be (grateful | glad | thankful) (for | of)", am ready for, am waiting for, would welcome, would enjoy, am hoping for, "will go (for | with)", am going to want, am wanting, am needing, must have, "(have | got) to have"]
    obtain: [have, get, borrow, use, try, take, grab, taste, drink, eat, steal, nick, pinch, nab, snag, swipe, bum, cadge, snatch, request, sample, ask for, "be (passed | given | handed | brought)", "(get | lay) my hands on", have a (go | turn) (with | at | of | on)]
    here: [here, "on (the | this | our) (table | desk)", left, around, anywhere, somewhere, available, anymore, there, now, at the moment, today, to drink, for us, on offer, in sight, "to be (had | found | seen)", nearby, lying around]
    know: ["(do | does | would) $anyone [happen to] (know | remember)", "[(do | does) $anyone have | have you [got]] any (idea | clue)", "someone (know | knows)", "who knows", "tell (me | us)", "let (me | us) know", "remind me", tell AHEAD(where), "(point | find | figure | work) out", "show (me | us)", "i (wonder | am wondering | was wondering | do not know | forgot | am not sure | could not (remember | think | tell | see | (work | figure | make) out))", "i (need | want | would like) to know", "could you see", "do you see", "check", "say", "you know", "[i have] (no | not got a | not a) (idea | clue)"]
    guess: ["i (think | believe | guess | am afraid | am sure | am pretty sure | know | see | reckon | suppose | fear) [that]", "it (looks | seems) (like | that | as if)", "(looks | seems) like", "apparently", "as far as i (know | could see | could tell)"]
    asking:
      - "(could | would | will) [not] [please] NOT(PERSON get the) $anyone [please] [not mind | mind | be able to | care to | like to | be (so | as) (kind | good | nice) (as to | and | to) | be (kind | good | nice) enough to | $favour | manage to | try (to | and) | help me [out and | to] AHEAD($bring | $pour | $put) | like AHEAD($for_someone) | reach over and]"
      - "[do you] mind"
      - "can PERSON NOT(get the)"
      - "(do you think | is there (a | any) (chance | way) [that] | any chance [that] | do you (suppose | reckon) | i (was hoping | hope)) NOT(PERSON could get the) $anyone (could | would | might) [be able to]"
      - "i (wonder | wondered | was wondering | am wondering) (if | whether) $anyone (could | would | might) [mind | be able to]"
      - "(i | we) (need | want | would like | would love) (you | someone | PERSON NOT(to get)) to"
      - "you (could | would) not AHEAD(... [,] (could | would) you END)"
      - "((do you want | want | feel free | care) to | you (could | might | should | have to | need to)) AHEAD($for_someone)"
      - "(why do not you | how about you | if you (could | would) | who could | help me AHEAD($bring) | try to | $favour | go [and] NOT(on | for | with) | i do not suppose you could)"
    # The loose reading. After a cue, a command may begin further on in the clause.
    cue:
      - $asking
      - $supposing
      - "START (be | do | reach | lean | stretch | hurry | come | go | make yourself) AHEAD(... (and | as to | enough to))"
      - please
      - "(you | someone) (would | could | will) not AHEAD(mind | happen | be able)"
      - "(i do not (suppose | imagine | think)) AHEAD(you (could | would))"
      - "(how | what) about [you]"
      - "[is there | what is | what are] (any | a | the) (chance | chances | way | hope | possibility) [of | that] [$anyone] [could | would | might]"
      - "(would | is | will) it [be] AHEAD(... (possible | okay | trouble | bother | much | hassle | kill | hurt | pain | imposition | rude | cheeky))"
      - "(could | can) (i | we) (ask | get | trouble | bother | persuade | beg | convince | rely on | count on | have | impose on | talk) $anyone"
      - "(are you | is someone) (able | free | willing | okay | happy | in a position | close enough | near enough)"
      - "[do you] (fancy | feel like | care)"
      - "(do you have | have you [got] | got) (a (moment | second | sec | minute | hand) | time)"
      - "[do] (you | i) (think | reckon | suppose | hope) $anyone (could | would | might)"
      - "[i am | i was] (wondering | hoping) [if | whether] $anyone (could | would | might)"
      - "(sorry | i hate | hate) to (ask | bother | trouble | be a) [you] [NOUN] [but]"
      - "i (am going to | will) (need | have to ask) $anyone to"
      - "(thanks | cheers) in advance for"
    supposing:
      - "[i | it | that | you] (would | will) (NOT(not | have) WORD)* $pleased (WORD)* if $anyone [could | would | did]"
      - "[do you] mind if you"
      - "(what | how about) if you"
    pleased: [grateful, thankful, appreciate, appreciated, love, like, help, helpful, great, nice, lovely, kind, good, obliged, happy, glad, delighted, wonderful, fantastic, brilliant, amazing, awesome, super, perfect, ideal, handy, favour, favor, my day, star, lifesaver, hero, mean, owe, okay, mind]
    before_verb: [to, and, of, by, about, mind, you, for, consider, try, then, in, please, help]
    before_gerund: [mind, about, of, by, fancy, you, someone, PERSON, for, consider, try, like, in, chance, please, okay, happy, care]
    joining: ["NOT(to | you | could | would | will) WORD AHEAD((pass | hand) (me | the) | pour (me | some))"]
    # No clause begins right after one of these, and none at all after a barrier.
    binding: [DETERMINERS, RELATION, to, for, of, at, about, or, as, than, could, would, will, should, do, does, is AHEAD(NOUN | where), are, have, has, "WORD AHEAD(NOUN NOT(of))"]
    barrier:
      - "not | never | no | nobody | without | stop | avoid | refuse | quit | doubt | dare | than | ever"
      - "was | were | had | did | used | ago | yesterday | earlier | last | once | after | until | whether"
      - "i | we | he | she | they | PERSON | people | why | how | what | who | where | which | shall | should | might | will | would | could"
      - "(do | does | have | has | are) you | (is | does) (it | that | there | DETERMINERS)"
      - "remember | remind | forget | promise | teach | learn | (me | us | him | her) to | like to | prefer | said | says | thinks | claims | believes | heard | dreamt | hope | plan | recipe | yourself | first"
    # The words after a pattern begin with an adjunct, name nothing foreign, and may end in a reason.
    adjunct: [$onward, "off", out, away, RELATION, to, for, at, towards, so, as, while, if, when, whenever, after, somewhere, sometime, yet, ever, already, either, "(my | this | that | PERSON s) (way | end | side | direction | time)", "(a | one) (sec | second | moment | minute | tick | bit)", "(that | which | you) NOT([NOUN] END)", "i (think | guess | believe | am afraid | reckon | suppose)", "it (seems | looks | appears)", straight, right, closer, nearer, fast, sharpish, love, honey, sweetie, friend, my friend]
    reason: ["(that | which) (was | is | i | we | you)", before, so, because, since, "as (i | it | we | my | you)", while, $courtesy]
    nearby: [table, end, side, way, direction, moment, second, sec, minute, tick, bit, while, chance, start, starters, last, least, all, course, sake, love, good, us, look, looks, sight, reach, plate, food, meal, soup, eggs, fries, chips, salad]
    foreign:
      - "(to | for | at | of | about | like | RELATION) (DETERMINERS | AHEAD(NOUN)) NOT([NOUN] $nearby | DETERMINERS) WORD"
      - "PERSON | not | never | no | yourself | (to | for) you | after NOT(all) | until | ago | earlier | yesterday | last | away | out NOT(here | there | END) | was | were | is | are | to (be | stay)"
    # Someone for whom a request that names nobody is meant.
    in_need:
      - "PERSON [who] [s | d | is | has | has been | s been | seems to | looks | might | would | will | could | here] (needs | need | wants | want | like | love | use | do with | waiting | asking | asked | looking | after | eyeing | thirsty | hungry | dying | out of | run out | ran out | missing | fancies | requested | no | nothing | reaching | trying)"
      - "PERSON (could not (reach | get) | (have | did | do) not (have | had | get | got | any) | s turn)"
      - "PERSON (is | s | was | has been | s been) NOUN (for | at)"
      - "(is | are | s) [meant] for PERSON"
    gap: ["(NOUN | go | went | gone | put | get | be | is | are | been | has | have | got | to | could | might | would | do | did | you | we | i | someone | it | PERSON | please)*"]
    softener: [please, $address, PERSON, robot, now, first, then, "go [and]", "if you (could | do not mind)"]
    forbidding:
      - "[(could | would | will) you [please]] (do not | never | not) NOT(forget) [please | bother to | you]"
      - "(there is no | no) need [for you] to"
      - "you (do not (have | need) to | need not | should not)"
      - "i do not (want | need) you to"
    courtesy:
      - "if you (could | would | will | please | like) END"
      - "if (possible | i may | you are NOUN END | nobody ... END | you have (a | the) NOUN END)"
      - "(if | in case) (you | someone) (want | wants | need | needs | fancy | would like | (are | were | is) (looking for | after | wondering)) [$plain] AHEAD(END | it is | there is | we have)"
      - "(if | when | whenever | once | while | as soon as | since | as | unless) (you | it | that) (NOT($bring (me | the | it) NOT(chance | time) | i) WORD)* (mind | bother | trouble | hassle | problem | okay | possible | moment | minute | second | sec | chance | time | kind | good | convenient | suits [you] | handy | closer | closest | nearer | nearest | at it | there | up END | (free | spare) hand | hand free | much to ask)"
      - "(if | when | whenever | once) you ((are | have) ((done | finished) with $plain | not using $plain | free | ready | done | finished | not [too] busy) | could [(reach | get to | manage | spare | see | find) [it | them]] (END | AHEAD(please | thanks | $bring me)))"
      - "if (there is (any | some) [left] | nobody [else] (minds | wants it | needs it))"
    address: [mate, buddy, dear, guys, folks, man, pal, dude, darling, sir, mum, mummy, mom, mommy, mama, dad, daddy, papa, gran, grandma, grandad, grandpa, auntie, sweetie, sweetheart]
    # A self-repair. These words are dropped, so that only the last choice is read.
    taken_back:
      - "(to | for) $who $editing AHEAD((to | for) $who)"
      - "$who $editing AHEAD($who DETERMINERS)"
      - "$who NOT([,] sorry [,] $who) $editing AHEAD($who $repaired)"
      - "RELATION $plain $editing AHEAD(RELATION $plain $repaired)"
      - "DETERMINERS [NOUNS] $editing AHEAD(DETERMINERS NOUNS $repaired)"
      - "[NOUN AHEAD(NOUN $editing NOUN NOUN)] NOUN NOT([,] no NOUN NOT(NOUN)) $editing AHEAD(NOT(one | love) NOUNS $repaired)"
    editing: ["[,] $edit [,] ($edit [,])*"]
    edit: ["no", sorry, i mean, i meant, or rather, no wait, oops, make that]
    repaired: [END, RELATION, of, to, for, please, away, $onward, $address, $edit, PERSON]
    # A comma after these ends nothing.
    unfinished:
      - "($bring_alone | $pour) [$who] , AHEAD(DETERMINERS)"
      - "((could (i | we) $obtain | get $who | i (need | want | would like)) , AHEAD(DETERMINERS NOUNS $repaired) | (the | a | an | my | your) , AHEAD(NOUN))"
    quoting: [i said]
    lead: [",", $address, $quoting, $courtesy, "[i am] (sorry | sad | afraid) to (say | tell you | report | disappoint [you]) [it] [that]", "(hold | hang) on", "you know NOT(where | if | whether) [what]", please, and, but, so, then, now, oh, ah, well, hey, yo, "(right | first) NOT(one | glass | bottle | cup)", look, listen, wait, "next [up] (END | AHEAD(the))", sorry, i am sorry, excuse me, pardon me, pardon, by the way, anyway, come on, go on, robot, "PERSON NOT(s)", too bad, "(it is a | what a) (pity | shame) [that]", everyone, someone, after that, in that case, one more thing, quick, because, since, plus, great, perfect, lovely, brilliant, alas, shame, "(bad | good) news", after this, "i (am afraid | fear | think | guess | believe | reckon) [that] AHEAD(nobody | someone | the | this | there | we)", "i (hate | have) to (say | tell you | break it to you) [it | this] [that]", "[it] turns out [that]", "i (have | need) to (admit | confess)", just so you know, "sorry to (bother | interrupt | disturb) [you]", "on second (thought | thoughts)"]
    tail: ["[,] (please NOT(stop | wait | cancel | help) NOUN LAST | please | $courtesy | for me | instead | too | PERSON | robot | of course | i (think | guess | am afraid))", "[,] (will | would | could | have) you END", look END, any more END, any (idea | ideas), now, then, again, first, "next END", after that, after you, here, there, over, back, quick, though, $address, someone, or not, "from (there | here)", "for a (moment | second | sec | minute | bit | while)", "if there is (any | some) [left]"]
    # What may follow a whole clause without a comma.
    following: [and, "(ignore | leave | skip | scratch | cancel) (it | that)", but, because, since, so, then, thanks, cheers, i, we, it is, they are, that would, this is, there is, "(could | would | will | do | are) (you | i | we)", where, what, never mind, no, oh, okay, sorry, wait, "$bring (me | it)", "do not", "(he | she) is", "PERSON (is | needs | wants)", forget, only, "(this | my | the) NOUNS (is | are | needs | tastes)"]
    clause_ending: [END, "AHEAD($following)", "AHEAD($purpose)"]
    command_ending: [$clause_ending, "AHEAD(before (it | i | we) | as (i | it) | not | (that | which) (is | you) | you (have | are))"]
    fragment_ending: [END, "AHEAD(thanks | and | the other)"]
    purpose: ["for (my | this | these | the | our) NOUNS END", "to (cut | slice | peel | drink | eat | season | call | wash | chop | check | go with | make | take (my | a))"]
    # Where a clause may begin in the middle of words that were not understood.
    opener: ["(could | would | will) (you | someone)", "could (i | we)", "please", "(but | so) (i | we | there | where)", "where (is | are | did)", "do (you | we) (know | have)", "have you seen", "never mind", "i would like", "(ignore | forget | leave | skip | scratch | cancel) (it | that)", "i do not (want | need)", "do not END"]
    # These too, once such words have had a verb: "my parents give me cola" asks for nothing.
    late_opener: [i need, i want, "(pass | give | hand | bring | get | fetch | pour) (me | it | him | her | PERSON)", "pass the", "hand over", "($bring | $put) (it | them)", "(fill | top) (it | me | my)"]
    finite: [see, PERSON s, have not, "i have (a | an)", am, is, are, could not, tastes, needs, looks, done, finished]
    # After one of these, it does not.
    subordinator: [or, nor, sure, doubt, know, to, not, never, i, you, we, he, she, they, will, would, could, can, should, might, must, may, did, do, does, always, usually, often, sometimes, why, how, what, where, when, that, who, think, like, nobody, someone, people, ever, than, as]
    # From here on, a sentence is reported, supposed, or about another time.
    unreal: ["[he | she | they | PERSON] (said | says) NOT(he | she | they | it | that)", "(he | she | they | PERSON) (asked NOT(for) | shouted)", say, saying, "(asked | asks | asking) NOT(for)", told, tells, shouted, yelled, wrote, "(he | she) goes", was like, imagine, suppose, supposing, pretend, if, unless, whenever, when, in case, tomorrow, later, "next (time | week | month | year)", tonight, someday, "one day", "(on | next) (monday | tuesday | wednesday | thursday | friday | saturday | sunday)", "the (phrase | sentence | words | song | line)", "(just kidding | kidding | joking)", "i wish"]
    # A statement in such a sentence is not about this table now.
    elsewhere: ["START (in | at) NOUN", "all (morning | day | evening | night | time | week)", "on NOUN (days | evenings | mornings)", "(on | at) (weekends | night)", "at (home | work | school)", "at (my | the | our | their) NOT(moment | table) NOUN", usually, always, often, sometimes, normally, "in (my | our | their) (house | flat | apartment | country | family | office)"]
    spoken_of: ["DETERMINERS NOUN [NOUN] [NOUN]"]
    statement: [i, we, it, that, this, the, my, you, he, she, they, there, nice, good, great, what a]

  # A heading is an act, then flags (set_down, there, each, instead, stated, reported), or a number to tell it apart.
  # The first pattern that fits counts. Commands may follow `asking` or `forbidding`.
  commands:
    remark:
      - "give (me | us) (a | one) (second | sec | moment | minute | break)"
      - "(pick up | take | grab | get) <thing> [up] AHEAD([,] and [then] ($bring | $put | $pour) [$who] (it | them | some))"
    withdraw:
      - "(leave | forget [about] | cancel | skip | scratch | keep) <thing> [alone | where it is | be]"
    again:
      - "add <things> to that"
      - "do (the same [thing] [again] [(for | to) <who> | (with | for) <things>] | <things> (too | next))"
    discard:
      - "(toss | chuck) AHEAD(DETERMINERS (empty | old | used)) <things> for me"
      - "get <things> in the (bin | trash | rubbish)"
      - "(throw | toss | chuck) (away | out) <things>"
      - "(throw | toss | chuck) <things> (away | out)"
      - "(get rid of | dispose of | discard | bin | trash | recycle | dump | ditch) <things>"
    put_away:
      - "(clear | tidy) <table> <relation> <target>"
      - "(clear | tidy | clean) [up | off] (<table> | up) [up | off]"
      - "(put | pack | tidy | clear | stow) (away <things> | <things> away) NOT(from | RELATION)"
      - "(pack | tidy | clear) (up <things> | <things> up) NOT(RELATION)"
      - "(clear | take | get) <things> (off | from) (the | this) table NOT(and)"
    hold:
      - "(hold [up | on [to] AHEAD(the | this | that | it)] | steady) NOT(it (END | please | there | now) | [it] [a | one] (second | sec | moment | minute | tight | fire) | your) <thing> [up] [steady | in place | in position] [for <who>] [steady] [(while | so) ... END]"
      - "keep [holding] <thing> steady [for <who>] [while ... END]"
      - "keep holding <thing>"
    read:
      - "read [out] [$who] [out] [what is [written | printed] (on | in) | what it says (on | in)] <thing> [out [loud] | aloud] [(to | for) $who] [out [loud] | aloud]"
    move_away:
      - "$shift <things> [a (bit | little)] [further | farther] (away | aside | to the side | out of (the | my) (way | sight | reach)) [(from | of) <who>]"
      - "$shift (away | aside) <things> [from <who>]"
      - "keep <things> away from <who>"
    where:
      - "(show | point out to) (me | us) where <things> (is | are)"
      - "[help (me | us) [to]] (find | locate | look for | search for) <things>"
    point:
      - "point (at | to | towards | out) (<things> | <who>)"
      - "point <things> out [(to | for) $who]"
      - "(show [$who] | indicate) <things> [to $who]"
    pour:
      - "$pour [out] [<who>] [out] <thing> (in | to) <target> [for <who>]"
      - "$pour [some] from <thing> in <target>"
      - "(give <target> | do <who>) AHEAD(a (splash | drop | refill | shot) of) <thing>"
      - "empty <thing> in <target>"
      - "$pour [out] <who> [and <second>] [out] [<thing>]"
      - "$pour [out | in] <thing> [out] [(for | to) <who> [and [for] <second>]]"
      - "$fill [up | off] (<who> | <target>) [back] [up | off] (with | from) <thing> [for <who>]"
      - "$fill [up | off] (<who> | <target>) [back] [up | off] [for <who>]"
    put there:
      - "(put | place | set | drop | lay | stick | move | stand | stack | pop | shift | push | slide) NOT(... (on | in) DETERMINERS NOT(spot | place | left | right)) [down] <things> [down | back] ([to | in | on] there | (on | in | to) (that | this) (spot | place) | where i (point | am pointing))"
      - "NOT(leave | bring | take | carry) $put <things> [down | back | away] $inside"
    bring each:
      - "(deal | give | hand | pass) [us | out] AHEAD(a | one | $number) <things> all END"
    bring set_down:
      - "$put <things> [down] [on the table] (near | before | by | within reach of) <who>"
      - "(move | push | shift | pull) <things> [a (bit | little)] ($to_whom <who> | closer | nearer | over | [$onward] $hither)"
      - "(put | place | set) <things> [down] (here | within (my reach | reach) | where i could reach it)"
    bring:
      - "(put | place) <things> in my (hand | hands)"
      - "$bring <who> [over | back | down] <things> [over | back | across]"
      - "(deal | draw) [out] <things> [for <who>]"
      - "$bring <who> and <second> <things> [all]"
      - "$bring [over | back] <things> $to_whom <who>"
      - "$bring <things> [$onward] ($hither | <onto>)"
      - "(pick up | reach) <things> for <who>"
      - "take <who> [over] AHEAD(the | that | this) <things>"
      - "take <things> (to | over to) <who>"
      - "let <who> (have | borrow | use | try) <things>"
      - "(help | hook | hit | sort | set | fix | provide) <who> [up | out] (to | with) <things>"
      - "(make sure | see [to it] | ensure) [that] ((<who> | i) (get | gets | have | has) <things> | <things> (gets | get | goes | comes | reaches | makes it) [$onward] [to] <who>)"
      - "(share <things> with | supply) <who> [with <things>]"
    put:
      - "$put [down] <things> [back | down | away | over | out] (<relation> | to) <target>"
      - "$bring <things> to <target>"
      - "(put | set | lay) (down <things> | <things> (down | back))"
    bring 2:
      - "$bring_alone [over | back | along | across | down] <things> [$onward]"
      - "(pop | $bring) (<things> (over | across | along) | (over | across) <things>)"
    discard 2:
      - "(toss | chuck | tidy (up | away) | clean up) <things>"
    move_away 2:
      - "(move | shift | remove | clear) <things> [from <who>]"
    list:
      - "(list | name | describe) [all] [the] (<sort> | everything | what you see) ($here)*"

  clauses:
    # A wish for a better one, and a lack, ask for nothing that is on the table.
    hint 2:
      - "(i | we) $wanting AHEAD((a | an | some) (good | better | decent | new | lucky | proper | high | low)) <thing>"
      - "i (have no | do not have | have not [got]) NOT(idea | clue | preference | time | seen) <thing> [to ... END]"
    remark:
      - "(i | we) (am | are | have) (done | finished) with <thing>"
    bring 2:
      - "let me (get | grab | take) AHEAD(... (from | off) you) <things> [off you]"
      - "(any chance | do you think | is it okay if) <who> (could | can | might) $obtain <things>"
    withdraw:
      - "(i | we) (do not | no longer) (need | want) <things> [anymore | after all]"
      - "(no [more] | not) <thing> (for me | thanks | after all | please)"
      - "i (will | could) (get | grab | fetch | do | reach | pour | pass | bring | handle) [you] <thing> [myself | for you]"
      - "i (will | could) take <thing> myself"
      - "let me (get | grab | fetch | do | pour | pass) [you] <thing> [myself | for you]"
      - "i [already] (have | got | found | have found) (it | one | some | them) [already | myself]"
      - "never mind [about] <thing>"
      - "($forbidding (touch | take | lift | use | pick up | go near) | hands off) <things>"
    claim_absent 2:
      - "i (do not | could not) (see | find | spot) AHEAD(any) <things> ($here)*"
    read:
      - "[$know] what (does | do | did) <thing> (say | read)"
      - "[$know] what (is (written | printed) | (does | do) it say | it says) (on | in) <thing>"
      - "$know what <thing> says"
      - "[$know] what is AHEAD([the] [NOUN] (step | rule | instruction)) <thing>"
    identify:
      - "[$know] what (is | are) AHEAD(this | that | these | those) NOT(DETERMINERS NOT(one | thing) NOUN) <thing> [called]"
    where:
      - "[$know] where (is | are) <things> [gone | hiding | at | located] ($here)*"
      - "[$know] where (did | has | have | could | might | do | would | will) (i | you | we | PERSON | someone) [have] (put | leave | left | find | keep | get | set) <things> [down]"
      - "where (did | has | have | could | might) <things> (go | gone | be | got to | get to | end up | disappear to | have gone)"
      - "$know where <things> (is | are | went | has gone | might be | could be | would be | got to | ended up) [hiding]"
      - "$know where (i | you | we | PERSON) [have | could] (put | left | find) <things>"
      - "[(have | has | did | do | does | could) $anyone | someone | you] [happen to] (seen | spotted) <things> ($here)*"
      - "((did | do | does | could) $anyone | someone) [happen to] (see | spot) <things> ($here)*"
      - "i (could not [seem to] (find | see | spot | locate) | am (looking | searching) for | am trying to find | do not see | [have | seem to have] (lost [track of | sight of] | misplaced | mislaid)) <things> ($here)*"
      - "(is | are) <thing> (behind | near | under | before) $plain"
      - "[$know] (who (has | took) [got] | what happened to) <things>"
    list:
      - "[$know] what [else] (is there | do we have | have we [got] | is available | could (i | we) (have | get) | we have | there is | do you have) [$here] to <sort> ($here)*"
      - "[$know] (what | which) [else | other] [(kind | kinds | sort | sorts | type | types) of] [<sort>] ((is | are) [there] | do (we | you) (have | see) | have (we | you) [got] | could you see | we have | there is | you [could] see) ($here)*"
      - "[$know] (what | which) [else] [<sort>] (is | are) [there] <relation> <target>"
      - "how many <sort> ((is | are) [there] | do (we | you) (have | see)) ($here)*"
      - "what could (i | we) <sort>"
    exists:
      - "((do | did) [not] (we | you) have | have (we | you) [got] | (is | are) [not] there | got) NOT(any (way | chance) | a (way | chance | moment | second | sec | minute) | time | eyes) <things> ($here)*"
      - "$know (if | whether) (we have | there is) <things> ($here)*"
      - "(is | are) <things> $here ($here)*"
      - "(are we | have we run) out of <things>"
      - "any <things> $here ($here)*"
    again:
      - "(could i $obtain | i $wanting) (the same [thing] | (some | one | that | it | a (glass | cup | drop | splash) | (some | any) (that | those | these)) too | what (he | she | PERSON) (is having | s having | has | had | got))"
    pour:
      - "(could i $obtain | i $wanting | (how | what) about | any chance of) (a | another) (refill | top up) [of <thing>]"
      - "(could i $obtain | i $wanting) <thing> [poured] in <target>"
      - "(could i $obtain | i $wanting) <target> (filled | refilled | topped) [up | off] [with <thing>]"
      - "(could i $obtain | i $wanting) <thing> poured [for <who>]"
      - "AHEAD((my | PERSON s) (glass | cup | mug)) <target> (needs | could use | could do with | wants) NOT(a | NOUN END) <thing>"
      - "<thing> in here [,] please"
      - "(could | can) (<target> (be | get) [filled | refilled | topped] [up | off] [with <thing>] | <thing> be poured [in <target> | for <who>])"
      - "<target> (needs | could use) (a refill | refilling | filling | a top up | topping up) [(of | with) <thing>]"
    bring:
      - "(could | can | may | might) (<who> | i | we) [please] $obtain <things>"
      - "could i (trouble | bother | ask) [you] for <things>"
      - "(could | would | will) you [please] (get | grab) <things>"
      - "(i | <who>) (could | can) not (reach | get to | get at) <things> [from (here | there)] [[,] ([(could | would) you] [please] help [$who] [out] | (could | would | do) you [mind])] ($tail)* LAST"
      - "((would it be | is it) (possible | okay | too much [trouble]) [for me] to | [is there] (any | a) (chance | way) [that] (i (could | might) | to) | (do you (think | reckon | suppose) | i do not suppose | i was hoping) i (could | might) | i (wonder | wondered | am wondering | was wondering) (if | whether) i (could | might | may) | (do you mind | would you mind | mind | is it okay) if i) ($obtain | had | borrowed) <things>"
      - "(need | could use) <things> [here] [,] please"
      - "<things> ((goes | should go | needs to go | can go) [$onward] (<onto> | $hither) | [$onward] (my | this | our) way)"
      - "(what | all) i (need | want | would like) is <things>"
      - "<things> (is | are) (what | all) i (need | want)"
      - "it would be (nice | great | good | lovely) to (have | get) <things>"
      - "i (would like | want | need) <who> to (have | get) <things>"
      - "<things> would be (great | nice | lovely | good | perfect | wonderful) [now] please"
    bring reported:
      - "AHEAD(PERSON) <who> (gets | should (get | have)) <things>"
    bring there stated:
      - "i (want | need | would like) AHEAD(the | this | that | it | them | these | those) <things> $inside"
      - "i (want | need | would like) AHEAD(the | this | that | it | my | them | these | those) NOT(... RELATION) <things> there"
    bring stated:
      - "[$guess] (i | we) NOT(need to NOT(borrow | use | have)) $wanting [to $obtain NOT(more)] <things>"
      - "[$guess] (<who> | he | she) (needs | wants | (would | d) (like | love) | could use | could do with | fancies | (is | s | has been | s been) (asking for | waiting (for | on) | after | dying for)) [to $obtain] <things>"
    put:
      - "i (want | need | would like) <things> (put | placed | moved) (<relation> | to) <target>"
      - "(could | can) <things> (go | be (put | placed | moved)) <relation> <target>"
      - "<things> (goes | belongs | (can | should | needs to | has to) go) <relation> <target>"
    put there:
      - "AHEAD(the | this | that | it) <things> (goes | belongs | (can | should | needs to | has to) go) [in] there"
      - "(could | can) AHEAD(the | this | that | it) <things> go [in] there"
    discard:
      - "i (want | need | would like) <things> (thrown (away | out) | binned | recycled)"
      - "<things> ((can | should | needs to) be (thrown (away | out) | binned | recycled) | needs (throwing (away | out) | binning))"
    claim_empty:
      - "[$guess] <thing> (is | s) [already] empty"
    claim_absent:
      - "i (do not think | doubt) [that] (we have | there is) <things> ($here)*"
      - "there is (none | nothing) [left] of <things> ($here)*"
      - "[$guess] (there is | we have | i see | there (seems | seem | appears) to be | we (seem | appear) to have) (no | not | none of) <things> ($here)*"
      - "[$guess] (we (do not [seem to] have | have not [got]) | there do not seem to be) <things> ($here)*"
      - "[$guess] we (are [all] | have run | ran | seem to be) out of <things> ($here)*"
      - "[$guess] <things> ((is | are | s | has) [all] (gone | finished | missing | run out | used up | not $here) | ran out)"
      - "no [more] <things> $here ($here)*"
      - "(sorry | i am afraid | alas | oh dear) [,] no [more] <things> LAST"
      - "no [more] <things> [,] (sorry | i am afraid) LAST"
      - "but no <things> ($here)*"
    claim_only:
      - "[$guess] (there is only | we only have | we have only | all we have is | (there is | we have) nothing but | the only drink ($here)* is) <things> ($here)*"
      - "[$guess] <things> (is | are) (the only (drink | thing) | all) [we have | there is] ($here)*"
    claim_present:
      - "someone [has] put <things> [out] on (the | this) table"
      - "[$guess] (there is | we [do] have | i [could] see) <listing> ($here)*"
    claim_place:
      - "[$guess] <thing> (is | are | s) [there [,] | here [,]] [somewhere | standing | lying | sitting | placed | located | parked | tucked | hiding | kept] <relation> (<whom> | <target>)"
      - "[$guess] there is <thing> <relation> (<whom> | <target>)"
      - "[$guess] you (will | could) find <thing> <relation> (<whom> | <target>)"
      - "[$guess] <who> (has | is holding | s holding | s got) [got] <thing>"
    hint:
      - "i am [so | a (bit | little)] <craving>"
      - "(it | this | DETERMINERS NOUN) (needs | could use | could do with) <thing>"
    abilities:
      - "(what (could you do | are you able to do | are you [for]) | who are you | what is your name | how could you help [me | us] | what could you help [me | us] with | [could you] help [me | us])"
    who:
      - "who (is | do you see | could you see) [sitting] [here | at the table | there]"

  # Only after a cue: a verb that is not known, in a frame that says where the thing is to go.
  guesses:
    bring:
      - "$moving <things> NOT(here) [$onward] ($hither | <onto>)"
      - "$moving <who> [over] AHEAD(the | that | this) <things> [$onward]"
      - "$moving (<things> (over | across | along) | (over | across) <things>)"
      - "(part with | let go of | give up) AHEAD(the | that) <things>"

  # The last resort of the loose reading: patterns that turn on a few telling words.
  gists:
    withdraw:
      - "(forget | ignore | disregard | cancel | scrap | strike | skip | drop | belay) (that | what i | i | me | my (request | question)) ... END"
      - "[i | we | you | it | that] [will | would | is | am | do | have] (not | no longer | no) (NOT(reach | get | see | find | have | NOUN END) WORD)* (need | needed | want | bother | worry | matter | necessary | trouble yourself) [it | that | them | to | about it] [after all]"
      - "i [will | could | am | would] [be] (do | go | manage | live | cope | fine | good | okay | all set | all good | survive | get by) [without [it | that | them]] [after all]"
      - "i (take (that | it) back | withdraw ... END | will (pass | leave it | skip it))"
    where:
      - "[$know | (did | do | have | could) $anyone [happen to] NOUN] where NOT(... (buy | bought | from | get DETERMINERS | come | made | grow | sell | order | learn | (were | was) NOT(put | left | placed))) $gap [should] $gap [for] <things> [was | were] $gap [up | off | down | at | gone] [to]"
      - "[(do | did | have | has | could) $anyone [have | got | get] | [is there] any | i (could not | do not) [seem to]] (eyes on | sign of | sight of | track of | sightings of | (come | came | run) across | notice | noticed | locate | track down | spy | glimpse of) <things> ($here)*"
      - "(has | have | did | is | are) <things> (wandered | disappeared | vanished | walked | hiding | hidden | gone | run | disappear | vanish | moved) [off | away | missing] [somewhere]"
      - "[$know] (what | which) (side | end | part | corner | spot | way | direction | place) [of the table] (is | are | has) <things> [on | at | in]"
      - "($know | [$know] what is | i need) the (location | position | where) of <things>"
      - "(what (is become | has become | became | has happened) (of | to) | [$know] what $gap (do | did | done) with | who (moved | hid | has seen | is hiding) | point (me | us) (to | at | towards) | direct me to) <things>"
      - "i (have been | keep | was) (looking | searching | hunting) [everywhere | all over] for <things>"
      - "<things> (is | are | s) where END"
      - "you (have not | did not [happen to]) (seen | see | spotted | spot | noticed) <things> ($here)*"
      - "i [am | have been | was | would] (NOUN | need | want | like) to (find | locate | spot | track down) <things>"
      - "<things> (has | have | s | seems to have) (disappeared | vanished)"
    claim_absent:
      - "(nobody | none of us) [has] [NOUN to] (brought | bought | bring | buy | get | got | put [out] | ordered) <things> [out] ($here)*"
      - "(we | someone | you | they | i) [have | has | must have] (forgot | forgotten | (did | have) not) [to] (bring | buy | get | put out | brought | bought) NOT(the) <things> ($here)*"
      - "(we | someone) [have | has | s] (finished | drank | drunk | used up) [off] (all the | the last of the) <things>"
      - "(we | the table | this table) [have | has | are | is | seem to be | appear to be] [all | fresh | clean | right] [run | ran] (out of | short of | lacking | missing | lack | lacks | without | no) <things> ($here)*"
      - "i do not (believe | think | reckon | suppose) [that] (we have | there is | someone (brought | bought)) <things> ($here)*"
      - "(there (do | is) not [seem | appear] [to be] | we do not (appear to have | own) | (the | this) table do not have) <things> ($here)*"
      - "<things> (is | are) [the one thing | something | what] (not (something | a thing) we have | we (do not have | have not [got] | lack | are out of | are missing) | nowhere | unavailable | out | sold out | all out | off the menu) ($here)*"
    remark:
      - "(i | we | PERSON) [have | has] (brought | bought) <things>"
    claim_place:
      - "<relation> <target> (is | are | stands | sits | lies | there is | you (will | could) (find | see) | is where $gap) <thing> [is]"
      - "(i | we | you | someone | PERSON) [could | will | should | have] (put | left | see | saw | spotted | noticed | spot | set | placed | find | have) <thing> [down] [there | here] [NOUN] <relation> <target>"
      - "<thing> (should be | must be | (was | got | has been) (put | left | placed | moved) | will be | stands | sits | lies | ended up | is NOUN | is over | is (NOUN | there) right | s NOUN) [there | here] [right] <relation> <target>"
      - "that is <thing> [there] <relation> <target>"
    claim_present:
      - "(i | we | someone | PERSON) [have | has | s] (put [out] | brought | left | set out | got | spotted | placed) <things> [out] (here | on (the | this) table)"
      - "someone [has | s] (brought | bought | put out) <things>"
      - "(that | there) is where <things> (is | are)"
      - "<things> (is | are | s) [already] [out | standing | sitting | waiting | ready] (here | there | available | on (the | this | our) table)"
      - "(here is | (the | this) table has | you (will | could) find) NOT(the | your | my) <things> ($here)*"
    bring:
      - "(could | can | would | will | any chance of | how about | what about | let us (have | get) | i (need | want | would like)) <things> (NOUN | be | come | coming | go | make it is way | find it is way | making it is way | to NOUN)* [$onward] ($hither | <onto>)"
      - "[$onward] $hither with <things>"
      - "any chance of [getting | having | borrowing] <things>"
      - "(could | can) (i | we) $moving <things> (off | from) you"
      - "(could | can) <things> be (passed | handed | sent | brought | given) [$onward]"
      - "(my turn (with | for | on) | let us have | i am asking for | i (wanted | meant) to ask for) <things>"
    again:
      - "[the] same [thing] [goes | again] (with | for | to) <things>"
      - "(do not forget | add | throw in | followed by | along with | not to mention | after that comes) (<things> | <who>)"
      - "[$asking] (do | fill | top up | pour) (mine | me | my NOUN | one for me | some for me) [up] (too | next)"
      - "(likewise | ditto | so (would | could | will) i | count me in | make (that | it) two | my turn | (me | mine) (next | too) | i second that | [i will] [have] [the] same [as (him | her | PERSON)]) [for me]"

  # These may be followed by anything.
  formulas:
    withdraw:
      - "([i am | i was | only] (kidding | joking) | scratch that | do not END | you (do not (have | need) to | need not) END | cancel END | never mind | forget (it | that | about it) | no need | do not (bother | worry) | not (now | anymore | yet) | no thanks | no , thanks | [i [have]] changed my mind | i am (fine | good | okay) END | (it | that) is (okay | fine) END | here you (go | are) | there you (go | are) | (got | found) it | i will manage | i could manage | on second (thought | thoughts) [,] (no | do not) END | [better | rather | i would rather | let us] not END)"
    thanks:
      - "(thanks | cheers | well done | good job | nice work | much appreciated | i appreciate (it | that)) [a lot | so much | much] [for ... END]"
    greet:
      - "(hello | hi | good (morning | afternoon | evening) | how are you [doing | today] | nice to (meet | see) you | greetings | howdy) [there]"
    bye:
      - "(bye | goodbye | good (bye | night) | see you) ... END"
    dont_know:
      - "(i (do not (know | care | mind) | have no (idea | clue) | am not sure | have not seen (it | them)) | no (idea | clue | preference) | not sure | dunno | you (choose | pick | decide) | up to you | surprise me | your choice) END"
    dont_know instead:
      - "[it] do not matter END"
    "no":
      - "(no | stop END | neither [one | of (them | those)] | none [of (them | those)] | nothing | i do not think so | [i am] afraid not) [we do not | there is not | i have not] (END | AHEAD($following | the | (this | that) (one | END) | please | PERSON | robot | not | pass | give))"
    "yes":
      - "(yes | sure | okay | of course | correct | that is right | go ahead | please do | i think so | why not END) [we do END | there is END]"

  # Clauses without a verb, which lean on what was said before.
  fragments:
    again instead:
      - "(NOT(START) sorry [,] AHEAD(DETERMINERS) | i (mean | meant | said | (was | am) (thinking of | after | talking about | referring to | asking for)) | make (that | it) | rather | [let us] go (for | with)) (<things> | (to | for) <who>)"
    withdraw:
      - "not <thing>"
    again:
      - "[the] same [again | thing | here | goes] [(for | to) <who>]"
      - "[for | to] <who> too"
      - "and (AHEAD(me) <who>)"
      - "(do (that | it | the same) [again] | again | once more | one more time) [for <who>]"
      - "(what | how) about NOT(your | that NOUN) (<things> | <who>)"
      - "<things> [$onward] (to | for) <who>"
      - "<things> too"
      - "(to | for) <who>"
      - "and <who> <things>"
    put there:
      - "[down | in] (there | here) [please] LAST"
    mention:
      - "[only] <listing> [is (fine | good | okay) | will do | would be (fine | good | nice | great)]"
    claim_place:
      - "[there | here] NOT(with) <relation> (<whom> | <target>)"
