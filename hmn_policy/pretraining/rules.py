"""The users' wording that belongs to no column, fitted to one table."""

from collections.abc import Mapping

from hmn_policy.bots.table.labels import label
from hmn_policy.pretraining.concepts import Meaning, Thesaurus, concept_closeness, listed
from hmn_policy.pretraining.grammar import literal, rules_of, wording
from hmn_policy.pretraining.voices import alike
from kb.english.words import STOP_WORDS, common_words, stem, words_of
from kb.schema import Kind, Schema

RELATED = 0.36  # whatever is this close to the table is no safe example of what it lacks
FILLER_RANKS = slice(700, 6000)  # of English words by frequency; commoner ones tend to mean something here


def general_rules(
    schema: Schema, meant: Mapping[str, Meaning], thesaurus: Thesaurus | None
) -> dict[str, list[str]]:
    rules = rules_of(wording("user") | wording("off_topic"))
    rules |= {"noun": [literal(schema.noun)], "plural": [literal(schema.plural)], "synonym": ["{noun}"]}
    texts = [schema.noun, *map(label, schema.columns)]
    own = {stem(word) for text in texts for word in words_of(text) if len(word) > 3}
    spoken = own | {stem(word) for meaning in meant.values() for word in words_of(str(meaning.concept))}
    spoken |= {stem(word) for word in words_of(str(wording("columns")))}
    rules["word"] = [w for w in common_words()[FILLER_RANKS] if w not in STOP_WORDS and stem(w) not in spoken]

    # What is off-topic for most tables may be just what this one is about.
    if thesaurus:
        rules["synonym"] += alike(schema.noun, thesaurus, own - {stem(schema.noun)})
        rules["unanswerable"] += _foreign_questions(schema, meant, thesaurus)
        nearest = thesaurus.closeness(rules["foreign"], texts[:1]).max(1)
        rules["foreign"] = [
            noun for noun, near in zip(rules["foreign"], nearest, strict=True) if near < RELATED
        ]
    for rule in ("off_topic", "unanswerable"):
        unrelated = [line for line in rules[rule] if own.isdisjoint(map(stem, words_of(line)))]
        rules[rule] = unrelated or rules[rule]
    return rules


def _foreign_questions(schema: Schema, meant: Mapping[str, Meaning], thesaurus: Thesaurus) -> list[str]:
    """Templates that ask a row for something unlike any column."""
    known = [meaning.concept for meaning in meant.values()]
    labels = [label(column) for column in schema.columns if column.kind is not Kind.NAME]
    labels += [name for concept in known if concept for name in listed(concept["names"])[:3]]
    nearest = concept_closeness(labels, thesaurus).max(0, initial=0)
    questions = []
    for (name, concept), near in zip(wording("concepts").items(), nearest, strict=True):
        if near < RELATED and concept not in known:
            thing = listed(concept["names"])[0]
            is_quality = concept.get("kinds") == Kind.YES_NO.value
            questions.append(
                f"(does {{it}} have|is {{it}}) {thing}" if is_quality else f"what's the {thing} of {{it}}"
            )
            if name in ("phone", "email", "website", "address", "hours") or is_quality:
                questions += concept.get("ask", "").replace("{label}", thing).splitlines()
    return questions
