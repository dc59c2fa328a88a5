# For `rasa test`. A `bot:` step must match the reply exactly, and `action: utter_hmn` accepts any.
version: "3.1"
stories:
- story: a search, then details of what it found
  steps:
  - user: Hello
  - action: utter_hmn
  - user: I'd like a cheap Thai restaurant in the east
  - action: utter_hmn
  - user: What's the address?
  - action: utter_hmn
  - user: And the phone number?
  - bot: Give Bangkok Barge a ring on 01632 960600.

- story: a change of mind
  steps:
  - user: I'd like a Turkish restaurant in the south
  - action: utter_hmn
  - user: I'd like a Mexican restaurant in the east instead
  - action: utter_hmn
  - user: What's the phone number?
  - bot: Give Agave Yard a ring on 01632 960135.

- story: a detail in the very first turn
  steps:
  - user: What's the phone number?
  - bot: Which restaurant do you mean? Tell me its name, or what you feel like eating.

- story: a fallback leaves the restaurant under discussion
  steps:
  - user: What's the address of Bangkok Barge?
  - action: utter_hmn
  - user: Who won the football last night?
  - bot: Sorry, I can't help with that. I can find you a restaurant, give its details or book a table.
  - user: What's the phone number?
  - bot: Give Bangkok Barge a ring on 01632 960600.

- story: the network answers a question in the middle of the booking form
  steps:
  - user: What's the address of Bangkok Barge?
  - action: utter_hmn
  - user: book it
    intent: book
  - action: booking_form
  - active_loop: booking_form
  - user: What's the phone number?
  - bot: Give Bangkok Barge a ring on 01632 960600.
  - action: booking_form

- story: the help sheet answers, and the restaurant under discussion stays
  steps:
  - user: What's the address of Bangkok Barge?
  - action: utter_hmn
  - user: How much should I tip?
  - bot: Ten per cent is usual if service is not on the bill.
  - user: What's the phone number?
  - bot: Give Bangkok Barge a ring on 01632 960600.
