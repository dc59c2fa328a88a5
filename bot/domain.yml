version: "3.1"

intents:
- hmn: {is_retrieval_intent: true}
- book
- cancel

slots:
  hmn_name:  # the restaurant under discussion, kept up to date by HMNPolicy
    type: text
    influence_conversation: false
    mappings: [{type: custom}]
  restaurant:
    type: text
    influence_conversation: false
    mappings: [{type: custom}]
  guests:
    type: any
    mappings: [{type: custom}]
  time:
    type: text
    influence_conversation: false
    mappings: [{type: custom}]

forms:
  booking_form:
    required_slots: [restaurant, guests, time]

actions:
- validate_booking_form
- action_clear_booking

responses:
  utter_hmn:  # only sent if endpoints.yml lacks the nlg entry
  - text: Sorry, I can't answer that right now.
  utter_hmn_no_subject:  # in place of the bot's own wording
  - text: Which restaurant do you mean? Tell me its name, or what you feel like eating.
  utter_default:
  - text: Sorry, I can't help with that. I can find you a restaurant, give its details or book a table.
  utter_hmn_error:
  - text: Sorry, I can't look that up right now. Please try again in a moment.
  utter_ask_restaurant:
  - text: Which restaurant would you like to book?
  utter_ask_guests:
  - text: A table at {restaurant}. For how many people?
  utter_ask_time:
  - text: At what time?
  utter_booked:
  - text: That's a table for {guests} at {restaurant}, at {time}. This is a demo, so nothing was really booked.
  utter_not_booked:
  - text: All right, no booking.
