"""What a command led to: the conversation's new state, and all that the reply has to say."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from hmn_policy.bots.table.commands import Clause, Command
from hmn_policy.bots.table.state import State
from kb.query import Order, Query, Row

RESPONSE_PREFIX = "utter_hmn_"


class Result(str, Enum):
    """Each is the name of a response, after RESPONSE_PREFIX."""

    OFFER = "offer"
    OFFER_ANY = "offer_any"  # with no conditions
    OFFER_ONLY = "offer_only"
    OFFER_RANKED = "offer_ranked"
    OFFER_ANOTHER = "offer_another"
    LIST = "list"
    LIST_START = "list_start"
    LIST_RANKED = "list_ranked"
    LIST_MORE = "list_more"
    LIST_REST = "list_rest"
    COUNT = "count"
    COUNT_ONE = "count_one"
    NO_MATCH = "no_match"
    NO_MATCH_AT_ALL = "no_match_at_all"
    NO_MATCH_TOGETHER = "no_match_together"  # with the earlier conditions, which the reply then leaves aside
    NO_BETTER = "no_better"
    NO_MORE = "no_more"
    TOO_FEW = "too_few"
    OPTIONS = "options"
    SOME_OPTIONS = "some_options"
    UNLISTED = "unlisted"
    AVERAGE = "average"
    TOTAL = "total"
    RANGE = "range"
    NO_VALUES = "no_values"
    FACTS = "facts"
    YES = "yes"
    NO = "no"
    MISFIT = "misfit"
    TWINS = "twins"
    EACH = "each"
    COMPARISON = "comparison"
    COMPARISON_YES = "comparison_yes"
    COMPARISON_NO = "comparison_no"
    ACCEPT = "accept"
    WHICH_ROW = "which_row"
    WHICH_READING = "which_reading"
    CONFIRM_READING = "confirm_reading"
    NO_READING = "no_reading"
    NO_SUBJECT = "no_subject"
    OUT_OF_RANGE = "out_of_range"
    GONE = "gone"
    NOTHING_USABLE = "nothing_usable"
    GO_ON = "go_on"
    RECAP = "recap"
    RECAP_EMPTY = "recap_empty"
    NO_UNDO = "no_undo"
    SEARCH_LOST = "search_lost"
    REFUSED = "refused"
    OKAY = "okay"
    RESET = "reset"
    BROWSE = "browse"
    BROWSE_MORE = "browse_more"
    GREET = "greet"
    THANK = "thank"
    BYE = "bye"
    HELP = "help"
    # These have no response of their own.
    GAPS = "gaps"  # the gaps say all that there is to say
    TAUGHT = "taught"
    DECLINE = "decline"


OFFERS = (Result.OFFER, Result.OFFER_ANY, Result.OFFER_ONLY, Result.OFFER_RANKED, Result.OFFER_ANOTHER)
LISTS = (Result.LIST, Result.LIST_START, Result.LIST_RANKED, Result.LIST_MORE, Result.LIST_REST)
COUNTS = (Result.COUNT, Result.COUNT_ONE)
MISSES = (Result.NO_MATCH, Result.NO_MATCH_AT_ALL, Result.NO_BETTER, Result.NO_MORE, Result.TOO_FEW)
FIGURES = (Result.AVERAGE, Result.TOTAL, Result.RANGE)
CHOICES = (Result.OPTIONS, Result.SOME_OPTIONS, Result.UNLISTED)
COMPARISONS = (Result.COMPARISON, Result.COMPARISON_YES, Result.COMPARISON_NO)
ANSWERS = (Result.FACTS, Result.YES, Result.NO, Result.MISFIT, Result.TWINS, Result.EACH, *COMPARISONS)
VERDICTS = {True: Result.YES, False: Result.NO, None: Result.FACTS}


class Lack(str, Enum):
    """Why words could not be used. Each is the name of a response too."""

    WISH = "unmet_wish"
    QUESTION = "unmet_question"
    VALUE = "unmet_value"
    NAME = "unmet_name"


@dataclass(frozen=True)
class Gap:
    said: str
    lack: Lack
    column: str = ""


@dataclass(frozen=True)
class Outcome:
    result: Result
    state: State
    query: Query | None = None
    rows: tuple[Row, ...] = ()
    columns: tuple[str, ...] = ()  # that the user asked about, or that the result is about
    count: int | None = None
    values: tuple[str, ...] = ()  # of the first column
    figure: float | None = None  # an average or a total of the first column
    having: int = 0  # how many of the `count` rows went into a figure or a range
    order: Order | None = None  # by which the rows are said to rank
    rank: int = 1  # of the first row
    is_tied: bool = False  # whether another row ranks the same
    apart: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by name: what tells its rows apart
    variants: Mapping[str, tuple[Row, ...]] = field(
        default_factory=dict
    )  # by name: the rows that a row stands for
    weekdays: frozenset[int] = frozenset()  # that the user spoke of, whose hours the reply gives
    command: Command | None = None  # as it was carried out, with its words resolved
    gaps: tuple[Gap, ...] = ()
    guesses: tuple[Clause, ...] = ()
    unused: tuple[str, ...] = ()  # words of the message that no clause or gap accounts for
    lesson: int = 0
    before: tuple["Outcome", ...] = ()  # of the message's other requests, which are answered first

    @property
    def response(self) -> str:
        return RESPONSE_PREFIX + self.result.value

    @property
    def verdict(self) -> bool | None:
        """The answer to a yes/no question."""
        return {Result.YES: True, Result.NO: False}.get(self.result)
