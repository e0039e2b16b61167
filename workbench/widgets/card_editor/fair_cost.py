"""Finding the cost, or another marked number, at which a card is worth what it should be."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass

from workbench.engine.model.cards import Card
from workbench.engine.model.setup import Setup
from workbench.errors import WorkbenchError
from workbench.lab import tune
from workbench.lab.cards.trials import worth_measurement
from workbench.lab.results.wording import format_interval, format_value
from workbench.lab.studies import run_study
from workbench.lab.tuning.result import Tuning
from workbench.lab.tuning.settings import read_settings
from workbench.markup import Content, Html, h
from workbench.sim.collecting import RunOptions
from workbench.sim.simulation import Origin, Simulation
from workbench.sim.statistics.intervals import Estimate
from workbench.tasks.executor import thread_count
from workbench.text import plural, quote
from workbench.ui.controls import hint
from workbench.widgets.card_editor.cells import as_mapping, cells_of
from workbench.widgets.card_editor.view import action

Bounds = tuple[float | None, float | None]

_LEEWAY = 0.02  # a fair card's worth is this near to that of the others of its kind
_PEERS_SEED = 1000  # far from the seeds that tuning confirms on


def typed_bounds(low: str, high: str) -> Bounds | None:
    """The worth that is typed in points, as fractions. None if both fields are empty."""
    try:
        start, end = (float(text) / 100 if text.strip() else None for text in (low, high))
    except ValueError:
        raise WorkbenchError(f"A worth is a number, not {quote(f'{low} to {high}')}.") from None
    given = [bound for bound in (start, end) if bound is not None]
    if given != sorted(given) or not all(abs(bound) <= 1 for bound in given):
        raise WorkbenchError("Give the worth in points from -100 to 100, the lower number first.")
    return (start, end) if given else None


@dataclass(frozen=True)
class FairCost:
    """A search for `card`, in the deck of `setup`. `marked` holds its cells that have marks.

    Without marks its cost varies, and without `bounds` it should be worth as much as its kind is.
    """

    setup: Setup
    card: Card
    key: int  # the card's, in the editor
    marked: Mapping[str, str]
    bounds: Bounds | None
    games: int

    def find(self) -> Content:
        setup, name, bounds, basis = self.setup, self.card.name, self.bounds, None
        over = {name: self.marked if self.marked else dict.fromkeys(["cost"])}
        read_settings(Origin(setup), over)  # a card without a cost is refused before any game
        if bounds is None:
            peers = self._peers()
            usual = self._mean_worth(peers)
            bounds, basis = (usual.value - _LEEWAY, usual.value + _LEEWAY), _basis(peers, usual)
        tuning = tune(
            setup.game,
            over,
            {f"{name} worth": bounds},
            players=len(setup.names),
            rules=setup.chosen,
            deck=setup.deck,
            games=self.games,
        )
        method = tuning.caption.splitlines()[0]  # the rest is about the search and its chart
        return [self._proposal(tuning), tuning.table_html(), basis, hint(method)]

    def _peers(self) -> list[Card]:
        name, kind = self.card.name, self.card.kind
        alike = (c for c in self.setup.cards if c.kind == kind and c.count and c.simulated)
        if not (peers := [card for card in alike if card.name != name]):
            raise WorkbenchError(f"No other {kind} shows what is fair. Type the worth you want.")
        return peers

    def _mean_worth(self, cards: list[Card]) -> Estimate:
        """Each card has seeds of its own, so that the errors are independent."""
        games = math.ceil(2 * self.games / len(cards))
        run = RunOptions(games, thread_count(None), all_or_nothing=True)
        worths = []
        for seed, card in enumerate(cards, _PEERS_SEED):
            simulation = Simulation.replayable(Origin(self.setup), "greedy", seed)
            measurement = worth_measurement(simulation, card.name, run)
            (result,), _ = run_study(f"Weighing {card.name}", [measurement], run)
            worths.append(result.sums.difference())
        mean = sum(each.value for each in worths) / len(worths)
        margin = math.hypot(*(each.margin for each in worths)) / len(worths)
        return Estimate(mean, mean - margin, mean + margin)

    def _proposal(self, tuning: Tuning) -> Content:
        """The cells that would change, and a button that changes them."""
        assert tuning.deck
        name = self.card.name
        before, after = {**cells_of(self.card), **self.marked}, cells_of(tuning.deck[name])
        cells = {field: cell for field, cell in after.items() if cell != before.get(field)}
        if tuning.met:
            words = f"{name} is fair like this:" if cells else f"{name} is fair as it is."
        else:
            nearest = "is this:" if cells else "is the card as it is."
            words = f"None of the numbers tried gives {name} that worth. The nearest {nearest}"
        lines = (f"{column.capitalize()}: {cell}" for column, cell in as_mapping(cells).items())
        look = "primary" if tuning.met else ""
        button = action("Use it", "use", look, data_card=self.key, data_cells=json.dumps(cells))
        proposal = h("div.wrap", h("ul", (h("li", line) for line in lines)), button)
        return [h("p", h("b", words)), proposal if cells else None]


def _basis(peers: list[Card], worth: Estimate) -> Html:
    others = plural(len(peers), f"other {peers[0].kind}")
    return hint(
        f"The target is the mean worth of the deck's {others},"
        f" give or take {100 * _LEEWAY:g} points. That is {format_value(worth.value, 'points')}"
        f" ({format_interval(worth.low, worth.high, 'points')})."
    )
