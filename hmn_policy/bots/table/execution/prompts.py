"""Reads a message as the answer to what the bot last asked."""

from dataclasses import replace

from hmn_policy.bots.table.commands import ORDINALS, Act, Clause, Command, Mark, Op
from hmn_policy.bots.table.outcomes import Gap, Lack, Outcome, Result
from hmn_policy.bots.table.state import PAGE, Prompt, Reading, State
from kb.schema import Schema


def in_context(command: Command, state: State, schema: Schema) -> Command | Outcome:
    """The command that is meant, or the outcome where the message only prompts another question."""
    prompt = state.prompt
    is_bare_no = command.act is Act.DENY and not (command.clauses or command.marks or command.unmet)
    if prompt.readings and is_bare_no:
        return _asking(prompt.readings[1:], command, state)
    if prompt.readings and (chosen := _chosen(command, prompt.readings)):
        command = chosen
    elif prompt.proposal and _agrees(command, state):
        command = _agreed(command, prompt.proposal)
    elif prompt.proposal and prompt.proposal.act is Act.ACCEPT and is_bare_no:
        return Outcome(Result.REFUSED, state.proposing(Act.MORE))
    return _unambiguous(command, state, schema)


def _unambiguous(command: Command, state: State, schema: Schema) -> Command | Outcome:
    columns = {column.name for column in schema.columns}
    for clause in command.clauses:
        rivals = (replace(rival, rivals=(), is_guess=False) for rival in (clause, *clause.rivals))
        options = list({_meaning(c): c for c in rivals if c.column in columns}.values())[:PAGE]
        if len(options) < 2:
            continue
        is_question = clause.op is Op.ASK or (clause.is_test and command.act is Act.TELL)
        names = [option for option in options if option.column == schema.name_column.name]
        is_one_value = len({option.value.casefold() for option in options}) == 1
        if names and is_one_value and not is_question and command.act in (Act.TELL, Act.ACCEPT):
            command = _with(command, clause, names[0])  # a song, and not the album of the same title
        elif is_question and not names:
            # Giving each cell that could be meant is quicker than asking, and can't be wrong.
            command = _with(command, clause, *(Clause(option.column, Op.ASK) for option in options))
        else:
            readings = (Reading(c, _with(command, clause, replace(c, said=clause.said))) for c in options)
            return _asking(tuple(readings), command, state)
    return command


def _asking(readings: tuple[Reading, ...], command: Command, state: State) -> Outcome:
    result = {0: Result.NO_READING, 1: Result.CONFIRM_READING}.get(len(readings), Result.WHICH_READING)
    gaps = (Gap(u.said, Lack.QUESTION if u.is_question else Lack.WISH) for u in command.unmet if u.said)
    return Outcome(result, replace(state, prompt=Prompt(readings=readings)), gaps=tuple(gaps))


def _chosen(answer: Command, readings: tuple[Reading, ...]) -> Command | None:
    """The waiting command in the reading that the answer picks, with whatever else the answer says."""
    places = [ORDINALS.index(mark) for mark in answer.marks if mark in ORDINALS[: len(readings)]]
    places += [-1 for mark in answer.marks if mark in (Mark.LAST, Mark.OTHER)]
    if places:
        return _merged(readings[places[0]].command, answer, answer.clauses)
    for clause in answer.clauses:
        if len(fitting := _fitting(clause, readings)) == 1:
            return _merged(fitting[0].command, answer, tuple(c for c in answer.clauses if c is not clause))
    if answer.act in (Act.AFFIRM, Act.ACCEPT):
        return _merged(readings[0].command, answer, answer.clauses)
    return None


def _fitting(clause: Clause, readings: tuple[Reading, ...]) -> list[Reading]:
    """The readings that a clause names, by their value or by their column alone."""
    if clause.op is Op.NOT and all(reading.clause.op is not Op.NOT for reading in readings):
        rest = [r for r in readings if (r.clause.column, r.clause.value) != (clause.column, clause.value)]
        return rest if len(rest) < len(readings) else []
    return [
        reading
        for reading in readings
        for said in (clause, *clause.rivals)
        if reading.clause.column == said.column
        and (
            said.value == reading.clause.value != ""
            or (not said.value and said.op in (Op.ASK, reading.clause.op))
        )
    ]


def _agrees(command: Command, state: State) -> bool:
    """ "Sounds good" is a yes where there is no row for it to choose."""
    return command.act is Act.AFFIRM or (
        command.act is Act.ACCEPT and not (state.focus or state.listed or command.marks)
    )


def _agreed(answer: Command, proposal: Command) -> Command:
    if proposal.act is Act.ACCEPT and (answer.clauses or answer.unmet):
        return answer  # "yes, and in the north" goes on with the search, and chooses nothing
    if answer.marks and not proposal.clauses:
        return answer
    return replace(_merged(proposal, answer, answer.clauses), marks=answer.marks)


def _merged(command: Command, answer: Command, clauses: tuple[Clause, ...]) -> Command:
    return replace(command, clauses=(*command.clauses, *clauses), unmet=(*command.unmet, *answer.unmet))


def _with(command: Command, old: Clause, *new: Clause) -> Command:
    at = command.clauses.index(old)
    return replace(command, clauses=(*command.clauses[:at], *new, *command.clauses[at + 1 :]))


def _meaning(clause: Clause) -> tuple[str, str]:
    return clause.column, clause.value
