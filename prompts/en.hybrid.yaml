# The words by which the hybrid planner checks its model's reading against what was said.
hybrid:
  read: 'The model read "{plain}"; I went by {source}.'
  sources:
    both: the model and the grammar, which agree on the kind of request
    model: the model
    grammar: the grammar
    doubt: neither, because the reading is doubtful
  # With one of these, a sentence may mean the opposite of a request, or of "there is".
  negations: [not, "no", never, without, nobody, nothing, none, neither, enough, keep, leave, myself]
  # With one of these, it is not about the table now.
  other_times: [yesterday, earlier, ago, last, was, were, used, gave, passed, handed, poured, bought, tomorrow, later, tonight, always, usually, home, remind, reminds]
  # With one of these, "the same" is wanted with a difference.
  contrasts: [but, without, minus, free, version, kind, diet, light, less, "no", except, unsweetened, sugarless]
  # "There is none" needs one of these, and "the same again" one of the next.
  absences: [not, "no", none, nobody, nothing, out, gone, finished, empty, missing, without, zero, forgot, lack, short, drunk, dry]
  back_references: [same, too, again, also, another, more, mine, likewise, ditto, that, me]
  # With one of these, a wish for a thing is taken as the question of where it is.
  searching: [where, whereabouts, seen, see, find, lost, spot, spotted, locate, hiding, vanished, disappeared]
  question_words: [what, who, why, how, when, which, where, tell, explain]
  pronouns: [it, that, this, them, one, some, same]
  speaker: [me, i, my, us, we, here]
  # If the model guesses at something that is not there, the robot offers another of its sort.
  sorts: [drink, food, seasoning]
