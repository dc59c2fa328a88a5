# What simulated users say. Model-written. One template a line:
# (a|b) is a choice, [a] is optional, and {name} is a rule or a slot that the simulator fills.
# The simulator fills these slots: {a} "a cheap hotel in Harbour", {many} its plural, {the} with a superlative, {bare} "cheap, Harbour",
# {it} a row, {its} its possessive, {labels} columns, {label} one column, {noun} and {plural} the table's.

# Around any request
lead_in: |
  (ok|okay|alright|right|well|so|hmm|hm|um|oh|ah|now|and|also|then)[,]
  (ok|okay|alright|right|good|great|cool|nice|perfect|lovely|excellent|brilliant|awesome|interesting)(,|.|!| and|, and)
  (thanks|thank you|cheers|ta|ok thanks|great, thanks|thanks a lot)(,|.|!|. also,|, and)
  (hi|hello|hey|hi there|hello there|good morning|good afternoon|good evening|hiya|yo)(,|.|!|)
  (yes|yeah|yep|sure|yes please|ok yes|no|nope|no thanks)(,|.)
  (that|it|this) (sounds|looks|seems|is|would be|will be) (good|great|fine|nice|perfect|lovely|ideal|promising|interesting)(.|,|!)
  (sounds|looks) (good|great|nice|lovely|perfect)(.|,|!)
  (that works|that'll do|that will work|i like it|i like the sound of that|i'll take it|got it|i see|fair enough|good to know)(.|,|!)
  (sorry|excuse me|quick question|one more thing|just wondering|out of interest|by the way|btw|last question|before i forget|just curious|wait|hang on|oh wait)(,|:|)
  (please|pls|just)
  (i was wondering|i wonder|can you help me|help me out|i need some help|maybe you can help)(,|.)
  {story}(.|,|, so| and| -|!)
  {aside}(.|,|, so| and| -|!)
tail: |
  [,] (please|pls|plz)
  [,] please
  (,|.|?|) (thanks|thank you|cheers|thx|thanks a lot)
  [,] (then|though|instead|maybe|perhaps|by any chance|if possible|if you can|ideally|at all|exactly|again|actually|for me|for us|really|anyway)
  (?|.|,) (can you help|any ideas|any suggestions|is that possible|can you help me with that|can you help me|can you recommend one|what do you suggest|that would be great|i'd appreciate it|do you know)
  (?|.|,| -) {story}
  (?|.|,| -|, because| since| as) {aside}
  [,] (just in case|out of curiosity|for my notes|while i'm here|roughly|so i can plan|before i decide|so we can compare)
story: |
  (i'm|we're|i am|we are) (new here|new to this|in town|visiting|just browsing|in a hurry|planning ahead|not from around here|a bit lost|looking around)
  (i'm|we're) (visiting|coming|going|travelling|heading out|arriving|free|around) (soon|for a bit|for the holidays)
  it's (for|a gift for|a present for|a surprise for|a treat for) my (wife|husband|mum|dad|mother|father|son|daughter|sister|brother|friend|partner|boss|niece|nephew|gran)
  (it's|this is) for (work|a birthday|our anniversary|a special occasion|a project|a friend|a trip|uni|school|me)
  my (wife|husband|mum|dad|friend|partner|sister|brother|colleague|neighbour|son|daughter) (asked|wants to know|is asking|is coming too|told me about you|is fussy|sent me|will ask|is keen|recommended you)
  (i've|we've) (never done this before|been looking for ages|just moved here|been thinking about it|heard good things|got some time off|been saving up)
  (i|we) (have no idea where to start|don't know much about this|can't decide|need to decide today|want to get this sorted|need to plan|want to be sure|need to write it down)
  my (old|last) one (broke|died|was awful|was great|is gone|didn't work out)
  (i'm|i am) (asking for a friend|making a list|a bit picky|curious|trying to plan|doing some research|getting excited|hungry|tired)
  (that|it) (matters|is important) [a lot] to (me|us)
person_who: (she|he|my (wife|husband|son|daughter|friend|mum|dad|partner|kid|boss|sister))

# Noun phrases
kind: |
  {noun}
  {noun}
  {noun}
  {noun}
  {praise} {noun}
  {vague}
vague: |
  one
  one
  (option|place|thing|choice|item|model|spot)
  (option|place|thing|choice)
kinds: |
  {plural}
  {plural}
  {plural}
  {praise} {plural}
  ones
  (options|places|things|choices|items|models|results)
praise: (nice|good|good|decent|great|lovely|suitable|proper|solid|really nice|interesting|new)
something: (something|something|anything|somewhere|one|anywhere|someone|stuff|something nice|something good)
purpose: |
  to (stay|eat|go|visit|try|buy|book|read|watch|do|get|use|rent|join|see|take)
  for (me|us|myself|my trip|work|a friend|my wife|my dad|my mum|a gift|a change)

# Searching
want: |
  (i|we) (want|need|would like|am after|require|fancy|prefer|could do with|would prefer|would love|really want|just need|only want)
  (i'd|we'd) (like|prefer|love|rather have|go for)
  (i'm|i am|we're|we are) (looking for|after|searching for|interested in|hoping for|trying to find|in the market for|in the mood for|thinking of|keen on|seeking|hoping to find)
  (i|we) (want|need|would like|'d like|am trying|was hoping) to (find|get|book|buy|try|have|go to|visit|see|know about|locate|do|eat at|stay at)
  (looking for|need|want|searching for|after|seeking)
find: |
  {want} {a}
  {want} {a}
  {want} {a}
  {want} {a}
  {a}
  (find|get|give|recommend|suggest|pick|show) [me|us] {a}
  (can|could|would|will) you [please] (find|recommend|suggest|get|give|help me find|tell me about|point me to|look for|search for|show) [me] {a}
  (is|would) there [be] {a}
  (do you have|have you got|got|do you know|do you know of|do you sell|do you stock|do you offer|do you do|you have) {a}
  (are there|do you have|got|have you got|do you know) any {many}
  any {many}
  (can|could|may) (i|we) (get|have|find|book|buy|try|see) {a}
  where (can|could|do|should) (i|we) (find|get|go for|have|buy) {a}
  (what's|what is|what would be) a good {thing}
  (which|what) {thing} (would you recommend|do you recommend|should i (get|pick|try|choose)|do you suggest|would suit)
  (help me|please help me) (find|choose|pick) {a}
  (can i get|could i have|give me|i need|what's|tell me) the name of {a}
  (is|are) there any {many} [around|nearby|in town|in the area|available]
  i (need|want|would like) (information|info|a recommendation|a suggestion|help) (on|about|for|finding) {a}
  {a} (would be|is|sounds) (nice|great|good|ideal|perfect|what i want|what i'm after|best)
  (is|are) (anything|any|any of them) {after}
  (what|which) (is|one is|comes) {after}
  (it|the {noun}) (should|must|has to|needs to|would have to) be {bare}
  {want} {bare}
terse: |
  {bare}
find_best: |
  (what's|what is|which is|which one is|which one's|whats|who's|who is|which would be|where's) {the}
  (what's|what is|which is) {the} (you have|you've got|available|on offer|there is|there|you do|i can get)
  {the}
  {want} {the}
  (give|show|find|get|tell) me {the}
  (can you|could you) (find|tell me|show me|recommend) {the}
  (which|what) {kind} [is] {best}
  (which|what|who) (is|has|one has|one is) {best}
  {want} {a}
  just {the} [will do]
  (and|now|ok) {the}
follow_up: |
  (what|how) about {bare}
  (what|how) about {bare}
  (what|how) about {a}
  and {bare}
  [and] {bare} (then|instead|maybe|perhaps)
  {bare}
  (same|same thing|the same) but {bare}
  (or|and what about|and how about|now) {bare}
change: |
  (actually|on second thought|on second thoughts|no wait|sorry|hmm actually|scratch that|i changed my mind|change of plan|no|rather|in that case|ok then|fine|too bad|oh well)[,] {change_to}
  {change_to}
  {change_to}
change_to: |
  (make it|make that|let's do|let's try|try|let's say|let's go with|go with|switch to|change it to|change that to|i meant|i'd prefer|i'd rather have|i'll take|say) ({bare}|{bare}|{a})
  ({bare}|{a}) (instead|would be better|is fine|is ok|would do|will do|then|would be fine|works)
  (can|could) (we|you|i) (try|do|make it|switch to|look at|check) ({bare}|{a}) [instead]
  (it|that) (should|must|has to|needs to) [also] be {bare}
  (is there|do you have|got|any chance of) {a} [instead]
  (preferably|ideally|only|but|oh and|just) {bare}
  {want} {a} [instead]
  (what|how) about ({bare}|{a}) [instead]
fresh: |
  (start over|start again|new search|new search|start over|forget all that|forget everything|reset|let's start over|clear everything|scrap all that|forget all of that|from scratch|different question|let's start again)(,|.|:|:| -| and|, now) {request}
fresh_best: |
  {request} (overall|of all|in the whole list|out of everything|of them all|on the whole list|across everything|regardless of anything else|out of all of them)
list: |
  (list|show|show me|give me|name|display|let me see|can i see|can you list|could you show me|tell me) (all|all the|the|some|a few|your|all your|several|a couple of|all of the) {many}
  (list|show|show me|give me|can you list|i'd like to see|let's see) {many}
  (what|which) {many} (are there|do you have|have you got|are available|can you offer|exist|do you know|are on offer|do you sell)
  (what|which) {kinds} (are|have|come|are there) {after}
  (which|which ones|which of them) are {bare}
  (what are|which are) (the|my|some|all the) {many}
  (i want|i'd like|can i have|can i get|give me|send me) a list of [the|all|your] {many}
  (what do you have|what have you got|what's available|what is there|what are my options|what are the options) {after}
  (show|list|give) [me] (everything|all|all of them|what you have|what you've got|the lot) {after}
  all [the] {many}
  list {bare}
  (i want|i'd like) to (see|browse|compare|look at) [all|the|some] {many}
list_best: |
  (list|show|show me|give me) (the|some of the|a few of the) {many}
  (what|which) are the {many}
sorted: |
  (sort|order|rank|list|arrange|show) [them|these|the {plural}] by {label}
list_them: |
  (list|show|show me|name|give me|let me see|let's see|can i see|can you list|could you show me|display|tell me) (them|them all|all of them|those|the list|all|these|the options|the matches|the results|a few|some|everything|the names)
  (which|what) (ones|are they|are those|ones are they|are their names|are they called|are the options|are my options|are my choices)
  (list|a list|list please|show all|list all|names please|who are they|such as|like what)
  (list|show me|what are) [all] (the|your) {plural}
  (what|which) {plural} (do you have|are there|have you got)
  (can|could) (i|you) (have|give me|get) (a list|the full list|a few options|some options)
count: |
  how many {many} [are there|do you have|have you got|are available|do you know|do you list|exist|can you find|do you sell|in total]
  how many {many} (are there|do you have|have you got)
  how many [{kinds}|of them|of those|of these|of your {plural}] (are|have|come|are there|do you have) {after}
  how many [of them|of those] are {bare}
  how many {bare}
  (count|count the|count up the|number of|total number of|what's the number of|what is the count of|give me a count of|tell me the number of) {many}
  (can you tell me|do you know|tell me|i wonder|i'd like to know|any idea) how many {many} (there are|you have|you've got)
  are there (many|a lot of|lots of) {many}
count_them: |
  how many [are there|is that|of those|of them|of those are there|like that|match|are left|do you have|have you got|options|results|matches|does that leave|would that be|fit|are there like that|such {plural}]
  how many {kinds} (are there|do you have|have you got|match|fit|is that|can i choose from|do you know about)
  how many (is that|does that make|would that be) (in total|altogether|in all)
  (count them|what's the count|what's the total|are there many|is there a lot of choice|number of results)
more: |
  (anything|something|what|anywhere|anyone|who|where) else [is there|do you have|have you got|available|you have|you can suggest|like that|on offer]
  (is there|do you have|got|have you got|can you suggest|can you find|show me|give me|can i see|how about|maybe) (anything|something|anywhere) (else|different|similar)
  [is there|do you have|got|show me|give me|can i have|can you suggest|try|how about|i'd like|find me|suggest|recommend|let's see] (another|another one|a different one|another {noun}|another option|an alternative|one more|a different {noun}|another suggestion)
  [are there|do you have|got] any (others|other|more|alternatives|other options|other {plural}|other ideas|other suggestions|more like that|other ones|more of those)
  (show|show me|give me|list|load|see|can i see|let's see|can you show me) (more|some more|a few more|the rest|the others|the next ones|the next page|more results|more options|the remaining ones|the next few|the next one)
  (more|next|next one|another|others|more please|next please|next page|the rest|else|skip|pass)
  (keep going|go on|carry on|continue|keep them coming|keep looking|try again|and the rest|and after that|and then|and the others|what are the others|what about the rest|and the next)
  is (that|this|it) (all|it|everything|the only one|the only option|all you have|all you've got|the lot|all of them)
  (what|which) other (options|ones|{plural}|choices) (are there|do you have)
  {reject}(,|.) {another}
  {reject}(,|.) {another}
  {reject}
  (what's|what is|what comes) (next|after that|the next one|the runner-up|the next best)
reject: |
  (not that one|not that|not this one|not keen|not for me|no not that|nah not that one|meh|not convinced|not really my thing|not what i had in mind|hmm not sure about that one)
  i (don't|do not|didn't) (like|want|fancy) (it|that|that one|this one|them|those|the sound of that|the look of it)
  (i've|i have|we've) [already] (been there|seen that|tried that|done that|read that|got that one|had that) [before|already|one]
  (none of (those|these|them)|that won't work|that doesn't appeal)
another: (anything else|what else|another one|any others|got another|something else|next|what else is there|what else have you got|show me another|any alternatives|give me a different one)
more_with: |
  (anything|something|what) else {after}
  (any other|another|are there other|a different|more|is there another|any more) {thing}
  {another}[,] (still|also|maybe) {bare}
recommend: |
  (just pick one|pick one for me|surprise me|you choose|you pick|whatever you think|any will do|anything will do|any one is fine|just give me one)
  (what do you|what would you|can you|could you) (recommend|suggest) [one|something|a {kind}]
  (recommend|suggest) (one|something|a {kind}|me something)
  (any|got a|do you have a) (recommendation|suggestion)
browse: |
  {want} a {kind} [{purpose}]
  {want} (something|somewhere|a place) {purpose}
  (can you|could you) help me (find|choose|pick|with) (a {kind}|something)
  (help me|i need help) (choose|choosing|find something|finding a {noun}|decide)
  i have (a question|some questions|another question)
stray: ({want}|can you recommend|do you have|find me|where can i get) a [good|nice] {noun}
reset: |
  [let's|can we|please|i want to|i'd like to|could we|ok let's] (start over|start again|start afresh|start fresh|begin again|restart|reset|start from scratch|go back to the start|start a new search|do a new search|try something completely different|take it from the top|go back to the beginning)
  (forget|scrap|clear|drop|ignore|cancel|wipe|remove|reset|erase) (all that|everything|all of that|it all|all filters|the filters|my search|what i said|everything i said|all the conditions|the search|my preferences|the lot)
  (new search|clean slate|fresh start|back to square one|clear)
  (forget|scrap|never mind|scratch) (that|it|all that|everything)(,|.| and) [let's] (start over|start again|new search|begin again)
agree: |
  (yes|yeah|yep|yup|sure|ok|okay|alright|fine|please|yes please|go ahead|go on then|please do|do that|why not|sounds good|of course|ok do it|sure thing|y|that's fine|i suppose so|let's do that|absolutely)
  (yes|yeah|ok|sure|fine)[,] (please|go ahead|do that|do it|go on|that's fine|thanks|why not)
refuse: |
  (no|nope|nah|no thanks|no thank you|not now|not really|never mind|nevermind|no need|leave it|no that's ok|don't bother|no it's fine|i'll think about it|maybe later|not yet|let me think)
relative: |
  (anything|something|is there anything|do you have anything|got anything|got one|is there one|one|i'd like something|show me something|can you find one|maybe something) [a bit|a little|even|slightly] {bare}
  [a bit|a little|even] {bare} [please|would be better|if possible]
  (what|how) about (something|one) {bare}
same_column: |
  (make it|make that|let's say|try|what about|how about|ok|actually|or|and|change it to|let's try|no,|i meant) {bare} [then|instead]
  {bare} (then|instead|is fine|would do|is ok too|maybe)
top_by: (what are the|show me the|give me the|list the|the|) {count} {many} (by|on|for|ranked by|based on) {label}
undo: |
  [no,|oops,|sorry,|actually|wait,|can we|let's|please] (go back|undo|undo that|go back one step|back|take that back|revert that|go back to the previous search|cancel that last change|back up a step|put it back how it was)
recap: |
  what (am i|was i|are we|were we|are you) (searching|looking|filtering) (for|by|on) [again|now|right now]
  (what are|remind me of|show me|what's|tell me) (my|the) [current] (filters|conditions|criteria|search|requirements) [so far|again]
  (what did i ask for|what have i told you|which filters are on|what have i asked for) [so far|again]

# Rows
choose: |
  (i'll take|i'll go with|let's go with|i'll have|i choose|i pick|let's do|i like|i'm going with|we'll take|i'll go for) {it} [then|please|thanks]
  {it} (sounds good|sounds great|it is|will do|works for me|is perfect|looks ideal|is fine|would be great|sounds perfect to me)
compare_all: |
  (compare|can you compare) {first} (and|with|to) {second}
  ((what's|what is) the difference between {first} and {second}|{first} (vs|versus) {second}|how does {first} compare (to|with) {second})
it: |
  it
  it
  it
  it
  (that|this|that one|this one|they|them|there|she|he|that place|this place)
  (that|this|the) {noun}
its: (its|its|their|their|the|the|the|the|it's|his|her|that one's)
nth: |
  the {ordinal} (one|one|one|{noun}|option|result|choice|one you mentioned|one on the list|one you listed|on the list|suggestion)
  the {ordinal}
  {ordinal} one
numbered: (number|no.|option|#|item|result) {digit}
last: the (last|final|bottom|latter) (one|one|{noun}|option|one you mentioned|one on the list)
other: the (other one|previous one|one before|one before that|earlier one|other {noun}|previous {noun})
each: (each|all of them|both|each of them|those|these|them all|each one|both of them)
among: |
  (which|which one) of (those|these|them|the two|the three) is ({the}|{comparative})
  (of|out of|among|between) (those|these|them|the two)[,] (which|which one|what) is ({the}|{comparative})
  {the} (of|out of|among) (those|these|them|the two)
compare: |
  (which|which one|what) is {comparative}[,] {first} or {second}
  is {first} or {second} {comparative}
  (what's|whats|which's) {comparative}[,|:] {first} or {second}
  {first} or {second}[,|?| -] (which is|which one's|what's) {comparative}
  is {first} {comparative} than {second}
  (between|of|out of) {first} and {second}[,] which is ({comparative}|{the})
ask: |
  (what's|what is|whats|what are|what about|how about|and|what was) {its} {labels}
  (what's|what is|what are) {its} {labels}
  (can|could|may) (i|we) [please] (have|get|know|see|ask) {its} {labels}
  (can|could|would|will) you [please] (tell me|give me|send me|provide|share|check|look up|let me know|confirm|remind me of|find) {its} {labels}
  (tell me|give me|show me|send me|remind me of|list|i need|i want|i'd like|i would like|i'll need|just need|i just need|i also need|let me have|get me) {its} {labels}
  (i'd like|i want|i need|i would like) to know {its} {labels}
  (do you have|do you know|have you got|got|is there|do they have|any) ({its}|a) {labels}
  {labels}
  {labels}
  [and] {its} {labels} (is|would be great|would help|too|as well)
  {labels}
  (what|which) {labels} (is it|does it have|is that|do they have|has it got|are they|is this|does it come with|does it use)
  (any|some) (info|information|details|idea) (on|about) {its} {labels}
ask_of: |
  (what's|what is|whats|what are|and|tell me|give me|i need|i'd like|can i have|can i get|could you tell me|do you know|do you have|can you give me|i want to know|look up|got) the {labels} (of|for|for|at|on) {it}
  (what's|what is|what are|tell me|give me|i need|can i have|do you know) {it}'s {labels}
  {labels} (of|for|for|at|on) {it}
  {it}[,|:| -] {labels}
  {it}'s {labels}
  (what|which) {labels} (is|does|has|do) {it} [have|got|use|come with|offer|in]
  (does|do) {it} have a {labels} [listed]
  (for|about|regarding|as for) {it}[,] (what's|what is|what are) {its} {labels}
  (i'm interested in|i like|i've heard of|i'm thinking about|a friend recommended|i'm looking at|let's go with) {it}(.|,) (what's|what is|can i have) {its} {labels}
naming: (i'm interested in|i like the sound of|i've heard of|i'm thinking about|a friend recommended|i'm looking at|let's go with|about|back to|i'll take|i saw|regarding) {it}(.|,| -)
indirectly: |
  {question}
  {question}
  {question}
  {question}
  (do you know|can you tell me|could you tell me|tell me|any idea|i wonder|i'd like to know|remind me|can you check|i need to know) {question}
and: (and|and|and|+|/|,|, and|&|plus|and also|as well as|and the|, the|and its|and their|along with the)
then: (and|, and|?|? and|. also|? also,|,)
comes_in: |
  (does {it} come in|do you have {it} in|have you got {it} in|got {it} in|is {it} available in|can i get {it} in|do you do {it} in) {values}
for_variant: ({question} (in|for the|in the) {values}|(in|for|for the) {values}[ one], {question})
describe: |
  (tell me|can you tell me|could you tell me|i'd like to know|i want to know|i want to hear|what can you tell me|what do you know) [more|a bit more|something|a bit] about {it}
  (describe|look up|show me|open|info on|details on|details for|more on|more about|information about|give me details on|any info on|give me the details of|more info on|more details about) {it}
  (what's|what is|how's|how is) {it} like
describe_it: (tell me more|more details|more info|details|details please|more information|can you tell me more|what's it like|give me the details|info|i'd like more information|what else do you know about it)
describe_name: |
  {describe}
  {describe}
  (do you have|do you know|have you heard of|have you got|do you list|do you sell|do you stock|is there|what is|what's|who is) {it}
  (i'm looking for|i want|find|i'm interested in|search for|i'm trying to find|i'd like) [a {noun} called|the one called] {it}
  is {it} (on your list|listed|in there|one of yours)
same: |
  (what|how) about {it}
  (what|how) about {it}
  and [for|at|of|what about|how about] {it}
  (same|same question|same thing|the same|and the same|ditto) for {it}
  [and] {it} (then|too|as well)
  (now|or|i meant|i mean|sorry, i meant|no,|for) {it}
also_tell: |
  {request}(,|.|?| and|, and) {question}
  {request}(.|?) {question}
  {request}(.|?) {question}
  {request} [and] (with|including|plus|and) (its|the|their) {labels}
  (what's|what is|give me|i need|can i have|tell me) the {labels} (of|for) ({a}|{the})

# Small talk
greet: |
  (hi|hello|hey|hiya|howdy|yo|heya|greetings|hey there|hi there|hello there|hullo|hi hi|hello again|hey bot|hallo)
  [good] (morning|afternoon|evening) [to you]
  (hi|hello|hey|good morning|good day)(,|!) (how are you|how's it going|anyone there|how are you doing|nice to meet you|hope you're well|how are you today|what's up|are you there)
  (how are you|how's it going|anyone there|are you there|what's up|sup|good day)
  (hi|hello|hey)(,|!) {story}
thank: |
  [ok|okay|great|perfect|lovely|brilliant|cool|awesome|nice|wonderful|excellent|super|got it|sounds good|that's great|that works|amazing|fab] (thanks|thank you|thanks a lot|thank you very much|thanks so much|many thanks|cheers|ta|thx|ty|thank you so much|much appreciated|thanks a million|thanks mate|cheers mate|thank you kindly)
  (thanks|thank you|cheers)[,] (for your help|for the help|for the info|for that|that helps|that's helpful|you've been a great help|that's perfect|that's just what i needed|i'll take it|i'll try it|i'll check it out|i'll go with that|anyway|i appreciate it|you're a star)
  (i appreciate it|appreciate your help|that's really helpful|you've been very helpful|you're the best|that helps a lot|very helpful|nice one|you're a star)
accept: |
  [ok,|yes,|great,|perfect,|oh,] (that|it|this one|that one|that {noun}) (sounds|looks|seems|is|will be|would be) (good|great|fine|perfect|lovely|ideal|nice|just right|brilliant|amazing) [to me|for me|for us]
  (sounds good|sounds great|that works|that'll do|i like it|i'll take it|i'll go with that|let's go with that|that's the one|love it|i'll try that|perfect|lovely|excellent|awesome|great|i loved it|i'm a big fan)
acknowledge: (ok|okay|alright|right|cool|fine|i see|got it|understood|noted|fair enough|good to know|interesting|hmm|oh|wow|makes sense|oh well|too bad|shame|never heard of it|new to me|i haven't tried it|i didn't know that|oh really|not sure|maybe)
bye: |
  [ok|okay|thanks|thank you|great|cheers|no|no thanks|alright|right] (bye|goodbye|bye bye|good bye|see you|see ya|see you later|good night|bye for now|take care|have a nice day|have a good one|cheerio|later|farewell|talk soon|catch you later)
  [no|no thanks|ok|thanks|thank you|great] (that's all|that is all|that's it|that's everything|that will be all|that's all i need|that's all i needed|that's all for now|nothing else|i'm done|we're done|i'm all set|i have what i need|gotta go|i have to go|no more questions) [thanks|thank you|bye|goodbye|for today]
  (thanks|thank you) (for your help|very much|so much)(,|.| and) (bye|goodbye|have a nice day|see you)
  (quit|exit)
help: |
  what (can|do|could) you (do|help with|help me with|do for me|know|know about|offer|tell me|actually do)
  (help|help me|help please|i need help|can you help|can you help me|instructions|i'm lost|i'm confused|where do i start)
  how (does this work|do i use this|do you work|can you help|can you help me|do i search|should i ask|do i start)
  what do you (sell|have|stock|offer|do here|have here|cover)
  what (can|should|could) i (ask|ask you|say|do here|search for|search by|filter by|ask about|filter on)
  what (sort|kind|kinds|type|sorts) of (things|questions|stuff|info|information) (can i ask|can you do|do you know|can you answer|do you have|can you help with)
  (who|what) (are you|is this|am i talking to|is this for|are you for|are you good for|are you able to do|is your purpose|is this bot)
  (are you a bot|what are your (capabilities|features|skills)|tell me what you can do|explain how this works|introduce yourself)
