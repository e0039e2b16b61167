"""Playing a question out every way at once, a move at a time, merging states that meet."""

import random
from collections.abc import Sequence
from fractions import Fraction

from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import blank, from_bytes
from workbench.engine.model.state import NONE
from workbench.engine.ops.events import clear_fired
from workbench.engine.ops.hidden_cards import HiddenCards, list_hidden
from workbench.engine.ops.results import outcome_of
from workbench.engine.ops.turns import count_decision
from workbench.engine.query.facts import as_probes
from workbench.engine.query.probes import Op, evaluate_with
from workbench.odds.exact.forks import Forks, Uncountable
from workbench.odds.exact.hiding import hide_from_designer, hide_from_seat
from workbench.odds.exact.world import Snapshot, World
from workbench.odds.horizons import Limit, is_past, named_faces, turn_up
from workbench.odds.questions import Effort, Question, Tally
from workbench.tasks.progress import Progress

# Budgets are in moves played, not in seconds, so that the same call always gives the same answer.
QUICK_BUDGET, NEAR_BUDGET, FULL_BUDGET = 2_000, 12_000, 250_000
_SCOUTS = 3
_MERGING = 200  # by how much states that meet may shrink a count, as far as scouts assume


def count(questions: Sequence[Question], effort: Effort) -> list[Tally] | None:
    """Exact tallies for all of `questions`, or None if they are to be sampled."""
    if effort.exact is False:
        return None
    # Whoever asks about the near future is likely to want a fraction, and to get one.
    usual = NEAR_BUDGET if questions[0].horizon.unit else QUICK_BUDGET
    budget = FULL_BUDGET if effort.exact else usual
    hopeless = budget * (_MERGING if effort.exact else 1) // len(questions)
    try:
        with Progress("Counting", cancelled=effort.cancelled) as progress:
            work = _Work(budget, progress)
            counters = []
            for question in questions:
                counters.append(_Counter(question, work))
                counters[-1].scout(hopeless)
            return [counter.tally() for counter in counters]
    except Uncountable as error:
        if effort.exact:
            advice = "Look less far ahead, or leave out exact=True to sample it."
            raise Uncountable(f"This cannot be counted exactly. {error} {advice}") from None
        return None


class _Work:
    """The budget and the scratch space that the questions of one count share."""

    def __init__(self, budget: int, progress: Progress) -> None:
        self._budget, self._spent, self._progress = budget, 0, progress
        self.moves = blank(Moves)

    def spend(self) -> None:
        self._spent += 1
        self._progress.advance()
        self.foresee(0)

    def foresee(self, more: int) -> None:
        if self._spent + more > self._budget:
            self.give_up()

    def give_up(self) -> None:
        raise Uncountable(f"It takes more than {self._budget:,} moves to follow every way.")


class _Counter:
    def __init__(self, question: Question, work: _Work) -> None:
        self._question, self._work = question, work
        self._program = question.setup.game.program
        self._world, self._moves, self._limit = World(question.position), work.moves, blank(Limit)
        question.write_limit(self._limit)
        self._probes = as_probes(question.steps)
        state = self._world.state
        clear_fired(state)
        if question.knowing is not None:
            list_hidden(
                state, question.knowing, blank(HiddenCards)
            )  # which puts others' hands in order
        self._start = self._world.snapshot()

    def scout(self, hopeless: int) -> None:
        """Give up at once if a few random ways show that there are far too many."""
        left = hopeless * _SCOUTS
        for scout in range(_SCOUTS):
            left -= self._size_along(random.Random(scout), left)
            if left < 0:
                self._work.give_up()

    def _size_along(self, rng: random.Random, hopeless: int) -> int:
        forks, size, depth = Forks(rng), 0, 0
        self._world.restore(self._start, forks)
        while True:
            value = self._advance(depth)
            size, depth = size + forks.breadth, depth + 1
            if value is not None or size > hopeless:
                return size

    def tally(self) -> Tally:
        tally, world, depth = Tally(exact=True), self._world, 0
        frontier = {b"": (self._start, Fraction(1))}
        while frontier:
            following: dict[bytes, tuple[Snapshot, Fraction]] = {}
            for snapshot, chance in frontier.values():
                for forks in Forks():
                    world.restore(snapshot, forks)
                    value = self._advance(depth)
                    share = chance * forks.chance
                    if value is not None:
                        tally.add(outcome_of(world.state), value, share)
                    elif (key := world.key()) in following:
                        following[key] = (following[key][0], following[key][1] + share)
                    else:
                        following[key] = (world.snapshot(), share)
            frontier, depth = following, depth + 1
            self._work.foresee(len(frontier))
        return tally

    def _advance(self, depth: int) -> int | None:
        """Take step number `depth`. If that settles the question, return the value."""
        self._work.spend()
        state, question = self._world.state, self._question
        if depth == 0:
            self._hide()
        elif self._limit.source != NONE:
            turn_up(state, self._limit)
        else:
            forced = question.first if depth == 1 else None
            move = from_bytes(Move, forced.code) if forced else self._bot_move()
            count_decision(state)
            self._program.apply(state, move)
        if question.watching and self._evaluate():
            return 1
        if not is_past(state, self._limit):
            return None
        return 0 if question.watching else self._evaluate()

    def _hide(self) -> None:
        question = self._question
        faces = range(len(question.setup.cards))
        reads_all = any(step.op in (Op.TOP, Op.MEASURE) for step in question.steps)
        telling = faces if self._limit.source == NONE or reads_all else named_faces(question.steps)
        other = next((face for face in faces if face not in telling), 0)

        def blur(face: int) -> int:
            return face if face in telling else other

        self._world.forget_lots()
        if question.knowing is None:
            hide_from_designer(self._world, blur)
        else:
            hide_from_seat(self._world, question.knowing, blur)

    def _list_moves(self) -> int:
        self._moves.count = 0
        self._question.setup.game.move_lister(self._world.state, self._moves)
        return self._moves.count

    def _bot_move(self) -> Move:
        state = self._world.state
        if self._list_moves() == 1:
            return self._moves.items[0]
        bot = self._question.lineup.bots[state.to_move]
        candidates = bot.candidates(self._question.setup, state, self._moves)
        if candidates is None:
            raise Uncountable(f"Only random's and greedy's choices can be, not {bot.name}'s.")
        return self._moves.items[candidates[self._world.forks.choose([1] * len(candidates))]]

    def _evaluate(self) -> int:
        measures = self._question.setup.game.measures
        return evaluate_with(
            self._world.state,
            self._moves,
            self._probes,
            lambda state, which, seat: measures[which].function(state, seat),
            lambda *_: self._list_moves(),
        )
