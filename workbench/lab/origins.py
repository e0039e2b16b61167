"""Where an experiment's games begin: at a fresh deal, or at a position."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import Any

from workbench.bots import Bots, Search, make_bot
from workbench.bots.base import Bot
from workbench.engine.model.game import Game
from workbench.engine.model.setup import Setup
from workbench.engine.play.position import Position
from workbench.errors import InvalidInput, WorkbenchError
from workbench.formats.decks import deck_from
from workbench.formats.scenario.setups import given_rules, setup_for
from workbench.inference.weights import NO_INFERENCE, Infer, inference_for
from workbench.names import Names, whole_number
from workbench.odds.captions import ON_PAPER
from workbench.odds.queries import check_inferring_seat
from workbench.sim.simulation import Origin
from workbench.table import MID_MOVE, Table, load
from workbench.text import fold, listing, plural, quote

Subject = str | os.PathLike[str] | Mapping[str, Any] | Game[Any] | Table
Players = int | Sequence[str] | None
Rules = Mapping[str, Any] | None

_SPREADSHEETS = (".csv", ".tsv", ".xlsx")
_MOST_LISTED = 10


def origin_of(
    game: Subject,
    players: Players,
    rules: Rules,
    deck: Any,
    knowing: str = "designer",
    infer: Infer = False,
    bots: Bots = "greedy",
) -> Origin:
    """The start that the arguments of an experiment describe.

    Inference reads the position under the rules that led to it, and serves every variant.
    """
    _refuse_numbers_as_names(players)
    if isinstance(game, Game) or (isinstance(game, str) and not _is_a_path(game)):
        if infer or fold(str(knowing)) != "designer":
            name = "infer" if infer else "knowing"
            raise WorkbenchError(f"{name} needs a position. Give a table or a scenario.")
        return Origin(setup_for(game, players, rules, deck))
    if not isinstance(game, Table | Mapping | str | os.PathLike):
        raise WorkbenchError(
            f"An experiment starts from a game's name, a table or a scenario, not {quote(game)}."
        )
    if isinstance(game, str | os.PathLike) and Path(game).suffix.lower() in _SPREADSHEETS:
        raise WorkbenchError(
            f"{game} is a spreadsheet, not a game or a scenario."
            " Name the game, and give your cards with deck= or --deck."
        )
    table = game if isinstance(game, Table) else load(game)
    position = _playable(table.position)
    seat = table.seat(knowing)
    inference = inference_for(infer, position.setup, bots, history=[table.node])
    if inference:
        check_inferring_seat(position, seat)
    origin = Origin(position.setup, position, seat, table.mid_move)
    origin = changed_origin(origin, players, rules, deck)
    if inference is None or seat is None:
        return origin
    return replace(origin, weights=inference.weights(position, seat))


def changed_origin(
    origin: Origin, players: Players = None, rules: Rules = None, deck: Any = None
) -> Origin:
    """The same start with other players, some other switches, or another deck."""
    _refuse_numbers_as_names(players)
    setup, switches = origin.setup, _own_spelling(origin.setup, given_rules(rules))
    if origin.position is None:
        cards = setup.deck if deck is None else deck
        seats = setup.names if players is None else players
        return Origin(setup_for(setup.game, seats, {**setup.chosen, **switches}, cards))
    if not (players is None or _same_players(setup, players)):
        raise WorkbenchError(
            f"This position is played by {listing(setup.names)}."
            " To try other players, start from the game's name."
        )
    table = Table(origin.position)
    if deck is not None:
        table.edit.deck(deck_from(deck, setup.game))
    if switches:
        table.edit.rules(**switches)
    position = _playable(table.position)
    moved = (*origin.moved, *_resized(origin.position, position))
    return replace(origin, setup=position.setup, position=position, moved=moved)


def describe_origin(origin: Origin) -> str:
    """`Pairs for 4 players with award = lowest`."""
    setup = origin.setup
    switches = f" with {settings_text(setup.chosen)}" if setup.chosen else ""
    text = f"{setup.game.title} for {plural(len(setup.names), 'player')}{switches}"
    if origin.position is None:
        return text
    knower = "the designer" if origin.knowing is None else setup.names[origin.knowing]
    return f"{text}, from a position in round {origin.position.state.round} as {knower} knows it"


def origin_notices(origin: Origin) -> Iterator[str]:
    """What is inferred, and each way in which the games do not begin at what the table showed."""
    if origin.position and origin.position.unknown:
        yield ON_PAPER
    if origin.knowing is not None:
        yield origin.weights.caption if origin.weights else NO_INFERENCE
    if origin.mid_move:
        yield MID_MOVE
    if origin.moved:
        yield f"The settings change the position's cards: {listing(origin.moved)}."


def _refuse_numbers_as_names(players: Any) -> None:
    """`[2, 3, 4]` would be one game, for three players with those names."""
    given = list(islice(players, _MOST_LISTED)) if isinstance(players, Collection) else []
    if given and all(isinstance(each, Real) for each in given):
        raise WorkbenchError(
            f"players is one number or a list of names, not {quote(players)}. To try several"
            f' numbers, sweep over {{"players": [{", ".join(map(str, given))}]}}.'
        )


def _own_spelling(setup: Setup, rules: Mapping[str, Any]) -> dict[str, Any]:
    """`rules` under the switches' own spelling."""
    switches = switch_names(setup.game)
    return {switches[str(name).replace("-", "_")]: value for name, value in rules.items()}


def switch_names(game: Game[Any], *others: str) -> Names[str]:
    names = [*(switch.name for switch in game.switches), *others]
    return Names("switch", {n: n for n in names}, {n.replace("_", " "): n for n in names})


def value_text(value: object) -> str:
    """A switch's value, a deck or some bots, as a label."""
    if isinstance(value, Mapping):
        return ", ".join(f"{name}: {value_text(each)}" for name, each in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(value_text, value))
    if isinstance(value, Search | Bot):
        return make_bot(value).name
    if isinstance(value, bool):
        return str(value).lower()
    return str(getattr(value, "__name__", value)).strip("<>")


def settings_text(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} = {value_text(value)}" for name, value in settings.items())


def _playable(position: Position) -> Position:
    if position.ending:
        raise WorkbenchError("This game is over, so there is nothing to play. Undo a move first.")
    if problems := position.problems():
        raise InvalidInput(problems, "This position breaks the rules, so it cannot be played on")
    return position


def _resized(before: Position, after: Position) -> Iterator[str]:
    """`Ann's table from 5 to 3`, for each zone in play that holds another number of cards."""
    for place in before.setup.places:
        old, new = (place.pile(position.state).size for position in (before, after))
        if old != new and place.zone.name != "out":
            yield f"{place.label} from {old} to {new}"


def _is_a_path(text: str) -> bool:
    return bool(Path(text).suffix) or len(Path(text).parts) > 1


def _same_players(setup: Setup, players: Any) -> bool:
    if isinstance(players, list | tuple):
        return tuple(players) == setup.names
    return whole_number(players) == len(setup.names)
