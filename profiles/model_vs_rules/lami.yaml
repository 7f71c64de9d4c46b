# yaml-language-server: $schema=.schemas/lami.json
# The comparison that the paper announces: a language model against rules, in one robot.
#   lami chat drinks --profile . --condition rules --trial 1 --participant Ada=P01,Ben=P02
#   lami export records -o turns.csv --html report.html
format: 1
study:
  condition: rules       # unless --condition says otherwise
  pseudonyms: true
  conditions:
    model: {planner: llm, guidance: paper}
    rules: {planner: rules}
    # A ceiling for both, and the model without each of its aids.
    wizard: {planner: wizard}
    model_guarded: {planner: llm, guidance: paper, guard: true}
    model_no_reflexes: {planner: llm, guidance: paper, reflexes: false}
    model_no_expressions: {planner: llm, guidance: paper, expressions: false}
    model_no_screen: {planner: llm, guidance: paper, screen: false}
