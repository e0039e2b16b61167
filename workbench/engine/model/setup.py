"""What is fixed while a game is played: the game, its players, switches and cards."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from workbench.engine.model import tables
from workbench.engine.model.cards import Card, Deck
from workbench.engine.model.counters import CardCounter, Counter
from workbench.engine.model.game import Game
from workbench.engine.model.records import blank, from_bytes, to_bytes
from workbench.engine.model.state import MAX_CARDS, BaseState
from workbench.engine.model.switches import Rule
from workbench.engine.model.zones import Place, Zone
from workbench.engine.ops.results import seats_in
from workbench.engine.plugins.custom import in_use
from workbench.engine.plugins.references import is_ours
from workbench.errors import InvalidInput, Problem, WorkbenchError
from workbench.names import Names, numbered, whole_number
from workbench.text import fold, listing, plain_key, plural, quote

DEFAULT_NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
LONGEST_NAME = 60


@dataclass(frozen=True, eq=False)
class Setup:
    """Make one with `make_setup`, which checks it. `switches` holds every value in force."""

    game: Game[Any]
    names: tuple[str, ...]
    switches: Mapping[str, Any]
    deck: Deck | None = None

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return tuple(self.game.cards(self.switches, self.deck))

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(kind for zone in self.game.zones for kind in zone.holds))

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """The shared zones, `out`, each seat's zones, and then the optional zones in use."""
        shared = [zone for zone in self.game.zones if not (zone.per_player or zone.optional)]
        found: list[tuple[str, Zone, int | None]] = [
            (zone.name, zone, None) for zone in (*shared, Zone("out", self.kinds, ""))
        ]
        for seat, name in enumerate(self.names):
            found += [(f"{name}.{z.name}", z, seat) for z in self.game.zones if z.per_player]
        optional = (z for z in self.game.zones if z.optional and z.rule not in self.unused_rules)
        found += [(zone.name, zone, None) for zone in optional]
        return tuple(Place(number, *place) for number, place in enumerate(found))

    @cached_property
    def counters(self) -> tuple[tuple[Counter, int | None], ...]:
        """Each counter, with each seat that has it."""
        return tuple(
            (counter, seat)
            for counter in self.game.all_counters
            for seat in (range(len(self.names)) if counter.per_player else [None])
        )

    @cached_property
    def card_counters(self) -> tuple[CardCounter, ...]:
        return tuple(c for c in self.game.card_counters if c.rule not in self.unused_rules)

    @cached_property
    def manual_faces(self) -> tuple[int, ...]:
        """The faces that are dealt, but not simulated."""
        return tuple(f for f, card in enumerate(self.cards) if card.count and not card.simulated)

    @property
    def manual_notice(self) -> str:
        """What must be said beside every figure, if any card is manual."""
        if not (count := len(self.manual_faces)):
            return ""
        copies = sum(self.cards[face].count for face in self.manual_faces)
        cards = plural(count, "card") + (f" ({copies} copies)" if copies > count else "")
        if count == 1:
            return f"{cards} is manual: it is not simulated, and bots do not play it."
        return f"{cards} are manual: they are not simulated, and bots do not play them."

    @cached_property
    def seat_of(self) -> Names[int]:
        return numbered("player", self.names)

    @cached_property
    def face_of(self) -> Names[int]:
        faces = list(enumerate(self.cards))
        aliases = {name: face for face, c in faces for name in (c.short, *c.aliases) if name}
        return Names("card", {card.name: face for face, card in faces}, aliases)

    @cached_property
    def place_of(self) -> Names[Place]:
        return Names("zone", {place.name: place for place in self.places})

    @cached_property
    def phase_of(self) -> Names[int]:
        return numbered("phase", (phase.name for phase in self.game.phases))

    @cached_property
    def rule_of(self) -> Names[Rule]:
        return Names("rule", {rule.id: rule for rule in self.game.rules})

    @cached_property
    def unused_rules(self) -> frozenset[str]:
        return frozenset(self.game.unused_rules(self))

    @cached_property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each team. A player without a partner is a team of one."""
        masks = dict.fromkeys(self.empty_state().engine_tables.teams[: len(self.names)])
        return tuple(map(seats_in, masks))

    @property
    def has_designers_code(self) -> bool:
        """Whether any rule was written outside the package, and so may change at any moment."""
        return self._has_custom_rules or not all(map(is_ours, self.game.functions))

    @cached_property
    def _has_custom_rules(self) -> bool:
        return bool(in_use(self.empty_state()))

    def place(self, zone: str, seat: int | None = None) -> Place:
        return next(p for p in self.places if p.zone.name == zone and p.seat == seat)

    def home(self, kind: str) -> Place:
        """Where cards of `kind` lie before the deal."""
        return next(place for place in self.places if kind in place.zone.holds)

    def empty_state(self) -> BaseState:
        """A state whose cards lie in no pile yet. Card ids run through the faces in order."""
        return cast(BaseState, from_bytes(self.game.layout, self.empty_bytes))

    def undealt_state(self) -> BaseState:
        """A state ready for `RuleFunctions.deal`: every card lies in its home pile."""
        state = self.empty_state()
        for card in range(state.card_count):
            pile = self.home(self.cards[state.cards[card].face].kind).pile(state)
            pile.cards[pile.size] = card
            pile.size += 1
            state.cards[card].seen = pile.audience
        return state

    def replace(self, **changes: Any) -> "Setup":
        """A checked copy with other `names`, `switches` or `deck`."""
        changed = dataclasses.replace(self, **changes)
        return make_setup(changed.game, changed.names, changed.switches, changed.deck)

    @property
    def chosen(self) -> dict[str, Any]:
        """The switches that are not at their defaults."""
        defaults = {s.name: s.default for s in self.game.switches} | {
            **self.game.defaults(self.switches)
        }
        return {name: value for name, value in self.switches.items() if value != defaults[name]}

    def with_rules(self, rules: Mapping[str, Any]) -> "Setup":
        """A checked copy with these switches changed. Defaults that depend on them follow."""
        changed = {plain_key(name) for name in rules}
        kept = {name: value for name, value in self.chosen.items() if name not in changed}
        return self.replace(switches={**kept, **rules})

    @cached_property
    def spans(self) -> tuple[slice, ...]:
        """The parts of a state's bytes that a move can change."""
        listed = self.empty_state().engine_tables
        return tuple(slice(s.start, s.start + s.length) for s in listed.spans[: listed.span_count])

    @cached_property
    def empty_bytes(self) -> bytes:
        state = blank(self.game.layout)
        tables.fill(state, self.game, self, self.places, self.kinds)
        self.game.configure(self, state)
        return to_bytes(state)


def make_setup(
    game: Game[Any],
    players: int | Sequence[str],
    rules: Mapping[str, Any] | None = None,
    deck: Deck | None = None,
) -> Setup:
    """Check the players, switches and deck, and report all that is wrong with them at once."""
    problems: list[Problem] = []
    names = _read_names(game, players, problems)
    switches = read_switches(game, rules or {}, problems)
    if deck is not None and deck.game != game.name:
        fixed = f"{game.title} has a fixed deck."
        other = f"That deck is for {deck.game}, not {game.name}."
        problems.append(Problem(fixed if game.deck is None else other, path=("deck",)))
    if problems:
        raise InvalidInput(problems)
    setup = Setup(game, names, switches, game.deck if deck is None else deck)
    if sum(card.count for card in setup.cards) > MAX_CARDS:
        problems.append(Problem(f"A game may have at most {MAX_CARDS} cards.", path=("deck",)))
    if any(face >= MAX_CARDS for face in setup.manual_faces):
        message = f"A manual card must be among the first {MAX_CARDS} rows of its deck."
        problems.append(Problem(message, path=("deck",)))
    if game.columns and len(setup.cards) > (room := len(blank(game.layout).faces)):
        message = f"{game.title} has room for {room} different cards, not {len(setup.cards)}."
        problems.append(Problem(message, path=("deck",)))
    problems += game.setup_problems(setup)
    if problems:
        raise InvalidInput(problems)
    return setup


def read_switches(
    game: Game[Any], given: Mapping[str, Any], problems: list[Problem]
) -> dict[str, Any]:
    """Every switch's value. A bad entry is added to `problems`, and keeps its default."""
    switches = Names("switch", {switch.name: switch for switch in game.switches})
    chosen: dict[str, Any] = {}
    for name, value in given.items():
        try:
            switch = switches[plain_key(name)]
            if switch.name in chosen:
                raise WorkbenchError(f"The switch {switch.name} is given twice.")
            chosen[switch.name] = switch.parse(value)
        except WorkbenchError as error:
            problems.append(Problem(str(error), path=("rules", name)))
    return {**{s.name: s.default for s in game.switches}, **game.defaults(chosen), **chosen}


def _read_names(
    game: Game[Any], players: int | Sequence[str], problems: list[Problem]
) -> tuple[str, ...]:
    listed = isinstance(players, Iterable) and not isinstance(players, str)
    entries = list(cast(Any, players)) if listed else []
    if isinstance(players, Mapping) or any(isinstance(e, Mapping | list | tuple) for e in entries):
        message = (
            f'Give the players as a number or as names like ["Ann", "Bo"], not {quote(players)}.'
        )
        problems.append(Problem(message, path=("players",)))
        return ()
    names = [" ".join(str(name).split()) for name in entries]
    count = len(names) if listed else whole_number(players)
    if count is None or count not in game.seats:
        given = quote(players) if count is None else count
        message = f"{game.title} takes {_player_counts(game.seats)} players, not {given}."
        problems.append(Problem(message, path=("players",)))
        return ()
    taken = set[str]()
    for seat, name in enumerate(names):
        if fault := _name_fault(game, name, taken):
            problems.append(Problem(fault, path=("players", seat)))
        taken.add(fold(name))
    return tuple(names) or DEFAULT_NAMES[:count]


def _player_counts(seats: Sequence[int]) -> str:
    """`2 to 6`, `4`, or `2, 4 or 6`."""
    is_run = len(seats) == max(seats) - min(seats) + 1 > 1
    return f"{min(seats)} to {max(seats)}" if is_run else listing(seats, "or")


def _name_fault(game: Game[Any], name: str, taken: set[str]) -> str | None:
    reserved = {"designer", *(c.within for c in game.counters if not c.per_player)}
    if not fold(name) or len(name) > LONGEST_NAME or not name.replace("\u200d", "").isprintable():
        return f"A player's name must have 1 to {LONGEST_NAME} printable characters."
    if fold(name) in taken:
        return f"Two players are called {quote(name)}."
    if fold(name) in reserved:
        return f"A player cannot be called {quote(name)}, because the workbench uses that word."
    return None
