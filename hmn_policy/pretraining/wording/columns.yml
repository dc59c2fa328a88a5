# How users speak of any column, by its kind. Model-written. user.yml explains the notation.
# A rule's ending says where it stands: _before the noun, _after it, or _alone as a sentence.
# A concept in concepts.yml adds rules of the same names.

every:
  any: |
    any {label} [is fine|will do|is ok|works|would do]
    [the] {label} (doesn't matter|does not matter|isn't important|is not important|is irrelevant|is not an issue|isn't a concern|can be anything|is flexible|is optional|isn't essential) [to me|any more|after all]
    (i|we) (don't|do not|don't really|no longer) (care|mind) (about|about the|what|which|the) {label}
    (forget|drop|remove|ignore|skip|scrap|never mind|forget about|lose|clear|get rid of|don't worry about|relax|leave out|take off) [the] {label} [filter|requirement|condition|limit|thing|part|bit|restriction]
    (no preference|not fussed|not bothered|i'm flexible|i'm easy|i'm not picky|no limit) (on|about|for) [the] {label}
    (regardless of|whatever the|no matter the|no matter what) {label}
  loosely: (what|where|when|who|how|which) (is|does|do|can|should|would) ({it} [{word}] {label}|i [{word}] {label} (for|on|with|at) {it})
  any_after: (with|in|of|at) any {label}

category:
  is_before: |
    {value}
  is_after: |
    {preposition} {value}
    {preposition} [the] {value}
    (in|with|of|from) [the] {value} {label}
    (that is|that's|which is|that are|that has|that does|that offers) {value}
    (with|where the|whose) {label} [is] {value}
  is_alone: |
    (i|we) (like|love|prefer|enjoy|fancy|am into|are into|am a fan of|feel like|want|need) {value} [{label}]
    [the] {label} (should be|must be|has to be|is|needs to be|:|=) {value}
    (it|that) (should|must|has to|needs to) (be|have|be in|come with) {value}
    {value} [{label}] (is|would be) (my favourite|a must|best|ideal|preferred|good|great|fine)
    my (wife|husband|friend|partner|son|daughter|mum|dad) (likes|loves|wants|prefers|is into) {value}
  labelled_after: |
    (with|where the|whose|with the) {label} [is] {value}
    {label} {value}
  preposition: (in|in|in|from|by|with|with|for|on|at|near|of|around|serving|offering|made of|that serves|featuring|located in|about)
  not_before: (non|non-|not) {value}
  not_after: |
    (not|but not|that isn't|that's not|that is not|which isn't|just not|though not|that aren't) [{preposition}|a|the] {value}
    (except|other than|apart from|excluding|besides|outside|outside of|without|away from|anything but|that doesn't have|with no|minus|except for) [the] {value}
  not_alone: |
    (no|not|nothing|nothing too|no more|but not|just not) {value}
    (i|we) (don't|do not) (want|like) {value}
    (no|not|nothing|no more|never|definitely not|please no|just not|anything but|anything except|anywhere but|anything other than|anywhere except|nothing from|nothing in|nothing by|not in|not a|not the) {value}
    (i|we) (don't|do not|really don't|wouldn't) (want|like|fancy|want to be in|care for|do|enjoy|want anything from|want a) {value}
    (i|we) (hate|dislike|can't stand|am sick of|am tired of|am not keen on|am not a fan of|want to avoid|would rather avoid|am allergic to|have had enough of|had a bad time with) {value}
    (avoid|exclude|skip|leave out|rule out|stay away from|steer clear of|i'd rather not have) [the] {value}
    (it|that) (can't|shouldn't|must not|cannot) be [{preposition}] {value}
    {value} (is out|won't do|is no good|isn't for me|is not an option|doesn't work for me)
  either: |
    {first} or {second}
    {first} or {second}
    either {first} or {second}
    {first} or (maybe|perhaps|else|possibly|a|the|in) {second}
    {first} (/|and/or) {second}
  both: |
    [both] {first} and {second}
    {first} (plus|as well as|&|,) {second}
  neither: |
    {first} (or|nor|and) {second}
  instead: |
    {first} (instead of|rather than|, not|and not|over) {second}
    (not|forget|instead of|rather than|never mind|scrap|no) {second}[,] [make it|try|i want|let's do|what about] {first}
    (change|switch|swap) [from] {second} (to|for) {first}
  or_alone: |
    {value} (is|would be) (fine|ok|okay|good|acceptable) (too|as well|also)
    {value} (works|would work|would do|will do) (too|as well)
    (include|also include|also consider|i'd also consider|i'm also open to|i'd also take|or even|could also be|throw in) {value} [too|as well]
  and_alone: |
    (it|that) (should|must|needs to) also (have|include|offer|do|be) {value}
    (and|plus|with|and with|also|i also need|i also want) {value} (too|as well|also|on top)
    (i also need|i also want|also needs|plus|add) {value}
  any_value: |
    (it|that) (doesn't|does not) (have|need) to be [{preposition}|a] {value}
    (forget|drop|forget about|never mind|remove|scrap) the {value} (part|bit|filter|requirement|thing)
    (forget|drop|forget about|never mind) {value}
    (not necessarily|doesn't have to be|needn't be|no need for|i don't need) {value}
    {value} (isn't essential|isn't a must|doesn't matter|is not required)
  check: |
    (is|are) {it} [a|an] {value} [one|{noun}|{label}]
    (is|are|was) {it} {is_after}
    (does|do) {it} (have|do|offer|include|come with|come in|serve|support|cover|feature|use|count as|allow|take) {value}
    is {its} {label} {value}
    {it} is [{preposition}] {value}[,] (right|isn't it|correct|yes)
    (can you confirm|do you know if|can you check if|tell me if|check whether) {it} is [{preposition}] {value}
  check_it: (is there|can i get|can you get) {value} (there|with it|with that one|on it)
  ask: |
    (what|which) {label} is {it} [in|from|of]
    what (kind|sort|type) of {label} (is {it}|does {it} have)
  options: |
    (what|which) {labels} (are there|do you have|have you got|are available|do you cover|do you offer|can i choose from|can i pick from|exist|do you know|do you carry)
    (what|which) (kinds|types|sorts) of {label} (are there|do you have|are available|can i choose from)
    (list|show me|tell me|what are) (the|all the|your) (different|available|possible) {labels}
    what are (the|my) (options|choices) for {label}
  unlisted_before: |
    {unknown} {label}
  unlisted_after: |
    (with|in|of|from|that has|that does) [the] {unknown} {label}

# {value} is a whole comparison here: "under 50", "between 2 and 4 kg".
number:
  is_before: |
    {value}
  is_after: |
    (with|at|for|of|that has|having|that's) {value} {label}
    (with|with a|and a|at a) {label} [of] {value}
    (where the|whose) {label} is {value}
    {label} {value}
  is_alone: |
    [the|its] {label} (should be|must be|has to be|needs to be|of|:) {value}
    (i|we) (need|want|would like) {value} {label}
    (it|that) (should|must|needs to|has to) have {value} {label}
  bare_after: |
    {value}
    {value}
    (for|at|with|that's|that is|of|that has) {value}
  bare_alone: |
    (it|that) (should|must|has to|needs to) (be|have|stay) {value}
    (keep it|make it|let's say|i'm thinking|ideally|i was hoping for|i need) {value}
  below: |
    (under|under|below|less than|less than|lower than|fewer than|<|beneath|just under) {value}
  at_most: |
    (at most|up to|no more than|not more than|max|maximum|a maximum of|not over|not above|within|no higher than|not exceeding|nothing over|nothing above) {value}
    {value} (or less|or under|or below|or fewer|max|at most|tops|maximum|and under|or lower|at the most|and below)
  above: |
    (over|over|above|more than|more than|greater than|higher than|>|in excess of|exceeding|upwards of) {value}
  at_least: |
    (at least|at least|no less than|not less than|minimum|min|a minimum of|no fewer than|not under|not below|nothing under|nothing below|nothing less than) {value}
    {value} (or more|or above|or higher|or over|and up|and above|plus|+|minimum|at least|upwards|or up|and over)
  exactly: |
    {value}
    {value}
    {value}
    exactly {value}
  between: |
    between {first} and {second}
    between {first} and {second}
    [from] {first} to {second}
    {first}-{second}
    (in the|somewhere in the) {first} to {second} range
    (somewhere|anywhere) between {first} and {second}
  limit_at_most: |
    (nothing|no {plural}|i don't want anything|can't be|it can't be|don't show me anything|i can't go|it mustn't be|i won't go) (over|above|more than|higher than|past|beyond) {value}
    (my limit is|the limit is|i can go up to|i can stretch to|cap it at|raise the limit to|the most i can do is|i could go to) {value}
  limit_at_least: |
    (nothing|no {plural}|i don't want anything|can't be|it can't be|i won't go) (under|below|less than|lower than) {value}
  again: |
    (make it|make that|let's say|ok|say|try|what about|how about|and|change it to|change that to|bump it to|maybe|actually|fine,) {value} [then|instead]
  check: |
    (is|are) {it} {is_after}
    is {its} {label} {value}
    (does|do) {it} have {value} {label}
  bare_check: |
    (is|are|was) {it} {value}
    (does|do|would|will) {it} (have|come in at|come to|be|stay) {value}
  ask: |
    how (many|much) {label} (does {it} have|has {it} got|is {it}|for {it}|in {it}|does {it} get|at {it})
    how (high|big|good|much|long) is {its} {label}

# Any column with an order. {most}, {more}, {least} and {less} take in a concept's adjectives.
ordered:
  most: (highest|highest|most|most|biggest|largest|greatest|maximum|top|max)
  least: (lowest|lowest|least|fewest|smallest|minimum)
  more: (higher|more|more|bigger|greater|larger)
  less: (lower|less|fewer|smaller)
  highest_after: |
    (with|that has|having) [the] {most} {label}
    with (as much|as many) {label} as possible
    with (lots of|plenty of|a lot of|a high|high|loads of) {label}
  lowest_after: |
    (with|that has|having) [the] {least} {label}
    with (as little|as few) {label} as possible
    with (a low|low|very little|few|minimal|not much) {label}
  highest_before: |
    {most} {label}
  lowest_before: |
    {least} {label}
  higher_after: |
    (with|that has) [a] {more} {label} [than that]
  lower_after: |
    (with|that has) [a] {less} {label} [than that]

# A category whose values have an order.
scale:
  is_before: ([really|very|fairly|quite|pretty] {value}|{value})

# {is} says that a row has the quality, {wanted} follows a noun, {bare} is the header itself.
yes/no:
  yes_after: |
    {wanted}
    {wanted}
    (that|which) {is}
    (that|which) {is}
    with {label}
  yes_before: |
    {label}
  yes_alone: |
    (i|we) [also|really|do|will] (need|want|require|must have|would like) {label}
    {label} (is a must|is essential|is required|is important|would be nice|would be good|needed|required|is a priority|matters|is a must-have|please)
    (it|that) (should|must|has to|needs to) [also] {be}
    (must|needs to|has to) {be}
    (only|just) (ones|those|{plural}) (that {be}|{wanted})
    (make sure|as long as|provided|only if) it {is}
    (i|we) can't (do|live|manage) without {label}
  no_after: |
    (that|which) {is_not}
    (without|with no|not|no) {label}
    (that isn't|that's not|that doesn't have|but not|but no) {label}
  no_before: (non|non-|no|not) {label}
  no_alone: |
    (no|not|without|nothing) {label}
    (i|we) (don't|do not) want {label}
    (it|that) (shouldn't|must not|can't|mustn't) {be}
  any: |
    (i|we) (don't|do not|no longer|don't really|won't) need {label} [after all|any more|actually]
    (it|that) (doesn't|does not) (have|need) to {be}
    (with or without|no need for|i can do without|i can live without|we can manage without) {label}
  ask: |
    {question}
    {question}
    (is|are) {it} {label}
    (does|do) {it} (have|offer|come with|include|provide|do|allow|support) [a|any] {label}
    (has|have) {it} got [a|any] {label}
    (is there|any|do i get|will i get|can i get) [a|any] {label} (at|with|in|on|for) {it}
    (do you know|can you check|tell me|can you tell me|i wonder) (if|whether) {it} {is}
    {it} {is}[,] (right|correct|doesn't it|yes)
  ask_it: |
    (is there|are there|any|is|got) [a|any] {label} [there|available|included|on site]

# These replace a number's comparisons.
time:
  below: (before|earlier than|prior to|ahead of) {value}
  at_most: ((by|no later than|not after) {value}|{value} (or earlier|at the latest|or before))
  above: (after|later than|past) {value}
  at_least: ((no earlier than|not before) {value}|{value} (or later|onwards|at the earliest|or after))
  exactly: (at|on|at|in) {value}
  limit_at_most: (nothing|i can't do anything) (after|later than) {value}
  limit_at_least: (nothing|i can't do anything) (before|earlier than) {value}
