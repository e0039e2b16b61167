"""Reading a scenario's game, players, switches and deck."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench.engine.model.cards import Deck
from workbench.engine.model.game import Game
from workbench.engine.model.registry import find_game
from workbench.engine.model.setup import DEFAULT_NAMES, Setup, make_setup, read_switches
from workbench.errors import InvalidInput, Problem, WorkbenchError
from workbench.formats.decks import deck_from
from workbench.formats.decks.checking import OWN_EFFECT_ADVICE, UnreadCards
from workbench.formats.decks.loading import other_deck_named
from workbench.formats.scenario.reader import Value
from workbench.formats.scenario.versions import FORMAT, NEWEST_FORMAT
from workbench.names import nearest, unknown, whole_number
from workbench.text import fold, plain_key, quote

HOW_TO_NAME = 'Start each player like "- name: Ann".'


def read_game(root: Value) -> Game[Any]:
    """Check the format, and find the game. Without these nothing else can be read."""
    if not root.is_mapping:
        root.report('This is not a scenario, which starts with a line like "game: NAME".')
        root.reader.finish()
    entries = {plain_key(key): value for key, value in root.entries().items()}
    if "format" in entries and whole_number(entries["format"].raw) not in (FORMAT, NEWEST_FORMAT):
        given = entries["format"].raw
        newer = (whole_number(given) or 0) > NEWEST_FORMAT
        advice = " Upgrade the workbench to open it." if newer else ""
        shown = given if newer else quote(given)
        known = f"formats {FORMAT} and {NEWEST_FORMAT}"
        message = f"This file is format {shown}, and this workbench reads {known}.{advice}"
        raise InvalidInput([Problem(message, entries["format"].line)], root.reader.source)
    if "game" in entries:
        with entries["game"].checking():
            return find_game(entries["game"].raw)
    else:
        root.report('The key "game" is missing.')
        for key in nearest("game", entries, cutoff=0.7):
            entries[key].report(unknown("key", key, ["game"]))
    raise InvalidInput(root.reader.problems, root.reader.source)


def read_setup(
    root: Value, game: Game[Any], fields: Mapping[str, Value], folder: Path | None
) -> Setup:
    """The set-up. Where it has problems, a stand-in lets the rest of the file be checked."""
    if "players" not in fields:
        root.report('The key "players" is missing.')
        root.reader.finish()
    players = _names(fields["players"])
    given = fields["rules"].entries() if "rules" in fields else {}
    rules = {name: value.raw for name, value in given.items()}
    deck = _deck(game, fields["deck"], folder) if "deck" in fields else None
    try:
        return make_setup(game, players, rules, deck)
    except InvalidInput as error:
        for problem in error.problems:
            head, *tail = problem.path or ("players",)
            path = (*fields[str(head)].path, *tail) if head in fields else root.path
            root.reader.add(Problem(problem.message, rule=problem.rule, path=path))
    if not isinstance(players, list) or len(players) not in game.seats:
        root.reader.finish()
    names = tuple(
        name if name not in players[:seat] else f"{name} " for seat, name in enumerate(players)
    )
    return Setup(game, names, read_switches(game, rules, []), deck or game.deck)


def _names(players: Value) -> Any:
    if players.is_mapping:
        players.report(f"players must be a number or a list. {HOW_TO_NAME}")
        players.reader.finish()
    if not players.is_list:
        count = whole_number(players.raw)
        if count is None and "," in str(players.raw):
            return str(players.raw).split(",")
        has_names = count in range(len(DEFAULT_NAMES) + 1)
        return list(DEFAULT_NAMES[:count]) if has_names else players.raw
    given = [_name(player) for player in players.items()]
    taken = {fold(name) for name in given if name}
    spare = (name for name in DEFAULT_NAMES if fold(name) not in taken)
    return [next(spare, "") if name is None else name for name in given]


def _name(player: Value) -> str | None:
    if not player.is_mapping:
        return player.text()
    named = (value for key, value in player.entries().items() if plain_key(key) == "name")
    return next((value.text() for value in named), None)


def _deck(game: Game[Any], deck: Value, folder: Path | None) -> Deck | None:
    if deck.is_null:
        return None
    source, manual = deck.raw, False
    if deck.is_mapping:
        fields = deck.fields(("file", "manual"))
        if "file" not in fields:
            deck.report("Give the deck as a list of cards, a file, or {file: NAME, manual: true}.")
            deck.reader.finish()
        source, manual = fields["file"].text(), "manual" in fields and fields["manual"].flag()
    with deck.checking():
        if not isinstance(source, str):
            try:
                listed = deck_from(source, game)
            except UnreadCards:
                deck.report(OWN_EFFECT_ADVICE)
                raise
            return replace(listed, folder=listed.folder or (folder and folder.resolve()))
        if not (deck.reader.opens_files or other_deck_named(source)):
            raise WorkbenchError(f"The deck must be a list of cards, not the file {quote(source)}.")
        try:
            named = other_deck_named(source) or (folder or Path()) / source
            return deck_from(named, game, manual=manual)
        except UnreadCards as error:
            deck.report(error.advice(f"deck: {{file: {source}, manual: true}}"))
            raise
    # Every card of the file would be unknown, so there is no use in reading on.
    raise InvalidInput(deck.reader.problems, deck.reader.source)
