# Model-written. Never train on it.
table: "../../chats/dev/classes.csv"
agrees: ["That does sound fun", "ooh I've always wanted to learn that", "yes that appeals", "go on then", "nice one"]
objects: ["not really my scene", "I'd be hopeless at that", "nah, tried it once", "hmm no", "can't see myself enjoying it"]
asks:
  "Subject": ["what subject does that come under?", "what sort of thing would I be learning", "which department is it in"]
  "Level": ["what level is it", "Do I need any experience?", "is it aimed at newcomers or people who know their stuff?"]
  "Days": ["which days does it run?", "when in the week is it on", "what evening would I have to keep free?"]
  "Start time": ["what time does it start", "when would I need to get there?", "how late does it kick off"]
  "Fee": ["what's the fee?", "how much would I have to pay", "is it going to break the bank?"]
  "Weeks": ["how many weeks is it?", "how long does the course go on for", "how big a commitment is it?"]
  "Places left": ["any places left?", "is there still room for me", "how many spots are open?"]
  "Tutor": ["who's the tutor", "Who teaches it?", "who would be taking the class"]
  "Venue": ["what's the venue?", "where is it held", "which building do I go to?"]
  "Online?": ["is it online?", "can I join from home", "could I do it over video?"]
