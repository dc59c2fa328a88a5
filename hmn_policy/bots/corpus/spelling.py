"""The network works in lower case. This learns how people wrote each word, and writes its replies so."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from hmn_policy.bots.corpus.tokens import split
from hmn_policy.dialogue import Utterance
from kb.query import Mention

SENTENCE_ENDS = (".", "!", "?")
LEAST_USES = 3  # of a plain word's form, or of a value's before a given word
CAPITALS_SHARE = 0.3  # people often don't bother with a name's capitals, and hardly ever add wrong ones


def learn_spellings(replies: Iterable[tuple[str, Sequence[Mention]]]) -> dict[str, str]:
    """The usual forms that differ from the network's.

    A key is a word, `=` and a value, or that and `=` and the next word: "=moderate=priced" is "moderately".
    """
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for text, mentions in replies:
        is_first = True
        for (key, written), (following, _) in pairwise([*_as_written(text, mentions), ("", "")]):
            word = key.removeprefix("=")
            # Any word has a capital at the start of a sentence.
            if written.lower() == word and (not is_first or " " in word):
                forms[key][written] += 1
            if key != word and written.lower() in (word, f"{word}ly", f"{word}ern"):
                forms[f"{key}={following}"][written.lower()] += 1
            is_first = word in SENTENCE_ENDS
    return {key: form for key, own in forms.items() if (form := _usual_form(key, own))}


def spelt(words: Utterance, spellings: Mapping[str, str]) -> Utterance:
    """In ordinary case. A value to which the table gives capitals stays as it is."""
    result, keys = [], [*("=" * bool(word.columns) + word.text for word in words), ""]
    for i, word in enumerate(words):
        text = spellings.get(f"{keys[i]}={keys[i + 1]}") or spellings.get(keys[i], word.text)
        is_first = i == 0 or words[i - 1].text in SENTENCE_ENDS
        is_prose = not word.columns or re.fullmatch("[a-z][a-z' ]*", word.text)  # and no e-mail address
        if is_prose and (is_first or text == "i"):
            text = text[:1].upper() + text[1:]
        result.append(word._replace(text=text))
    return tuple(result)


def _usual_form(key: str, forms: Counter[str]) -> str | None:
    match key.split("="):
        case ["", value] if value:
            others = [(form, uses) for form, uses in forms.most_common() if form != value]
            return others[0][0] if others and others[0][1] >= CAPITALS_SHARE * forms.total() else None
        case ["", word, _] | [word]:
            [(form, uses)] = forms.most_common(1)
            return form if form != word and uses >= LEAST_USES else None
    return None


def _as_written(text: str, mentions: Sequence[Mention]) -> Iterator[tuple[str, str]]:
    """The key of each word or value, and its form in the text."""
    done = 0
    for mention in mentions:
        yield from ((word.text.lower(), word.text) for word in split(text[done : mention.start]))
        yield f"={mention.value}", text[mention.start : mention.end]
        done = mention.end
    yield from ((word.text.lower(), word.text) for word in split(text[done:]))
