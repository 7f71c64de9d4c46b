events:
  says: "{person} said to {addressee}: {words}"
  pours: "{person} is pouring {object} into {target}."
  picks_up: "{person} picked up {object}."
  puts_down: "{person} put {object} down on {target}."
  takes: "{person} took {object} from {target}."
  arrives: "{person} arrived."
  leaves: "{person} left."
  points: "{person} is pointing at {object}."
  looks_at: "{person} is looking at {object}."
  strains: "{person} is straining to reach {object}."
  searches: "{person} is searching the table for something."
  holds_up: "{person} is holding up {object}."
  # A sentence that came with a gesture or a look.
  pointing: "{sentence} ({person} pointed at {object}.)"
  looking: "{sentence} ({person} looked at {object}.)"
  then: ", and then at "
  spot: "a free spot on the table"

