# What a bot that leads says of its own accord. Model-written. A response's lines are taken in turn.
# docs/proactive.md says what the placeholders stand for.
responses:
  utter_hmn_lead_opening:
  - text: Let me tell you about {name}. {facts}
  utter_hmn_lead_fact:
  - text: 'Worth knowing: {answer}'
  - text: 'One more detail: {answer}'
  - text: 'By the way: {answer}'
  utter_hmn_lead_nothing_more:
  - text: That is all I have on {name}.
  - text: I have told you all I know about {name}.
  - text: There is nothing more that I can tell you about {name}.

  # From the topic to the target
  utter_hmn_lead_bridge:
  - text: 'Besides {topic}, you may enjoy {name}, which has the same {label}: {shared}.'
  - text: 'Speaking of {topic}, I recommend {name}, which has the same {label}: {shared}.'
  - text: '{topic} brings me to {name}, which has the same {label}: {shared}.'
  utter_hmn_lead_overlap:
  - text: '{topic} brings me to {name}. Under {label}, both have {shared}.'
  utter_hmn_lead_alike:
  - text: '{topic} brings me to {name}, and the two have something in common. {facts}'
  utter_hmn_lead_unlinked:
  - text: For something different, I recommend {name}.

  # Once there
  utter_hmn_lead_closing:
  - text: I hope you will give {name} a try.
  - text: Just ask if you would like to know anything else about {name}.
  - text: I can look up any other detail of {name}.
  - text: '{name} remains my recommendation.'
  - text: Keep {name} in mind.
  - text: I am happy to answer any question about {name}.
  utter_hmn_lead_goodbye:
  - text: Goodbye, and do remember {name}!
  - text: Bye for now. I hope you enjoy {name}!

  # What it says first, by what the user did
  utter_hmn_lead_agrees:
  - text: Lovely.
  - text: Glad to hear it.
  - text: I thought so too.
  - text: Wonderful.
  - text: That's good to hear.
  - text: I'm pleased.
  utter_hmn_lead_objects:
  - text: I understand.
  - text: Fair enough.
  - text: I see.
  - text: Point taken.
  - text: That's understandable.
  - text: No problem.
  utter_hmn_lead_thanks:
  - text: You're welcome.
  - text: My pleasure.
  - text: Glad to help.
  utter_hmn_lead_greets:
  - text: Hello!
  utter_hmn_lead_strays:
  - text: Sorry, I can't help with that.
  - text: I'm afraid I don't know about that.
  - text: That's beyond me, sorry.
