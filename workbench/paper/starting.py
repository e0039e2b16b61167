"""The first position of a game on paper, and the position after an edit."""

from collections.abc import Mapping
from functools import partial

from workbench.engine.model.counters import Counter, write_counter
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import MAX_SEATS, BaseState
from workbench.engine.play.position import Position, Transition
from workbench.engine.play.unknowns import NAMED, Unknowns, require_seat_for_record
from workbench.paper.listing import sealed_candidates
from workbench.paper.outcomes import carry_out
from workbench.paper.trials import Action


def dealt_unseen(
    setup: Setup, counters: Mapping[tuple[Counter, int | None], int | None] | None = None
) -> Transition:
    """A deal, up to its first question. `counters`, such as ages, are given beforehand."""
    require_seat_for_record(setup)
    state = setup.undealt_state()
    for (counter, seat), value in (counters or {}).items():
        write_counter(state, counter, seat, value)
    face_down = Position.of(setup, state, Unknowns())
    for card in state.cards[: state.card_count]:
        card.seen |= NAMED  # until it is shuffled
    in_order = Position.of(setup, state, Unknowns())
    return carry_out(Action(in_order, rule=partial(_deal, setup), is_deal=True), face_down)


def _deal(setup: Setup, state: BaseState) -> None:
    """As in any game, the shuffles of the deal are none that anyone remembers."""
    setup.game.program.deal(state)
    state.shuffles = 0
    for card in state.cards[: state.card_count]:
        card.arrived, card.lost[:] = 0, [0] * MAX_SEATS


def settled_unseen(position: Position) -> Transition:
    """Run a typed or edited position on to its next decision or question, if it is valid."""
    if position.reasons_against_all():
        return Transition(position, ())
    settle = partial(position.setup.game.settle, position.setup)
    return carry_out(Action(position, rule=settle, sealed=sealed_candidates(position)))
