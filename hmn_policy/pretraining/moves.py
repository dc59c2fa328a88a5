"""What a simulated user can do in one turn. Each move gives its words, and the act that they mean."""

from collections.abc import Callable, Sequence
from string import ascii_lowercase

from hmn_policy.bots.table.commands import BOUNDS, Act, Clause, Command, Mark, Op
from hmn_policy.bots.table.outcomes import Outcome, Result
from hmn_policy.pretraining.speaker import Speaker, World, invented_word
from hmn_policy.pretraining.voices import Voice
from hmn_policy.pretraining.wishes import Wish
from kb.schema import Kind

Said = tuple[Act, str]
EXTREMES, RELATIVES = (Op.LOWEST, Op.HIGHEST), (Op.LOWER, Op.HIGHER)
COURTESIES = (Act.GREET, Act.THANK, Act.ACCEPT, Act.BYE)
SMALL_TALK = (*COURTESIES, Act.HELP, Act.RESET, Act.BROWSE)

_COUNTS = (Result.COUNTED, Result.COUNTED_ONE, Result.COUNTED_NONE)
_OPEN_LISTS = (Result.LISTED_SOME, Result.LISTED_MORE)
_LISTS = (Result.LISTED, Result.LISTED_REST, *_OPEN_LISTS)
_WHICH = (Result.WHICH, Result.WHICH_TWIN)


class Mover(Speaker):
    def __init__(self, world: World, last: Outcome, command: Command | None) -> None:
        """`last` is the bot's latest outcome, and `command` the one before it if the network will see it."""
        super().__init__(world)
        self.last = last
        self.result = last.state.result
        self.command = command

    def move(self) -> Said:
        world = self.world
        searchable, ordered, categories = (
            bool(x) for x in (world.searchable, world.ordered, world.categories)
        )
        is_asked = self.result in (*_COUNTS[:2], *_OPEN_LISTS, *_WHICH, Result.NO_MATCH)
        moves: dict[Callable[[], Said], float] = {
            self.find: 17 * searchable,
            self.find_best: 7 * ordered,
            self.follow_up: 11 * searchable,
            self.adjust: 5 * searchable,
            self.drop: 4 * searchable,
            self.nudge: 2.5 * ordered,
            self.list_rows: 5,
            self.count: 5,
            self.more: 6,
            self.ask: 22,
            self.check: 5 * searchable,
            self.find_and_ask: 5 * searchable,
            self.same_again: 3,
            self.describe: 3,
            self.compare: 1.5 * ordered,
            self.options: 1.5 * categories,
            self.small_talk: 8,
            self.off_topic: 7,
            self.answer: 35 * is_asked,
        }
        return self.random.choices(list(moves), list(moves.values()))[0]()

    def find(self) -> Said:
        wishes = self._some_conditions()
        if all("alone" in wish.sayings for wish in wishes) and self.chance(0.15):
            return Act.FIND, self._sentences(wishes)
        if self.world.ordered and self.chance(0.08) and "alone" in (best := self.degree(EXTREMES)).sayings:
            others = self._besides(best, wishes)
            return Act.FIND, f"{self.request('find', others)}. {best.sayings['alone']()}" if others else ""
        if self.chance(0.08):
            self.draft.marks.append(Mark.FRESH)
            return Act.FIND, self.say(
                "fresh", {"request": lambda: self.request("find" if self.chance(0.6) else "terse", wishes)}
            )
        is_terse = self.chance(0.1) and self._continued() is Act.FIND and self.result not in _WHICH
        return Act.FIND, self.request("terse" if is_terse else "find", wishes)

    def find_best(self) -> Said:
        best = self.degree(EXTREMES)
        wishes = [best, *self._besides(best, self.conditions(self.random.choices((0, 1, 2), (5, 4, 1))[0]))]
        if "alone" in best.sayings and self.chance(0.15):
            return Act.FIND, best.sayings["alone"]()
        return Act.FIND, self._maybe_fresh("fresh_best", 0.08, lambda: self.request("find_best", wishes))

    def follow_up(self) -> Said:
        """ "What about Harbour?" asks again for what was last given: a row, a list or a count."""
        wishes = self._some_conditions()[:2] if self.chance(0.8) else self._some_conditions()
        if self.result in _WHICH:
            return self.answer()
        if self.world.ordered and self.chance(0.1):
            best = self.degree(EXTREMES)
            return Act.FIND, self.request("follow_up", [best, *self._besides(best, wishes[1:])])
        return self._continued(), self.request("follow_up" if self.chance(0.5) else "change", wishes)

    def adjust(self) -> Said:
        """Changes a condition in words that only make sense once there is one."""
        bounds = [clause for clause in self.command.clauses if clause.op in BOUNDS] if self.command else []
        if (
            len(bounds) == 1
            and (voice := self._voice(bounds[0].column)).grammar.has("again")
            and self.chance(0.7)
        ):
            amount = self.wisher.amount(voice, bounds[0].op, self.row_with(voice))
            return self._continued(), voice.grammar.say("again", {"value": amount})
        voices = [voice for voice in self.world.categories if not voice.shares_values]
        if not voices or self.chance(0.45):
            return self._continued(), self._sentences([w for w in self.conditions(1) if "alone" in w.sayings])
        if self.chance(0.1):
            return Act.FIND, self.world.categories[0].grammar.say(
                "not_alone", {"value": lambda: self.name(op=Op.NOT)}
            )
        voice = self.random.choice(voices)
        first, second = self.random.sample(voice.values, 2)
        rule, op = ("instead", Op.IS) if self.chance(0.55) else ("or_alone", Op.OR)
        if voice.column.several and self.chance(0.4):
            rule, op = "and_alone", Op.AND
        value = self.wisher.slot(voice, op, first)
        return self._continued(), voice.grammar.say(rule, {"first": value, "value": value, "second": second})

    def drop(self) -> Said:
        voice = self.random.choice(self.world.searchable)
        self.draft.clauses.append(Clause(voice.column.name, Op.ANY))
        if voice.values and not voice.shares_values and self.chance(0.25):
            text = voice.grammar.say("any_value", {"value": self.random.choice(voice.values)})
        else:
            text = voice.grammar.say("any")
        others = [wish for wish in self.conditions(1) if wish.voice is not voice]
        if self.world.ordered and self.chance(0.15):
            best = self.degree(EXTREMES)
            if best.voice is not voice:
                return Act.FIND, f"{text}{self.random.choice(',.')} {self.request('find_best', [best])}"
        if others and self.chance(0.25):
            text += self.random.choice((", ", ". ", " but ", " as long as ")) + self.request(
                "change_to", others
            )
        return self._continued(), text

    def nudge(self) -> Said:
        """ "Anything cheaper?" """
        wish = self.degree(RELATIVES)
        if "alone" in wish.sayings and self.chance(0.3):
            return Act.FIND, wish.sayings["alone"]() + (
                f", {self.say('another')}" if self.chance(0.4) else ""
            )
        others = self._besides(wish, self.conditions(self.chance(0.15)))
        return Act.FIND, self.request("find" if self.chance(0.6) else "follow_up", [wish, *others])

    def list_rows(self) -> Said:
        if self.chance(0.25) or not self.world.searchable:
            return Act.LIST, self.say("list_them")
        if self.world.ordered and self.chance(0.15):
            best = self.degree(EXTREMES)
            if self.chance(0.3):
                self.draft.clauses.append(Clause(best.voice.column.name, Op.LOWEST))
                return Act.LIST, best.voice.grammar.say("sorted")
            return Act.LIST, self.request(
                "list_best", [best, *self._besides(best, self.conditions(self.chance(0.4)))]
            )
        return Act.LIST, self._maybe_fresh(
            "fresh", 0.08, lambda: self.request("list", self._some_conditions())
        )

    def count(self) -> Said:
        if self.chance(0.05):
            self.draft.marks.append(Mark.FRESH)
            return Act.COUNT, self.say("count_all")
        if self.chance(0.2) or not self.world.searchable:
            return Act.COUNT, self.say("count_them")
        return Act.COUNT, self._maybe_fresh(
            "fresh", 0.08, lambda: self.request("count", self._some_conditions())
        )

    def more(self) -> Said:
        if self.chance(0.12) and self.result is not Result.NO_MATCH:
            return Act.FIND, self.say("recommend" if self.chance(0.6) else "indifferent")
        if self.world.searchable and self.chance(0.15):
            return Act.MORE, self.request("more_with", self.conditions(1, plain=True))
        return Act.MORE, self.say("more")

    def ask(self) -> Said:
        is_pronoun = self._choose_subject(picks=True)
        return Act.TELL, self._introduced(is_pronoun, self._question)

    def check(self) -> Said:
        is_pronoun = self._choose_subject(picks=False)
        row = self.last.rows[0] if self.last.rows and self.chance(0.6) else None
        [wish] = self.conditions(1, row, plain=self.chance(0.85))
        if "check" not in wish.sayings or wish.op is Op.NOT:
            return Act.TELL, self._question(is_pronoun, [wish.voice])
        if is_pronoun and "check_it" in wish.sayings and self.chance(0.08):
            return Act.CHECK, wish.sayings["check_it"]()
        return Act.CHECK, self._introduced(is_pronoun, lambda _: wish.sayings["check"]())

    def find_and_ask(self) -> Said:
        wishes = self._some_conditions()[:2]
        if self.world.ordered and self.chance(0.4):
            best = self.degree(EXTREMES)
            wishes = [best, *self._besides(best, wishes[1:])]
        slots = {"request": lambda: self.request("find", wishes), "question": lambda: self._question(True)}
        return Act.FIND, self.request(
            "also_tell", (), {**self.phrases(wishes), **slots, "labels": self._labels}
        )

    def same_again(self) -> Said:
        self.draft.marks.append(Mark.SAME)
        subjects = (self.name, self.place_in_list, self.unknown_name)
        subject = self.random.choices(subjects, (6, 3, 0.5))[0]
        return Act.TELL, self.say("same", {"it": subject})

    def describe(self) -> Said:
        if self.chance(0.15):
            return Act.TELL, self.say("describe_it")
        self._choose_subject(picks=True, pronoun=0.15)
        by_name = self.subject in (self.name, self.unknown_name)
        return Act.TELL, self.say("describe_name" if by_name else "describe", {"it": self.subject})

    def compare(self) -> Said:
        best = self.degree(EXTREMES)
        grammar, clause = best.voice.grammar, Clause(best.voice.column.name, best.op)

        def comparative() -> str:
            self.draft.clauses.append(clause)
            return grammar.say(
                f"{'higher' if best.op is Op.HIGHEST else 'lower'}_{self.random.choice(places)}"
            )

        places = ["before"] if grammar.has("higher_before") and grammar.has("lower_before") else ["after"]
        slots = {**self.phrases([best]), "comparative": comparative, "first": self.name, "second": self.name}
        return Act.TELL, self.say("among" if self.chance(0.55) else "compare", slots)

    def options(self) -> Said:
        voice = self.random.choice(self.world.categories)
        self.draft.clauses.append(Clause(voice.column.name, Op.ASK))
        return Act.OPTIONS, voice.grammar.say("options")

    def small_talk(self) -> Said:
        act = self.random.choices(SMALL_TALK, (3, 4, 2, 3, 3, 4, 1.5))[0]
        if act is Act.BROWSE:
            return act, self.say("browse", {"kind": lambda: self._noun("kind")})
        if act is Act.ACCEPT and self.result in (*_COUNTS[:2], *_OPEN_LISTS, Result.NO_MATCH):
            return act, self.say("refuse")  # here "ok" would mean yes
        return act, self.say(
            self.random.choice(("accept", "accept", "refuse")) if act is Act.ACCEPT else act.value
        )

    def off_topic(self) -> Said:
        if self.chance(0.2):
            return Act.DECLINE, self.say(
                "unanswerable", {"it": self.name if self.chance(0.4) else self.pronoun}
            )
        slots = {
            "invented": lambda: invented_word(self.random),
            "mash": lambda: "".join(self.random.choices(ascii_lowercase, k=self.random.randint(3, 8))),
        }
        return Act.DECLINE, self.say("off_topic", slots)

    def answer(self) -> Said:
        """To the question that the bot has just asked."""
        if self.result in _WHICH:
            self.draft.marks.append(Mark.SAME)
            row = self.random.choice(self.last.rows) if self.last.rows else None
            ways = [self.place_in_list, lambda: self.name(row)]
            if self.world.categories:
                bare = self.wisher.condition(
                    self.random.choice(self.world.categories), row or self.world.rows[0], True
                )
                ways += [lambda: self.picked(row), lambda: self.noun_phrase([bare], "")]
            return Act.TELL, self.random.choice(("", "", "i mean ", "oh, ")) + self.random.choice(ways)()
        if self.chance(0.15):
            return Act.ACCEPT, self.say("refuse")
        if self.result is Result.NO_MATCH:
            self.draft.marks.append(Mark.RELAX)
            return Act.FIND, self.say("agree_to_drop")
        if self.result in _COUNTS:
            return Act.LIST, self.say("agree" if self.chance(0.4) else "list_them")
        return Act.MORE, self.say("agree" if self.chance(0.4) else "more")

    def _continued(self) -> Act:
        return Act.COUNT if self.result in _COUNTS else Act.LIST if self.result in _LISTS else Act.FIND

    def _some_conditions(self) -> list[Wish]:
        return self.conditions(self.random.choices((1, 2, 3, 4), (48, 37, 13, 2))[0])

    def _besides(self, wish: Wish, others: Sequence[Wish]) -> list[Wish]:
        return [other for other in others if other.voice is not wish.voice]

    def _sentences(self, wishes: Sequence[Wish]) -> str:
        return self.random.choice((". ", " and ", ", ")).join(wish.sayings["alone"]() for wish in wishes)

    def _maybe_fresh(self, rule: str, share: float, request: Callable[[], str]) -> str:
        if not self.chance(share):
            return request()
        self.draft.marks.append(Mark.FRESH)
        return self.say(rule, {"request": request})

    def _voice(self, column: str) -> Voice:
        return next(voice for voice in self.world.voices if voice.column.name == column)

    def _choose_subject(self, picks: bool, pronoun: float = 0.5) -> bool:
        """Decides how the row is referred to, and returns whether it is by pronoun."""
        if self.chance(pronoun):
            return True
        ways = {self.name: 28, self.unknown_name: 7, self.place_in_list: 11}
        if picks:
            ways |= {self.each: 2, self.picked: 7 * bool(self.world.categories), self._two_names: 1}
        self.subject = self.random.choices(list(ways), list(ways.values()))[0]
        return False

    def _two_names(self) -> str:
        return f"{self.name()} and {self.name()}"

    def _introduced(self, is_pronoun: bool, question: Callable[[bool], str]) -> str:
        if is_pronoun or self.chance(0.88):
            return self.say("indirectly", {"question": lambda: question(is_pronoun)})
        opening = self.say("naming", {"it": self.subject})
        self.subject = self.pronoun
        return f"{opening} {question(True)}"

    def _asked_voices(self) -> list[Voice]:
        count = min(self.random.choices((1, 2, 3, 4), (70, 22, 6, 2))[0], len(self.world.voices))
        return self.random.sample(self.world.voices, count)

    def _labels(self, voices: Sequence[Voice] = ()) -> str:
        voices = voices or self._asked_voices()
        self.draft.clauses += [Clause(voice.column.name, Op.ASK) for voice in voices]
        labels = [voice.grammar.say("label") for voice in voices]
        return f"{', '.join(labels[:-1])} {self.say('and')} {labels[-1]}" if labels[1:] else labels[0]

    def _question(self, is_pronoun: bool, voices: Sequence[Voice] = ()) -> str:
        voices = voices or self._asked_voices()
        if len(voices) > 2 or self.chance(0.2 if voices[0].column.kind is Kind.YES_NO else 0.45):
            return self._by_label(is_pronoun, voices)
        questions = []
        for voice in voices:
            questions.append(self._in_own_words(is_pronoun, voice))
            is_pronoun, self.subject = True, self.pronoun
        return f" {self.say('then')} ".join(questions)

    def _by_label(self, is_pronoun: bool, voices: Sequence[Voice]) -> str:
        slots = {"labels": lambda: self._labels(voices), "it": self.subject}
        return self.say("ask" if is_pronoun and self.chance(0.8) else "ask_of", slots)

    def _in_own_words(self, is_pronoun: bool, voice: Voice) -> str:
        """ "How much is it?", which names no column."""
        rules = ["ask", "ask", "ask", "how", "where", "when", *["ask_it"] * is_pronoun]
        rules += ["loosely"] * self.chance(0.4)
        if not (known := [rule for rule in rules if voice.grammar.has(rule)]):
            return self._by_label(is_pronoun, [voice])
        rule = self.random.choice(known)
        text = voice.grammar.say(
            rule, {"it": self.subject, "its": "its" if is_pronoun else lambda: f"{self.subject()}'s"}
        )
        together = (
            [v for v in self.world.voices if v.grammar.has(rule)][:2]
            if rule in ("where", "when")
            else [voice]
        )
        self.draft.clauses += [Clause(v.column.name, Op.ASK) for v in together]
        return text
