# How users speak of any column, by its kind. Model-written. user.yml explains the notation.
# <...> is the span. A rule's ending says where it stands: _before the noun, _after it, or _alone as a sentence.
any_alone: |
  any <{label}> [is fine|will do|is ok|works|would do]
  [the] <{label}> (doesn't matter|does not matter|isn't important|is not important|is irrelevant|is not an issue|isn't a concern|can be anything|is flexible|is optional|isn't essential) [to me|any more|after all]
  (i|we) (don't|do not|don't really|no longer) (care|mind) (about|about the|what|which|the) <{label}>
  (forget|drop|remove|ignore|skip|scrap|never mind|forget about|lose|clear|get rid of|don't worry about|relax|leave out) [the] <{label}> [filter|requirement|condition|limit|thing|part|bit]
  (no preference|not fussed|not bothered|i'm flexible|i'm easy|i'm not picky|no limit) (on|about|for) [the] <{label}>
  (i|we) (don't|do not|don't really|no longer) (need|require) [a|the] <{label}> [after all|any more]
  (regardless of|whatever the|no matter the|no matter what) <{label}>
any_after: (with|in|of|at) any <{label}>
drop_value_alone: |
  (forget|drop|forget about|never mind|remove|scrap) (the <{value}> (part|bit|filter|requirement|thing)|<{value}>)
  (not necessarily|doesn't have to be|needn't be|it doesn't need to be) <{value}>
  <{value}> (isn't essential|isn't a must|doesn't matter|is not required)

category_before: <{value}>
category_after: |
  (in|in|in|from|by|with|for|on|at|near|around|featuring|located in) [the] <{value}>
  (in|with|of|from) [the] <{value}> {label}
  (that is|that's|which is|that are|that has|that does|that offers) <{value}>
  (with|where the|whose|with the|in the) {label} [is] <{value}>
category_alone: |
  (i|we) (like|love|prefer|enjoy|fancy|am into|are into|am a fan of|feel like|want|need|really like|am in the mood for) <{value}> [{label}]
  [the] {label} (should be|must be|has to be|is|needs to be|:|=) <{value}>
  (it|that) (should|must|has to|needs to) (be|have|be in|come with) <{value}>
  <{value}> [{label}] (is|would be|sounds) (my favourite|a must|best|ideal|preferred|good|great|fine|nice)
  {person_who} (likes|loves|wants|prefers|is into) <{value}>
not_before: non-<{value}>
not_after: |
  [but] (not|not in|not from|not by|that isn't|that's not|other than|except|excluding|apart from|outside|without|with no) [the] <{value}>
not_alone: |
  (i|we) (don't|do not) (like|want|fancy|do) <{value}>
  (no|not|anything but|anything except|nothing|exclude|avoid|skip|leave out|definitely not|just not|rule out) <{value}>
  (i|we) (hate|can't stand|am sick of|am tired of|want to avoid|would rather avoid) <{value}>
  {person_who} (hates|doesn't like|can't stand|won't have) <{value}>
  (had|i had|we had) (a bad experience|trouble|problems|enough) with <{value}>[, so not that|, so avoid them| so no]
  <{value}> (is out|is no good|won't work|is too far|isn't for me|is not an option|is off the table|doesn't suit us)[, so not that| so skip it]
  (anywhere|anyone|something|any|all) (but|except|other than|apart from|besides) [the] <{value}>
  (as long as it's not|so long as it isn't|it can't be|it mustn't be|please not|no more|stay away from|steer clear of) <{value}>
category_check: |
  (is|are) {it} [a|in|from|by] <{value}>
  (is|are) {it} [in] [the] <{value}> {label}
either: ((is|are) {it} [a|in] <{value} or {other}>)
tags_check: |
  (does|do) {it} (have|do|include|offer|come with|cover) [a] <{value}>
  (is|are) there [a|any] <{value}> (there|at {it}|in {it}|with {it}|included|on site)
or_alone: |
  <{value}> (is fine too|would also do|works too|is ok as well|would be fine too|is also an option|too|as well)
  (or|also|also include|include|add|i'd also take|i'd also consider|i'm also open to) <{value}>
and_alone: (it should also have|it also needs|and it must have|it has to have) <{value}> [too|as well]

yes_before: <{label}>
yes_after: |
  (with|that has|that have|that offers|including|that comes with|that is|that's|that allows) [a] <{label}>
yes_alone: |
  (it|that) (should|must|has to|needs to) (have|be|offer|include) [a] <{label}>
  <{label}> (is a must|is essential|would be nice|is important|required|please|matters)
  (i|we) (need|want|can't do without|would like|also need) [a] <{label}>
no_before: (non|no)-<{label}>
no_after: (<without {label}>|with <no {label}>|that <isn't {label}>|that <doesn't have {label}>|that's <not {label}>)
no_alone: (<no {label}>|<not {label}>|i <don't want {label}>|it <must not have {label}>) [please]
flag_ask: |
  (does|do) {it} (have|offer|come with|include|allow) [a|any] <{label}>
  (is|are) {it} <{label}>
  (is|are) there [a|any] <{label}> [there|at {it}|in {it}]
  (is|are) <{label}> (available|included|an option) [there|at {it}|with {it}]
  (has {it} got|any) <{label}>
  (do you know|can you check|can you tell me|find out|i'd like to know) (if|whether) {it} (has|is|offers) <{label}>

number_before: <{value} {label}>
number_after: |
  with (<{value} {label}>|a <{label} of {value}>|<{label} {value}>)
  (that has|that have|having) <{value} {label}>
  (where the|whose) <{label} is {value}>
number_alone: |
  [the] <{label} (should be|must be|has to be|needs to be|:|of|) {value}>
  (i|we) (need|want|would like) <{value} {label}>
  it (should|must|needs to) have <{value} {label}>
measure_after: ([for|that's|that is|at|of] <{value}>|<{value}>)
measure_alone: (keep it|it (should|must|has to) be|ideally|make it) <{value}>
below: (under|under|under|below|less than|less than|fewer than|lower than|<) {number}
at_most: ((at most|no more than|up to|max|maximum|not over|not more than|a maximum of|within|nothing over) {number})
above: (over|over|above|more than|more than|greater than|higher than|>) {number}
at_least: ((at least|at least|no less than|min|minimum|a minimum of|not under|no fewer than) {number})
at_most_suffix: (or less|or under|max|at most|tops|or fewer|or below|and under)
at_least_suffix: (or more|or more|or higher|or above|minimum|and up|plus|at least|or better|and above)

lowest_after: (with|that has) the <(lowest|least|smallest|fewest|minimum) {label}>
highest_after: (with|that has) the <(highest|most|biggest|largest|greatest|maximum|top) {label}>
lower_after: with (<(less|fewer) {label}>|a <(lower|smaller) {label}>)
higher_after: with (<more {label}>|a <(higher|bigger|larger) {label}>)
too: |
  (that's|that is|it's|hmm,|a bit|way|that one's|sounds) [a bit|a little|way|still] <too {adjective}> [for me]
not_too_after: ([that's|but] <not (too|very|so) {adjective}>|<nothing too {adjective}>)
how: |
  how <{adjective}> (is|are) {it}
  (is|are) {it} [very] <{adjective}>
average: (what's|what is|what's|tell me|give me|) the <(average|mean|typical) {label}>
total: (what's|what is|tell me|give me|) the <(total|combined|sum of the|overall total) {label}>
range: (what's|what is|tell me) the <(range of {label}|spread of {label}|lowest and highest {label}|min and max {label})>
options: |
  (what|which) <{labels}> (are there|do you have|have you got|are available|can i choose from|do you offer|do you cover|can i pick)
  (list|show me|tell me|give me|what are) [all] (the|your) [different|available] <{labels}>
  what (kinds|sorts|types) of <{label}> (are there|do you have|can i get)
  what are (my|the) (options|choices) for <{label}>

# A date or a time, with its preposition.
day: |
  (today|tomorrow|tonight|this weekend|next week|this week|next weekend|the day after tomorrow|this month|next month)
  (on|on|this|next|) {weekday}
  (on|on|) ({month} {nth_day}|the {nth_day} of {month}|{digit_day} {month}|the {nth_day})
  in {month}
  (today|tomorrow|{weekday}) (morning|afternoon|evening|night)
bare_day: ({weekday}|{month} {nth_day}|the {nth_day} of {month}|{digit_day} {month}|{month}|tomorrow|next week|the weekend)
weekday: (monday|tuesday|wednesday|thursday|friday|saturday|sunday|sat|fri)
month: (january|february|march|april|may|june|july|august|september|october|november|december|jan|sept)
nth_day: (1st|2nd|3rd|4th|5th|9th|10th|12th|15th|18th|21st|23rd|28th|30th)
digit_day: (1|2|3|6|8|11|14|17|20|25|29)
clock: ((1|2|3|4|5|6|7|8|9|10|11|12)(am|pm| am| pm|pm|:30|:15|:30 pm||| o'clock)|noon|midday|(13|14|16|18|19|21):(00|30|45)|half past (six|7|nine))
time_of_day: (at {clock}|at {clock}|around {clock}|in the (morning|afternoon|evening)|this (morning|afternoon|evening)|at lunchtime|right now|now)
when_open: (now|right now|today|tomorrow|tonight|late|early|on {weekday}|on {weekday}s|at the weekend|at {clock}|after {clock}|on {weekday} at {clock}|{weekday} (morning|evening))
open_after: (that's|that is|that are|) <open {when_open}>
open_check: (is|are) {it} [still] <open {when_open}>

# Needs and purposes, which are wishes though they sound like reasons. No column serves them.
need: |
  ({person_who} is|i'm|i am|one of us is|{person_who} is very) <allergic to {allergen}>
  (i have|{person_who} has|we have) (an allergy to <{allergen}>|a <{allergen} (allergy|intolerance)>)
  (i|we|{person_who}) <(can't|cannot|mustn't) (eat|have|stand|be near) {allergen}>
  ({person_who} is|i'm|we're|we are) <(vegan|coeliac|diabetic|pregnant|left handed|hard of hearing|partially sighted|on crutches|lactose intolerant|afraid of heights|very tall|colour blind)>
  (i|we) (have|are bringing|will have|travel with) <(a dog|two dogs|a baby|a toddler|a pram|bikes|a bad back|sensitive skin|asthma|heavy luggage)>
allergen: (peanuts|shellfish|dairy|eggs|gluten|soy|sesame|wheat|milk|fish|wool|latex|feathers|cats|pollen|onions|almonds|perfume|dust|sulphites)
use: |
  for <(the beach|a wedding|camping|winter|the rain|commuting|small spaces|hot weather|long trips|the office|beginners|seniors|toddlers|big groups|everyday use|travelling light|sore feet|a dry cough|poor sleep|the outdoors|a first date|night time)>
  (to|that will|that can) <(keep me (warm|cool|safe|awake)|help me (sleep|relax|focus)|fit in (a pocket|my bag|a small car)|last for years|survive the rain|hold a tablet)>
  that's (good|suitable|safe|ok) for <(children|beginners|winter|the bath|running|outdoor use|older people|groups)>
