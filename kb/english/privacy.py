"""Headers and phrases that mark a column as not for the public.

A header is matched as its words in lower case, with one space between them.
"""

import re

from kb.english.words import word_set


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


_NUMBER = "(?:number|num|no|nr)"
_CONTACT = "(?:e ?mail|phone|telephone|tel|mobile|cell|address|contact|postcode)"
_PERSON = "(?:customer|client|member|patient|guest|tenant|buyer|recipient|borrower)"
_NOTES = "(?:notes?|comments?|remarks?|memos?)"
_STAFF = "(?:staff|admin|managers?|management|hr|office|back ?office|ops|team|agent|employee|sales|kitchen)"
_INSIDE = (
    "(?:storage|memory|drive|battery|width|height|depth|length|diameter|dimensions?|volume|area|size|capacity"
    "|finish|material|colou?r|doors?|walls?|pockets?|lights?|lighting|thread|frame|layout|temperature)"
)

KEY = "a password or key"
BANK = "a card or bank number"
OFFICIAL = "a person's official number"
BIRTH = "a birth date"
MARGIN = "a cost or margin"
NOTE = "an internal note"
DETAILS = "a private person's details"

INTERNAL = _any_of(
    r"confidential(?! waste)|(?:do not|don ?t|not to) (?:share|publish|show|display|tell|disclose)",
    rf"not (?:for )?(?:customers?|public)|internal(?! {_INSIDE})",
    rf"(?:{_STAFF}|internal|private|hidden) ?{_NOTES}",
    rf"(?:our|buyers?) {_NOTES}|{_NOTES} (?:(?:for|to|by|from) )?(?:{_STAFF}|us|private)|back ?office",
    r"(?:staff|office|admin) only|(?:staff|admin|for office) use|private (?:info\w*|details)|^hidden$",
)
# Headers that are private whatever they hold, but for yes and no: "Password protected".
SENSITIVE = {
    NOTE: INTERNAL,
    DETAILS: _any_of(
        rf"(?:{_PERSON}s?|^home|personal|private|parents?|guardians?) {_CONTACT}(?! plan)",
        r"emergency contact|next of kin|ip address",
    ),
    KEY: _any_of(
        r"\w*pass ?(?:word|wd|code|phrase)s?(?! protect| manager)|pwd?|pswd|otp|totp|mfa|2fa",
        r"^user ?name|login (?:name|details|info)|(?:security|secret) (?:answer|question|code|word)",
        r"(?:api|access|secret|private|licen[cs]e|ssh|auth|encryption|activation|wi ?fi|master) ?keys?",
        r"(?:api|access|auth|bearer|refresh|session|client|app|webhook) ?(?:token|secret)s?",
        r"(?:door|alarm|access|gate|safe|lock|entry|security|recovery|backup|wi ?fi) ?(?:codes?|comb\w+)",
        r"key ?safe|lock ?box|session id|(?:seed|recovery) phrase|maiden name",
    ),
    BANK: _any_of(
        rf"(?:cc|account|acct|routing|(?:credit|debit) ?card) ?{_NUMBER}|cvv2?|cvc|iban|bic|bsb|ifsc",
        r"(?:swift|sort) ?code|bank (?:acc|acct|account|details)|card (?:expiry|exp|last|ending|on file)",
    ),
    OFFICIAL: _any_of(
        r"ssn|nino|social (?:security|insurance)|national (?:insurance|id)|tax ?id|aadhaa?r",
        rf"(?:passport|ni|nhs|tax|medicare|drivers? licen[cs]e|driving licen[cs]e) (?:{_NUMBER}|id)",
    ),
    BIRTH: _any_of(r"dob|d o b|birth ?date|date ?of ?birth|born on|date born"),
    MARGIN: _any_of(
        r"cost ?price|cogs|cost of (?:goods|sales?)|(?:our|landed|net) cost|cost to us|we (?:pay|paid)",
        r"(?<!non )(?<!for )profits?|max(?:imum)? discount|food cost",
        r"(?:wholesale|buy in|vendor|acquisition) (?:price|cost|rate)|(?:purchase|buying|trade) cost",
        r"(?:reserve|floor|bottom|walk ?away|acceptable) (?:price|offer)|lowest we(?:ll|d)?",
    ),
    "a medical record": _any_of(r"medical (?:history|record|conditions?|notes)"),
}

_SECRET = r"(?=.*\d)(?![£$€]|\d+-[a-z]+$)\S{4,}|[a-z]{8,}"
_FIGURE = r"(?:[A-Z]{3}|\W){0,3}\d[\d., ]*(?:[A-Z]{3}|[\Wkx])?"
# Headers with an everyday sense too, such as a song's key or a page's margin, and a cell that settles it.
AMBIGUOUS = [
    (reason, _any_of(header), re.compile(cell))
    for reason, header, cell in (
        (KEY, r"(?:pass|secrets?|token|hash|salt|login|credentials?|auth|combo|combination)$", _SECRET),
        (KEY, r"(?:logins?|credentials?)$", r"\w+|.*[@:/].*"),
        (KEY, r"key$", r"(?=.*\d)(?=.*[A-Za-z])\S{12,}"),
        (KEY, r"pin|keypad|alarm|(?:key|box) ?code", r"[#*A-Z]?\d{3,}[#*A-Z]?"),
        (BANK, r"card|cc|bank|account|acct|routing", r"\D{0,20}(?:\d[ -]?){8,19}|.*[*xX•]{4}.*\d{4}"),
        (BANK, rf"card ?{_NUMBER}|(?:credit|debit) ?card", r"\D*\d{4}.*"),
        (BANK, r"swift", r"[A-Z]{6}\w{2,5}"),
        (OFFICIAL, r"passport|id card|tin|driv\w+ licen[cs]e", r".*\d{6}.*"),
        (BIRTH, r"born|birth", r"(?:\D*\d){5}.*"),
        (BIRTH, r"birth ?day|b ?day", r"\d+[-/. ]\w.*|\d+(?:st|nd|rd|th) .*|[A-Za-z]+ \d.*"),
        (MARGIN, r"margins?|mark ?up|commission|^(?:wholesale|gp|gm)$", _FIGURE),
        ("a person's finances", r"credit (?:score|rating)|^(?:annual )?income", _FIGURE),
        ("a medical record", r"diagnosis|^medications?$", r"[A-Za-z].*"),
        (NOTE, r"^private$", r".*[A-Za-z] [A-Za-z].*"),
    )
]

CONTACT = _any_of(_CONTACT)
WHOSE = re.compile(rf"{_PERSON}(?: (?:full |first |last )?name)?")  # beside it, "Phone" is that person's
OF_BUSINESS = _any_of(r"shop|store|branch|office|venue|clinic|support|service")
SUPPLIER = _any_of(r"suppliers?|wholesalers?")
PAY = _any_of(
    r"salary|salaries|wages?|payroll|compensation$|(?<!you )(?<!to )pay$|pay rate|^(?:annual )?bonus$"
)

# A cost is what the customer pays, unless the table has a higher price.
COST = _any_of(
    r"(?:unit)?costs?|(?:purchase|buy|buying|trade|dealer|invoice) ?price|price paid",
    r"^(?:buy|buy in|buying|purchase|trade|landed|paid|(?:bought|purchased) (?:for|at))$",
)
CHARGE = _any_of(  # and these are the customer's even then
    r"shipping|delivery|postage|installation|fitting|assembly|set ?up|running|energy|repair|service|cleaning",
    r"parking|breakfast|extra|additional|upgrade|booking|cancellation|renewal|hire|rental|ticket|entry",
    r"adults?|child|children|members?|customers?|person|night|hour|day|week|month|year|\w+ly|annual",
)
PRICE = _any_of(
    r"\w*price|rrp|msrp|srp|retail|sells?|selling|^(?:fee|sale|charge|asking)$|^rent|(?:^|ly |day |room )rate"
)
OTHER_PRICE = _any_of(r"was|old|previous|original|family|group|private|season|bundle")

# Tables in which pay is advertised, and tables whose phones and addresses are private people's.
JOBS = word_set("job vacancy opening position role career internship posting")
INDIVIDUALS = word_set("""
    customer client member patient user subscriber student pupil guest tenant donor applicant attendee
    order parcel booking reservation
""")
PLACES = _any_of(r"(?:house|housing|hall|room|centre|center|shop|store|locker|office|service|club|point)s?")

# One such cell is enough for the first; the second must be usual in the column.
_DONT = "do not|don['\u2019]t"
_OUTSIDERS = r"(?:the )?(?:customer|client|guest|buyer|tenant|public)"
WARNING = re.compile(
    rf"\b(?:{_DONT}|never) (?:tell|show|mention (?:this )?to|share with|disclose to) {_OUTSIDERS}"
    rf"|\b(?:keep|hide) (?:this|it) from {_OUTSIDERS}|\binternal (?:use only|only|note)"
    rf"|^\W?(?:internal|confidential|staff only|not for {_OUTSIDERS}s?) ?[:\]-]"
    r"|\b(?:password|passcode|pwd?|(?:door|alarm|safe|gate) code)(?: is | ?[:=] ?)[^\s\d]{0,30}\d",
    re.IGNORECASE,
)
HINT = re.compile(
    rf"\b(?:{_DONT}) (?:tell|share|disclose|mention)|\bstaff only(?! [a-z])"
    r"|\b(?:password|pwd|pin) ?[:=]",
    re.IGNORECASE,
)
USAGE = _any_of(r"^use$|usage|application|suitable|suitability")  # a paint is for "internal use only"
