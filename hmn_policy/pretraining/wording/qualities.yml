# The grammar of a yes/no column, by the shape of its header. The first pattern that fits the whole label
# wins. {label} is the label, and {rest} is the pattern's group.
- pattern: (.+) (?:allowed|welcome|permitted|ok|accepted)
  is: allows {rest}
  is_not: does not allow {rest}
  be: (allow|accept|take|welcome) {rest}
  wanted: (allowing {rest}|where {rest} are (allowed|welcome|ok)|for {rest}|that takes {rest})
  question: ((does|do) {it} (allow|accept|take|permit) {rest}|are {rest} (allowed|welcome|ok|permitted) (at|on|in) {it}|can i (bring|take) [my] {rest} (to|on) {it})
- pattern: (.+) (?:required|needed|necessary)
  is: requires {rest}
  is_not: does not require {rest}
  be: (require|need) {rest}
  wanted: (requiring {rest}|where {rest} is (required|needed))
  question: (does {it} (need|require) [a] {rest}|do i (need|have to have) [a] {rest} for {it}|is [a] {rest} (needed|required) for {it})
- pattern: (.+) (?:included|provided|available|supplied|offered)
  is: comes with {rest}
  is_not: does not come with {rest}
  be: (include|come with|provide|have) {rest}
  wanted: (with {rest} [included|provided]|including {rest})
  question: (does {it} (include|come with|provide|have) {rest}|is {rest} (included|provided|available) (at|with|in|for) {it}|do i get {rest} with {it})
- pattern: (?:(accept|allow|take|need|require|offer|support|include|contain|serve|deliver|ship|shed|provide|sell|run|use|like|speak|work)s)\b(.*)
  is: "{label}"
  is_not: does not {rest}
  be: "{rest}"
  wanted: (that {label}|that can {rest})
  question: (does|do|will|can) {it} {rest}
- pattern: (?:can )(.+)
  is: can {rest}
  is_not: cannot {rest}
  be: be able to {rest}
  wanted: (that can {rest}|able to {rest})
  question: can {it} {rest}
- pattern: >-
    (?:in|on|for|good|open|suitable|safe|ok|near|made|under|out|available|accepting|taking)\b.*|.*(?:[ai]ble|[^e]ed|friendly|free|proof|less|safe|ready|resistant|tolerant|compliant|ic|ous|ive|ful)|.*\b(?:vegan|vegetarian|halal|kosher|spicy|new|remote|online|indoor|outdoor|toxic|electric|automatic|direct|public|private|popular|hardy|evergreen|native|local|seasonal|digital|manual|quiet|urgent|permanent|sweet|sparkling|frozen|fresh|circular|virtual|dry|hot|smart|premium|poisonous|fragrant|multiplayer|cooperative|overnight|nonstop|express)
  is: is {label}
  is_not: is not {label}
  be: be {label}
  wanted: (that's {label}|that are {label}|{label})
  question: (is|are) {it} {label}
- pattern: .*
  is: has {label}
  is_not: does not have {label}
  be: (have|offer|come with|include) [a] {label}
  wanted: (with [a] {label}|offering {label}|that have {label}|including {label})
  question: (does|do) {it} have [a] {label}
