"""Playing a query out every way at once, a move at a time, merging states that meet."""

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
from workbench.odds.exact.branching import Branch, Uncountable
from workbench.odds.exact.hidden_cards import hide_from_designer, hide_from_seat
from workbench.odds.exact.lazy_state import LazyState, SavedState
from workbench.odds.horizons import named_faces
from workbench.odds.queries import OddsOptions, OddsQuery, Tally
from workbench.sim.limits import Limit, is_past, turn_up
from workbench.tasks.progress import Progress

# Budgets are in moves played, not in seconds, so that the same call always gives the same answer.
QUICK_BUDGET, NEAR_BUDGET, FULL_BUDGET = 2_000, 12_000, 250_000
_SCOUTS = 3
_MERGING = 200  # by how much states that meet may shrink a count, as far as scouts assume


def count(queries: Sequence[OddsQuery], options: OddsOptions) -> list[Tally] | None:
    """Exact tallies for all of `queries`, or None if they are to be sampled."""
    if options.exact is False:
        return None
    # Whoever asks about the near future is likely to want a fraction, and to get one.
    usual = NEAR_BUDGET if queries[0].horizon.unit else QUICK_BUDGET
    budget = FULL_BUDGET if options.exact else usual
    hopeless = budget * (_MERGING if options.exact else 1) // len(queries)
    try:
        with Progress("Counting", cancelled=options.cancelled) as progress:
            work = _Work(budget, progress)
            counters = []
            for query in queries:
                counters.append(_Counter(query, work))
                counters[-1].scout(hopeless)
            return [counter.tally() for counter in counters]
    except Uncountable as error:
        if options.exact:
            advice = "Look less far ahead, or leave out exact=True to sample it."
            raise Uncountable(f"This cannot be counted exactly. {error} {advice}") from None
        return None


class _Work:
    """The budget and the scratch space that the queries of one count share."""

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
    def __init__(self, query: OddsQuery, work: _Work) -> None:
        self._query, self._work = query, work
        self._program = query.setup.game.program
        self._world, self._moves, self._limit = LazyState(query.position), work.moves, blank(Limit)
        query.write_limit(self._limit)
        self._probes = as_probes(query.steps)
        state = self._world.state
        clear_fired(state)
        if query.knowing is not None:
            list_hidden(
                state, query.knowing, blank(HiddenCards)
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
        branch, size, depth = Branch(rng), 0, 0
        self._world.restore(self._start, branch)
        while True:
            value = self._advance(depth)
            size, depth = size + branch.breadth, depth + 1
            if value is not None or size > hopeless:
                return size

    def tally(self) -> Tally:
        tally, world, depth = Tally(exact=True), self._world, 0
        frontier = {b"": (self._start, Fraction(1))}
        while frontier:
            following: dict[bytes, tuple[SavedState, Fraction]] = {}
            for snapshot, chance in frontier.values():
                for branch in Branch():
                    world.restore(snapshot, branch)
                    value = self._advance(depth)
                    share = chance * branch.chance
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
        """Take step number `depth`. If that settles the query, return the value."""
        self._work.spend()
        state, query = self._world.state, self._query
        if depth == 0:
            self._hide()
        elif self._limit.source != NONE:
            turn_up(state, self._limit)
        else:
            forced = query.first if depth == 1 else None
            move = from_bytes(Move, forced.code) if forced else self._bot_move()
            count_decision(state)
            self._program.apply(state, move)
        if query.watching and self._evaluate():
            return 1
        if not is_past(state, self._limit):
            return None
        return 0 if query.watching else self._evaluate()

    def _hide(self) -> None:
        query = self._query
        faces = range(len(query.setup.cards))
        reads_all = any(step.op in (Op.TOP, Op.MEASURE) for step in query.steps)
        telling = faces if self._limit.source == NONE or reads_all else named_faces(query.steps)
        other = next((face for face in faces if face not in telling), 0)

        def coarsen(face: int) -> int:
            return face if face in telling else other

        self._world.forget_lots()
        if query.knowing is None:
            hide_from_designer(self._world, coarsen)
        else:
            hide_from_seat(self._world, query.knowing, coarsen)

    def _list_moves(self) -> int:
        self._moves.count = 0
        self._query.setup.game.move_lister(self._world.state, self._moves)
        return self._moves.count

    def _bot_move(self) -> Move:
        state = self._world.state
        if self._list_moves() == 1:
            return self._moves.items[0]
        bot = self._query.lineup.bots[state.to_move]
        candidates = bot.candidates(self._query.setup, state, self._moves)
        if candidates is None:
            raise Uncountable(f"Only random's and greedy's choices can be, not {bot.name}'s.")
        return self._moves.items[candidates[self._world.branch.choose([1] * len(candidates))]]

    def _evaluate(self) -> int:
        measures = self._query.setup.game.measures
        return evaluate_with(
            self._world.state,
            self._moves,
            self._probes,
            lambda state, which, seat: measures[which].function(state, seat),
            lambda *_: self._list_moves(),
        )
