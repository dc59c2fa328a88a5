# Model-written, and used in tuning. It tries the demo's own examples.
table: ../../bot/kb.yml
examples: ../../bot/dialogues
lessons:
- reply: Diners rate {name} {rating}.
  taught: ["What's the word on {name}?", "any word on {name}?", "Tell me the word on {name}."]
  paraphrases: ["give me the word on {name}", "what's the word about {name}?", "do you know the word on {name}", "and the word on {name}?", "whats the latest word on {name}",
    "I wonder what the word is on {name}", "word on the street for {name}?", "what's the word in town about {name}", "heard any word on {name}?", "what's the buzz on {name}?"]
- reply: Give {name} a ring on {phone}.
  taught: ["how do I call {name}", "I'd like to ring {name}.", "{name} telephone"]
  paraphrases: ["how can I phone {name}?", "I want to call {name}", "what number do I ring for {name}", "got a phone number for {name}?", "can I give {name} a ring?"]
others: ["what's the wait at {name}?", "what's the fax number of {name}?", "what's the street number of {name}", "what street is {name} on?", "what part of town is {name} in",
  "how do I get to {name}", "how do I book {name}?", "what's the email of {name}", "what's the number of tables at {name}?", "what do they call the chef at {name}",
  "what's the word on Burger Barn?", "I'd like to visit {name}.", "tell me about {name}", "what's the price at {name}?", "a {cuisine} place in town",
  "what's the address of {name}?", "does {name} do onion rings?", "can I have the menu for {name}?", "number of {cuisine} places?", "what's the password at {name}"]
