brief:
  heading: "Scene now:"
  more: "This leaves out {count} more objects. The queries know them all."
  named: "Named and here: {objects}."
  named_before: "Named before, and here: {objects}."
  # A sentence refers to the turn before if it has a pronoun, or a word of `back` and no noun.
  pronouns: [it, them]
  back: ["yes", yeah, yep, sure, okay, ok, alright, fine, good, great, lovely, go, do, that, those,
    one, same, some, too, also, well, mine]
  # A gesture counts with a `deictic` word. With a word of `many`, a name means all that it fits.
  deictic: [this, that, these, those, it, them, one, there, here]
  many: [all, both, every, each, these, those]
  everything: [everything, clear, tidy]
  # What is named after a word of `but`, and before one of `towards`, is left out.
  but: [but, except, apart, besides]
  towards: [in, into, "on", onto, to]
  that: that
  several_meant: Several things are meant. Make one call for each.
  spot: They point at a spot.
  has_text: "{object} has text to read."
  within_reach: "Within reach of {person}: {objects}."  # only to a robot without arms
  none_named: None named.
  several: '"{words}" fits more than one: {objects}.'
  doubtful: '"{words}" is unclear. It may mean {objects}.'
  behind: "behind {object}"
  next_to: "next to {object}"
  busy: "{person} is busy."
  it: it
  able: "Free: {person} can see and reach it."
  at_hand: "At hand: {person} is next to it."
  hidden: "Hindered: {person} cannot see {object} behind {occluder}."
  occupied: "Hindered: {person} can see it, but is busy."
  far: "Hindered: {person} can see {object}, but is too far."

examples:
  situation: "(An example: {when})"

