"""One simulated message about a table, after a few earlier turns."""

from collections.abc import Callable
from dataclasses import replace

from hmn_policy.bots.table.commands import Act, Mark
from hmn_policy.pretraining import questions, searches
from hmn_policy.pretraining.markup import SPAN, Draft, as_typed
from hmn_policy.pretraining.user import NothingToSayError, User

_SMALL_TALK = {
    "greet": (Act.GREET,),
    "thank": (Act.THANK,),
    "accept": (Act.ACCEPT,),
    "acknowledge": (Act.AFFIRM,),
    "agree": (Act.AFFIRM,),
    "refuse": (Act.DENY,),
    "bye": (Act.BYE,),
    "help": (Act.HELP,),
    "reset": (Act.RESET,),
    "undo": (Act.UNDO,),
    "recap": (Act.RECAP,),
    "recommend": (Act.FIND,),
    "more": (Act.MORE,),
    "list_them": (Act.LIST,),
    "count_them": (Act.COUNT,),
    "describe_it": (Act.TELL,),
}


def message(user: User) -> Draft:
    while True:
        user.used.clear()
        try:
            draft = user.random.choices([*_REQUESTS], [*_REQUESTS.values()])[0](user)
        except NothingToSayError:
            continue
        return replace(draft, text=as_typed(_padded(user, draft), user.random))


def restated(user: User, draft: Draft) -> Draft:
    """A message that was written for this kind of table, with a row and a history filled in."""
    user.used = {match[2] for match in SPAN.finditer(draft.text)}
    row = user.name() if Mark.SAME in draft.marks or user.chance(0.4) else user.say("it")
    text = draft.text.replace("@", row, 1).replace("@", user.name() if draft.text.count("@") > 1 else row)
    history = user.history(0.5 if draft.acts[0] in (Act.FIND, Act.BROWSE, Act.LIST, Act.GREET) else 0.95)
    return replace(draft, text=as_typed(text, user.random), history=history)


def _small_talk(user: User) -> Draft:
    rule = user.random.choice([*_SMALL_TALK, "more", "more", "accept"])
    return Draft(
        user.say(rule), _SMALL_TALK[rule], (), user.history(0.2 if rule in ("greet", "help") else 0.95)
    )


def _stray(user: User) -> Draft:
    """Asks for some other kind of thing altogether."""
    stranger = user.random.choice(user.strangers)
    opens = [line for line in stranger.opens if stranger.nouns[0] in line]  # the others could suit any table
    text = user.random.choice([*opens, user.say("stray", noun=stranger.nouns[0])])
    return Draft(text, (Act.DECLINE,), (), user.history(0.25))


def _padded(user: User, draft: Draft) -> str:
    """With the greetings, thanks and reasons that people put around a request."""
    if "[" not in draft.text and draft.acts[0] not in (Act.BROWSE, Act.MORE, Act.LIST, Act.TELL):
        return draft.text
    before = user.say("lead_in") if user.chance(0.22) else ""
    return f"{before} {draft.text} {user.say('tail') if user.chance(0.14) else ''}"


# Each kind of message, and how often it is sent.
_REQUESTS: dict[Callable[[User], Draft], float] = {
    searches.search: 27,
    questions.question: 27,
    searches.follow_up: 7,
    searches.extreme: 6,
    searches.relative: 2,
    searches.with_need: 2.5,
    searches.change: 3.5,
    searches.same_column: 2,
    searches.search_and_question: 2,
    questions.about_row: 5,
    questions.comparison: 1.5,
    searches.summary: 1,
    searches.options: 1.2,
    searches.browse: 3,
    questions.variant: 2,
    _small_talk: 8,
    _stray: 0.7,
}
