# A table bot's wording. Model-written. Each response has one line or several, which are taken in turn.
# docs/wording.md says what the placeholders stand for.
responses:
  # Offers
  utter_hmn_offer:
  - text: I found {matches}. How about {name}? {facts}
  - text: There are {matches}. I suggest {name}. {facts}
  utter_hmn_offer_any:
  - text: How about {name}? {facts}
  - text: I suggest {name}. {facts}
  utter_hmn_offer_only:
  - text: 'I have just one {kind}: {name}. {facts}'
  utter_hmn_offer_ranked:
  - text: Of the {matches}, {name} {ranking}. {facts}
  utter_hmn_offer_another:
  - text: There is also {name}. {facts}
  - text: Another option is {name}. {facts}
  - text: You could also try {name}. {facts}

  # Lists and counts
  utter_hmn_list:
  - text: 'I found {matches}: {rows}.'
  - text: 'There are {matches}: {rows}.'
  utter_hmn_list_start:
  - text: I found {matches}, starting with {rows}. Would you like more?
  - text: There are {matches}. The first are {rows}. Shall I go on?
  utter_hmn_list_ranked:
  - text: Of the {matches}, {leaders} are {rows}.
  utter_hmn_list_more:
  - text: Next are {rows}, with {count} still to come. Shall I go on?
  utter_hmn_list_rest:
  - text: The rest are {rows}.
  - text: That leaves {rows}.
  utter_hmn_count:
  - text: There are {matches}. Shall I list them?
  - text: I count {matches}. Would you like to see them?
  utter_hmn_count_one:
  - text: There is just {matches}. Would you like to see it?
  utter_hmn_no_match:
  - text: Sorry, I have no {kinds}. Shall I drop the condition on {label}?
  - text: I found no {kinds}. Shall I search without the condition on {label}?
  utter_hmn_no_match_at_all:
  - text: Sorry, I have no {kinds}. You can change a condition or start over.
  utter_hmn_no_match_together:
  - text: I have no {kinds}, so I'll leave your earlier conditions aside.
  utter_hmn_no_better:
  - text: Sorry, nothing that fits your search has {comparative} than {name}.
  utter_hmn_no_more:
  - text: Sorry, I have no other {kinds}.
  - text: 'That''s all: there are no more {kinds}.'
  utter_hmn_too_few:
  - text: Sorry, I have only {matches}.

  # A whole column
  utter_hmn_options:
  - text: For {kinds}, the {label} can be {values}.
  utter_hmn_some_options:
  - text: For {kinds}, I have {count} choices of {label}, such as {values}.
  utter_hmn_unlisted:
  - text: For {kinds}, you could try {values}.
  utter_hmn_average:
  - text: The average {label} is {figure}, across {counted}.
  utter_hmn_total:
  - text: The total {label} is {figure}, across {counted}.
  utter_hmn_range:
  - text: The {label} runs from {lowest} to {highest}, across {counted}.
  utter_hmn_no_values:
  - text: I don't have the {label} for any of those.

  # Particular rows
  utter_hmn_facts:
  - text: '{answer}'
  utter_hmn_yes:
  - text: Yes. {answer}
  utter_hmn_no:
  - text: No. {answer}
  utter_hmn_misfit:
  - text: That's not quite what I have. {answer}
  utter_hmn_twins:
  - text: 'I have {count} {plural} called {name}: {variants}. {facts}'
  utter_hmn_each:
  - text: '{answer}'
  utter_hmn_comparison:
  - text: '{name} {ranking}: {rows}.'
  utter_hmn_comparison_yes:
  - text: 'Yes. {name} {ranking}: {rows}.'
  utter_hmn_comparison_no:
  - text: 'No. {name} {ranking}: {rows}.'
  utter_hmn_accept:
  - text: Good choice. What else would you like to know about {name}?
  - text: '{name} it is. Is there anything else I can do?'
  utter_hmn_empty_cell:
  - text: I don't have the {label} for {name}.
  utter_hmn_empty_flag:
  - text: I don't know whether {name} {predicate}.

  # Asking back
  utter_hmn_which_row:
  - text: 'Which do you mean: {choices}?'
  utter_hmn_which_reading:
  - text: By “{words}”, do you mean {choices}?
  utter_hmn_confirm_reading:
  - text: Then by “{words}”, do you mean {choices}?
  utter_hmn_no_reading:
  - text: Sorry, then I haven't understood. Could you put it another way?
  utter_hmn_no_subject:
  - text: Which {noun} do you mean? Give me a name, or tell me what you are looking for.
  utter_hmn_out_of_range:
  - text: Sorry, I have only mentioned {count}. Which do you mean?
  utter_hmn_gone:
  - text: Sorry, that {noun} is no longer listed.

  # What could not be used, and how a word was read
  utter_hmn_unmet_wish:
  - text: I can't check {words}.
  utter_hmn_unmet_question:
  - text: I have no information on {words}.
  utter_hmn_unmet_value:
  - text: I don't have {words} as a choice of {label}.
  utter_hmn_unmet_name:
  - text: I can't find {words} among my {plural}.
  utter_hmn_guess:
  - text: 'Taking {readings}:'
  utter_hmn_nothing_usable:
  - text: I can search by {searchable}.
  utter_hmn_go_on:
  - text: Shall I go on with {kinds}?

  # The search so far
  utter_hmn_recap:
  - text: You are looking for {kinds}. I have {count}.
  utter_hmn_recap_empty:
  - text: The search is open to all {plural}. What are you looking for?
  utter_hmn_no_undo:
  - text: There is no earlier search to go back to. What are you looking for?
  utter_hmn_search_lost:
  - text: Sorry, I can't run that search any more, so let's start over. What are you looking for?
  utter_hmn_reset:
  - text: All right, let's start over. What are you looking for?
  - text: Sure, let's start again. What would you like?

  # Small talk
  utter_hmn_browse:
  - text: Happy to help. I can search by {searchable}. What would you like?
  - text: Sure. Do you have a preference for {searchable}?
  utter_hmn_browse_more:
  - text: So far you are looking for {kinds}. Shall I suggest one?
  utter_hmn_refused:
  - text: All right. Would you like another?
  utter_hmn_okay:
  - text: All right. What else can I do for you?
  - text: Okay. Just ask if you need anything else.
  utter_hmn_greet:
  - text: Hello! I can help you choose among our {plural}. What are you looking for?
  - text: Hi! What kind of {noun} are you looking for?
  utter_hmn_thank:
  - text: You're welcome!
  - text: My pleasure. Just ask if you need anything else.
  utter_hmn_bye:
  - text: Goodbye!
  - text: Goodbye, and thanks for stopping by!
  utter_hmn_help:
  - text: I can find, count, list and compare {plural} by {searchable}, and tell you their details.
