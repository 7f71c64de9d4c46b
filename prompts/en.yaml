# Every phrase that the robot says, shows or listens for, in English. A profile's prompts/en.yaml
# needs only the phrases that it changes. The code fills in the {blanks}.

lists: {and: and, or: or}

# Words that may come before a name that is called out.
greetings: [hey, hi, hello, ok, okay, oh, so, and, please, dear]

events:
  says: "{person} said to {addressee}: {words}"
  pours: "{person} is pouring {object} into {target}."
  picks_up: "{person} picked up {object}."
  puts_down: "{person} put {object} down on {target}."
  takes: "{person} took {object} from {target}."
  arrives: "{person} arrived."
  leaves: "{person} left."
