"""Reading the position of a scenario."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from workbench.engine.model.counters import Counter
from workbench.engine.model.game import Game
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE
from workbench.engine.ops.chance import LAST_SHUFFLE, MAX_SEED
from workbench.engine.play.position import Position
from workbench.engine.play.unknowns import require_seat_for_record
from workbench.engine.query.facts import UNSEEN
from workbench.errors import Problem
from workbench.formats.scenario.building import build
from workbench.formats.scenario.pending import PENDING
from workbench.formats.scenario.reader import Value
from workbench.formats.scenario.sealed_moves import SealedMove, can_seal
from workbench.formats.scenario.setup_reader import HOW_TO_NAME, read_setup
from workbench.formats.scenario.spec import FROM_PAPER, TALLIES, PositionSpec, seats_in_play
from workbench.formats.scenario.zone_reader import read_pins, read_zone
from workbench.names import Names, numbered

MOST_ROUNDS = 1_000_000
_MOST_TALLY = 10**9
_KEYS = ("seed", "rules", "turn", "to_move", "phase", "round", "players", "rest", "out", "pinned")
_STATE_KEYS = ("ending", "winner", "resume", "resume_seat", "counts", PENDING, FROM_PAPER)


def position_keys(game: Game[Any]) -> list[str]:
    deck = ["deck"] if game.deck is not None else []
    return [*_KEYS, *_own_keys(game, per_player=False), *deck, *_STATE_KEYS]


def _own_keys(game: Game[Any], per_player: bool) -> list[str]:
    zones = [zone.name for zone in game.zones if zone.per_player == per_player]
    return [*zones, *dict.fromkeys(c.within or c.name for c in _counters(game, per_player))]


def _counters(game: Game[Any], per_player: bool) -> list[Counter]:
    return [c for c in game.all_counters if c.per_player == per_player and not c.derived]


def read_position(
    root: Value, game: Game[Any], fields: Mapping[str, Value], folder: Path | None = None
) -> Position:
    """The position in `fields`, not yet settled, and not checked for whether it can occur."""
    return build_read(root, read_spec(root, game, fields, folder), fields)


def read_spec(
    root: Value, game: Game[Any], fields: Mapping[str, Value], folder: Path | None = None
) -> PositionSpec:
    setup = read_setup(root, game, fields, folder)
    spec = PositionSpec(setup)
    if FROM_PAPER in fields and fields[FROM_PAPER].flag():
        with fields[FROM_PAPER].checking():
            require_seat_for_record(setup)
            spec.on_paper = True
    _read_progress(spec, fields)
    _read_holdings(spec, None, fields)
    players = fields["players"].items() if fields["players"].is_list else []
    player_keys = ["name", *_own_keys(game, per_player=True), *["sealed"] * can_seal(game)]
    for seat, player in enumerate(players):
        if player.is_mapping and player.raw:
            holdings = player.fields(player_keys)
            if not holdings:
                player.report(HOW_TO_NAME)
            _read_holdings(spec, seat, holdings)
            if can_seal(game) and "sealed" in holdings and not holdings["sealed"].is_null:
                spec.sealed[seat] = _read_sealed(holdings["sealed"])
    if "turn" not in fields:
        spec.turn = next(iter(seats_in_play(spec)), 0)
    _read_piles(spec, fields)
    if "counts" in fields:
        _read_counts(spec, fields["counts"])
    if PENDING in fields and not fields[PENDING].is_null:
        spec.pending = fields[PENDING].raw
    return spec


def build_read(root: Value, spec: PositionSpec, fields: Mapping[str, Value]) -> Position:
    """The position that was read from `fields`. What does not fit goes to the document's reader."""
    problems: list[Problem] = []
    position = build(spec, problems)
    if spec.to_move not in (None, position.to_move):
        fields["to_move"].report(f"{fields['to_move'].raw} cannot be the one to move here.")
    for problem in problems:
        root.reader.add(Problem(problem.message, path=(*root.path, *problem.path)))
    return position


def _read_progress(spec: PositionSpec, fields: Mapping[str, Value]) -> None:
    setup = spec.setup
    endings = numbered("ending", (ending.name for ending in setup.game.endings))
    vocabularies = {
        "turn": setup.seat_of,
        "to_move": setup.seat_of,
        "phase": setup.phase_of,
        "resume": setup.phase_of,
        "resume_seat": setup.seat_of,
        "ending": endings,
    }
    for key, names in vocabularies.items():
        value = fields.get(key)
        if value and (not value.is_null or (value.raw and value.raw in names)):
            found = value.among(names)
            setattr(spec, key, getattr(spec, key) if found is None else found)
    if "seed" in fields:
        spec.seed = fields["seed"].number(0, MAX_SEED)
    if "round" in fields:
        spec.round = fields["round"].number(1, MOST_ROUNDS)
    if "winner" in fields:
        spec.winners = read_winners(setup, fields["winner"])
    if spec.winners and spec.ending == NONE:
        fields["winner"].report('A game with a winner needs an ending. Add the key "ending".')


def read_winners(setup: Setup, value: Value) -> tuple[int, ...]:
    """The seats that won: one player or several, each with any partners."""
    if value.is_list:
        names = value.items()
    elif value.raw and value.raw in setup.seat_of:
        names = [value]
    elif value.is_null or value.says_none(setup.seat_of):
        names = []
    else:  # as the fact is printed: "Ann, Bo and Cy"
        parts = [value.raw] if value.is_mapping else re.split(r",| and ", str(value.raw))
        names = [Value(value.reader, part, value.path) for part in parts]
    named = {name.among(setup.seat_of) for name in names}
    return tuple(sorted(seat for team in setup.teams if named.intersection(team) for seat in team))


def _read_sealed(value: Value) -> SealedMove:
    """Move text, "?" for any legal move, or `{move: TEXT, checked: false}`."""
    fields = value.fields(("move", "checked")) if value.is_mapping else {"move": value}
    if "move" not in fields:
        value.report('The key "move" is missing.')
    text = fields["move"].text() if "move" in fields else UNSEEN
    checked = "checked" not in fields or fields["checked"].flag()
    return SealedMove(None if text.strip() == UNSEEN else text, checked)


def _read_holdings(spec: PositionSpec, seat: int | None, fields: Mapping[str, Value]) -> None:
    setup = spec.setup
    for place in setup.places:
        if place.seat == seat and place.zone.name in fields:
            spec.zones[place] = read_zone(setup, place, fields[place.zone.name])
    for zone in setup.game.zones if seat is None else ():
        if zone.optional and zone.name in fields and zone.name not in setup.place_of:
            fields[zone.name].report(
                f"There is no zone {zone.name} with this deck and these switches."
            )
    counters = _counters(setup.game, per_player=seat is not None)
    groups = {"": fields}
    for within in dict.fromkeys(c.within for c in counters if c.within in fields):
        groups[within] = fields[within].fields(c.name for c in counters if c.within == within)
    for counter in counters:
        value = groups.get(counter.within, {}).get(counter.name)
        if value is not None and not (value.raw == UNSEEN and counter.seen_by != "everyone"):
            with value.checking():
                is_forgotten = value.raw == "" and counter.default is not None
                is_null = value.is_null and not is_forgotten
                number = counter.read(value.key, None if is_null else value.raw)
                spec.counters[counter, seat] = number


def _read_piles(spec: PositionSpec, fields: Mapping[str, Value]) -> None:
    setup = spec.setup
    if "rest" in fields:
        rest = fields["rest"].among(_piles_for_rest(setup))
        spec.rest = None if rest == setup.places[0] else rest  # the default is as if left out
    if "pinned" in fields:
        hidden = [place.name for place in setup.places if place.zone.seen_by == "nobody"]
        for name, value in fields["pinned"].fields(hidden, "pile").items():
            read_pins(spec.zones.get(setup.place_of[name], []), value)


def _piles_for_rest(setup: Setup) -> Names[Any]:
    main = setup.places[0]
    piles = [
        p for p in setup.places if p.seat is None and set(main.zone.holds) <= set(p.zone.holds)
    ]
    return Names("pile for the rest", {place.name: place for place in piles})


def _read_counts(spec: PositionSpec, counts: Value) -> None:
    for name, value in counts.fields((*TALLIES, "decided")).items():
        if name == "decided":
            spec.decided = [each.number(0, _MOST_TALLY) for each in value.items()]
            if len(spec.decided) != len(spec.setup.names):
                value.report("decided must list one number for each player.")
                spec.decided = []
        else:
            most = LAST_SHUFFLE if name == "shuffles" else _MOST_TALLY
            spec.tallies[name] = value.number(0, most)
