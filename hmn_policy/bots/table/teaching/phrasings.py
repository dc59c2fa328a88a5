"""A message with its names and values masked, so that what it teaches holds for every row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hmn_policy.bots.table.commands import ORDINALS, WITH_VALUE, Act, Clause, Command, Mark, Op
from hmn_policy.lang.en.paraphrases import ROW, references
from kb.english.words import label_words, words_of
from kb.query import Mention
from kb.schema import Column, Kind, Schema

ROW_MARKS = (*ORDINALS, Mark.LAST, Mark.OTHER, Mark.EACH)


@dataclass(frozen=True)
class Masked:
    """A message, as it reads to one lesson."""

    text: str
    command: Command  # the lesson's, with this message's rows and values
    unused: frozenset[str]  # the table's values in the message that the command has no place for

    @property
    def words(self) -> list[str]:
        return words_of(self.text)


@dataclass(frozen=True)
class Request:
    """A command with blanks. A clause that needs a value and has none takes the message's next one."""

    command: Command
    takes_rows: bool = False  # whether the message may name a row or point at one

    @classmethod
    def of(cls, command: Command, mentions: Sequence[Mention], schema: Schema) -> "Request":
        """What any message would ask for that differs from this command's only in its rows and values."""
        name = schema.name_column.name
        places = {mention.value: mention.start for mention in mentions}
        clauses = [c for c in command.clauses if (c.column, c.op) != (name, Op.IS)]
        marks = tuple(mark for mark in command.marks if mark not in ROW_MARKS)
        takes_rows = command.act is Act.TELL or (len(clauses), marks) != (len(command.clauses), command.marks)
        blanked = (
            Clause(c.column, c.op, "" if c.value in places else c.value, is_test=c.is_test)
            for c in sorted(clauses, key=lambda clause: places.get(clause.value, -1))
        )
        return cls(replace(command, clauses=tuple(blanked), marks=marks, unmet=()), takes_rows)

    def is_like(self, other: "Request") -> bool:
        """The same but for the order of the clauses, and for starting afresh."""
        ours, theirs = self.command, other.command
        is_same_act = (ours.act, ours.lesson) == (theirs.act, theirs.lesson)
        return is_same_act and set(ours.clauses) == set(theirs.clauses)

    def read(self, said: str, mentions: Sequence[Mention], schema: Schema) -> Masked | None:
        """None if the message lacks a value for a blank, or the table no longer has one of the columns."""
        columns = {column.name: column for column in schema.columns}
        if any(clause.column not in columns for clause in self.command.clauses):
            return None
        name = schema.name_column.name
        masks = {m: ROW for m in mentions if self.takes_rows and name in m.columns}
        clauses = [Clause(name, Op.IS, m.value, said[m.start : m.end]) for m in masks]
        for clause in self.command.clauses:
            if clause.op in WITH_VALUE and not clause.value:
                found = next(
                    (m for m in mentions if m not in masks and fits(m, columns[clause.column])), None
                )
                if found is None:
                    return None
                masks[found] = " ".join(label_words(clause.column))
                clause = replace(clause, value=found.value, said=said[found.start : found.end])
            clauses.append(clause)

        text, marks = said, self.command.marks
        for mention in sorted(masks, key=lambda mention: -mention.start):
            text = text[: mention.start] + masks[mention] + text[mention.end :]
        if self.takes_rows:
            pointing = references(schema.noun)
            marks += tuple(Mark(which.lower()) for which in pointing.findall(text) if which)
            text = pointing.sub(ROW, text)
        left, values = set(words_of(text)), (m for m in mentions if not is_noun(m, schema))
        unused = frozenset(
            m.value for m in values if m not in masks and left >= set(words_of(said[m.start : m.end]))
        )
        command = replace(self.command, clauses=tuple(clauses), marks=marks)
        return Masked(" ".join(text.lower().split()).strip("?!. "), command, unused)


def is_noun(mention: Mention, schema: Schema) -> bool:
    """A column may hold the table's own noun, as "good with" does in a table of dogs."""
    return mention.value.lower() in (schema.noun, schema.plural)


def fits(mention: Mention, column: Column) -> bool:
    """Any number fits a number column, since the example knows better than the column's range."""
    return column.name in mention.columns or (mention.is_number and column.kind is Kind.NUMBER)
