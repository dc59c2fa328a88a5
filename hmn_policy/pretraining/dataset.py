"""The mix of tables and messages that the network learns from."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from zlib import crc32

from hmn_policy.bots.table.commands import Act, PastTurn
from hmn_policy.pretraining.domains import Catalogue, Domain
from hmn_policy.pretraining.examples import Example, examples_of, texts_of
from hmn_policy.pretraining.grammar import Grammar
from hmn_policy.pretraining.lines import ANY_TABLE, clinc_messages, written_messages
from hmn_policy.pretraining.markup import Draft, as_typed
from hmn_policy.pretraining.questions import introduction
from hmn_policy.pretraining.sgd import Service, read_services
from hmn_policy.pretraining.simulator import message, restated
from hmn_policy.pretraining.tables import TYPE, Table, invent_table
from hmn_policy.pretraining.user import User
from hmn_policy.pretraining.vectors import Vectors

# Messages about one invented table, by where they come from.
SIMULATED, GENERAL, OFF_TOPIC = 24, 2, 1
WRITTEN_SHARE = 0.2  # of those that its kind has
TURNS_PER_SERVICE_TABLE = 24
SERVICE_TABLE_SHARE = 0.34
PLAIN_TURN_SHARE = 0.35  # of the corpus's turns with no span that are used, since most are alike
HELD_OUT_EVERY = 16  # of the kinds of table


@dataclass(frozen=True)
class Sources:
    catalogue: Catalogue
    written: dict[str, list[Draft]]
    services: list[Service]
    off_topic: list[Draft]

    @classmethod
    def read(cls, sgd: Path, clinc: Path) -> "Sources":
        return cls(Catalogue.read(), written_messages(), read_services(sgd), clinc_messages(clinc))

    def domains(self, held_out: bool) -> list[Domain]:
        """Those that are held out show how the network does in domains that it has never seen."""
        every = self.catalogue.domains.values()
        return [each for each in every if (crc32(each.key.encode()) % HELD_OUT_EVERY == 0) == held_out]


def make_examples(
    sources: Sources, count: int, vectors: Vectors, seed: int, held_out: bool = False
) -> list[Example]:
    random = Random(f"{seed} {held_out}")
    tables, total = [], 0
    for table, drafts in _tables(sources, held_out, random):
        tables.append((table, drafts))
        if (total := total + len(drafts)) >= count:
            break
    vectors([text for table, _ in tables for texts in texts_of(table) for text in texts])  # in full batches

    async def encode() -> list[Example]:
        return [
            example
            for table, drafts in tables
            for example in await examples_of(table, drafts, vectors, random)
        ]

    return asyncio.run(encode())


def _tables(sources: Sources, held_out: bool, random: Random) -> Iterator[tuple[Table, list[Draft]]]:
    grammar, domains = Grammar(random), sources.domains(held_out)
    names = [name for service in sources.services for name in service.names]
    names += [name for domain in domains for name in domain.names]
    # The square root keeps the corpus's largest services from crowding out the small ones.
    weights = [len(service.drafts) ** 0.5 * (1 if service.name_slot else 0.4) for service in sources.services]
    # Whole messages teach more than templates do, so the kinds that have many come up more often.
    richness = [1 + len(sources.written[domain.key]) / 40 for domain in domains]
    while True:
        if not held_out and random.random() < SERVICE_TABLE_SHARE:
            yield _service_table(
                random.choices(sources.services, weights)[0], sources, grammar, names, random
            )
            continue
        [domain] = random.choices(domains, richness)
        table = invent_table(domain, sources.catalogue, names, random)
        strangers = [other for other in domains if other.group != domain.group]
        user = User(table, grammar, strangers, names, random)
        # Written messages leave the table's noun unlabelled, which is wrong if a column holds it.
        own = sources.written[domain.key] if TYPE not in table.columns else []
        whole = _some(own, round(WRITTEN_SHARE * len(own)), random)
        whole += _some(sources.written[ANY_TABLE], GENERAL, random)
        whole += _some(sources.off_topic, OFF_TOPIC, random)
        yield table, [*(message(user) for _ in range(SIMULATED)), *(restated(user, each) for each in whole)]


def _service_table(
    service: Service, sources: Sources, grammar: Grammar, names: Sequence[str], random: Random
) -> tuple[Table, list[Draft]]:
    chosen: list[int] = []
    while len(chosen) < TURNS_PER_SERVICE_TABLE:
        draft = service.drafts[at := random.randrange(len(service.drafts))]
        if "[" in draft.text or draft.acts[0] is Act.BROWSE or random.random() < PLAIN_TURN_SHARE:
            chosen.append(at)
    table = service.table([service.said[at] for at in chosen], sources.catalogue, random)
    user = User(table, grammar, [], names, random)

    def headers(keys: Sequence[str]) -> tuple[str, ...]:
        return tuple(table.columns[key].name for key in keys if key in table.columns)

    drafts = [introduction(user) for _ in range(2)]
    for draft in (service.drafts[at] for at in chosen):
        history = tuple(
            PastTurn(turn.reply, headers(turn.searched), headers(turn.asked)) for turn in draft.history
        )
        text = as_typed(draft.text, random) if random.random() < 0.3 else draft.text
        drafts.append(replace(draft, text=text, history=history))
    return table, drafts


def _some(drafts: Sequence[Draft], count: int, random: Random) -> list[Draft]:
    return random.sample(drafts, min(count, len(drafts)))
