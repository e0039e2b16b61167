"""Playing random games, and holding each position to the checks."""

import random
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from workbench.bots import Lineup
from workbench.conformance import checks, secrets
from workbench.conformance.compiled import CompiledTwin
from workbench.conformance.require import Broken
from workbench.engine.model.game import Game
from workbench.engine.model.registry import find_game
from workbench.engine.model.setup import Setup
from workbench.engine.play.position import Position
from workbench.engine.plugins.inspection import place
from workbench.errors import InvalidInput, WorkbenchError
from workbench.formats.scenario.setups import setup_for
from workbench.render.text import position_text
from workbench.table import Table
from workbench.text import plural

_PACKAGE = Path(__file__).parents[1]
_SLOW_CHECKS = 0.08  # the share of positions that get the checks that save, draw and resample
_ATTEMPTS = 200
_SEALED_TRIED = 6  # of the moves that could be sealed in a position


class ConformanceError(AssertionError):
    """A game broke a promise that the bench relies on. `table` stands where it happened."""

    def __init__(self, broken: str, table: Table) -> None:
        position = table.position
        super().__init__(
            f"{broken}\nSeed {position.state.seed}, switches {position.setup.chosen}, "
            f"step {table.node.step} ({table.node.change.text}):\n{position_text(position)}"
        )
        self.table = table


@dataclass(frozen=True)
class Passed:
    title: str
    games: int
    moves: int

    def __repr__(self) -> str:
        played = f"{plural(self.games, 'game')} and {plural(self.moves, 'move')}"
        return f"{self.title} conforms over {played}."


def random_setup(
    game: Game[Any], chance: random.Random, rules: Mapping[str, Any] | None = None, deck: Any = None
) -> Setup:
    """Any number of players, and any sample of about half of the switches, that can be dealt."""
    for _ in range(_ATTEMPTS):
        varied = {
            s.name: chance.choice(s.samples()) for s in game.switches if chance.random() < 0.5
        }
        try:
            return setup_for(game, chance.choice(game.seats), {**varied, **(rules or {})}, deck)
        except InvalidInput:
            continue
    return setup_for(game, game.seats[0], rules, deck)


def check_game(
    game: str | Game[Any],
    *,
    games: int = 10,
    moves: int = 200,
    seed: int = 0,
    rules: Mapping[str, Any] | None = None,
    deck: Any = None,
    compiled: bool = True,
) -> Passed:
    """Play `games` games of at most `moves` moves. Raise `ConformanceError` at the first fault.

    Switches that `rules` does not fix, and the number of players, vary from game to game.
    """
    found, chance, played = find_game(game), random.Random(seed), 0
    for _ in range(games):
        setup = random_setup(found, chance, rules, deck)
        table = Table(Position.dealt(setup, chance.getrandbits(32)))
        try:
            _check_one(table, chance, moves, compiled)
        except (Broken, WorkbenchError) as error:
            raise ConformanceError(str(error), table) from error
        except Exception as error:
            raise ConformanceError(_crash(error), table) from error
        played += table.node.step
    return Passed(found.title, games, played)


def _crash(error: Exception) -> str:
    """An error in the rules, with the last line of the designer's that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    where = "".join(f"\n{place(f.name, f.filename, f.lineno or 0)}" for f in own[-1:])
    return f"Play raised {type(error).__name__}: {error}{where}"


def _check_one(table: Table, chance: random.Random, moves: int, compiled: bool) -> None:
    setup = table.position.setup
    greedy, carelessness = Lineup(setup, "greedy"), chance.choice((1.0, 0.3))
    twin = CompiledTwin(table.position) if compiled else None
    tokens, earlier_moves = checks.token_totals(table.position), list[str]()
    while not table.position.ending and table.node.step < moves:
        position = table.position
        legal = checks.moves_read_back(position, chance)
        checks.refusals_agree(position, chance.sample(earlier_moves, min(len(earlier_moves), 3)))
        if chance.random() < _SLOW_CHECKS:
            checks.position_survives_saving(position)
            secrets.unseen_stays_unseen(position, chance)
        if position.phase.sealed:
            tried = chance.sample(legal, min(len(legal), _SEALED_TRIED))
            secrets.sealed_moves_stay_sealed(position, tried)
        earlier_moves.append(chance.choice(legal))
        move = chance.choice(legal) if chance.random() < carelessness else greedy.move(position)
        checks.events_cite_rules(setup, table.cursor.make(move))
        checks.events_hold_cards(position, move, table.node.events)
        secrets.secret_plays_stay_secret(position, table.node)
        checks.all_is_conserved(table.position, tokens)
        checks.constants_are_constant(position, table.position)
        if twin:
            twin.follow(position, move, table.position)
    checks.history_survives_saving(table)
