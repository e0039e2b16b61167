"""Hoarders, declared for the bench."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from workbench import kit
from workbench.games.hoarders import rulebook
from workbench.games.hoarders.book.play import write_book
from workbench.games.hoarders.chain.reacting import holds_reaction
from workbench.games.hoarders.deck import (
    complete_logic,
    layout_of,
    read_card,
    script_of,
    with_goal_tokens,
)
from workbench.games.hoarders.heuristic import greedy
from workbench.games.hoarders.heuristic.progress import progress
from workbench.games.hoarders.model import events, reasons
from workbench.games.hoarders.model.chain import MAX_PLAYERS
from workbench.games.hoarders.model.enums import (
    COLOUR_NAMES,
    COLOURS,
    KIND_NAMES,
    Phase,
    Timing,
    Verb,
)
from workbench.games.hoarders.model.state import MARKS, State
from workbench.games.hoarders.notation import reading, writing
from workbench.games.hoarders.notation.notes import notes
from workbench.games.hoarders.notation.pending import Pending
from workbench.games.hoarders.notice import deck_notice
from workbench.games.hoarders.rules import attempts, checks, dealing, legal, problems, turn
from workbench.kit import (
    ALL_THAT_FIT,
    NONE,
    Book,
    Card,
    Counter,
    Deck,
    Game,
    GameSetup,
    Move,
    MovePart,
    Problem,
    RuleFunctions,
    Trigger,
    Zone,
    is_over,
    left_of,
)

_HOARDER = ("hoarder",)
_MAX_TOKENS = 10**11


class Hoarders(Game[State]):
    name = "hoarders"
    title = "Hoarders"
    credit = "A game by Jeremiah Faustino."
    layout = State
    program = RuleFunctions(
        dealing.deal, checks.refusals, turn.apply, greedy.score_move, progress, legal=legal.legal
    )
    seats = range(2, MAX_PLAYERS + 1)
    rules = rulebook.RULES
    switches = rulebook.SWITCHES
    verdicts = (events.GOAL_MET,)
    events = events.KINDS
    refusals = reasons.REFUSALS
    marks = MARKS
    play_verbs = (Verb.PLAY, Verb.USE)
    deck_file = Path(__file__).with_name("stand-in.csv")
    other_decks = (Path(__file__).with_name("plain.csv"),)
    zones = (
        Zone("draw", KIND_NAMES, "H5", seen_by="nobody", stack=True),
        Zone("discard", KIND_NAMES, "H11", stack=True),
        Zone("draft", _HOARDER, "H20"),
        Zone("goal", ("goal",), "H4", per_player=True, seen_by="owner", single=True),
        Zone("hand", KIND_NAMES, "H4", per_player=True, seen_by="owner"),
        Zone("hoarders", _HOARDER, "H8", per_player=True),
        Zone("holding", _HOARDER, "H21", per_player=True),
        Zone("restriction", ("restriction",), "H9", per_player=True, single=True),
        Zone("resolving", KIND_NAMES[1:], "H27", optional=True),
    )
    card_counters = (
        *(kit.CardCounter(name, "H36", role="tokens") for name in COLOUR_NAMES),
        kit.CardCounter("turns", "H35"),
        kit.CardCounter("played_by", "H36", role="player"),
    )
    counters = (
        *(
            Counter(name, "tokens", True, colour, "tokens", high=_MAX_TOKENS, role="tokens", low=0)
            for colour, name in enumerate(COLOUR_NAMES)
        ),
        *(
            Counter(name, "pool", False, colour, "pool", derived=True, role="tokens")
            for colour, name in enumerate(COLOUR_NAMES)
        ),
        Counter("hoarded", "hoarded", high=1, low=0),
        Counter("hoarders_played", "hoarders_played", low=0),
        Counter("turn_moves", "turn_moves", high=rulebook.MAX_LIMIT + 1, low=0),
    )
    phases = (
        kit.Phase("draw", "H5", "draws a card"),
        kit.Phase("hoard", "H6", "uses Hoarders"),
        kit.Phase("play", "H8", "plays cards"),
        kit.Phase("react", "H13", "may react", shared=True),
        kit.Phase("end", "H15", "discards down to the hand limit"),
        kit.Phase("draft", "H20", "picks a Hoarder", shared=True),
        kit.Phase("choose", "H28", "makes a choice for a card", in_chain=True),
        kit.Phase("respond", "H31", "may respond", in_chain=True),
    )
    endings = (kit.Ending("goal_met", "H15"), kit.Ending("stalled", "H16", stalled=True))
    charted = tuple(f"*.{name}" for name in COLOUR_NAMES)
    single_card_tests = (checks.can_react, holds_reaction, dealing.deal)

    @property
    def _stand_in(self) -> Deck:
        assert self.deck is not None
        return self.deck

    def cards(self, switches: Mapping[str, Any], deck: Deck | None) -> Sequence[Card]:
        cards = [read_card(card) for card in (self._stand_in if deck is None else deck)]
        amount = switches["goal_tokens"]
        return [with_goal_tokens(c, amount) for c in cards] if isinstance(amount, int) else cards

    def read_move(self, setup: GameSetup, state: State, text: str) -> Sequence[Move]:
        return reading.read_move(setup, state, text)

    def spell_move(self, setup: GameSetup, state: State, move: Move) -> Sequence[MovePart]:
        return writing.spell_move(setup, state, move)

    def write_book(self, setup: GameSetup) -> Book:
        usual = {switch.name: switch.default for switch in self.switches}
        return write_book(setup, {**usual, **self.defaults(setup.switches)})

    def defaults(self, chosen: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"hand_size": 5, "hand_limit": 5} if chosen.get("holding") else {}

    def unused_rules(self, setup: GameSetup) -> Collection[str]:
        return layout_of(setup.cards).unused_rules

    def setup_problems(self, setup: GameSetup) -> Iterator[Problem]:
        yield from layout_of(setup.cards).size_problems(sum(card.count for card in setup.cards))
        yield from problems.deal_problems(setup, "rules" if setup.deck is self.deck else "deck")

    def configure(self, setup: GameSetup, state: State) -> None:
        layout = layout_of(setup.cards)
        layout.write(state.tables)
        for slot, each in enumerate(layout.custom_effects):
            state.custom_keys[slot] = each.key
        _count_pool(state)

    def dealt(self, setup: GameSetup, zone: Zone, phase: str) -> int:
        if phase == "draft":
            return {"goal": 1, "draft": ALL_THAT_FIT}.get(zone.name, 0)
        return {"goal": 1, "hand": int(setup.switches["hand_size"])}.get(zone.name, 0)

    def refresh(self, setup: GameSetup, state: State) -> None:
        _count_pool(state)
        if state.to_move != state.turn:
            return
        if state.phase == Phase.REACT and not turn.open_window(state):
            state.to_move = left_of(state, state.turn)
        if state.phase == Phase.DRAFT and dealing.next_picker(state) != NONE:
            state.to_move = dealing.next_picker(state)

    def amend(self, setup: GameSetup, before: State, state: State) -> None:
        if state.turn != before.turn:
            state.hoarded = state.hoarders_played = state.turn_moves = 0
            state.uses = state.plays = state.in_extra_turn = 0
            for player in state.players:
                player.gained = 0

    def problems(self, setup: GameSetup, state: State) -> Iterator[Problem]:
        return problems.position_problems(setup, state)

    def settle(self, setup: GameSetup, state: State) -> None:
        if state.phase == Phase.END and not is_over(state):
            turn.run_on(state)
        elif state.phase == Phase.DRAFT and dealing.next_picker(state) == NONE:
            dealing.continue_draft(state)

    def write_pending(self, setup: GameSetup, state: State) -> Any:
        return Pending(setup, state).write() if state.tables.can_wait else None

    def read_pending(self, setup: GameSetup, state: State, data: Any) -> None:
        Pending(setup, state).read(data)

    def notes(self, setup: GameSetup, state: State) -> Sequence[str]:
        return list(notes(setup, state))

    def triggers(self, setup: GameSetup) -> Sequence[Trigger]:
        return [t for face, card in enumerate(setup.cards) for t in _triggers(face, card)]

    def plays(self, setup: GameSetup) -> Sequence[Trigger]:
        """An automatic ability takes no move, so the lab can neither count it nor forbid it."""
        return [each for each in self.triggers(setup) if not _is_automatic(setup, each)]

    def completions(self, setup: GameSetup, state: State, trigger: Trigger) -> Iterator[Move]:
        return attempts.completions(state, trigger)

    def attempts(self, setup: GameSetup, state: State, face: int) -> Sequence[str]:
        card = setup.cards[face]
        if state.phase == Phase.DRAFT:
            return [f"pick {card.name}"]
        if state.phase == Phase.CHOOSE:
            return [f"choose {card.name}"]
        if card.kind == "restriction":
            return [f"play {card.name} on {name}" for name in setup.names]
        return [f"play {card.name}"]

    def read_card(self, card: Card) -> Card:
        return read_card(card)

    def complete_logic(self, card: Card, typed: str) -> list[str]:
        return complete_logic(card, typed)

    def deck_notice(self, deck: Deck | None) -> str:
        return deck_notice(self._stand_in if deck is None else deck, self._stand_in)


def _count_pool(state: State) -> None:
    for colour in range(COLOURS):
        state.pool[colour] = max(0, state.rules.pool - problems.tokens_out(state, colour))


def _is_automatic(setup: GameSetup, trigger: Trigger) -> bool:
    abilities = script_of(setup.cards[trigger.face]).abilities
    return trigger.verb == Verb.USE and abilities[trigger.option].timing == Timing.AUTOMATIC


def _triggers(face: int, card: Card) -> Iterator[Trigger]:
    if card.permanent:
        zone = "hoarders" if card.kind == "hoarder" else "restriction"
        for option in range(len(script_of(card).abilities)):
            yield Trigger(f"{card.name} {option + 1}", face, Verb.USE, zone, "hoard", option, True)
    else:
        yield Trigger(card.name, face, Verb.PLAY, "hand", "play")
