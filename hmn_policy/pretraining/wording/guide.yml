# A bot that leads, and its users. Model-written.
# The bot takes a rule's lines in turn. {name} and {facts} are about one row, and {shared} links it to {topic}.
bot:
  opening: |
    Let me tell you about {name}. {facts}
  answer: |
    {facts}
  answer_yes: |
    Yes, {facts}
  answer_no: |
    No, {facts}
  also: |
    {more_facts}
  nothing_more: |
    Those are the main things about {name}, but do ask for any detail.
    That covers the basics of {name}. Which detail would you like?
    I have told you the essentials of {name}, and can look up any detail.
  bridge: |
    Besides {topic}, you may enjoy {name}, which has the same {label}: {shared}.
    Speaking of {topic}, I recommend {name}, which has the same {label}: {shared}.
    {topic} brings me to {name}, which has the same {label}: {shared}.
  overlap: |
    {topic} brings me to {name}. Under {label}, both have {shared}.
  alike: |
    Like {topic}, {facts} You may enjoy it.
  unlinked: |
    For something different, I recommend {name}.
  closing: |
    I hope you will give {name} a try.
    Is there anything else you would like to know about {name}?
    Do ask if you want any other detail of {name}.
    {name} remains my recommendation.
    Keep {name} in mind.
    I am happy to answer any question about {name}.
  goodbye: |
    Goodbye, and do remember {name}!
    Bye for now. I hope you enjoy {name}!

  # What it says first, by what the user did.
  agrees: |
    Lovely.
    Glad to hear it.
    I thought so too.
    Wonderful.
    That's good to hear.
    I'm pleased.
  objects: |
    I understand.
    Fair enough.
    I see.
    Point taken.
    That's understandable.
    No problem.
  thanks: |
    You're welcome.
    My pleasure.
    Glad to help.
  greets: |
    Hello!
  strays: |
    Sorry, I can't help with that.
    I'm afraid I don't know about that.
    That's beyond me, sorry.
  asks_elsewhere: |
    Sorry, I can't tell you about that one here.
    I'm afraid I can't go into that one here.

user:
  reacts_and_asks: |
    {question}
    {question}
    {question}
    ({agrees}|{listens}|{objects})(.|,|!|, but|. and) {question}
  agrees: |
    [yes,|oh,|yeah,|oh yes,|wow,] i [really|do|absolutely|quite] (love|like|loved|liked|enjoyed|adore) {it}
    [oh,|ooh,|yes,|hmm,] (that|it|this|{it}) (sounds|looks|seems|is|was) [really|pretty|very|so|quite] (good|great|nice|lovely|interesting|fun|amazing|perfect|wonderful|promising|cool|brilliant|fantastic|tempting)
    (sounds|looks) (good|great|nice|lovely|interesting|fun|perfect|promising|cool|like fun|like my kind of thing|good to me)
    (great|nice|cool|awesome|lovely|perfect|excellent|brilliant|wonderful|wow|good|fantastic|neat|sweet|amazing)
    (it's|that's|{it} is) (one of my favourites|my favourite|a classic|a good one|right up my street|just my thing|what i like)
    (i agree|agreed|absolutely|definitely|exactly|so true|you're right|totally|indeed|of course|for sure)
    (i'll|i will|i might|i should|i'd like to|i want to|i'd love to) (try|check out|look into|go for|take|have a look at) {it}
    (i'll|i will|i might|let me) (give it a try|check it out|give it a go|look it up|keep that in mind)
    (good|great|nice|excellent) (choice|idea|pick|suggestion|tip|to know|one)
    i'm (a big fan|a fan|interested|keen|sold|intrigued|convinced|in) [of {it}]
    (yes|yeah|yep), i (know|remember) {it}(,|.) (it's great|loved it|really good|i liked it a lot)
    (can't wait|count me in|why not|love it|like it|i like the sound of that|not bad|not bad at all)
  listens: |
    (ok|okay|k|right|i see|hmm|mm|uh huh|alright|oh|ah|sure|yes|yeah|yep|fine|got it|noted|oh really|really|is that so|interesting|huh|maybe|perhaps)
    [ok,|okay,|sure,|yes,|right,|i see,] (go on|go ahead|carry on|continue|keep going|i'm listening|and then|and|so|please do)
    [no,|nope,|hmm,] i (haven't|have not|have never|never) (heard of|seen|tried|come across|been to|read|used) {it} [before|yet]
    (never heard of {it}|new to me|that's new to me|i don't know {it}|doesn't ring a bell|not yet|i didn't know that|i had no idea)
    [yes,|yeah,] i('ve| have) (heard of|seen|tried|come across|been to|read about) {it} [before|once|already]
    (i know|i knew that|i know {it}|i'm not sure|not sure|i don't know|i guess|i suppose|could be|let me think|i'll think about it)
  objects: |
    [no,|nah,|hmm,|sorry,|actually,|honestly,] i (don't|do not|didn't|don't really|never) (like|enjoy|want|fancy|care for|care about) ({it}|that|those|that kind|that sort of thing|the sound of that)
    [no,|nah,|hmm,|sorry,] [that's|it's|{it} is] not [really|quite] (for me|my thing|my style|my taste|my cup of tea|what i want|my kind of thing|what i'm after|very good|that great)
    [no,|hmm,|ugh,] (that|it|{it}) (sounds|looks|seems|is|was) [a bit|too|really|pretty|rather|so] (boring|dull|bad|awful|terrible|overrated|disappointing|expensive|old|long|dreadful|uninteresting)
    (no|nope|nah|no thanks|no thank you|not really|no way|meh|ugh|pass|i'll pass|not for me|rather not|i'd rather not|not this time)
    i('m| am) not [really|that|very|so] (interested|keen|a fan|convinced|into that|into {it}|sure about that|impressed|in the mood)
    i (hate|hated|dislike|disliked|can't stand|am tired of|am bored of) ({it}|that|those|that kind of thing)
    (i disagree|i don't think so|i doubt it|i don't agree|not interested|doesn't appeal to me|that doesn't interest me|who cares)
    {reject}
  wants_another: |
    {another}
    {recommend}
    (anything|something|what else is|do you have anything|can you recommend something|got anything|is there anything) (similar|like that|like {it}|along those lines)
    what else (would you recommend|should i try|might i like|is good)
  thanks: |
    {thank}
  leaves: |
    {bye}
  greets: |
    {greet}
