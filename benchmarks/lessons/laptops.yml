# Model-written, and used in tuning. {column} is a cell of whichever row is drawn.
table: ../chats/dev/laptops.csv
lessons:
- reply: Quote {sku} on the form.
  taught: ["what do I put on the purchase order for {model}?", "what goes on the PO for {model}", "what should procurement quote for {model}?"]
  paraphrases: ["what do I write on a purchase order for {model}", "procurement needs something to quote for {model}", "what should go on our PO for {model}?", "for {model}, what do I enter on the purchase order", "what does purchasing need to order {model}?"]
- reply: Send your grumbles to {support_email}.
  taught: ["who do I moan to about {model}?", "where do I complain about {model}", "I have a complaint about {model}"]
  paraphrases: ["who can I complain to about {model}?", "I want to make a complaint about {model}", "where do complaints about {model} go", "I need to moan at somebody about {model}", "who takes gripes about {model}?"]
- reply: Every laptop has a warranty of 24 months.
  taught: ["how long is the warranty?", "do they come with a guarantee", "what if it breaks, am I covered?"]
  paraphrases: ["is there a warranty", "what guarantee do I get?", "am I covered if it stops working", "tell me about your warranty", "how many years of warranty do you give?"]
- reply: Students get 15% off with a valid card.
  taught: ["is there a student discount?", "do students get money off", "any deals for university students?"]
  paraphrases: ["I'm a student, do I get a discount", "do you offer student pricing?", "discounts for college students", "can students save anything here?", "student deals?"]
- reply: Orders arrive in 3 to 5 working days.
  taught: ["how long does delivery take?", "when will my order arrive", "what's the shipping time?"]
  paraphrases: ["how fast do you ship", "how soon can you deliver?", "when would it get here if I order today", "delivery times please", "how many days for shipping?"]
others: ["what's the price of {model}?", "I want to order {model}", "what ports are on {model}", "what do reviewers say about {model}?", "I have a question about {model}",
  "where do I buy {model}", "how long is the battery life?", "do they come with a charger", "what if I drop {model}, is it sturdy?", "is there a senior discount?",
  "any laptops for university students?", "a cheap laptop for a student", "how much does delivery cost?", "do you ship to Canada", "how long does charging take?",
  "can I cancel my order", "what's the screen size?", "any deals on {brand}?", "tell me about {model}", "which is the lightest"]
