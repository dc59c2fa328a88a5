# What the bot learns to say. Model-written. Each result has a line for each style, taken in turn.
# Slots: {name}, {facts}, {rows}, {count}, {values}, {label}, {labels}, {searchable}, {noun}, {plural}.
results:
  offered: |
    How about {name}? {facts}
    I suggest {name}. {facts}
    {name} fits. {facts}
  offered_another: |
    There is also {name}. {facts}
    Another option is {name}. {facts}
    You could also try {name}. {facts}
  listed: |
    I found {count}: {rows}.
    There are {count}: {rows}.
    These {count} fit: {rows}.
  listed_some: |
    I found {count}, starting with {rows}. Would you like more?
    There are {count}. The first are {rows}. Shall I go on?
    I have {count}, including {rows}. Would you like more?
  listed_more: |
    There are {count} more after these: {rows}.
    With {count} still to come, the next are {rows}.
    Here are the next, with {count} to go: {rows}.
  listed_rest: |
    The rest are {rows}.
    That leaves {rows}.
    Finally, there are {rows}.
  counted: |
    There are {count} matches. Shall I list them?
    I count {count} matches. Would you like to see them?
    I found {count} matches. Shall I name them?
  counted_one: |
    There is just {count} match. Shall I name it?
    I count {count} match. Would you like to see it?
    I found {count} match. Shall I name it?
  counted_none: |
    There are {count} matches, I'm afraid.
    Sorry, I count {count} matches.
    I found {count} matches, I'm afraid.
  no_match: |
    Sorry, nothing matches that. Shall I drop the condition on {label}?
    I found no match for that. Shall I search without the condition on {label}?
    Nothing fits, I'm afraid. Can I leave out the condition on {label}?
  no_match_at_all: |
    Sorry, nothing matches all of that. You can change a condition or start over.
    I found no match for all of that. Try changing a condition, or start over.
    Nothing fits all of that, I'm afraid. You can change a condition or start over.
  exhausted: |
    Sorry, there is nothing else that fits.
    That's all I have: there are no other matches.
    I have no more matches, I'm afraid.
  options: |
    For {label}, I have {values}.
    The choices for {label} are {values}.
    For {label}, you can choose from {values}.
  some_options: |
    I have {count} choices for {label}, such as {values}.
    There are {count} choices for {label}, including {values}.
    For {label}, I have {count} choices, such as {values}.
  unknown_value: |
    Sorry, I have nothing with that {label}. I do have {values}.
    I found no match for that {label}. You could try {values}.
    Nothing has that {label}, I'm afraid. I can offer {values}.
  told: |
    {facts}
  told_yes: |
    Yes, {facts}
  told_no: |
    No, {facts}
  told_each: |
    Here is the {label} for each: {rows}.
    By {label}, they are {rows}.
    This is the {label} of each: {rows}.
  which: |
    Which do you mean: {choices}?
    Do you mean {choices}?
    Which would that be: {choices}?
  which_twin: |
    That name is shared. Which do you mean: {choices}?
    Several have that name. Do you mean {choices}?
    That name is shared. Is it {choices}?
  no_subject: |
    Which {noun} do you mean? Give me its name, or tell me what you are looking for.
    I'm not sure which {noun} you mean. What is its name?
    Which {noun} are you asking about?
  out_of_range: |
    Sorry, I have only mentioned {count}. Which do you mean?
    I named only {count}, I'm afraid. Which do you mean?
    Sorry, my list had only {count}. Which do you mean?
  gone: |
    Sorry, that {noun} is no longer listed.
    That {noun} is no longer listed, I'm afraid.
    I'm afraid that {noun} is no longer listed.
  unknown_name: |
    Sorry, I don't know any {noun} by that name.
    I can't find that name among my {plural}, I'm afraid.
    Sorry, that name is not on my list of {plural}.
  reset: |
    All right, let's start over. What are you looking for?
    Sure, let's start again. What would you like?
    Done, that's all cleared. What are you looking for?
  browse: |
    Happy to help. I can search by {searchable}. What would you like?
    Sure. Do you have a preference for {searchable}?
    Of course. Tell me what matters to you, such as {searchable}.
  greet: |
    Hello! I can help you choose among our {plural}. What are you looking for?
    Hi! What kind of {noun} are you looking for?
    Hello! What can I find for you?
  thank: |
    You're welcome!
    My pleasure. Just ask if you need anything else.
    Glad to help!
  accept: |
    All right. What else can I do for you?
    Okay. Just ask if you need anything else.
    Very well. What else would you like to know?
  bye: |
    Goodbye!
    Goodbye, and thanks for stopping by!
    Bye for now!
  help: |
    I can find, count and list {plural} by {searchable}, and tell you their details.
    Ask me for {plural} by {searchable}. I can also count them, list them and give their details.
    I know about {plural}. You can search by {searchable}, or ask for the details of any of them.

# One cell. {subject} and {object} are the row's name until the reply has given it, and then "it".
facts:
  first: The {label} of {name} {is} {value}.
  later: Its {label} {is} {value}.
  predicate: "{subject} {predicate}."
  empty: I don't have the {label} for {object}.
  undecided: I don't know whether {object} {predicate}.
  counted: number of {label}
  entry: "{name} ({value})"

# A row with one of these nouns is never "it".
people: >-
  person doctor dentist teacher tutor trainer coach employee staff member speaker player artist author lawyer
  therapist nurse contact customer student candidate consultant guide agent driver actor musician physician
  professor instructor expert colleague volunteer plumber electrician sitter babysitter photographer vet
