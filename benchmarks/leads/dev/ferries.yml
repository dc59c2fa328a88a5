# Model-written. Never train on it.
table: "../../chats/dev/ferries.csv"
agrees: ["that could work", "ok that suits me", "Sounds handy", "yep fine by me", "good to hear"]
objects: ["that doesn't suit", "no good for me I'm afraid", "I get seasick on those", "nah", "I'd prefer not to take that one"]
asks:
  "Operator": ["who's the operator?", "who runs it", "which line does that sailing?"]
  "Destination": ["what's the destination", "where does it go?", "which island would I end up on"]
  "Departs": ["when does it depart?", "what time does it leave", "when does it set sail?"]
  "CrossingMinutes": ["how long is the crossing", "how long would I be at sea?", "is it a long trip"]
  "AdultFare": ["what's the adult fare?", "how much is a ticket", "what would it cost me to get across?"]
  "VesselType": ["what type of vessel is it", "what sort of boat is it?", "what kind of ship would I be on"]
  "TakesCars": ["does it take cars?", "can I drive on", "could I bring my van?"]
  "Facilities": ["what facilities does it have", "what is there on board?", "anything to do or use during the trip?"]
  "CheckInPoint": ["where's the check in point?", "where do I board", "where should I turn up?"]
