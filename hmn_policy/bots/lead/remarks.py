"""What a bot that leads says of its own accord. Each remark is a named response."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from hmn_policy.bots.lead.leads import Lead, is_drawback
from hmn_policy.bots.table.outcomes import RESPONSE_PREFIX
from hmn_policy.bots.table.rendering.composer import Composer, Slots
from hmn_policy.bots.table.rendering.selection import telling_columns
from hmn_policy.dialogue import Source
from hmn_policy.lang.en.labels import label
from kb.query import Row
from kb.schema import Kind

FACTS_OFFERED = 4  # about a row, unasked
FACTS_ON_REQUEST = 3  # at a time, for "tell me more"


class Remarks:
    """Writes those of one reply."""

    def __init__(self, lead: Lead, composer: Composer, told: Iterable[Source]) -> None:
        self._lead = lead
        self._composer = composer
        self._told = {(source.row, source.column) for source in told}

    @property
    def sources(self) -> tuple[Source, ...]:
        return self._composer.cells.sources

    def say(self, name: str, row: Row | None = None, slots: Slots | None = None) -> str:
        return self._composer.say(f"{RESPONSE_PREFIX}lead_{name}", slots or {}, row)

    def opening(self) -> str:
        topic = self._lead.topic
        return self.say("opening", topic, self._facts(topic, self._worth_offering(topic)[:1]))

    def new_fact(self, row: Row) -> str | None:
        """None when all that is worth offering has been told."""
        columns = self._worth_offering(row)[:1]
        slots = {"answer": lambda: self._composer.facts([row], columns)}
        return self.say("fact", row, slots) if columns else None

    def more(self, row: Row) -> str:
        columns = self._untold(row, telling_columns(row, self._composer.schema))[:FACTS_ON_REQUEST]
        return self._composer.facts([row], columns) if columns else self.say("nothing_more", row)

    def bridge(self) -> str:
        """From the topic to the target, by what they share."""
        lead, cells = self._lead, self._composer.cells
        if lead.link is None:
            return self.say("unlinked", lead.target)
        column = self._composer.schema.column(lead.link.column)
        slots = {"topic": lambda: cells.name(lead.topic)}
        if column.kind is Kind.YES_NO:
            return self.say("alike", lead.target, {**slots, **self._facts(lead.target, [column.name])})
        shared = replace(lead.target, cells={**lead.target.cells, column.name: lead.link.value})
        slots |= {"label": lambda: label(column), "shared": lambda: cells.text(shared, column.name)}
        return self.say("overlap" if column.several else "bridge", lead.target, slots)

    def _facts(self, row: Row, columns: list[str]) -> Slots:
        return {"facts": lambda: self._composer.facts([row], columns, names_row=False)}

    def _worth_offering(self, row: Row) -> list[str]:
        """The link is kept for the bridge."""
        schema, link = self._composer.schema, self._lead.link
        columns = [name for name in telling_columns(row, schema) if not is_drawback(row, schema.column(name))]
        return self._untold(
            row, [name for name in columns[:FACTS_OFFERED] if not link or name != link.column]
        )

    def _untold(self, row: Row, columns: Collection[str]) -> list[str]:
        return [column for column in columns if (row.key, column) not in self._told]
