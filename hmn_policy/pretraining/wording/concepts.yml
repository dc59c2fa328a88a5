# What columns commonly mean, and how people speak of each without naming it. Model-written.
# A column takes the concept whose `names` fit its header best, or else its unit's `measure`.
#   kinds: those that it can be (number, category, text, time, date); any, if absent
#   label: other words for the column        says: how the bot tells it, if the header is exactly a name
#   low, high: adjectives, as plain/comparative/superlative or one word that takes "more" and "most"
#   better: which end is best                unknown: values that a table may lack
#   cells: a pattern that gives away a text column, whatever its header
#   where, when: questions that several columns may answer together
# Other keys add to the rules of columns.yml.

price:
  names: price, cost, fee, fees, fare, rate, charge, tariff, price range, pricerange, price level, price band, budget, rent, tuition, msrp, rrp, ticket, admission, entry, premium, subscription, amount
  measure: money
  kinds: number, category
  label: (price|price|cost|rate|fee|pricing|price range|budget|price tag)
  says: {number: "costs {value}", category: "is in the {value} price range"}
  better: low
  low: cheap/cheaper/cheapest, affordable, inexpensive, economical, low priced/lower priced/lowest priced
  high: expensive, pricey/pricier/priciest, dear/dearer/dearest, costly/costlier/costliest
  ask: |
    how much (is|are|was|for) {it} [per night|a month|each|to buy|altogether]
    (how much|what) (does|do|would|will) {it} (cost|go for|sell for|charge|set me back|come to|run|run me|cost me)
    (what|how much) (would|do|will) (i|we) (pay|have to pay|be paying|spend|owe) for {it}
    (what's the damage|what are they asking|what do you charge|what do they charge|how much do they want) for {it}
    (can i afford|what's the going rate for) {it}
  ask_it: (how much|what's the damage|how much money|how much would that be|how much are we talking|what would i pay|how much do they charge|will it break the bank)
  is_after: |
    (costing|priced|priced at|that costs|that cost|going for|for|for) {value} [a night|per night|a month|each|per person|a week|a day|a ticket]
    in the {value} (price range|range|bracket|price bracket)
    {value} (priced|in price)
  is_before: |
    {value} (priced|price|price range|-priced)
  is_alone: |
    (i|we) (want to|can|would like to|could|am willing to|'d rather) (spend|pay) {value}
    (it|that) (should|must|has to) cost {value}
  check: (does|would|will) {it} cost {value}
  limit_at_most: |
    (my|our|the) [max|maximum|total] budget (is|is about|is around|is only|of|:|tops out at|stretches to) {value}
    (i've|i have|we have|we've) [only] [got] (about|around|only|) {value} (to spend|to play with|saved|in my pocket|for this)
    (i|we) (can't|cannot|don't want to|won't) (spend|pay|afford|go) (more than|over|above) {value}
    (i|we) can [only] (afford|spend|pay|stretch to|manage) {value}
    (on a budget of|budget|what can i get for|around|about|roughly) {value}
  lowest_after: |
    (that costs|costing) (the least|least|as little as possible)
    (on a budget|on the cheap|that won't break the bank|that's (easy|easiest|kind|kindest) on (the|my) (wallet|pocket)|that doesn't cost much|for the least money|that's not too expensive)
  lowest_alone: |
    (i'm|we're|i am) (on a tight budget|broke|skint|short of cash|on a shoestring|a poor student|watching the pennies)
    (money is tight|i don't want to (spend|pay) (much|a lot|a lot of money|too much|a fortune)|i want to spend as little as possible|what costs the least|the cheaper the better)
  highest_after: (that costs|costing) the most
  highest_alone: (i want to splash out|what costs the most|what's top of the range|i want the most luxurious|show me the fanciest)
  lower_after: (that costs less|for less|for less money|costing less)
  lower_alone: (that's over my budget|i can't afford that|that's a bit steep|that's too much|too rich for me|that's more than i wanted to pay)
  any: (money is no object|any budget|cost is not an issue|i'll pay whatever|forget the budget|whatever it costs|no budget limit|i don't care how much it costs|any price range)
salary:
  names: salary, pay, wage, wages, compensation, income, earnings, stipend
  kinds: number
  label: (salary|pay|wage|money|compensation)
  says: pays {value}
  high: well paid/better paid/best paid, high paying/higher paying/highest paying, lucrative
  low: low paid/lower paid/lowest paid
  ask: (how much|what) (does {it} pay|would i (earn|make|get) (at|as|in) {it})
  is_after: (paying|that pays|earning) {value}
  highest_after: that pays (the most|best|well)
  higher_after: that pays (more|better)
rating:
  names: rating, ratings, score, review score, reviews, user rating, average rating, grade, points, rank, satisfaction, imdb, popularity
  kinds: number
  label: (rating|rating|score|reviews|review score|ratings|stars)
  says: is rated {value}
  high: &rated highly rated/higher rated/highest rated, well rated/better rated/best rated, well reviewed/better reviewed/best reviewed, really good/better/best, top rated/better rated/top rated, popular
  low: poorly rated/lower rated/lowest rated, bad/worse/worst, badly rated/worse rated/worst rated
  ask: |
    how (is|was|well is|highly is) {it} (rated|reviewed|scored|ranked)
    (is {it} any good|how good is {it}|what do people (think of|say about|make of) {it}|do people like {it}|how many stars (does {it} (have|get)|has {it} got)|what did {it} score|how does {it} (score|rate))
  is_after: (rated|scoring|that scores|that's rated|reviewed at) {value}
  check: (is {it} rated|does {it} score) {value}
  highest_after: (that people (like|love|rate) (most|best|the most)|with (good|great|excellent|the best) reviews)
stars:
  names: stars, star, star rating, hotel class
  kinds: number
  label: (stars|stars|star rating|rating|star)
  says: has a star rating of {value}
  high: *rated
  low: poorly rated/lower rated/lowest rated, basic
  ask: (how many stars [does|has|is] {it} [have|got]|how is {it} rated|how (good|fancy|posh) is {it})
  is_before: "{value} star"
  is_after: (rated {value} [stars]|with {value} stars)
weight:
  names: weight, mass, heaviness
  measure: mass
  kinds: number
  label: (weight|mass)
  says: weighs {value}
  better: low
  low: light/lighter/lightest, lightweight, portable
  high: heavy/heavier/heaviest, hefty/heftier/heftiest
  ask: ((how much|what) (does|do) {it} weigh|is {it} (easy|hard|a pain) to carry|how many (kilos|grams|pounds) is {it})
  is_after: (weighing|that weighs|which weighs) {value}
  check: does {it} weigh {value}
  lowest_after: (that weighs (the least|least|next to nothing)|that's (easy|easiest) to carry|that won't weigh me down)
  highest_after: that weighs (the most|most)
  lower_after: that weighs less
duration:
  names: duration, length, time, runtime, running time, run time, minutes, hours, play time, playing time, playtime, cooking time, cook time, prep time, total time, journey time, travel time, crossing time, days, weeks, nights, lead time
  measure: duration
  kinds: number
  label: (duration|length|time|running time)
  says: takes {value}
  low: short/shorter/shortest, quick/quicker/quickest, fast/faster/fastest
  high: long/longer/longest, slow/slower/slowest, lengthy/lengthier/lengthiest
  ask: (how long (does|will|would) {it} (take|last|run|go on|run for) [me|to make|to do|to finish]|how much time (does {it} take|do i need for {it}|should i allow for {it})|how many (minutes|hours|days) (is {it}|does {it} take))
  is_after: ((lasting|taking|that takes|that lasts|that runs|i can do in|ready in|done in|in) {value}|{value} long)
  check: does {it} (take|last) {value}
  limit_at_most: ((i|we) [only] (have|have got|can spare) {value} [to spare|free]|i've only got {value})
  lowest_after: (that takes the least time|that doesn't take long)
  lowest_alone: (i'm short on time|i don't have much time)
distance:
  names: distance, length, km, miles, kilometres, how far, proximity
  measure: length
  kinds: number
  label: (distance|length)
  low: short/shorter/shortest, close/closer/closest, near/nearer/nearest
  high: long/longer/longest, far/further/furthest, far away/farther/farthest
  ask: (how far [away] is {it}|how many (km|kilometres|miles) is {it}|how far (do i have to|would i) (walk|go|drive|travel) (for|on|to) {it})
  is_after: ({value} (long|away|from here)|that's {value} long)
  limit_at_most: (i|we) (can't|don't want to) (walk|go|drive|travel) (more than|further than|over) {value}
height:
  names: height, tall, max height, mature height
  kinds: number
  label: (height|size)
  low: short/shorter/shortest, small/smaller/smallest, low/lower/lowest
  high: tall/taller/tallest, big/bigger/biggest, high/higher/highest
  ask: how (tall|high|big) does {it} (get|grow|stand)
  is_after: ({value} (tall|high)|(growing|that grows) [to] {value})
elevation:
  names: elevation, altitude, ascent, climb, elevation gain, gain, vertical
  kinds: number
  label: (elevation|climb|ascent|altitude|climbing|uphill|height gain)
  low: flat/flatter/flattest, low/lower/lowest
  high: high/higher/highest, steep/steeper/steepest, hilly/hillier/hilliest
  ask: (how much (climbing|uphill) (is there on|does) {it} [have|involve]|how high (does {it} go|up is {it}))
width:
  names: width, breadth, diameter, depth, thickness
  kinds: number
  low: narrow/narrower/narrowest, thin/thinner/thinnest, shallow/shallower/shallowest
  high: wide/wider/widest, thick/thicker/thickest, deep/deeper/deepest
  is_after: "{value} (wide|across|deep|thick)"
size:
  names: size, floor area, area, square feet, square metres, sqft, sqm, surface, living space, dimensions, floor space
  measure: area
  kinds: number, category, text
  label: (size|dimensions|space)
  low: small/smaller/smallest, compact, tiny/tinier/tiniest
  high: big/bigger/biggest, large/larger/largest, spacious, roomy/roomier/roomiest
  ask: (what size is {it}|how much (space|room) (does {it} have|is there in {it})|what sizes does {it} come in)
  is_after: ({value} (sized|in size)|in [a] size {value})
volume:
  names: volume, capacity, size, litres, contents
  measure: volume
  kinds: number
  label: (volume|size|capacity)
  low: small/smaller/smallest
  high: big/bigger/biggest, large/larger/largest
  ask: how much does {it} hold
screen:
  names: screen, screen size, display, display size, monitor
  kinds: number
  label: (screen|display|screen size)
  low: small/smaller/smallest
  high: big/bigger/biggest, large/larger/largest
  ask: (how (big|large) is {its} (screen|display)|how many inches is {it})
battery:
  names: battery, battery life, battery hours, range, autonomy, endurance
  kinds: number
  label: (battery|battery life|range|charge)
  high: long lasting/longer lasting/longest lasting, long/longer/longest
  low: short/shorter/shortest
  ask: (how long (does|will) {it} (last|run|go) [on a charge|unplugged|between charges|on battery]|how long does {its} battery last|how far (does|can) {it} go on a charge)
  is_after: (that lasts|lasting|that runs for|that goes) {value} [on a charge|unplugged]
  highest_after: (that lasts [the] longest|that lasts all day|that goes furthest on a charge)
memory:
  names: ram, memory
  kinds: number
  label: (ram|memory)
  is_after: with {value} [of] (ram|memory)
storage:
  names: storage, disk, ssd, drive, hard drive, disk space
  kinds: number
  label: (storage|disk space|ssd|space|drive|disk)
  ask: how much (can {it} (store|hold)|space does {it} have)
capacity:
  measure: count
  names: capacity, seats, sleeps, guests, max guests, people, persons, passengers, players, max players, occupancy, serves, servings, berths, group size, class size, max participants
  kinds: number
  label: (capacity|seats|people|room|size)
  low: small/smaller/smallest
  high: big/bigger/biggest, large/larger/largest, roomy/roomier/roomiest
  ask: (how many [people|guests|of us] (does|can|will) {it} (hold|seat|sleep|fit|take|serve|carry|feed)|how many [people] (fit in|can play|can join|can stay at) {it})
  is_after: (that (seats|sleeps|holds|fits|takes|serves)|seating|sleeping) {value} [people]
  limit_at_least: ((there are|there will be|we are|we're|there's) {value} [of us|people]|(room|space|big enough|enough) for {value} [people]|for [a group of] {value} people)
  highest_after: that (holds|seats|fits|sleeps) the most [people]
availability:
  names: stock, in stock, quantity, qty, inventory, units, spots, spots left, places left, spaces, spaces left, seats left, tickets left, available, remaining, vacancies, copies
  kinds: number
  label: (stock|availability|spaces|places|spots|quantity)
  ask: (how many (are left|are available|spaces are left|places are left|spots are open|do you have in stock|remain) (of|for|in|on) {it}|is there (still room|space|any room left) (in|on) {it}|is {it} (full|sold out|in stock))
  ask_it: how many (are left|spaces are left|spots are left|are in stock)
  is_after: with {value} (left|in stock|spaces|spots|places free)
bedrooms:
  measure: count
  names: bedrooms, beds, bedroom, rooms
  kinds: number
  label: (bedrooms|beds|rooms|bedroom)
  is_before: "{value} (bed|bedroom|br)"
bathrooms:
  measure: count
  names: bathrooms, baths, bathroom
  kinds: number
  label: (bathrooms|baths|toilets)
age:
  names: age, years old, years
  kinds: number, category
  label: age
  low: young/younger/youngest
  high: old/older/oldest, senior, mature
  is_after: ({value} [years] old|aged {value})
minimum age:
  names: min age, minimum age, age limit, ages, age rating, age group, suitable age, age range, certificate, audience
  label: (age|age limit|minimum age|age range|age group)
  ask: (how old do (you|i|kids) (have|need) to be for {it}|what ages is {it} (for|suitable for)|who is {it} (for|aimed at))
year:
  names: year, released, release year, published, publication year, year built, built, founded, established, vintage, model year, opened, since, born
  kinds: number
  label: (year|date|release year)
  says: is from {value}
  low: old/older/oldest, early/earlier/earliest
  high: new/newer/newest, recent, late/later/latest, modern, young/younger/youngest
  ask: (when (was {it} (made|released|published|built|written|produced|founded)|did {it} come out)|what year is {it} [from]|what year did {it} come out)
  is_after: (from|made|released|published|built|that came out|dating from) {value}
  exactly: "[in] {value}"
  below: (before|prior to|earlier than|pre) {value}
  above: (after|later than|post) {value}
  at_least: (since {value}|{value} or (later|newer)|{value} onwards|from {value} on)
  at_most: ({value} or (earlier|older|before)|no later than {value})
pages:
  measure: count
  names: pages, page count, words, episodes, chapters, seasons, tracks, lessons, sessions
  kinds: number
  low: short/shorter/shortest
  high: long/longer/longest, thick/thicker/thickest
speed:
  names: speed, top speed, max speed, bandwidth, download speed, pace
  measure: speed
  kinds: number
  label: (speed|top speed)
  low: slow/slower/slowest
  high: fast/faster/fastest, quick/quicker/quickest
  ask: how fast (does|can) {it} go
power:
  names: power, horsepower, hp, wattage, watts, output, torque, engine size
  measure: power
  kinds: number
  label: (power|horsepower|output)
  low: weak/weaker/weakest
  high: powerful, strong/stronger/strongest
mileage:
  names: mileage, odometer, miles driven, kilometers driven
  kinds: number
  label: (mileage|miles|kilometres)
  better: low
  ask: (how many (miles|km) (has {it} done|are on {it})|what's on the clock of {it})
  is_after: with {value} on the clock
economy:
  names: mpg, fuel economy, efficiency, economy
  kinds: number
  label: (fuel economy|mpg|efficiency)
  high: efficient, fuel efficient, frugal
calories:
  names: calories, kcal, energy, cal
  measure: energy
  kinds: number
  label: (calories|kcal|energy)
  better: low
  low: light/lighter/lightest, healthy/healthier/healthiest, low calorie/lower calorie/lowest calorie
  high: filling, rich/richer/richest, fattening
strength:
  names: abv, alcohol, strength, proof, caffeine, intensity
  kinds: number, category
  label: (strength|alcohol|alcohol content|percentage)
  low: weak/weaker/weakest, light/lighter/lightest, mild/milder/mildest
  high: strong/stronger/strongest, potent, intense
spice:
  names: spice, spiciness, heat, spice level, scoville
  label: (spice|heat|spice level)
  low: mild/milder/mildest
  high: spicy/spicier/spiciest, hot/hotter/hottest
temperature:
  measure: celsius
  names: temperature, temp, temperature rating
  kinds: number
  low: cold/colder/coldest, cool/cooler/coolest
  high: warm/warmer/warmest, hot/hotter/hottest
noise:
  names: noise, noise level, loudness, decibels, db
  better: low
  low: quiet/quieter/quietest
  high: loud/louder/loudest, noisy/noisier/noisiest
experience:
  names: experience, years experience, years of experience, seniority, tenure
  label: (experience|years of experience)
  high: experienced, senior
  low: junior
  ask: how long has {it} been (working|practising|doing this|at it)
warranty:
  names: warranty, guarantee
  label: (warranty|guarantee|cover)
  high: long/longer/longest
  ask: (how long is {it} (covered|guaranteed) [for]|what if {it} breaks)
population:
  measure: count
  names: population, inhabitants, residents, students, members, employees, enrolment
  kinds: number
  low: small/smaller/smallest
  high: big/bigger/biggest, large/larger/largest, populous
  ask: how many people (live in|are there in|go to|work at) {it}
difficulty:
  names: difficulty, level, skill level, grade, complexity, skill, ability, care level, effort
  kinds: category, number
  label: (difficulty|level|grade|skill level)
  low: easy/easier/easiest, simple/simpler/simplest, gentle/gentler/gentlest
  high: hard/harder/hardest, difficult, tough/tougher/toughest, challenging, advanced, demanding
  ask: (what level is {it} [for|aimed at]|how much skill does {it} take|who is {it} aimed at)
  is_after: ((for|suitable for|aimed at|at) {value} [level]|(rated|graded) {value})
  is_alone: (i'm|i am|we're) [a|an] [complete|total] {value}
energy:
  names: energy, energy level, activity, activity level, exercise, exercise needs
  kinds: category
  label: (energy|energy level|activity level)
  low: calm/calmer/calmest, lazy/lazier/laziest, relaxed
  high: energetic, active, lively/livelier/liveliest
  ask: how much exercise does {it} need

# A column of times or dates that fits no other concept takes the one with its unit's name.
time:
  names: time, start, start time, starts, begins, showtime, slot, kickoff
  kinds: time
  label: (time|start time|start)
  says: is at {value}
  low: early/earlier/earliest
  high: late/later/latest
  when: &when when (is|'s) {it} [on|held|happening]
  ask: (what time is {it} [on|at]|(when|what time) does {it} (start|begin|kick off)|when (should|do) i (turn up|show up|be there) for {it})
  is_after: (starting|that starts|that begins) {value}
  check: does {it} (start|begin) {value}
departure:
  names: departs, departure, departure time, leaves, depart, dep, leaving, sails, takeoff
  kinds: time, date
  label: (departure|departure time|time)
  says: {time: "leaves at {value}"}
  low: early/earlier/earliest
  high: late/later/latest
  ask: (when|what time) (does|do) {it} (leave|depart|go|set off|sail|take off|pull out)
  is_after: (leaving|departing|that leaves|that departs|going|that goes|setting off) {value}
  is_alone: (i|we) (want|need|have) to (leave|set off|go) {value}
  check: does {it} (leave|depart) {value}
  lowest_after: that (leaves|goes|departs) (first|earliest)
  highest_after: that (leaves|goes|departs) (last|latest)
arrival:
  names: arrives, arrival, arrival time, arrive, arr, eta, lands
  kinds: time, date
  label: (arrival|arrival time)
  says: {time: "arrives at {value}"}
  ask: (when|what time) (does {it} (arrive|get in|get there|land)|would i (arrive|get there) on {it})
  is_after: (arriving|that arrives|that gets in|getting in|that gets there) {value}
  is_alone: (i|we) (want|need|have) to (arrive|be there|get there) {value}
  check: does {it} (arrive|get in) {value}
opening:
  names: opens, opening, opening time, open, open from, opens at, check in
  kinds: time
  says: opens at {value}
  low: early/earlier/earliest
  ask: (when|what time) (does|do) {it} open
  is_after: (opening|that opens) {value}
closing:
  names: closes, closing, closing time, close, open until, closes at, ends, end, end time, finish, check out
  kinds: time
  high: late/later/latest
  ask: ((when|what time) (does|do) {it} (close|shut|end|finish)|how late is {it} open)
  is_after: (closing|that closes|that ends|finishing|that finishes) {value}
  highest_after: that (stays open|is open) (latest|longest|late)
date:
  names: date, start date, when, day, release date, deadline, available from, posted, due, expires
  kinds: date
  label: (date|day)
  low: early/earlier/earliest, soon/sooner/soonest, old/older/oldest
  high: late/later/latest, recent, new/newer/newest
  when: *when
  ask: (what day|what date) (is {it} [on|happening|due|available]|does {it} (start|happen|take place))
  is_after: (starting|happening|taking place|available) {value}

area:
  names: area, neighbourhood, neighborhood, district, location, zone, quarter, borough, suburb, part of town, locality, side, campus, branch, site
  kinds: category
  label: (area|area|location|neighbourhood|part of town|district|side of town|part of the city|section of town)
  says: {category: "is in {place}"}
  unknown: &cities paris, london, tokyo, chicago, berlin, narnia, the moon, mars, antarctica, brooklyn, soho, chinatown, manchester, sydney, atlantis, timbuktu, lisbon, texas, scotland, the suburbs
  ask: (what (part of town|area|neighbourhood|side of town) is {it} in|whereabouts is {it}|where abouts is {it})
  where: &where (where (is|'s|are) {it} [located|based|situated|at|exactly|held]|where (can|do|would|will) i find {it})
  is_after: |
    (in|in|in the|near|around|close to|located in|located in the|over in|by the|on the|down by the|out in) {value}
    (in|on) the {value} (part|side|area|end|section) [of town|of the city]
  is_alone: (i'm|we're|i'll be|i live|i work|we're staying|i want to be) (in|near|around|close to) [the] {value}
  unlisted_after: (in|near|located in) {unknown}
  any: ((anywhere|anywhere in town|wherever|any part of town) [is fine|will do|works|is ok]|i don't (care|mind) where [it is]|it doesn't matter where|it can be anywhere)
  any_after: (anywhere|anywhere in town|in any part of town)
city:
  names: city, town, region, state, county, province, village, place, park, island, office, venue, store, shelter
  kinds: category
  label: (location|place)
  says: is in {value}
  unknown: *cities
  where: *where
  is_after: (in|in|near|around|based in|located in|at|from) {value}
  is_alone: (i'm|we're|i'll be|i live|we're going|i'm heading) (in|near|to) {value}
  unlisted_after: (in|near|based in) {unknown}
  any: ((anywhere|wherever) [is fine|will do|works]|i don't (care|mind) where [it is]|i'm happy to travel)
country:
  names: country, origin, country of origin, nationality, made in, provenance, continent, native to
  kinds: category
  label: (country|origin)
  says: is from {value}
  unknown: peru, iceland, mongolia, egypt, norway, japan, brazil, canada, kenya, wales, narnia, mars, china, russia
  ask: (where (is {it} (from|made|produced|grown)|does {it} come from)|what country is {it} (from|in))
  where: *where
  is_after: (from|from|made in|in|produced in) {value}
  unlisted_after: (from|made in) {unknown}
source:
  names: from, origin, departs from, departure port, departure city, departure station, source, start, starting point, pickup, starts at, starts from, start point, boarding point
  kinds: category
  label: (origin|starting point|departure point)
  says: goes from {value}
  ask: (where does {it} (leave|depart|start|go|set off|begin) [from]|where (do|should) (i|we) (start|begin|board|set off|get on) [for|on] {it})
  ask_it: where do (i|we) (start|begin|board|set off from)
  labelled_after: &from (from|from|from|leaving|leaving from|out of|departing from|starting in|starting from) {value}
  is_after: *from
  is_alone: (i'm|we're) (leaving from|starting from|coming from|setting off from) {value}
  any: from anywhere
destination:
  names: to, destination, arrives at, arrival port, arrival city, arrival station, going to, dropoff, terminus
  kinds: category
  label: destination
  says: goes to {value}
  unknown: *cities
  ask: (where does {it} (go|go to|end up|take me|arrive)|where is {it} (going|headed|bound))
  labelled_after: &to (to|to|to|going to|bound for|heading to|that goes to|into|over to) {value}
  is_after: *to
  is_alone: (i|we) (want|need|would like|have) to (go|get|travel) to {value}
  unlisted_after: (to|going to) {unknown}
  check: does {it} (go to|stop at|call at) {value}
  any: to anywhere
room:
  names: room, studio, hall, floor, building, stage, gate, platform, aisle, shelf, pier, dock, terminal
  kinds: category, text, number
  ask: (where (do i go for|is) {it} [held|kept]|which {label} (is {it} (in|on|at)|do i go to for {it}))
  is_after: (in|on|at) [the] {value}
cuisine:
  names: cuisine, food, food type, cooking, kitchen, cuisines, type of food
  kinds: category
  label: (food|food|cuisine|cuisine|type of food|kind of food|food type|cooking)
  says: serves {value} food
  unknown: &cuisines swedish, polish, russian, german, irish, welsh, scottish, belgian, swiss, austrian, hungarian, danish, greek, cuban, brazilian, peruvian, caribbean, jamaican, moroccan, ethiopian, afghan, persian, malaysian, indonesian, filipino, australian, canadian, martian, basque, creole, kosher, halal, vegan, vegetarian, fusion, barbecue, steak, tapas, organic, nepalese, tibetan, scandinavian, hawaiian, georgian, traditional, international
  ask: (what (kind|sort|type) of (food|cooking|dishes) (does|do) {it} (serve|do|have|offer|make)|what (does|do) {it} (serve|cook)|what's on the menu at {it}|what can i eat at {it})
  is_after: (serving|that serves|which serves|that does|with|for|offering|specialising in|that has) {value} [food|food|cuisine|dishes]
  is_before: "{value} [food]"
  is_alone: ((i'm|we're) (craving|in the mood for|hungry for) [some] {value} [food]|(i|we) (want|would like) to (eat|have|get|try) [some] {value} [food])
  check: (does|do) {it} (serve|do) {value} [food]
  unlisted_after: (serving|that serves|that serves|with|that does|and serves) {unknown} (food|food|food|cuisine|)
  unlisted_before: "{unknown} [food]"
  any: (any (kind|type|sort) of food [is fine|will do]|i'll eat anything|i don't care what (they serve|kind of food))
type:
  names: type, kind, category, class, style, format, sort, variety, group, family, segment, body, body type, product type, property type, species, form
  kinds: category
  label: (type|kind|category|sort|style)
  ask: (what (kind|sort|type) of (place|thing|{noun}|one) is {it}|what (kind|sort|type) is {it}|what is {it} classed as)
  is_before: "{value} [type|style]"
  any: (any (kind|type|sort) [of place|of {noun}] [is fine|will do]|i don't (care|mind) what (kind|type|sort) [it is])
genre:
  names: genre, genres, subject, topic, theme, themes, field, discipline, tags, focus
  kinds: category
  label: (genre|subject|category|topic|theme)
  unknown: western, horror, romance, poetry, opera, manga, cooking, astrology, thriller, musical, documentary, noir, jazz, polka, gardening, knitting
  ask: what (kind|sort|type) of (story|{noun}|thing) is {it}
  is_after: (about|on|in the|covering) {value}
  unlisted_before: "{unknown}"
brand:
  names: brand, make, manufacturer, maker, company, vendor, supplier, producer, publisher, label, studio, developer, operator, airline, carrier, provider, winery, brewery, roaster, employer, network
  kinds: category
  label: (brand|make|manufacturer|maker|company)
  says: is from {value}
  unknown: apple, sony, samsung, nike, toyota, ferrari, acme, dell, bosch, ikea, lego, nokia, gucci, tesla, microsoft
  ask: (who (makes|made|produces|manufactures|sells|runs|operates|publishes|is behind) {it}|who is {it} (made by|by|from|with))
  is_after: (by|from|made by|run by|with|produced by) {value}
  unlisted_after: (by|from|made by) {unknown}
  unlisted_before: "{unknown}"
  any: (i don't (care|mind) who makes it|any make will do)
author:
  names: author, authors, writer, written by, creator, artist, composer, designer, poet, band, singer, painter
  kinds: category, text
  label: (author|writer|creator|artist)
  says: is by {value}
  unknown: &people stephen king, tolkien, shakespeare, john smith, beyonce, spielberg, picasso, dickens, bob, mary jones, dan brown, mozart
  ask: (who (wrote|created|made|penned|composed|designed|did) {it}|who is {it} by|who's behind {it})
  is_after: (by|by|written by|from) {value}
  check: did {value} (write|make|create) {it}
  unlisted_after: (by|written by) {unknown}
director:
  names: director, directors, directed by, filmmaker
  says: is directed by {value}
  unknown: *people
  ask: who (directed|made|shot) {it}
  is_after: (by|directed by|from) {value}
  check: did {value} direct {it}
  unlisted_after: (by|directed by) {unknown}
cast:
  names: cast, actors, actor, starring, lead actor, performers, lineup
  label: (cast|actors|stars)
  says: stars {value}
  ask: who (is|'s|stars|acts|plays|performs) in {it}
  is_after: (with|starring|featuring) {value}
  check: is {value} in {it}
teacher:
  names: instructor, teacher, tutor, trainer, coach, lecturer, professor, leader, host, guide, speaker, presenter, taught by, facilitator
  label: (instructor|teacher|tutor|trainer|coach)
  says: is led by {value}
  unknown: *people
  ask: (who (teaches|runs|leads|takes|gives|hosts|presents) {it}|who (is|'s) (teaching|running|leading|taking|in charge of) {it})
  is_after: (with|taught by|led by|run by|by) {value}
  is_alone: what does {value} (teach|run|lead)
  check: does {value} (teach|run|lead|take) {it}
  unlisted_after: (taught by|led by) {unknown}
owner:
  names: owner, manager, contact, contact person, agent, supervisor, reports to, chef, head, lead, landlord, organiser
  kinds: category, text
  ask: (who (runs|manages|owns|is in charge of|looks after|is responsible for) {it}|who (do|should) i (talk|speak) to about {it})
role:
  names: role, title, job title, position, job, occupation, specialty, speciality, specialization, specialism, expertise, profession
  kinds: category, text
  label: (role|job|specialty|position|field)
  ask: (what does {it} (do|specialise in|work as|treat)|what is {it} (good at|a specialist in))
  is_after: (specialising in|who does|who works as|for|who handles) {value}
department:
  names: department, team, division, unit, faculty, section, club
  kinds: category
  label: (department|team|division)
  ask: (where does {it} work|who does {it} (work|play) for)
  is_after: (in|on|from|working in) [the] {value} [team]
colour:
  names: colour, color, colours, colors, shade, finish, flower colour, coat
  label: (colour|color|shade)
  says: comes in {value}
  unknown: pink, purple, turquoise, gold, orange, yellow, beige, maroon, neon, lilac, teal, rainbow
  ask: (what (colour|color|colours|colors|shade) (is {it}|does {it} come in|can i get {it} in)|what does {it} look like)
  is_after: (in|that comes in|coloured) {value}
  check: (does {it} come|can i get {it}|is {it} available) in {value}
  unlisted_after: in {unknown}
  unlisted_before: "{unknown}"
material:
  names: material, materials, fabric, made of, frame, frame material, wood, metal
  label: (material|fabric|construction)
  unknown: bamboo, gold, marble, silk, concrete, cardboard, velvet, copper, cork
  ask: what (is|'s) {it} (made|built) (of|from|out of)
  is_after: (made of|made from|in|built from) {value}
  unlisted_after: (made of|made from) {unknown}
setting:
  names: terrain, landscape, scenery, setting, surface, habitat, environment, view
  kinds: category, text
  label: (terrain|landscape|scenery|setting|surroundings)
  ask: what (is|'s) {it} like (underfoot|around there)
ingredients:
  names: ingredients, ingredient, main ingredient, contains, toppings, filling, grape, grapes, protein, base, contents
  kinds: category, text
  ask: (what (is|'s|goes) in {it}|what (is|'s) {it} made (of|from|with)|what does {it} contain|what do i need (for|to make) {it})
  is_after: (with|containing|made with|made from|using) {value}
  check: (does {it} (contain|have|use) {value}|is there [any] {value} in {it})
allergens:
  names: allergens, allergen, allergies
  label: (allergens|allergy information)
  ask: is {it} safe (for|with) allergies
  not_alone: (i'm allergic to|i can't (have|eat)|i have an allergy to) {value}
  not_before: "{value} free"
flavour:
  names: flavour, flavor, taste, tasting notes, aroma, scent, sweetness, flavours
  label: (flavour|taste|notes)
  ask: (what does {it} (taste|smell) (like|of)|how does {it} taste)
pairing:
  names: pairing, pairs with, food pairing, goes with, serve with, best for, good for, use, uses, use case, suitable for, purpose, occasion
  kinds: category, text
  ask: (what (does {it} go|goes) [well] with [{it}]|what (is|'s) {it} (good|best|meant|used) for|what (should|would) i (serve|use|have) {it} (with|for))
  is_after: (for|to go with|that goes with|good for|good with|suited to) {value}
features:
  names: features, amenities, facilities, extras, equipment, services, perks, benefits, highlights, includes, options, ports, connectivity, activities, skills
  kinds: category, text
  label: (features|facilities|amenities|extras)
  says: has {value}
  unknown: a helipad, a casino, a bowling alley, a butler, a moat, a jetpack, a ski lift, a time machine
  ask: (what (does|do) {it} (have|offer|come with|include)|what (comes|do i get) with {it}|what (is|'s) (included in|there at|there to see on) {it})
  is_after: (with|with a|that has|that has a|including|offering) {value}
  unlisted_after: (with|that has) {unknown}
language:
  names: language, languages, speaks, spoken, subtitles, languages spoken
  label: (language|languages)
  unknown: klingon, swahili, finnish, latin, icelandic, korean, hebrew, welsh, elvish
  ask: (what (does|can) {it} speak|what language is {it} in)
  is_after: (in|who speaks|that speaks|speaking) {value}
  is_before: "{value} [speaking]"
  check: (does|can) {it} speak {value}
  unlisted_after: (who speaks|in) {unknown}
platform:
  names: platform, platforms, os, operating system, system, console, compatibility, streaming
  kinds: category
  label: (platform|operating system|os|system)
  says: runs on {value}
  ask: (what does {it} run [on]|what can i (play|use|watch) {it} on)
  is_after: (on|for|running|that runs|that works (on|with)) {value}
  check: does {it} (run|run on|work on|work with) {value}
processor:
  names: cpu, processor, chip, chipset
  label: (cpu|processor|chip)
  ask: what (powers|is inside) {it}
graphics:
  names: gpu, graphics, graphics card, video card
  label: (gpu|graphics|graphics card)
fuel:
  names: fuel, fuel type, engine, powertrain, energy source
  kinds: category
  label: (fuel|engine|fuel type)
  ask: what does {it} (run on|take|burn)
  is_after: (that runs on|running on) {value}
gearbox:
  names: transmission, gearbox, gears
  label: (transmission|gearbox)
day:
  names: day, days, weekday, day of week, runs, schedule, open days, operating days, days available
  kinds: category, text
  label: (day|days|day of the week)
  says: is on {value}
  when: *when
  ask: (what|which) (day|days) (is {it} [on]|does {it} (run|meet|happen|go))
  is_after: (on|on|on a|for|this|next|running on|that runs on|every) {value}
  is_alone: (i'm|we're) [only] (free|available|off|around) [on] {value}
  not_alone: (i can't do|i'm busy on|i work on|i can't make) {value}
  check: (does {it} run|is {it} (on|open|running)) [on] {value}
  any: (any day [of the week] [is fine|works]|whenever|i don't mind when)
season:
  names: season, best season, month, months, blooms, bloom time, best time, flowering, term, semester
  kinds: category, text
  label: (season|time of year)
  ask: (when (is the best time for|should i (go to|do|visit|plant)) {it}|when (is {it} (at its best|in season)|does {it} (flower|bloom)))
  is_after: (in|for|during) [the] {value}
light:
  names: light, sun, sunlight, exposure, light needs
  label: (light|sun|sunlight)
  ask: (how much (sun|light) does {it} (need|like|want)|where should i put {it})
water:
  names: water, watering, water needs
  label: (water|watering)
  ask: (how (often|much) (do|should) i water {it}|how thirsty is {it})
sex:
  names: sex, gender
  label: (sex|gender)
  ask: is {it} (a boy or a girl|a he or a she|a man or a woman)
breed:
  names: breed, variety, cultivar, pedigree
  unknown: poodle, dalmatian, chihuahua, siamese, great dane, pug, husky, corgi
  ask: what (kind|sort|type) of {noun} is {it}
  unlisted_before: "{unknown}"
temperament:
  names: temperament, personality, character, traits, mood, vibe, atmosphere, ambience
  label: (temperament|personality|character|vibe)
  ask: (how does {it} behave|what is {it} like to be around)
status:
  names: status, condition, state, availability, stage
  kinds: category
  ask: (what (state|shape|condition) is {it} in|is {it} still available)
phone:
  cells: '[+(]?\d[\d().]*([ -][\d().]+)+'
  names: phone, telephone, phone number, tel, mobile, contact number, number, cell, hotline, extension, ext, phone no, contact
  kinds: text
  label: (phone number|phone number|phone|number|telephone|telephone number|contact number|phone no|tel|contact details)
  says: can be reached on {value}
  ask: |
    how (do|can|could|would) i (call|phone|ring|reach|contact|get hold of|get in touch with) {it} [by phone]
    (what|which) number (do|should|can) i (call|ring|dial|use) (for|to reach) {it}
    (i want|i'd like|i need|i'm going) to (call|phone|ring) {it} [up|first|to book]
    (can|could) i (call|phone|ring) {it}
    i'd like to give {it} a (call|bell|buzz)
  ask_it: (what number do i (call|ring|dial)|how do i get in touch|is there a number [i can call]|who do i call)
address:
  cells: '\d+\w? \D+ (Street|St|Road|Rd|Lane|Avenue|Ave|Way|Square|Drive|Close|Row|Place)\b.*'
  names: address, street, street address, addr, full address, location, meeting point, directions
  kinds: text
  label: (address|address|address|street address|street|exact location|directions)
  says: is at {value}
  where: *where
  ask: |
    how (do|can|would) (i|we) (get to|find) {it}
    (what|which) (street|road) is {it} (on|in)
    where exactly is {it}
  ask_it: (how do (i|we) get there|where do i go|where to|what do i put in the satnav)
postcode:
  names: postcode, post code, zip, zip code, postal code, zipcode
  label: (postcode|post code|zip|zip code|postal code)
email:
  cells: '\S+@\S+\.\w+'
  names: email, e-mail, mail, email address, contact email
  kinds: text
  label: (email|e-mail|email address|mail)
  ask: ((how|where|who) (do|can|should) i (email|write to|message|mail) [about] {it}|(i want|i'd like) to (email|write to) {it}|where do i send an email for {it})
website:
  cells: '(https?://|www\.)\S+'
  names: website, url, link, web, site, homepage, web page, booking link, page
  kinds: text
  label: (website|link|url|site|web page|homepage|web address)
  ask: (where can i (read about|find|see|look up) {it} online|is {it} online)
hours:
  names: hours, opening hours, open, opening times, business hours, times, office hours
  kinds: text, category
  label: (hours|opening hours|opening times|times)
  says: is open {value}
  ask: (when (is|are) {it} open|(when|what time) (does|do) {it} (open|close|shut)|how late is {it} open)
code:
  names: id, code, sku, isbn, reference, ref, product code, model number, part number, serial, barcode, number, catalogue number
  kinds: text
  label: (code|id|reference|reference number|product code)
  ask: what do i quote (for|to order) {it}
description:
  names: description, summary, about, notes, note, details, synopsis, plot, overview, bio, blurb, comments, remarks, info, tips, review
  kinds: text
  label: (description|summary|notes|blurb|overview)
  ask: (what (is|'s) {it} about|anything i should know about {it}|what's the story (of|with|behind) {it}|what's special about {it}|any (tips|notes|comments) (on|for) {it}|can you sum {it} up)

# Yes/no columns
parking:
  names: parking, car park, garage, free parking
  kinds: yes/no
  label: (parking|car park|parking space|place to park)
  ask: ((can|could) (i|we) (park|leave (my|the|our) car) (at|near) {it}|is there (somewhere|anywhere) to (park|leave the car) at {it})
  ask_it: ((can|could) (i|we) park [there|the car]|is there (somewhere|anywhere) (to park|for the car))
  yes_after: (where (i|we) can (park|leave the car)|with (somewhere|space|room) (to park|for (a|the|my) car))
  yes_alone: ((i'm|we're|i'll be|we'll be) (driving|coming by car|bringing the car)|(i|we) (have a car|need to park|need somewhere to park))
  any: (i'm|we're) not (driving|bringing the car) [after all]
pets:
  names: pets, pet friendly, pets allowed, dogs, dog friendly, dogs allowed, animals
  kinds: yes/no
  label: (pets|dogs|pet friendly|dog friendly)
  ask: (can (i|we) (bring|take) (my|our|the|a) (dog|pet|puppy|cat) (to|on|along to) {it}|are (dogs|pets|animals) (allowed|welcome|ok) (at|on|in) {it})
  ask_it: (can (my|the|our) (dog|pup|pet) come [too|along]|can i bring (my|the) dog|are (dogs|pets) (allowed|ok|welcome))
  yes_after: (where i can (bring|take) (my|the) (dog|pet)|that (allows|takes|accepts) (dogs|pets)|for me and my dog)
  yes_alone: ((i'm|we're) (bringing|travelling with|taking) (a|my|our|the) (dog|puppy|cat)|(my|the) dog (is coming|comes) [too|along])
children:
  names: kids, children, kid friendly, child friendly, family friendly, good with kids, good with children, good for kids, suitable for children, family
  kinds: yes/no
  label: (kids|children|kid friendly|family friendly|child friendly)
  ask: (is {it} (ok|good|safe|suitable|fine|alright) (for|with|around) (kids|children|toddlers|families|little ones|a baby)|can i (bring|take) (the|my) (kids|children) to {it})
  yes_after: ([that's] (good|ok|suitable|safe) (for|with|around) (kids|children|families|toddlers)|for (the kids|families|the whole family|a family))
  yes_alone: (i|we) have (kids|children|a toddler|young children|little ones|a baby)
cats:
  names: cats, good with cats, cat friendly
  kinds: yes/no
  ask: (does {it} get (on|along) with cats|is {it} (ok|safe|fine) (with|around) cats)
  yes_alone: (i|we) [already] (have|own) (a cat|cats)
internet:
  names: wifi, wi-fi, internet, wireless, free wifi
  kinds: yes/no
  label: (wifi|wi-fi|internet|internet access)
  ask: can i get online (at|on|in) {it}
  yes_alone: i need to (get online|be online|work online)
accessible:
  names: accessible, wheelchair, wheelchair accessible, step free, disabled access, accessibility, wheelchair access, lift, elevator
  kinds: yes/no
  label: (wheelchair access|accessible|step-free|disabled access|wheelchair friendly)
  ask: (can (i|you) (get into|do|use|manage) {it} (in|with) a wheelchair|is {it} (ok|suitable) for (a wheelchair|wheelchairs|wheelchair users|a pram))
  yes_alone: (i|my mum|my dad|my partner) (use|uses|am in|is in) a wheelchair
  yes_after: (for|suitable for|ok for) (a wheelchair|wheelchair users|wheelchairs)
stocked:
  names: in stock, available, stock, availability, on sale, for sale
  kinds: yes/no
  label: (in stock|available|available now)
  ask: (can i (get|buy|order|have) {it} (now|today|right away)|do you [still] have {it} (in|in stock|right now))
  yes_after: ((i|that i) can (get|buy|have|pick up) (now|today|right away)|ready to ship|you have in)
  no_after: (out of stock|sold out|unavailable)
vegetarian:
  names: vegetarian, veggie, meat free, vegetarian options
  kinds: yes/no
  label: (vegetarian|veggie|meat-free|meatless)
  ask: (is {it} (ok|suitable|good) for vegetarians|can a vegetarian (eat|have) {it})
  yes_after: (without meat|with no meat|for vegetarians|for a vegetarian)
  yes_alone: (i don't eat meat|(i'm|she's|he's|we're) [a] vegetarian|no meat)
vegan:
  names: vegan, plant based, vegan options
  kinds: yes/no
  label: (vegan|plant-based)
  ask: (is {it} (ok|suitable) for vegans|can a vegan (eat|have|drink) {it})
  yes_after: (for vegans|with no animal products)
  yes_alone: (i'm|she's|he's|we're) [a] vegan
gluten:
  names: gluten free, gf, coeliac
  kinds: yes/no
  ask: is {it} (ok|safe) for coeliacs
  yes_after: (without|with no) gluten
  yes_alone: (i can't (eat|have) gluten|i'm (coeliac|celiac|gluten intolerant)|no gluten)
delivery:
  names: delivery, delivers, takeaway, takeout, shipping, free shipping
  kinds: yes/no
  ask: ((does|do|will) {it} deliver|can i (get|have) {it} (delivered|to go|sent))
  yes_after: (that delivers|i can get delivered)
outdoors:
  names: outdoor seating, terrace, garden, patio, balcony, outdoor, outdoors, yard
  kinds: yes/no
  label: (outdoor space|outside space|outdoor area)
  ask: can (i|we) (sit|eat|be) outside at {it}
  yes_after: where (i|we) can (sit|eat) outside
pool:
  names: pool, swimming pool, swimming
  kinds: yes/no
  label: (pool|swimming pool)
  ask: can (i|we) (swim|go swimming|go for a swim) (at|on) {it}
  yes_after: where (i|we) can swim
meals:
  names: breakfast, breakfast included, meals, food, cafe, catering, restaurant
  kinds: yes/no
  ask: (can (i|we) (eat|get something to eat|get food) (at|on) {it}|do they feed you at {it})
remote:
  names: remote, online, virtual, work from home, wfh
  kinds: yes/no
  label: (remote|online|from home)
  ask: can i (do|attend|work) {it} (from home|remotely|online)
  yes_after: i can do (from home|remotely|online)
  no_after: (in person|on site|face to face)
waterproof:
  names: waterproof, water resistant, weatherproof
  kinds: yes/no
  ask: (can {it} get wet|will {it} (survive|keep out|cope with) the rain)
  yes_after: (for|that can handle) (the rain|wet weather)
booking:
  names: booking, booking required, reservation, reservations, reservation required, permit, permit required, appointment, registration
  kinds: yes/no
  ask: (do i (need|have) to (book|reserve|sign up|register) [ahead|in advance] for {it}|do i need (permission|a booking) for {it})
  no_after: (where i can just (turn|show) up|i don't (have|need) to book)
vehicles:
  names: cars, vehicles, takes cars, car deck, bikes, bicycles, bikes allowed
  kinds: yes/no
  ask: can (i|we) (bring|take) (my|our|the|a) {label} on {it}
  yes_alone: (i'm|we're|i'll be) (bringing|taking) (a|my|our|the) {label}
touch:
  names: touchscreen, touch, touch screen
  kinds: yes/no
  label: (touchscreen|touch screen|touch display|touch)
  ask: can i (tap|touch|draw on) the screen of {it}
cooling:
  names: air conditioning, ac, aircon, air con
  kinds: yes/no
  label: (air conditioning|ac|aircon|a/c)
vaccinated:
  names: vaccinated, vaccinations, vaccines
  kinds: yes/no
  ask: has {it} had (its|his|her|the) (shots|jabs|vaccinations)
cards:
  names: accepts cards, cards, credit cards, card payment
  kinds: yes/no
  ask: can i pay (by|with a) [credit] card at {it}
  yes_after: where i can pay by card
