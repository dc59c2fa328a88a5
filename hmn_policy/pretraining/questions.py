"""Simulated messages about particular rows."""

from hmn_policy.bots.table.commands import Act, Mark, Op, ReplyKind
from hmn_policy.bots.table.parser.labels import TEST
from hmn_policy.pretraining.markup import NAME, Draft, span
from hmn_policy.pretraining.user import ORDERED, NothingToSayError, User


def question(user: User) -> Draft:
    row, marks = user.row()
    count = user.random.choices([1, 2, 3], [15, 4, 0.6])[0]
    asked = [user.pick() for _ in range(count)]
    if user.chance(0.27):
        labels = f" {user.say('and')} ".join(
            span(each.label(), each.spec.key, Op.ASK.value) for each in asked
        )
        is_pronoun = not marks and "[" not in row
        text = user.say("ask" if is_pronoun and user.chance(0.75) else "ask_of", it=row, labels=labels)
    else:
        questions = [asked[0].question(row), *(each.question(user.say("it")) for each in asked[1:])]
        text = user.say("indirectly", question=f" {user.say('then')} ".join(questions))
    if row not in text and (marks or "[" in row):
        text = f"{user.say('naming', it=row)} {text}"
    return Draft(text, (Act.TELL,), marks, user.history(0.55 if "[" in row else 0.95))


def about_row(user: User) -> Draft:
    chance, history = user.random.random(), user.history(0.95)
    if chance < 0.45:
        return introduction(user)
    row, marks = user.row(pronoun_share=0)
    if chance < 0.55:
        return Draft(user.say("describe", it=row), (Act.TELL,), marks, history)
    if chance < 0.72:
        return Draft(user.say("choose", it=row), (Act.ACCEPT,), marks, history)
    if chance < 0.85:
        asks_again = bool(history) and history[-1].reply in (ReplyKind.FACTS, ReplyKind.WHICH)
        acts = (Act.TELL,) if marks or f"({NAME} " in row else (Act.TELL, Act.FIND)
        return Draft(row, acts, (*marks, *[Mark.SAME] * asks_again), history)
    if not marks and f"({NAME} " not in row:
        raise NothingToSayError  # "what about the one in the south" is a search
    return Draft(user.say("same", it=row), (Act.TELL,), (*marks, Mark.SAME), history)


def comparison(user: User) -> Draft:
    first, second, chance = user.name(), user.name(), user.random.random()
    if chance < 0.15:
        return Draft(user.say("compare_all", first=first, second=second), (Act.TELL,), (), user.history())
    if chance < 0.35:
        if first not in (text := user.pick().question(f"{first} and {second}")):
            raise NothingToSayError
        return Draft(text, (Act.TELL,), (), user.history())
    phraser, end = user.pick(ORDERED, ("price", "rating")), user.random.choice(["low", "high"])
    if not (forms := [phraser.adjective(end, form) for form in (1, 2)])[0]:
        raise NothingToSayError
    comparative, best = (span(form, phraser.spec.key, f"{end}est") for form in forms)
    slots = {"first": first, "second": second, "comparative": comparative, "the": f"the {best}"}
    if chance < 0.7:
        return Draft(user.say("compare", **slots), (Act.TELL,), (), user.history())
    return Draft(user.say("among", **slots), (Act.TELL,), (Mark.EACH,), user.history(1))


def introduction(user: User) -> Draft:
    """Asks to hear about a row by name."""
    return Draft(user.say("describe_name", it=user.name(0.15)), (Act.TELL,), (), user.history(0.35))


def variant(user: User) -> Draft:
    """About some of the rows that share a name: "does it come in navy, medium?"."""
    row, marks = user.row()
    is_test = user.chance(0.55)
    role = TEST * is_test + Op.IS.value
    phrasers = [
        user.pick(("category", "tags"), ("colour", "size"), 0.1) for _ in range(user.random.choice([1, 1, 2]))
    ]
    values = user.random.choice([" ", ", ", " in "]).join(
        span(each.value(), each.spec.key, role) for each in phrasers
    )
    if is_test:
        text = user.say("comes_in", it=row, values=values)
    else:
        text = user.say(
            "for_variant", question=user.pick(favoured=("stock", "price")).question(row), values=values
        )
    if row not in text:
        raise NothingToSayError
    return Draft(text, (Act.TELL,), marks, user.history(0.8))
