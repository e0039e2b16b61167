"""Reading `over`: the settings that a sweep or a tuning varies, and the values of each."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Any

from workbench.engine.model.cards import Card
from workbench.engine.model.switches import Switch
from workbench.errors import InvalidInput, Problem, WorkbenchError
from workbench.formats.decks import EditableDeck, deck_from, load_deck
from workbench.lab.tuning.card_numbers import MARK
from workbench.lab.tuning.marked_cards import (
    MarkedCard,
    Wording,
    cost_number,
    marking,
    payments,
    worded_cells,
)
from workbench.lab.variants import (
    Changes,
    distinct_labels,
    setting_names,
    usual_values,
    value_label,
    variant_label,
)
from workbench.names import Names, nearest, number_between, unknown
from workbench.sim.simulation import Origin
from workbench.text import fold, listing, quote

Over = str | Iterable[str] | Mapping[Any, Any]
Point = tuple[int, ...]  # for each setting, the place of its value

MOST_VALUES = 10_000  # of one setting; one more is read, so that a caller can refuse it

_COUNT, _COST = "count", "cost"
_MOST_IN_A_MARK = 9999


@dataclass(frozen=True)
class Setting:
    """A switch or the like, or with `card` a `column` of that card or else a number in its words.

    `labels` show the `values`. `present` is the value before any change, if there is one.
    """

    name: str
    values: tuple[Any, ...]
    labels: tuple[Any, ...]
    present: Any = None
    card: str = ""
    column: str = ""

    def in_order(self) -> "Setting":
        """The same with each value once, and with numbers rising."""
        if all(map(is_number, self.values)):
            numbers = tuple(sorted(set(self.values)))
            return replace(self, values=numbers, labels=numbers)
        firsts = [n for n, value in enumerate(self.values) if self.values.index(value) == n]
        values, labels = (tuple(each[n] for n in firsts) for each in (self.values, self.labels))
        return replace(self, values=values, labels=labels)


@dataclass
class Settings:
    """All that `over` varies, from `origin`."""

    origin: Origin
    each: list[Setting] = field(default_factory=list)
    marked: dict[str, MarkedCard] = field(default_factory=dict)
    has_usual_values: bool = False  # a setting was named without the values to try

    def labelled(self, point: Point) -> dict[str, Any]:
        return {each.name: each.labels[at] for each, at in zip(self.each, point, strict=True)}

    def changes(self, point: Point) -> Changes:
        """The variant with these values. Raises `InvalidInput` if that makes a faulty card."""
        chosen = [(each, each.values[at]) for each, at in zip(self.each, point, strict=True)]
        changes = {setting.name: value for setting, value in chosen if not setting.card}
        for card in dict.fromkeys(setting.card for setting in self.each if setting.card):
            own = [(setting.column, value) for setting, value in chosen if setting.card == card]
            cells = {column: value for column, value in own if column}
            if card in self.marked:
                cells = self.marked[card].cells([v for column, v in own if not column]) | cells
            deck = changes.get("deck") or self.deck
            if cells.keys() & worded_cells(deck[card]).keys() - deck[card].values.keys():
                # Given its logic, a card that cannot be read is refused and not taken as manual.
                cells.setdefault("logic", _as_typed(deck, card).logic)
            changes["deck"] = deck.change(card, **cells)
        return changes

    @property
    def deck(self) -> EditableDeck:
        setup = self.origin.setup
        return load_deck(setup.deck or setup.game.name)

    @property
    def notices(self) -> list[str]:
        """A sentence for each card whose words were replaced, and not just its numbers."""
        return [
            f"The {listing(marked.replaced)} of {card} is replaced by the words given."
            for card, marked in self.marked.items()
            if marked.replaced
        ]


def read_settings(origin: Origin, over: Any) -> Settings:
    if not isinstance(over, Iterable):
        raise WorkbenchError(f'Say what to vary, such as {{"players": [2, 3]}}, not {quote(over)}.')
    if not isinstance(over, Mapping):
        over = dict.fromkeys([over] if isinstance(over, str) else map(str, over))
    settings = Settings(origin, has_usual_values=any(values is None for values in over.values()))
    known = setting_names(origin)
    cards: dict[str, list[tuple[str | None, Any]]] = {}
    for name, values in over.items():
        if name in known:
            settings.each.append(_game_setting(origin, known[name], values))
            continue
        card, column = _card_and_column(origin, name)
        is_nested = isinstance(values, Mapping) and column is None
        cards.setdefault(card, []).extend(values.items() if is_nested else [(column, values)])
    if cards and any(setting.name == "deck" for setting in settings.each):
        raise WorkbenchError("Vary either whole decks or the cards of one deck, but not both.")
    for card, entries in cards.items():
        _add_card(settings, _as_typed(settings.deck, card), entries)
    names = [setting.name for setting in settings.each]
    for name in (name for name in names if names.count(name) > 1):
        raise WorkbenchError(f"{name} is given twice.")
    return settings


def is_number(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _game_setting(origin: Origin, name: str, values: Any) -> Setting:
    setup = origin.setup
    given = usual_values(origin, name) if values is None else _listed(values)
    read = given
    if switch := next((each for each in setup.game.switches if each.name == name), None):
        read = [_parsed(switch, value) for value in given]
    elif name == "deck":
        read = [
            setup.game.deck if value is None else deck_from(value, setup.game) for value in given
        ]
    present = {**setup.switches, "players": len(setup.names), "deck": setup.deck}.get(name)
    return Setting(name, tuple(read), _labels(name, given), present)


def _parsed(switch: Switch, value: Any) -> Any:
    """An unknown word is refused at once. A number out of range may be skipped later."""
    try:
        return switch.parse(value)
    except WorkbenchError as error:
        if is_number(value):
            return value
        source = f"With {variant_label({switch.name: value})}"
        raise InvalidInput([Problem(str(error))], source) from None


def _listed(values: Any) -> list[Any]:
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        return [values]
    if isinstance(values, set | frozenset):  # whose order can differ from run to run
        values = sorted(values, key=lambda value: (value if is_number(value) else 0, str(value)))
    return [int(v) if is_number(v) else v for v in itertools.islice(values, MOST_VALUES + 1)]


def _labels(name: str, values: Sequence[Any]) -> tuple[Any, ...]:
    """Whole numbers stay numbers, so that a table sorts and slices by them."""
    if all(map(is_number, values)) and len(set(values)) == len(values):
        return tuple(values)
    return tuple(distinct_labels([value_label(name, v, n) for n, v in enumerate(values, start=1)]))


def _as_typed(deck: EditableDeck, name: str) -> Card:
    return deck.as_typed().cards[deck.cards.index(deck[name])]


def _columns(origin: Origin, card: Card) -> list[str]:
    worded = worded_cells(card) if origin.setup.game.reads_text else ()
    return list(dict.fromkeys([_COUNT, *card.values, *worded]))


def _card_and_column(origin: Origin, name: object) -> tuple[str, str | None]:
    """From `Card`, or with a column from `Card count`, `Card.count` or `("Card", "count")`."""
    setup = origin.setup
    text = " ".join(map(str, name)) if isinstance(name, tuple) else str(name)
    cards = setup.deck.cards if setup.deck else ()
    spellings: dict[str, tuple[str, str | None]] = {
        fold(form.format(card.name, column)): (card.name, column)
        for card in cards
        for column in _columns(origin, card)
        for form in ("{} {}", "{}.{}", "{}: {}", "{}'s {}", "{1} of {0}")
    }
    spellings |= {fold(card.name): (card.name, None) for card in cards}
    if fold(text) in spellings:
        return spellings[fold(text)]
    if not cards and text in setup.face_of:
        raise WorkbenchError(f"{setup.game.title} has a fixed deck, so only switches can vary.")
    names = [f"{c.name} {column}".strip() for c in cards for column in ("", *_columns(origin, c))]
    switches = setting_names(origin).names
    if set(nearest(text, [*switches, *names])) & set(names):
        raise WorkbenchError(unknown("card or column", text, names))
    raise WorkbenchError(unknown("switch", text, switches))


def _add_card(settings: Settings, card: Card, entries: Iterable[tuple[str | None, Any]]) -> None:
    columns = Names(f"column of {card.name}", {c: c for c in _columns(settings.origin, card)})
    wordings: list[Wording] = []
    costs: list[int] = []
    for named, values in entries:
        column = None if named is None else columns[str(named).replace("_", " ")]
        given = _usual_numbers(card, column) if values is None else _listed(values)
        if not given:
            raise WorkbenchError(f"Give at least one value to try for {card.name}.")
        is_worded = column != _COUNT and column not in card.values
        if is_worded and column == _COST and not all(map(is_number, given)):
            _refuse_second_cost(card)
        if is_worded and (isinstance(values, str) or any(MARK.search(str(v)) for v in given)):
            wordings += [(column, str(wording)) for wording in given]
        elif is_worded and column == _COST and all(map(is_number, given)):
            costs = [number_between("A cost", value, 0, _MOST_IN_A_MARK) for value in given]
            wordings.insert(0, marking(card, cost_number(card), costs))
        else:
            column = column or (_COUNT if all(map(is_number, given)) else columns["text"])
            settings.each.append(_cell_setting(card, column, given))
    if wordings:
        settings.each += _marked_settings(settings, card, wordings, costs)


def _refuse_second_cost(card: Card) -> None:
    """Words would go into the empty cost cell, and be paid on top of what the card asks."""
    if not card.cost and payments(card):
        raise WorkbenchError(
            f"{card.name} states its cost in its words, and has no cost cell. To vary that cost,"
            f' mark it there, as in {{"{card.name}": "Pay {{1..5}}"}}. To try a cost for playing'
            " the card as well, first give it one with deck.change."
        )


def _usual_numbers(card: Card, column: str | None) -> list[int]:
    """From none or 1 to about twice the present number."""
    column = column or _COUNT
    is_worded_cost = column == _COST and column not in card.values
    present = cost_number(card).phrase.value if is_worded_cost else card.row().get(column)
    if not isinstance(present, int):
        raise WorkbenchError(f"Say which values to try for the {column} of {card.name}.")
    reach = max(abs(present), 3)
    lowest = min(present, int(is_worded_cost)) if present >= 0 else present - reach
    return list(range(lowest, present + reach + 1))


def _cell_setting(card: Card, column: str, values: list[Any]) -> Setting:
    name = f"{card.name} {column}"
    if column == _COUNT or column in card.values:
        values = [each for value in values for each in _numbers_in_mark(value)]
    elif card.logic and column not in ("logic", _COST):
        raise WorkbenchError(f"{card.name} does what its logic says, whatever its {column} is.")
    present = card.row().get(column, "")
    return Setting(name, tuple(values), _labels(name, values), present, card.name, column)


def _numbers_in_mark(value: Any) -> Iterable[Any]:
    mark = MARK.fullmatch(str(value).strip())
    return range(int(mark[1]), int(mark[2]) + 1) if mark else [value]


def _marked_settings(
    settings: Settings, card: Card, wordings: list[Wording], costs: list[int]
) -> Iterator[Setting]:
    """With `costs`, those are the values of the first number."""
    game = settings.origin.setup.game
    if not game.reads_text:
        raise WorkbenchError(
            f"{game.title} does not read its cards' text. Name one of the columns of {card.name}:"
            f" {listing(_columns(settings.origin, card), 'or')}."
        )
    marked = settings.marked[card.name] = MarkedCard(card, game, wordings)
    columns = {setting.column for setting in settings.each if setting.card == card.name}
    if columns & {place.column for number in marked.numbers for place in number.places}:
        raise WorkbenchError(f"Give {card.name} either texts to try or marked numbers, not both.")
    names = distinct_labels([f"{card.name}: {number.label}" for number in marked.numbers])
    for place, (name, number) in enumerate(zip(names, marked.numbers, strict=True)):
        is_cost = costs and place == 0
        label, values = (f"{card.name} {_COST}", costs) if is_cost else (name, number.options)
        yield Setting(label, tuple(values), _labels(label, values), number.present, card.name)
