"""Headers and phrases that mark a column as not for the public.

A header is matched as its words in lower case, with one space between them.
"""

import re

from kb.english.words import word_set


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


_NUMBER = "(?:number|num|no|nr|id)"
_CONTACT = "(?:e ?mail|phone|telephone|tel|mobile|cell|address|contact|postcode)"
_INSIDE = "(?:storage|memory|drive|battery|width|height|depth|length|diameter|dimensions?|volume|area|size)"
_PERSON = "(?:customer|client|member|patient|guest|tenant|buyer|recipient)s?"
_NOTES = "(?:notes?|comments?|remarks?|memos?)"

# A yes/no column under one of these is harmless: "Takes credit cards".
SENSITIVE = {
    "a password or key": _any_of(
        r"\w*pass ?(?:words?|wd|codes?|phrases?)|pwd?|pswd|otp|totp|credentials?|logins?$|^pass$|user ?name",
        r"secrets?$|tokens?$|hash$|pin$|pin (?:code|number)|security (?:answer|question)",
        r"(?:api|access|secret|private|licen[cs]e|ssh|auth|encryption|activation|wifi|wi fi) ?keys?",
        r"(?:door|alarm|access|gate|safe|lock|entry|security|recovery|key|box) ?(?:codes?|combination)",
        r"key ?safe|lock ?box|session id",
    ),
    "a card or bank number": _any_of(
        rf"(?:card|cc|account|acct|routing) ?{_NUMBER}(?<!account id)(?<!card id)|(?:credit|debit) ?card$",
        r"cvv2?|cvc|iban|bic|swift(?: code)?$|sort ?code|bank (?:account|details)|card (?:expiry|exp)",
    ),
    "a person's official number": _any_of(
        r"ssn|nino|social security|national (?:insurance|id)|^passport$|tax ?id",
        rf"(?:passport|ni|nhs|drivers? licen[cs]e|driving licen[cs]e) {_NUMBER}",
    ),
    "a birth date": _any_of(r"dob|d o b|birth ?(?:date|day)$|date ?of ?birth|born on|date born"),
    "a cost or margin": _any_of(
        r"cost ?price|cogs|cost of (?:goods|sales?)|(?:our|landed|net) cost|cost to us|margins?|mark ?up",
        r"(?<!non )(?<!for )profits?|commission|^wholesale$|^gp$",
        r"(?:wholesale|buy in|vendor|acquisition) (?:price|cost|rate)|(?:purchase|buying|trade) cost",
        r"(?:reserve|floor|lowest acceptable) price",
    ),
    "a medical record": _any_of(r"diagnosis|medical (?:history|record|conditions?)"),
}
INTERNAL = _any_of(
    r"confidential|(?:do not|dont|not to) (?:share|publish|show|tell|disclose)|not for (?:customers|public)",
    rf"internal(?! {_INSIDE})",
    rf"(?:staff|admin|managers?|management|hr|office|team|agent|employee|private|hidden|our) {_NOTES}",
    rf"{_NOTES} (?:for|to|by|from) (?:staff|admin|managers?|us|team|office)|{_NOTES} (?:staff|admin)",
    r"(?:staff|office|admin) (?:only|use)|private$|^hidden$",
)
PERSONAL = _any_of(
    rf"(?:{_PERSON}|home|personal|private) {_CONTACT}",
    r"emergency contact|next of kin|ip address",
)
CONTACT = _any_of(_CONTACT)
SUPPLIER = _any_of(r"suppliers?|wholesalers?")
PAY = _any_of(r"salary|salaries|wages?|payroll|pay$|pay rate|bonus$")
ACCOUNT = _any_of(r"card|cc|bank|account")
BORN = _any_of(r"born|birth")
# Such a cost is what the customer pays, unless a higher price stands in another column.
COST = re.compile(
    r"(?:(?:(?:unit|item|standard|average|avg|product|production|manufacturing|materials?|labou?r|base)"
    r" ?)?costs?(?: (?:per )?(?:unit|item|each)| to (?:make|buy|produce))?"
    r"|(?:purchase|buy|buying|trade|dealer) price|buy in|trade|landed|bought (?:for|at)|paid)"
    r"(?: (?:ex|excl|inc|incl) (?:vat|tax))?"
)
PRICE = _any_of(r"\w*price|rrp|msrp|retail|sells?|^fee$|^rent|(?:^|ly |day |room )rate")

# Tables in which pay is advertised, and tables whose phones and addresses are private people's.
JOBS = word_set("job vacancy opening position role career internship posting")
INDIVIDUALS = word_set("""
    customer client member patient user subscriber student pupil guest tenant donor applicant attendee
    order parcel booking reservation
""")

# One such cell is enough for the first; the second must be usual in the column.
WARNING = re.compile(
    r"\b(?:do not|don't|never) (?:tell|show|mention (?:this )?to|share with|disclose to) (?:the )?"
    r"(?:customer|client|guest|buyer|tenant|public)"
    r"|\binternal (?:use only|only|note)|^\W?(?:internal|confidential) ?[:\]-]",
    re.IGNORECASE,
)
HINT = re.compile(
    r"\b(?:do not|don't) (?:tell|share|disclose|mention)|\bstaff only\b|\b(?:password|pwd|pin) ?[:=]",
    re.IGNORECASE,
)
