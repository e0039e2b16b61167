"""Pairs, declared for the bench."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from workbench import kit
from workbench.games.pairs import cards, configuring, events, greedy, notation, rulebook
from workbench.games.pairs.book.play import write_book
from workbench.games.pairs.custom import decorators
from workbench.games.pairs.enums import Phase, Verb
from workbench.games.pairs.rules import checks, legal, turn
from workbench.games.pairs.rules.drawing import skip_empty_draw
from workbench.games.pairs.state import (
    State,
    is_ranked,
    is_wild,
    mover,
    own_count,
    own_face,
    pair_count,
    pure_pairs,
)
from workbench.games.pairs.switches import SWITCHES
from workbench.kit import (
    MAX_SEATS,
    NONE,
    Book,
    Card,
    Counter,
    Deck,
    Game,
    GameSetup,
    Measure,
    Move,
    MovePart,
    Problem,
    RuleFunctions,
    Trigger,
    Zone,
    contains,
    face_of,
    show,
)
from workbench.kit.text import plural

_RANKED, _SPECIAL = ("ranked",), ("special",)


class Pairs(Game[State]):
    name = "pairs"
    title = "Pairs"
    credit = 'A game for the Heckadeck by matt (2018). The title "Pairs" is ours.'
    layout = State
    program = RuleFunctions(
        turn.deal, checks.refusals, turn.apply, greedy.score_move, pair_count, legal=legal.legal
    )
    seats = range(2, MAX_SEATS + 1)
    rules = rulebook.RULES
    switches = SWITCHES
    verdicts = (
        events.WON_ON_PAIRS,
        events.WON_ON_PURITY,
        events.WON_ON_TIE_BREAK,
        events.WON_ON_AGE,
    )
    events = events.KINDS
    refusals = checks.REFUSALS
    zones = (
        Zone("draw", _RANKED, "P3", seen_by="nobody", stack=True),
        Zone("discard", _RANKED, "P3", stack=True),
        Zone("stock", _SPECIAL, "P2", seen_by="nobody", stack=True),
        Zone("table", _RANKED, "P3", per_player=True),
        Zone("hand", _RANKED, "P3", per_player=True, seen_by="owner"),
        Zone("specials", _SPECIAL, "P15", per_player=True),
        Zone("pairs", _RANKED + _SPECIAL, "P7", per_player=True, group=2),
    )
    counters = (
        Counter(
            "age",
            "age",
            per_player=True,
            default=None,
            high=999,
            role="detail",
            low=0,
            personal=True,
        ),
        Counter(
            "lot",
            "lot",
            per_player=True,
            default=None,
            high=MAX_SEATS - 1,
            low=0,
            seen_by="nobody",
            shuffled=True,
        ),
        Counter("gone_out", "gone_out", high=1, low=0),
    )
    measures = (Measure("pure_pairs", pure_pairs),)
    phases = (
        kit.Phase("draw", "P5", "takes a card"),
        kit.Phase("act", "P10", "matches, plays specials and ends the turn"),
        kit.Phase("search", "P27", "searches the draw pile", shared=True),
    )
    endings = (
        kit.Ending("went_out", "P12"),
        kit.Ending("stalled", "P14", stalled=True),
        kit.Ending("piles_out", "P32"),
        kit.Ending("ending_rule", "P34"),
    )
    charted = ("*.pairs",)

    def cards(self, switches: Mapping[str, Any], deck: Deck | None) -> Sequence[Card]:
        return configuring.all_cards(switches)

    def read_move(self, setup: GameSetup, state: State, text: str) -> Sequence[Move]:
        return notation.read_move(setup, state, text)

    def spell_move(self, setup: GameSetup, state: State, move: Move) -> Sequence[MovePart]:
        return notation.spell_move(setup, state, move)

    def write_book(self, setup: GameSetup) -> Book:
        return write_book(setup)

    def unused_rules(self, setup: GameSetup) -> set[str]:
        at_default = {s.rule for s in SWITCHES if setup.switches[s.name] == s.default}
        is_whole_deck = setup.switches["colours"] == cards.WHOLE_DECK
        unused = rulebook.OPTIONAL & at_default
        return unused if is_whole_deck else unused | rulebook.OF_THE_WHOLE_DECK

    def setup_problems(self, setup: GameSetup) -> Iterator[Problem]:
        needed = len(setup.names) * (setup.switches["table_size"] + 1)
        present = setup.switches["ranks"] * len(cards.suits_in(setup.switches["colours"]))
        if needed > present:
            message = f"The deal needs {needed} ranked cards, and there are only {present}."
            yield Problem(message, rule="P3", path=("rules",))
        chosen = setup.switches["specials"]
        known = {name for card in setup.cards for name in (card.name, cards.family(card.name))}
        for name in sorted(set(chosen) - known) if isinstance(chosen, Mapping) else ():
            message = f"{name} is not in the {setup.switches['colours']} half of the deck."
            yield Problem(message, rule="P2", path=("rules", "specials"))
        room = len(configuring.special_slots(setup.switches))
        if len(decorators.chosen_specials(setup.switches)) > room:
            message = f"This game may use {room} specials written in Python."
            yield Problem(message, rule="P2", path=("rules", "specials"))

    def configure(self, setup: GameSetup, state: State) -> None:
        configuring.write_deck(setup.switches, state)
        configuring.write_custom_rules(setup.switches, state)

    def dealt(self, setup: GameSetup, zone: Zone, phase: str) -> int:
        return {"table": int(setup.switches["table_size"]), "hand": 1}.get(zone.name, 0)

    def group_fits(self, setup: GameSetup, named: Sequence[int], random: Sequence[int]) -> bool:
        all_ranked = all(setup.cards[face].kind == "ranked" for face in random)
        return all_ranked and _is_a_pair(setup, *named, *random)

    def refresh(self, setup: GameSetup, state: State) -> None:
        if any(player.lot == NONE for player in state.players[: state.seats]):
            turn.draw_lots(state)

    def amend(self, setup: GameSetup, before: State, state: State) -> None:
        if _has_an_empty_table(before) and not _has_an_empty_table(state):
            state.gone_out = 0

    def problems(self, setup: GameSetup, state: State) -> Iterator[Problem]:
        for seat in range(state.seats):
            yield from _hand_problems(setup, state, seat)
            yield from _pair_problems(setup, state, seat)

    def settle(self, setup: GameSetup, state: State) -> None:
        if state.phase == Phase.SEARCH:
            show(state, state.draw, 1 << state.to_move)
        skip_empty_draw(state)

    def attempts(self, setup: GameSetup, state: State, face: int) -> Sequence[str]:
        name = setup.cards[face].name
        if contains(state, state.discard, face):
            return [f"take {name}"]
        player = mover(state)
        if contains(state, player.hand, face):
            return [f"discard {name}"]
        others = (own_face(state, player, index) for index in range(own_count(player)))
        return [f"match {name} with {setup.cards[other].name}" for other in others]

    def triggers(self, setup: GameSetup) -> Sequence[Trigger]:
        return [
            Trigger(card.name, face, Verb.PLAY, "specials", "act")
            for face, card in enumerate(setup.cards)
            if card.kind == "special"
        ]


def _has_an_empty_table(state: State) -> bool:
    return any(player.table.size == 0 for player in state.players[: state.seats])


def _hand_problems(setup: GameSetup, state: State, seat: int) -> Iterator[Problem]:
    hand = state.players[seat].hand
    limit = 2 if seat == state.turn and Phase.DRAW not in (state.phase, state.resume) else 1
    if hand.size > limit:
        message = f"{setup.names[seat]} can hold {plural(limit, 'card')} now, not {hand.size}."
        held = tuple(hand.cards[: hand.size])
        yield Problem(message, None, "P11", ("players", seat, "hand"), held)


def _is_a_pair(setup: GameSetup, *faces: int) -> bool:
    low, high = setup.cards[min(faces)], setup.cards[max(faces)]
    if high.kind == "ranked":
        return low is not high and low.rank == high.rank
    return low.kind == "ranked" and (high.name == "Wheel" or high.colour == low.colour)


def _pair_problems(setup: GameSetup, state: State, seat: int) -> Iterator[Problem]:
    pairs = state.players[seat].pairs
    for pair in range(pairs.size // 2):
        both = pairs.cards[2 * pair : 2 * pair + 2]
        low, high = sorted((face_of(state, both[0]), face_of(state, both[1])))
        if not _is_a_pair(setup, low, high):
            message = f"{setup.cards[low].name} and {setup.cards[high].name} are no pair."
            rule = "P20" if is_ranked(state, low) and is_wild(state, high) else "P7"
            yield Problem(message, None, rule, ("players", seat, "pairs", pair), tuple(both))
