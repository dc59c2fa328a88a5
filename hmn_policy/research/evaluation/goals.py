"""Goal completion: whether a bot that is given the recorded user turns leads from topic to target."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from statistics import fmean

from hmn_policy.dialogue import Dialogue, Goal, Token, Turn
from hmn_policy.research.evaluation.metrics import Replies, Words


def play(sessions: Sequence[Dialogue], write: Callable[[Sequence[Dialogue]], Replies]) -> Replies:
    """Each reply is written after the bot's own earlier ones, in place of the gold history."""
    played: list[list[Turn]] = [[] for _ in sessions]
    for t in range(max(len(session.turns) for session in sessions)):
        going = [(own, s) for own, s in zip(played, sessions, strict=True) if t < len(s.turns)]
        so_far = [replace(s, turns=(*own, Turn(s.turns[t].user)), given=t) for own, s in going]
        for (own, session), [reply] in zip(going, write(so_far), strict=True):
            own.append(Turn(session.turns[t].user, tuple(map(Token, reply))))
    return [[[token.text for token in turn.reply] for turn in own] for own in played]


def goal_completion(sessions: Sequence[Dialogue], replies: Replies) -> float:
    """In per cent."""
    pairs = zip(sessions, replies, strict=True)
    return 100 * fmean(_completes(session.goal, own) for session, own in pairs if session.goal)


def _completes(goal: Goal, replies: Iterable[Words]) -> bool:
    _, topic, later = "\n".join(map("".join, replies)).partition(goal.topic.replace(" ", ""))
    return bool(topic) and goal.target.replace(" ", "") in later
