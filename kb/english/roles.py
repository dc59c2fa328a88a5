"""The words of a header that speak for a role, and those that mark a look-alike.

They are singular and spelt out. Two words in a row count as one too: "on hand" is "onhand".
"""

from kb.english.words import word_set

# These change nothing, whatever the column holds.
IDLE = word_set("""
    the a an of is are in at for per our your its current currently default variant product item total number
    no num actual today now online web
""")
PERIODS = word_set("""
    minute min hour hr day night week month year term hourly daily nightly weekly monthly yearly annual
""")

# Stock
STOCK = word_set("stock instock stocked inventory onhand onshelf vacancy availability")
LEFT = word_set("left remaining remain unsold unbooked")
FREE = word_set("available free open spare vacant")  # also said of sizes, parking and delivery
PLACES = word_set("seat space place spot slot ticket unit copy")
QUANTITY = word_set("quantity howmany")
HAVING = word_set("we do have has got any still")
AMOUNTS = word_set("count balance level status amount")
STORES = word_set("shelf warehouse showroom store shop stockroom depot")
NOT_STOCK = PERIODS | word_set("""
    pack case box carton pallet bundle set piece size colour color flavour flavor option language parking
    minimum max maximum order cart reorder restock incoming pending transit hold loan due sold forecast
    threshold alert warning notify low outof safety par target limit policy track tracking tracker manage
    management depth width side value code id ref date time per step backorder basket increment break waitlist
""")
SOLD_OUT = word_set("soldout outof fullybooked bookedout unavailable gone runout")
CAPACITY = word_set("capacity cap max maximum limit")
GROUPS = word_set("class group party course")  # whose size is a capacity
BOOKED = word_set("""
    booked booking enrolled enrolment enrollment registered registration taken sold reserved signedup signup
    attendee attending filled confirmed rsvp going occupied
""")
NOT_PEOPLE = PERIODS | word_set("age weight height load waitlist waiting minimum fee price order")

# What a cell says of stock, in the order in which they are tried: "not available" holds "available".
FEW_LEFT = r"\b(?:almost|nearly|not many|filling|selling fast)\b"
NONE_LEFT = (
    r"sold ?out|out ?of ?stock|\b(?:out|oos|no|none|nil|not|full|booked|sold|reserved|unavailable|closed)\b"
    r"|discontinued|wait(?:ing)?[ -]?list|back[ -]?order|pre-? ?order|on (?:order|loan)"
    r"|coming soon|cancell?ed"
)
SOME_LEFT = r"in[ _-]?stock|available|\b(?:yes|low|limited|few|last|left|open|spaces|places|plenty|lots)\b"
# What is said of nothing but stock.
OF_STOCK = r"(?:in|out[ _-]?of|low|no)[ _-]?stock|sold[ _-]?out|fully booked|wait(?:ing)?[ -]?list|\boos\b"

# Prices
MONEY = word_set("howmuch price cost fee fare rent tuition charge rrp msrp mrp srp")
LOWER = word_set("""
    sale offer special promo promotion promotional deal discounted reduced clearance markdown now thisweek
""")
USUAL = word_set("list retail regular normal normally usual usually full standard")  # paid, but for a sale
HIGHER = USUAL | word_set("was rrp msrp mrp srp compare old before former previous original downfrom usedto")
# What a price is for, which makes it no less the price.
PAID_FOR = word_set("""
    unit each person head ticket admission entry dropin selling sell asking base from rate amount
""")
ASKING = word_set("what we you pay it")  # "What we charge"
TAXES = word_set("vat tax gst")
WITH_TAX = word_set("included including")
WITHOUT_TAX = word_set("ex exc excl excluding plus net")
PRICED = MONEY | PAID_FOR | ASKING | TAXES | WITH_TAX | WITHOUT_TAX
NOT_THE_PRICE = word_set("""
    deposit bond excess shipping delivery postage freight saving save off surcharge supplement extra addon
    additional late cancellation setup joining booking corkage fine penalty refund minimum spend salary wage
    revenue taking target tip paynow turnover budget prize profit gross income value balance credit range
    band level tier bracket rank id code change difference
""")
BAND = r"(?:.+ )?(?:range|band|level|tier|bracket|category|class)"

# The calendar
DAYS = word_set("date day weekday when schedule night run meet held")
DEPARTURE = word_set("depart departure departing leave leaving")
START = DEPARTURE | word_set("""
    sail start starting begin beginning commence from kickoff tipoff curtain showtime first
""")
TIMES = word_set("time datetime hour slot timeslot timing scheduled")
END = word_set("end ending finish finishing until till til to through arrive arrival return back last done")
EARLIER = word_set("door gate checkin boarding registration meetat meetup warmup arriveby")  # than the start
# Times and dates that don't say when a row is on.
NOT_WHEN = word_set("""
    release birth born built sent exp expiry expire since bestbefore useby restock due deadline cutoff
    checkout lastentry order book apply register rsvp cancel delivery dispatch booking sale price discount
    prep cook lead
""")
PLANNED = word_set("scheduled planned timed est estimated expected fixed offered")
EMPLOYMENT = word_set("job employee position")
SERVICES = word_set("service job repair appointment")
GOODS = word_set("sku stock inventory quantity")
DURATION = word_set("duration runtime runningtime traveltime")
LENGTH = DURATION | word_set("length last long take journey crossing time")
NOT_LENGTH = word_set("""
    battery charge charging warranty guarantee shelf life burn dry drying cure lead ready notice cook prep age
    experience delivery steep brew walk drive wait interval break every frequency credit cpd per extra
    buffer padding setup before after cancel cancellation
""")
HOURS = word_set("hour hr open opening trading")
OPENS = word_set("open opening")
CLOSES = word_set("close closing closed shut lockup dayoff")

# Ratings
RATING = word_set("rating rated star score review feedback satisfaction")
RATERS = word_set("""
    average aggregate overall mean user customer guest visitor reader member client patient student fan
    audience critic hotel google yelp tripadvisor trustpilot imdb goodreads
""")
NOT_A_RATING = word_set("""
    count number total vote spice heat chilli difficulty energy efficiency age ip tog power load fire current
    voltage temperature firmness credit minimum pass
""")

PHONE = r"(?:.+ )?(?:phone|telephone|tel|mobile)(?: number| no)?|cell|ph|contact (?:number|no)"
CODES = word_set("barcode plu gtin mpn asin vin")
NOT_AN_ID = word_set("""
    post postal postcode zip area country dress colour color currency promo discount hex fax shelf bin batch
    locker
""")

OPTION_NAME = r"(?i)((?:option|attribute) ?\d) name"
OPTION_VALUE = r"(?i)((?:option|attribute) ?\d) value(?:\(s\))?"
# What the rows of one product differ in, and what its branches do.
OPTIONS = word_set("""
    size colour color colourway shade flavour flavor scent material finish fit width length weight volume
    capacity storage pack grind format edition binding option option1 option2 option3 attribute variant
    variation
""")
BRANCHES = word_set("area city town region district address location branch postcode phone artist author")
SIZES = word_set("volume capacity pack format")
UNNAMED_OPTIONS = word_set("variant variation option choice version style name title value")
