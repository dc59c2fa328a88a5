"""Reads the numbered-line format of bAbI and DSTC2, and its extension for SMD, CamRest and MultiWOZ.

#domain#                              optional
N name column value                   a fact, visible from here on
N user<TAB>bot[<TAB>['gold', ...]]    a turn; a blank line ends the dialogue
"""

import ast
from itertools import groupby
from pathlib import Path

from hmn_policy.dialogue import Dialogue, Turn
from hmn_policy.research.corpora.files import CorpusError, read_text
from hmn_policy.research.corpora.lexicon import Lexicon, lexicon_of, tag
from hmn_policy.research.corpora.rows import RowBuilder, distinct
from kb.query import Row

NO_RESULT = ["api_call", "no", "result"]


def read_numbered(path: Path, lexicon: Lexicon) -> list[Dialogue]:
    dialogues = []
    lines = enumerate(read_text(path).split("\n"), 1)
    for _, block in groupby(lines, key=lambda numbered: bool(numbered[1].strip())):
        builder = _DialogueBuilder(lexicon)
        for number, line in block:
            try:
                builder.add(line.strip())
            except ValueError as error:
                raise CorpusError(f"{path}:{number}: {error}") from error
        if builder.turns:
            dialogues.append(Dialogue(tuple(builder.turns), builder.domain))
    return dialogues


class _DialogueBuilder:
    def __init__(self, lexicon: Lexicon) -> None:
        self.turns: list[Turn] = []
        self.domain = ""
        self._lexicon = lexicon
        self._rows: tuple[Row, ...] = ()
        self._row_values: Lexicon = {}
        self._result: RowBuilder | None = None  # the facts since the last turn

    def add(self, line: str) -> None:
        if not line:
            return
        if line.startswith("#") and line.endswith("#"):
            self.domain = line.strip("#")
            return
        number, _, rest = line.replace("\N{NO-BREAK SPACE}", " ").partition(" ")
        if not number.isdigit():
            raise ValueError(f"expected a line number, found {number[:30]!r}")
        if "\t" in rest:
            self._add_turn(*rest.split("\t"))
            return
        self._result = self._result or RowBuilder()
        if rest.split() != NO_RESULT:
            self._result.add(rest.split())

    def _add_turn(self, user: str, reply: str, *labels: str) -> None:
        heard = user.split()
        if self._result is not None:
            found = self._result.rows()
            self._show(found)
            self._result = None
            if not found:
                heard = ["<NO_RESULT>", *heard]
        said = tag(reply.split(), self._row_values, self._lexicon)
        known = self._lexicon or self._row_values
        entities = (
            _gold_entities(*labels) if labels else (token.text for token in said if token.text in known)
        )
        self.turns.append(
            Turn(tag(heard, self._row_values, self._lexicon), said, self._rows, frozenset(entities))
        )

    def _show(self, found: list[Row]) -> None:
        """A new result replaces the last one, but for the rows that somebody has named."""
        spoken = {token.text for turn in self.turns for token in turn.user + turn.reply}
        self._rows = distinct([*found, *(row for row in self._rows if row.name in spoken)])
        self._row_values = lexicon_of(self._rows)


def _gold_entities(labels: str, *surplus: str) -> list[str]:
    try:
        entities = ast.literal_eval(labels.strip())
    except (SyntaxError, ValueError, TypeError):
        entities = None
    if surplus or not isinstance(entities, list) or not all(isinstance(each, str) for each in entities):
        raise ValueError("expected the line to end with a list of gold entities, such as ['cheap', 'north']")
    return entities
