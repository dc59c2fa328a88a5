# The wording around help sheets, descriptions and several tables. Model-written.
responses:
  utter_hmn_help_answer:
  - text: '{answer}'
  utter_hmn_help_nearest:
  - text: 'On “{question}”: {answer}'
  utter_hmn_help_greet:
  - text: Hello! What would you like to know?
  utter_hmn_help_topics:
  - text: You can ask me things like {choices}.
  utter_hmn_other_tables:
  - text: I also know about our {choices}.
  utter_hmn_quote:
  - text: 'The entry for {name} says: {words}'
  utter_hmn_quote_match:
  - text: '{name}: {words}'
