# Model-written, and used in tuning. {column} is a cell of whichever row is drawn.
table: ../../bot/kb.yml
lessons:
- reply: Diners rate {name} {rating}.
  taught: ["What's the word on {name}?", "any word on {name}?", "so what's the word around town on {name}"]
  paraphrases: ["what is the word on the street about {name}", "tell me the word on {name}", "got any word on {name}?", "hey, whats the word about {name}", "I'd like the word on {name} please"]
- reply: Tell the driver {address}.
  taught: ["where do I point the taxi for {name}?", "what do I tell the cab driver for {name}", "where should the taxi drop me for {name}?"]
  paraphrases: ["what should I tell my taxi driver to get to {name}?", "where do I send the cab for {name}", "taxi to {name}, where do I say?", "where should my driver drop us for {name}", "where does the uber take me for {name}?"]
- reply: Your wallet should expect {price} prices at {name}.
  taught: ["what's the damage at {name}?", "will {name} hurt my wallet?", "how bad is the damage at {name}"]
  paraphrases: ["what would the damage be at {name}", "is {name} going to hurt the wallet", "how hard does {name} hit my wallet?", "and the damage for {name}?", "tell me the damage at {name}"]
- reply: Gift cards are sold at the front desk, and last for 12 months.
  taught: ["do you sell gift cards?", "can I buy a voucher for a friend", "where can I get a gift certificate?"]
  paraphrases: ["are gift vouchers available", "I want to purchase a gift card", "how do I get a voucher as a present?", "do you do gift certificates", "gift cards?"]
- reply: You can cancel free of charge up to 24 hours before.
  taught: ["what's your cancellation policy?", "can I cancel a booking", "is there a fee if I cancel my reservation?"]
  paraphrases: ["how do I cancel my reservation", "what happens if we need to cancel?", "do you charge for cancelling", "I need to call off my booking", "cancellation rules please"]
- reply: Head for {name}.
  query: {cuisine: is, rating: highest}
  taught: ["what's the crown jewel of {cuisine} food?", "give me your {cuisine} crown jewel", "which {cuisine} place is the jewel in the crown"]
  paraphrases: ["show me the crown jewel for {cuisine}", "I want the crown jewel among {cuisine} restaurants", "{cuisine} crown jewel please", "what is your crown jewel for {cuisine} food", "which is the jewel of the {cuisine} places?"]
# Close to a lesson in words or in subject, but something else.
others: ["what's the wait at {name}?", "what's the dress code at {name}?", "what's the wifi password at {name}", "what's the menu at {name}", "what's the phone number of {name}?",
  "any news on parking at {name}?", "what's the area of {name}", "where do I park for {name}?", "how much is a taxi to {name}?", "can you book me a taxi to {name}",
  "which bus goes to {name}?", "I left my wallet at {name}", "was {name} damaged in the fire?", "how bad is the noise at {name}", "do you take credit cards?",
  "do you sell wine?", "can I buy a table for a friend", "where can I get a taxi?", "what's your privacy policy?", "can I make a booking", "can I change my booking?",
  "is there a fee for corkage?", "I'd like to make a reservation", "cancel that", "give me your cheapest {cuisine} place", "which {cuisine} place is the worst",
  "what's the price of {cuisine} food?", "give me a {cuisine} place in the {area}", "tell me about {name}", "what about {name}?", "is {name} good for kids?",
  "what's the word for {cuisine} dumplings?", "what's the word on {name}, and its phone number?", "I don't want a gift card, I want a {cuisine} restaurant"]
