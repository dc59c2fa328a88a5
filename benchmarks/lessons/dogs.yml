# Model-written, and used in tuning. {column} is a cell of whichever row is drawn.
table: ../chats/dev/dogs.csv
lessons:
- reply: The vet's records list {NAME} under {MICROCHIP}.
  taught: ["what do I give the vet to look {NAME} up?", "how would a vet identify {NAME}", "what does the vet's scanner show for {NAME}?"]
  paraphrases: ["what will the scanner read on {NAME}", "how does my vet look up {NAME}?", "what would a vet see when scanning {NAME}", "what do I tell the vet so they can find {NAME}", "how can the vet identify {NAME}?"]
- reply: "{NAME} is bunking at {SHELTER}."
  taught: ["where is {NAME} bunking?", "where does {NAME} bunk these days", "whose bunk is {NAME} sleeping in?"]
  paraphrases: ["so where's {NAME} bunking at the moment", "tell me where {NAME} bunks", "where is {NAME} sleeping these days?", "which bunk has {NAME}", "do you know where {NAME} is bunking now"]
- reply: If it doesn't work out, you can bring a dog back within 30 days.
  taught: ["can I return a dog?", "what if it doesn't work out", "is there a trial period?"]
  paraphrases: ["can we bring the dog back if there's a problem", "what if things don't work out between us?", "do you offer a trial", "are returns possible?", "what's your return policy"]
- reply: We would love your help! Come to the open morning on any Saturday.
  taught: ["can I volunteer?", "do you need volunteers to walk the dogs", "how can I help out at the shelter?"]
  paraphrases: ["I'd like to volunteer with you", "are you looking for volunteers", "how do I become a volunteer dog walker?", "can I come and help out", "any volunteering opportunities?"]
- reply: Please write to our welfare team, who answer within 2 working days.
  taught: ["I want to report a stray", "I found a lost dog, what do I do?", "there's a stray dog in my street"]
  paraphrases: ["who do I tell about a stray dog", "I've found a dog wandering around", "how do I report a lost dog?", "a stray turned up in my garden", "found a stray, help"]
others: ["has {NAME} seen a vet?", "what are the vet bills for {NAME}", "is {NAME} vaccinated?", "how old is {NAME}", "where is {NAME} from originally?", "does {NAME} sleep a lot?",
  "is {NAME} barking much these days", "can I adopt a dog?", "can I visit a dog?", "can I walk {NAME}?", "what if I work all day", "is there a waiting list?", "can I donate?",
  "help", "how can you help me?", "which dogs need long walks", "how many dogs are at the shelter?", "I want a dog", "I want to find a small dog", "was {NAME} a stray?",
  "I lost my job, is there a cheap dog", "there's a cat in my house, which dog would suit?", "do you have a {BREED}?", "tell me about {NAME}", "return to the list"]
