events:
  says: "{person} said to {addressee}: {words}"
  pours: "{person} is pouring {object} into {target}."
  picks_up: "{person} picked up {object}."
  puts_down: "{person} put {object} down on {target}."
  takes: "{person} took {object} from {target}."
  arrives: "{person} arrived."
  leaves: "{person} left."

