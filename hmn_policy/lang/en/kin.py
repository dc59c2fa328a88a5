"""Words that come from one another, which stemming does not join."""

_PAIRS = """
    french:France spanish:Spain german:Germany italian:Italy portuguese:Portugal greek:Greece
    dutch:Netherlands swiss:Switzerland belgian:Belgium danish:Denmark swedish:Sweden norwegian:Norway
    finnish:Finland polish:Poland hungarian:Hungary irish:Ireland scottish:Scotland welsh:Wales
    english:England british:UK american:USA canadian:Canada mexican:Mexico argentinian:Argentina
    argentine:Argentina peruvian:Peru chinese:China thai:Thailand turkish:Turkey lebanese:Lebanon
    moroccan:Morocco persian:Iran afghan:Afghanistan
"""
_COUNTRIES = dict(pair.split(":") for pair in _PAIRS.split())
# An ending, and what a related word has in its place: Kenyan, Chilean, Brazilian, Japanese, Nepali, deliver.
_ENDINGS = (("an", "a"), ("an", ""), ("ian", ""), ("ese", ""), ("i", ""), ("er", "ery"))
_SHORTEST = 5


def kin_of(word: str) -> list[str]:
    """What a table may have in the word's place. Most of these are no words, and so match nothing."""
    if word in _COUNTRIES:
        return [_COUNTRIES[word]]
    endings = _ENDINGS if len(word) >= _SHORTEST else ()
    return [word.removesuffix(ending) + other for ending, other in endings if word.endswith(ending)]
