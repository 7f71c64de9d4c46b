# Every phrase that the robot says, shows or listens for, in English. A profile's prompts/en.yaml
# needs only the phrases that it changes. The code fills in the {blanks}.

lists: {and: and, or: or}
article: the
robot_names: [robot]

# Added to the guidance in any language but English.
speak_language: 'The people speak the language "{language}". Speak it too, and write your reasons in it.'

# Added to the guidance of a robot without arms, unless that is no_arms.md.
without_arms: >-
  Whatever is said above, you have no arms here. Never promise or offer to move, bring, hold or pour
  anything. If somebody needs a thing, look at it, and say where it is and who can reach it.

# Names that are also words. Pseudonyms replace them only with their capital letter.
common_words: ["no", will, may, mark, bill, can, an, so, do, he, rose, joy, hope, grace, pat, sue, art,
               max, don, rob, jack, frank, nick, ray, dawn, page, chase, drew, guy, guest]

# Words that may come before a name that is called out.
greetings: [hey, hi, hello, ok, okay, oh, so, and, please, dear]

