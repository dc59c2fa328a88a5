# How a cell is stated, by its column's header. Model-written.
#
# The first rule whose `header` fits the whole label, and whose `holds` has the column's kind, wins. `says`
# follows the row's name. In it {label} is the label, {rest} is the header's group, {value} is the cell, and
# {place} is the cell with "the" before a point of the compass. `counts` makes the next word singular after 1.
# A column that no rule fits is told as "its genre is Folk" if its label ends in one of the `nouns` below, and
# otherwise as "Seats held: 0".
rules:
# Money
- {header: '(?:compare at|former|old|list|was|original|regular) price|rrp|msrp', holds: [number], owned: true}
- {header: '(?:price|cost|fee|fare|rate|charge) ((?:per|for) .+)', holds: [number], says: 'costs {value} {rest}', sense: price}
- {header: '(?:average|avg|typical) (?:price|cost)( (?:per|for) .+)?', holds: [number], says: 'costs on average {value}{rest}', sense: price}
- {header: 'nightly (?:price|rate|cost)', holds: [number], says: 'costs {value} a night', sense: price}
- {header: '(hour|week|month|year)ly (?:price|rate|cost|fee)', holds: [number], says: 'costs {value} per {rest}', sense: price}
- {header: 'daily (?:price|rate|cost|fee)', holds: [number], says: 'costs {value} a day', sense: price}
- {header: '(?:(?:unit|ticket|retail|asking|current|variant|our|selling) )?(?:price|cost|fee|fare)(?: now)?', holds: [number], says: 'costs {value}', sense: price}
- {header: 'monthly rent|rent (?:per month|pcm)', holds: [number], says: 'rents for {value} a month', sense: price}
- {header: 'rent', holds: [number], says: 'rents for {value}', sense: price}
- {header: 'salary|pay|wage', holds: [number], says: 'pays {value}', sense: pay}
- {header: '\w+ (?:price|fee|fare|cost)', holds: [number], says: 'has {a_label} of {value}', sense: price}
- {header: 'price ?(?:range|band|level|tier)?', holds: [category], says: 'is in the {value} price range', sense: price}
# Ratings
- {header: 'stars|star rating|hotel stars', holds: [number], says: 'has {value} stars', counts: true, sense: rating}
- {header: '(?:(?:aggregate|average|avg|user|customer|guest|overall|review) )?rating', holds: [number], says: 'is rated {value}', sense: rating}
- {header: '(?:review|user|critic|guest|imdb|google|yelp|tripadvisor) (?:score|rating)', holds: [number], says: 'has {a_label} of {value}', sense: rating}
# Times and dates
- {header: 'starts?(?: time| at)?|begins?|time', holds: [time], says: 'starts at {value}', sense: when}
- {header: '(?:ends?|finish(?:es)?)(?: time| at)?', holds: [time], says: 'ends at {value}'}
- {header: '(?:departs?|departure|leaves)(?: time| at)?', holds: [time], says: 'leaves at {value}', sense: when}
- {header: '(?:arrives?|arrival)(?: time| at)?', holds: [time], says: 'arrives at {value}'}
- {header: 'open(?:s|ing)?(?: time| at)?', holds: [time], says: 'opens at {value}'}
- {header: 'clos(?:es?|ing)(?: time| at)?', holds: [time], says: 'closes at {value}'}
- {header: '(?:event )?date|days?|weekday|date and time', holds: [date, weekday], says: 'is on {value}', sense: when}
- {header: 'starts?(?: date| on)?', holds: [date], says: 'starts on {value}', sense: when}
- {header: 'ends?(?: date| on)?', holds: [date], says: 'ends on {value}'}
- {header: 'released?(?: date| on)?', holds: [date], says: 'was released on {value}'}
- {header: '(published|posted|founded|built|added|updated|created|listed)(?: date| on| at)?', holds: [date], says: 'was {rest} on {value}'}
- {header: '(?:year )?(published|founded|built|released|established|opened)(?: year| in)?', holds: [number], says: 'was {rest} in {value}', sense: year}
- {header: '(?:release |model |publication )?year|vintage', holds: [number], says: 'is from {value}', sense: year}
# Measures
- {header: weight, holds: [measure], says: 'weighs {value}', sense: weight}
- {header: 'duration|runtime|running time|run time', holds: [measure, time], says: 'lasts {value}', sense: length}
- {header: 'minutes|mins|hours|hrs|days|weeks', holds: [measure], says: 'lasts {value}', sense: length}
- {header: length, holds: [measure], says: 'is {value} long', sense: length}
- {header: height, holds: [measure], says: 'is {value} high'}
- {header: width, holds: [measure], says: 'is {value} wide'}
- {header: depth, holds: [measure], says: 'is {value} deep'}
- {header: age, holds: [measure], says: 'is {value} old', sense: age}
- {header: 'ram|memory|storage|battery(?: life)?|protein|fat|sugar|fib(?:re|er)|salt|ascent|experience', holds: [measure], says: 'has {value} of {label}'}
- {header: 'sleeps|seats|serves|holds', holds: [count], says: '{label} {value}'}
# Counts
- {header: '(?:number|num|no\.?|count|#) of (.+)|num (\w+s)|(\w+s) count', holds: [count], says: 'has {value} {rest}', counts: true}
- {header: '\w+s (?:left|available|remaining|in stock)', holds: [count], says: 'has {value} {label}', counts: true}
- {header: '(?:in )?stock|(?:stock )?quantity|qty|inventory', holds: [count], says: 'has {value} in stock'}
- header: >-
    bed(?:room)?s|bath(?:room)?s|rooms|doors|floors|pages|calories|reviews|ratings|votes|episodes|seasons|tracks|ports|cores|gears|stops|credits|lessons|sessions|employees|pieces|servings|spaces|places|tables|holes|courts|goals|points|guests|students|players|members|passengers|berths|levels|chapters|wins
  holds: [count]
  says: has {value} {label}
  counts: true
# Places
- {header: 'area|city|town|region|district|neighbou?rhood|borough|county|state|location|suburb|village|room|building|screen|hall|studio', holds: [category], says: 'is in {place}', sense: place}
- {header: '(?!e-?mail|web|ip |mac )(?:\w+ ){0,2}address|street|where', holds: [category, text], says: 'is at {value}', sense: address}
- {header: 'venue|campus|shelter', holds: [category, text], says: 'is at {value}', sense: place}
- {header: '(?:country of )?origin', holds: [category], says: 'is from {value}'}
# People and makers
- {header: 'author|artist|composer|writer|brand|maker|manufacturer|make|vendor', holds: [category, text], says: 'is by {value}'}
- {header: director, holds: [category, text], says: 'is directed by {value}'}
- {header: 'cast|starring|actors?', holds: [category, text], says: 'stars {value}'}
- {header: '(?:lead |head |main )?(?:teacher|tutor|instructor|lecturer|trainer)s?', holds: [category, text], says: 'is taught by {value}'}
- {header: 'speakers?|presenters?', holds: [category, text], says: 'is presented by {value}'}
- {header: operator, holds: [category], says: 'is run by {value}'}
- {header: publisher, holds: [category, text], says: 'is published by {value}'}
- {header: album, holds: [category, text], says: 'is on the album {value}'}
# Qualities
- {header: 'cuisines?|food(?: type)?', holds: [category], says: 'serves {value} food'}
- {header: 'colou?rs?|variant|variation', holds: [category], says: 'comes in {value}'}
- {header: 'materials?|made of', holds: [category], says: 'is made of {value}'}
- {header: 'features|facilities|amenities|extras|equipment|ports', holds: [category], says: 'has {value}'}
- {header: 'ingredients|allergens|contains', holds: [category], says: 'contains {value}'}
- {header: 'tags?', holds: [category], says: 'is tagged {value}'}
- {header: 'os|operating system', holds: [category], says: 'runs {value}'}
- {header: 'sex|gender', holds: [category], says: 'is {value}'}
- {header: '(?:tele)?phone(?: number| no\.?)?|tel\.?', holds: [category, text, number], says: 'can be reached on {value}'}
- {header: '(?:.+ )?(?:image|photo|picture|thumbnail|img)s?(?: (?:url|link|src|file|\d))*|(?:poster|cover)(?: (?:url|link|src))?', holds: [category, text], owned: true, sense: image}
- {header: '(?:.+ )?(?:url|link|web ?site|web ?page|homepage)', holds: [category, text], owned: true, sense: link}
# Headers that are predicates already
- {header: '(?:start|end|pair|work|run|open|close|come|goe|leave|meet|ship|live|belong|report|depart|arrive|grow)s (?:at|with|on|in|from|to|for)', holds: [category, text, number], says: '{label} {value}'}
- {header: '(?:\w+[^e]ed|taught|written|made|sold|run|led|held|known|good|best|suitable|available) (?:by|for|from|in|with|at)', holds: [category, text], says: 'is {label} {value}'}
# Yes/no columns: what is true when the cell says yes
- {header: '(.+) (?:allowed|welcome|permitted|ok)', holds: [flag], says: 'allows {rest}'}
- {header: '(.+) accepted', holds: [flag], says: 'accepts {rest}'}
- {header: '(.+) (?:required|needed|necessary)', holds: [flag], says: 'requires {rest}'}
- {header: '(.+) (?:included|provided|supplied)', holds: [flag], says: 'comes with {rest}'}
- {header: '(.+) (?:available|offered)', holds: [flag], says: 'offers {rest}'}
- {header: '(?:accept|allow|take|need|require|offer|support|include|contain|serve|deliver|ship|shed|provide|sell|use|like|speak|work)s\b.*|can .+', holds: [flag], says: '{label}'}
- {header: 'seating outdoors', holds: [flag], says: 'has outdoor seating'}
- header: >-
    (?:.+ )?(?:parking|wi-?fi|internet|laundry|seating|entry|access|delivery|shipping|breakfast|music|conditioning|heating|storage|service|bluetooth|gps|cancellation|insurance|options|facilities|views|subtitles|rooms|showers|toilets|lockers)
  holds: [flag]
  says: has {label}
- header: >-
    (?:.+ )?(?:pool|gym|garden|garage|balcony|terrace|patio|lift|elevator|sauna|spa|bar|restaurant|kitchen|dishwasher|fireplace|touchscreen|keyboard|webcam|camera|projector|whiteboard|sunroof|warranty|view|menu|playground|cafe)
  holds: [flag]
  says: has {a_label}
- header: >-
    (?:in (?:stock|print|season)|on (?:sale|offer)|for (?:sale|rent|hire)|sold out)|(?:good|suitable|safe|open|available) (?:for|with|on|to|at) .+|(?:\w+[ -])?(?:\w{3,}[ai]ble|\w{2,}[^e]ed|friendly|free|\w*proof|safe|ready|resistant|tolerant|compliant)|(?:\w{3,}less|\w+ous|vegan|vegetarian|halal|kosher|organic|spicy|new|remote|online|indoor|outdoor|toxic|electric|automatic|direct|public|private|popular|hardy|evergreen|native|seasonal|quiet|active|open|sparkling|frozen|circular|virtual|multiplayer|nonstop)
  holds: [flag]
  says: is {label}

nouns: >-
  type category kind class genre style format level difficulty size status track subject topic theme breed
  species variety grape terrain language country nationality destination department team sense position title
  specialty speciality specialism company employer owner manager contact model series edition version platform
  processor engine fuel transmission gearbox condition finish flavour flavor season floor zone line number code
  id sku isbn email postcode zip rating score rank grade price cost fee rate deposit discount total tax
  capacity volume area distance range speed power mileage population elevation altitude temperature pressure
  weight height width length depth duration age time date deadline screen resolution strength abv point name
  plan tier priority shape pattern fit diet course method frequency stage term campus site station gate
  address location city region colour color material brand personality temperament microchip
  group role

# The lowest and the highest, by sense.
superlatives:
  price: [cheapest, most expensive]
  rating: [lowest rated, best rated]
  pay: [lowest paid, best paid]
  year: [oldest, newest]
  age: [youngest, oldest]
  weight: [lightest, heaviest]
  length: [shortest, longest]
  when: [earliest, latest]
