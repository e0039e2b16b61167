"""Following every branch of a query, breadth first, and merging equal states."""

import random
from collections.abc import Sequence
from fractions import Fraction
from typing import NoReturn

from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import blank, from_bytes
from workbench.engine.model.state import NONE
from workbench.engine.ops.events import clear_fired
from workbench.engine.ops.hidden_cards import (
    DESIGNER,
    HiddenCards,
    hidden_places,
    hidden_pool,
    list_hidden,
)
from workbench.engine.ops.manual import remove_manual
from workbench.engine.ops.results import outcome_of
from workbench.engine.ops.sealing import blank_sealed, reseal
from workbench.engine.ops.turns import count_decision
from workbench.engine.query.facts import as_probes
from workbench.engine.query.probes import Op, evaluate_with
from workbench.odds.exact.branching import Branch, Uncountable
from workbench.odds.exact.hidden_cards import Coarsening, hide_from_designer, hide_from_seat
from workbench.odds.exact.lazy_state import LazyState, SavedState
from workbench.odds.horizons import named_faces
from workbench.odds.queries import OddsOptions, OddsQuery
from workbench.odds.tally import Tally
from workbench.sim.limits import Limit, is_past, turn_up
from workbench.tasks.progress import Progress

# Budgets are in moves played, not in seconds, so that the same call always gives the same answer.
QUICK_BUDGET, NEAR_BUDGET, FULL_BUDGET = 2_000, 12_000, 250_000
_SIZE_SAMPLES = 3  # random lines of play from which the size of a count is estimated
_MERGING = 200  # by how much merging equal states is assumed to shrink a count at most


def count(queries: Sequence[OddsQuery], options: OddsOptions) -> list[Tally] | None:
    """Exact tallies for all of `queries`, or None if they are to be sampled."""
    if options.exact is False:
        return None
    if obstacle := _obstacle(queries[0]):
        if options.exact:
            raise Uncountable(f"{obstacle} Leave out exact=True to sample it.")
        return None
    # Whoever asks about the near future is likely to want a fraction, and to get one.
    usual = NEAR_BUDGET if queries[0].horizon.unit else QUICK_BUDGET
    budget = FULL_BUDGET if options.exact else usual
    most = budget * (_MERGING if options.exact else 1) // len(queries)
    try:
        with Progress("Counting", cancelled=options.cancelled) as progress:
            shared, moves, enumerators = _Budget(budget, progress), blank(Moves), []
            for query in queries:
                enumerators.append(_Enumerator(query, shared, moves))
                enumerators[-1].check_size(most)
            return [enumerator.tally() for enumerator in enumerators]
    except Uncountable as error:
        if options.exact:
            advice = "Look less far ahead, or leave out exact=True to sample it."
            raise Uncountable(f"This cannot be counted exactly. {error} {advice}") from None
        return None


def _obstacle(query: OddsQuery) -> str:
    """Why not even a short look ahead can be counted, or ""."""
    if query.infers:
        return "With infer=True the answer is learned from sample games, so it is never exact."
    if query.setup.game.program.resample:
        return (
            f"{query.setup.game.title} deals hidden cards with its own resample function, which"
            " cannot be counted exactly."
        )
    return ""


class _Budget:
    """The number of moves that the queries of one count may play between them."""

    def __init__(self, moves: int, progress: Progress) -> None:
        self._allowed, self._spent, self._progress = moves, 0, progress

    def spend(self) -> None:
        self._spent += 1
        self._progress.advance()
        self.check_room(0)

    def check_room(self, more: int) -> None:
        if self._spent + more > self._allowed:
            self.give_up()

    def give_up(self) -> NoReturn:
        raise Uncountable(f"Trying every case would take more than {self._allowed:,} moves.")


class _Enumerator:
    """Counts one query. `moves` is scratch space."""

    def __init__(self, query: OddsQuery, budget: _Budget, moves: Moves) -> None:
        self._query, self._budget, self._moves = query, budget, moves
        position, self._viewer = query.position.sampled_as(query.knowing)
        self._lazy, self._limit = LazyState(position), blank(Limit)
        query.write_limit(self._limit)
        self._probes = as_probes(query.steps)
        numbers = (step.left for step in query.steps if step.op == Op.NUMBER)
        self._secrets_read = [at for at in numbers if at in self._lazy.counters.offsets]
        listed = blank(HiddenCards)
        list_hidden(self._lazy.state, self._viewer, listed)
        self._places, self._pool = hidden_places(listed), hidden_pool(listed)
        clear_fired(self._lazy.state)
        self._start = self._lazy.save()

    def check_size(self, most: int) -> None:
        """Give up at once if a few random lines of play suggest more than `most` moves in all."""
        left = most * _SIZE_SAMPLES
        for seed in range(_SIZE_SAMPLES):
            left -= self._estimate_size(random.Random(seed), left)
            if left < 0:
                self._budget.give_up()

    def _estimate_size(self, rng: random.Random, most: int) -> int:
        branch, size, depth = Branch(rng), 0, 0
        self._lazy.restore(self._start, branch)
        while True:
            value = self._advance(depth)
            size, depth = size + branch.breadth, depth + 1
            if value is not None or size > most:
                return size

    def tally(self) -> Tally:
        tally, lazy, depth = Tally(exact=True), self._lazy, 0
        scorers = self._query.scorers
        frontier = {b"": (self._start, Fraction(1))}
        while frontier:
            following: dict[bytes, tuple[SavedState, Fraction]] = {}
            for saved, chance in frontier.values():
                for branch in Branch():
                    lazy.restore(saved, branch)
                    value = self._advance(depth)
                    share = chance * branch.chance
                    if value is not None:
                        tally.add(outcome_of(lazy.state), value, share)
                        tally.add_scores(scorers, lazy.state.seat_scores, share)
                    elif (key := lazy.key()) in following:
                        following[key] = (following[key][0], following[key][1] + share)
                    else:
                        following[key] = (lazy.save(), share)
            frontier, depth = following, depth + 1
            self._budget.check_room(len(frontier))
        return tally

    def _advance(self, depth: int) -> int | None:
        """Take step number `depth`. If that settles the query, return the value."""
        self._budget.spend()
        state, query = self._lazy.state, self._query
        if depth == 0:
            self._hide()
        elif self._limit.source != NONE:
            turn_up(state, self._limit)
        else:
            forced = query.first_move if depth == 1 else None
            move = from_bytes(Move, forced.code) if forced else self._bot_move()
            count_decision(state)
            query.setup.game.program.apply(state, move)
        if query.stop_when_true and self._evaluate():
            return 1
        if not is_past(state, self._limit):
            return None
        return 0 if query.stop_when_true else self._evaluate()

    def _hide(self) -> None:
        """Leave undecided all that is hidden, and let bots choose others' sealed moves again."""
        state, viewer = self._lazy.state, self._viewer
        self._lazy.counters.hide(viewer)
        if viewer == DESIGNER:
            hide_from_designer(self._lazy, self._coarsening())
            return
        hide_from_seat(self._lazy, self._places, self._pool, self._coarsening())
        blank_sealed(state, viewer)
        reseal(state, None, lambda *_: self._bot_move())

    def _coarsening(self) -> Coarsening:
        """Where cards are only turned up, all that the query does not name count as one."""
        query, faces = self._query, range(len(self._query.setup.cards))
        reads_all = any(step.op in (Op.TOP, Op.MEASURE) for step in query.steps)
        is_played = self._limit.source == NONE or query.position.state.sealed_seats
        named = faces if is_played or reads_all else named_faces(query.steps)
        other = next((face for face in faces if face not in named), 0)
        return lambda face: face if face in named else other

    def _list_moves(self) -> int:
        self._moves.count = 0
        self._query.setup.game.move_lister(self._lazy.state, self._moves)
        return self._moves.count

    def _bot_move(self) -> Move:
        state = self._lazy.state
        self._list_moves()
        remove_manual(state, self._moves)
        if self._moves.count == 1:
            return self._moves.items[0]
        bot = self._query.lineup.bots[state.to_move]
        candidates = bot.candidates(self._query.setup, state, self._moves)
        if candidates is None:
            raise Uncountable(
                f"Counting works with the bots random and greedy, and not with {bot.name}."
            )
        return self._moves.items[candidates[self._lazy.branch.pick(len(candidates))]]

    def _evaluate(self) -> int:
        for offset in self._secrets_read:
            self._lazy.counters.decide(offset)
        measures = self._query.setup.game.measures
        return evaluate_with(
            self._lazy.state,
            self._moves,
            self._probes,
            lambda state, which, seat: measures[which].function(state, seat),
            lambda *_: self._list_moves(),
        )
