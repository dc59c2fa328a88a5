version: "3.1"

intents:
- hmn: {is_retrieval_intent: true}

responses:
  utter_hmn:  # only sent if endpoints.yml lacks the nlg entry
  - text: Sorry, I can't answer that right now.
  utter_default:  # the bot doesn't know
  - text: Sorry, I can't help with that. You can ask me what I can do.
  utter_hmn_error:  # the table or the model can't be read; the log says why
  - text: Sorry, I can't look that up right now. Please try again in a moment.

slots:
  hmn_name:  # the row under discussion, for your rules, forms and actions
    type: text
    influence_conversation: false
    mappings: [{type: custom}]
  hmn_row:  # its cells
    type: any
    mappings: [{type: custom}]
  hmn_now:  # a test story can fix the clock with it
    type: any
    mappings: [{type: custom}]
