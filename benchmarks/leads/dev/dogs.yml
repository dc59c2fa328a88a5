# Model-written. Never train on it.
table: "../../chats/dev/dogs.csv"
agrees: ["aww adorable", "what a sweetheart", "I'd love to meet that one", "yes tell me more", "we might have a winner"]
objects: ["not the right dog for us", "hmm I don't think so", "too much of a handful for me", "no, sorry", "my partner wouldn't go for that"]
asks:
  "BREED": ["what breed is it?", "what kind of dog is that", "is it a pedigree or some sort of mix?"]
  "SEX": ["what sex is it", "boy or girl?", "is that a he or a she"]
  "SIZE": ["what size is it?", "how big a dog are we talking", "would it fit in a small flat?"]
  "AGE": ["what's its age", "how old is it?", "still a puppy or getting on a bit?"]
  "WEIGHT": ["what's the weight?", "how heavy is it", "how many kilos would I be lifting into the car?"]
  "SHELTER": ["which shelter is it at?", "where is it being kept", "where would I go to meet it?"]
  "GOOD WITH": ["what is it good with?", "who does it get along with", "how does it behave around others?"]
  "HOUSE TRAINED": ["is it house trained?", "will it make a mess indoors", "does it know to go outside for the toilet?"]
  "ADOPTION FEE": ["what's the adoption fee", "how much to take it home?", "what do you charge for it"]
  "PERSONALITY": ["what's its personality?", "what's the temperament like", "what sort of character is it?"]
