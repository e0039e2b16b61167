"""What is to be printed."""

import dataclasses
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeGuard

from workbench.engine.model.counters import read_counter
from workbench.engine.model.game import Game
from workbench.engine.model.registry import find_game
from workbench.engine.model.setup import DEFAULT_NAMES, Setup, read_switches
from workbench.engine.model.state import UNLIMITED
from workbench.engine.play.position import Position
from workbench.errors import InvalidInput, Problem, WorkbenchError
from workbench.formats.decks import DeckSource, deck_from, load_deck
from workbench.formats.decks.deck import EditableDeck
from workbench.formats.decks.loading import game_named
from workbench.render.cards import CardFace, art_folder, card_face
from workbench.render.cards.art import find_art
from workbench.text import listing


class HasPosition(Protocol):
    """A `Table`, which lies above this package."""

    @property
    def position(self) -> Position: ...


Printable = DeckSource | Game[Any] | HasPosition

_MOST_TOKENS = 1000
_TOKENS_IF_UNLIMITED = 64


def is_table(source: Printable) -> TypeGuard[HasPosition]:
    return isinstance(getattr(source, "position", None), Position)


def setup_for(source: Printable, deck: DeckSource | None, rules: Mapping[str, Any]) -> Setup:
    """The game, switches and cards. A few new cards may be printed, though too few to be dealt."""
    if is_table(source):
        setup = source.position.setup
        setup = setup.with_rules(rules) if rules else setup
    else:
        game = game_named(source)
        if game is None and deck is not None:
            raise WorkbenchError("Two decks are given. With a deck argument, name the game first.")
        cards = game.deck if game else load_deck(source, manual=True)  # type: ignore[arg-type]
        game = game or find_game(cards.game)  # type: ignore[union-attr]
        problems: list[Problem] = []
        switches = read_switches(game, rules, problems)
        if problems:
            raise InvalidInput(problems)
        setup = Setup(game, DEFAULT_NAMES[: game.seats[0]], switches, cards)
    if deck is None:
        return setup
    return dataclasses.replace(setup, deck=deck_from(deck, setup.game, manual=True))


def earlier_setup(game: Game[Any], source: Printable, rules: Mapping[str, Any]) -> Setup:
    """What printing `source` under `rules` gave."""
    is_deck = not is_table(source) and game_named(source) is None
    setup = setup_for(game, source, rules) if is_deck else setup_for(source, None, rules)  # type: ignore[arg-type]
    if setup.game.name != game.name:
        raise WorkbenchError(f"The earlier cards are of {setup.game.title}, not {game.title}.")
    return setup


def faces_of(setup: Setup) -> list[CardFace]:
    """The face of each card of which there is a copy."""
    return [card_face(card, setup.game, art_folder(setup)) for card in setup.cards if card.count]


def copies_beyond(faces: Sequence[CardFace], others: Sequence[CardFace]) -> dict[CardFace, int]:
    """How many copies of each of `faces` there are beyond those of `others` that look the same."""

    def looks(face: CardFace) -> tuple[object, ...]:
        """All that is printed on a card, but for its source, which no player needs."""
        card = face.card
        words = card.name, card.kind, face.cost, face.values, face.paragraphs, face.flavour
        return words, card.rank, card.suits, face.art or card.colour, card.permanent

    had = {looks(face): face.card.count for face in others}
    more = {face: face.card.count - had.get(looks(face), 0) for face in faces}
    return {face: count for face, count in more.items() if count > 0}


def warn_of_repainted(earlier: Setup, setup: Setup, unchanged: Sequence[CardFace]) -> None:
    """Where both decks name one file, what it showed before cannot be known. Its date may tell."""
    origin = earlier.deck.origin if isinstance(earlier.deck, EditableDeck) else None
    folder = art_folder(setup)
    if origin is None or not origin.path.is_file() or art_folder(earlier) != folder:
        return
    saved = origin.path.stat().st_mtime_ns
    files = {face.card.name: find_art(face.card.art, folder) for face in unchanged if face.art}
    if names := [name for name, file in files.items() if file and file.modified > saved]:
        warnings.warn(
            f"The art of {listing(names)} is newer than {origin.path.name}, but both decks use the"
            " same files, so it counts as unchanged. To compare pictures, keep the earlier deck"
            " and its art in a folder of their own.",
            stacklevel=4,
        )


def token_supply(setup: Setup) -> dict[str, int]:
    """How many tokens of each colour the game starts with."""
    counters = [counter for counter in setup.game.counters if counter.role == "tokens"]
    if not counters:
        raise WorkbenchError(f"{setup.game.title} has no tokens.")
    state = dataclasses.replace(setup, deck=setup.game.deck).empty_state()
    supply = {counter.name: UNLIMITED for counter in counters} | {
        counter.name: read_counter(state, counter, None)
        for counter in counters
        if not counter.per_player
    }
    supply = {name: _TOKENS_IF_UNLIMITED if n > UNLIMITED // 2 else n for name, n in supply.items()}
    if (total := sum(supply.values())) > _MOST_TOKENS:
        raise WorkbenchError(f"{total:,} tokens are over the limit of {_MOST_TOKENS:,} to print.")
    return supply
