"""What is to be printed, and whether it can be."""

import dataclasses
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeGuard

from workbench.engine.model.cards import Card, Column
from workbench.engine.model.counters import read_counter
from workbench.engine.model.game import Game
from workbench.engine.model.registry import find_game
from workbench.engine.model.setup import DEFAULT_NAMES, Setup, read_switches
from workbench.engine.model.state import UNLIMITED
from workbench.engine.play.position import Position
from workbench.errors import InvalidInput, Problem, WorkbenchError
from workbench.formats.decks import DeckSource, deck_from, load_deck
from workbench.formats.decks.loading import game_named
from workbench.output.printing import faces
from workbench.output.printing.canvas import Canvas
from workbench.render.cards import printed_values, value_labels
from workbench.text import listing, quote


class HasPosition(Protocol):
    """A `Table`, which lies above this package."""

    @property
    def position(self) -> Position: ...


Printable = DeckSource | Game[Any] | HasPosition

_MOST_TOKENS = 1000
_TOKENS_IF_UNLIMITED = 64


def _is_table(source: Printable) -> TypeGuard[HasPosition]:
    return isinstance(getattr(source, "position", None), Position)


def setup_for(source: Printable, deck: DeckSource | None, rules: Mapping[str, Any]) -> Setup:
    """The game, switches and cards. A few new cards may be printed, though too few to be dealt."""
    if _is_table(source):
        setup = source.position.setup
        setup = setup.with_rules(rules) if rules else setup
    else:
        game = game_named(source)
        if game is None and deck is not None:
            raise WorkbenchError("Two decks are given. With a deck argument, name the game first.")
        cards = game.deck if game else load_deck(source)  # type: ignore[arg-type]
        game = game or find_game(cards.game)  # type: ignore[union-attr]
        problems: list[Problem] = []
        switches = read_switches(game, rules, problems)
        if problems:
            raise InvalidInput(problems)
        setup = Setup(game, DEFAULT_NAMES[: game.seats[0]], switches, cards)
    return setup if deck is None else dataclasses.replace(setup, deck=deck_from(deck, setup.game))


def earlier_cards(game: Game[Any], source: Printable, rules: Mapping[str, Any]) -> Sequence[Card]:
    """The cards that printing `source` under `rules` gave."""
    is_deck = not _is_table(source) and game_named(source) is None
    setup = setup_for(game, source, rules) if is_deck else setup_for(source, None, rules)  # type: ignore[arg-type]
    if setup.game.name != game.name:
        raise WorkbenchError(f"The earlier cards are of {setup.game.title}, not {game.title}.")
    return setup.cards


def copies_beyond(
    cards: Sequence[Card], others: Sequence[Card], columns: Sequence[Column]
) -> list[Card]:
    """The copies of `cards` for which `others` has none with the same face."""

    def face(card: Card) -> tuple[object, ...]:
        """All that is printed on a card, but for its source, which no player needs."""
        looks = card.rank, card.suits, card.colour, card.permanent
        return card.name, card.kind, card.paragraphs, printed_values(card, columns), looks

    had = {face(card): card.count for card in others}
    more = (dataclasses.replace(c, count=c.count - had.get(face(c), 0)) for c in cards)
    return [card for card in more if card.count > 0]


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


def card_problems(canvas: Canvas, card: Card, columns: Sequence[Column]) -> Iterator[Problem]:
    texts = [card.name, card.kind, card.rank, card.source, *(p.text for p in card.paragraphs)]
    texts += value_labels(printed_values(card, columns))
    yield from missing_characters(canvas, card.name, " ".join(texts))
    if faces.fit_name(canvas, card) is None:
        yield Problem(f"{card.name}: The name does not fit, even in the smallest type.")
    if (values := faces.fit_values(canvas, card, columns)) is None:
        yield Problem(f"{card.name}: The values do not fit, even in the smallest type.")
    elif faces.fit_text(canvas, card, values) is None:
        yield Problem(f"{card.name}: The text does not fit, even in the smallest type.")


def missing_characters(canvas: Canvas, place: str, text: str) -> Iterator[Problem]:
    if letters := canvas.lacks(text):
        named = [
            f"{quote(letter)} (U+{ord(letter):04X} {unicodedata.name(letter, 'unnamed')})"
            for letter in letters[:5]
        ]
        more = [f"{len(letters) - 5} more"] if len(letters) > 5 else []
        yield Problem(f"{place}: The font lacks {listing(named + more)}.")
