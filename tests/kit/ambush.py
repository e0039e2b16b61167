"""A small game with a chain of responses, counters on cards, and a manual card.

The other player may block a Raid, a Block may be blocked, and so on. A Raid that stands puts a gem
on its player's Jar on a 5 or 6 of one die. Two gems win.
"""

from tests.custom.cells import Cells, edited

AMBUSH = """
from typing import Annotated
from workbench import kit
from workbench.kit import NONE, emit, rule
from workbench.kit.text import number_between

RAID, BLOCK, JAR, RIDDLE = range(4)
ACT, RESPOND = range(2)
VERBS = kit.Verbs()
PLAY = VERBS.add("play {card}", source="hand", phase=ACT, trigger=True)
WAIT = VERBS.add("wait", phase=ACT)
ANSWER = VERBS.add("answer with {card}", source="hand", phase=RESPOND)
PASS = VERBS.add("pass", phase=RESPOND)
EVENTS = kit.EventKinds()
PLAYED = EVENTS.add("played", "A1", "{player} plays {card}.")
WAITED = EVENTS.add("waited", "A1", "{player} waits.")
BLOCKED = EVENTS.add("blocked", "A2", "{player} blocks {card}.")
PASSED = EVENTS.add("passed", "A2", "{player} passes.")
ROLLED = EVENTS.add("rolled", "A3", "{player} rolls a {amount}.")
FILLED = EVENTS.add("filled", "A3", "{player} puts a gem on {card}.")
REFUSALS = kit.Refusals()
ONLY_BLOCKS = REFUSALS.add("A2", "Only a Block answers a card")
NOT_NOW = REFUSALS.add("A2", "A Block only answers a card")

class OnCard(kit.Record):
    gem: kit.Small
    filled_by: kit.Small

class Player(kit.Record):
    hand: kit.Pile
    jar: kit.Pile

class Rules(kit.Record):
    responses: bool

class State(kit.BaseState):
    rules: Rules
    gems: int
    raider: int
    raid: int
    blocks: int
    draw: kit.Pile
    shelf: kit.Pile
    waiting: kit.Pile
    players: Annotated[list[Player], 3]
    on_cards: Annotated[list[OnCard], kit.MAX_CARDS]

@rule
def deal(state):
    kit.shuffle(state, state.draw)
    for seat in range(state.seats):
        kit.put(state, state.players[seat].jar, kit.take_top(state, state.shelf))
        for _ in range(2):
            kit.put(state, state.players[seat].hand, kit.take_top(state, state.draw))
    kit.give_turn(state, 0, ACT)

@rule
def refusals(state, move):
    return kit.refuse_unless(move.verb != ANSWER or move.card == BLOCK, ONLY_BLOCKS) | (
        kit.refuse_unless(move.verb != PLAY or move.card != BLOCK, NOT_NOW)
    )

@rule
def end_turn(state):
    if state.resume != NONE:
        kit.end_follow_up(state, ACT)
    elif state.round == 6:
        kit.finish(state, 1, NONE)
    else:
        kit.pass_turn(state, ACT)

@rule
def resolve(state):
    seat, stands = state.raider, state.blocks % 2 == 0
    kit.move_all(state, state.waiting, state.out)
    state.raider = state.raid = state.blocks = 0
    jar = kit.card_at(state.players[seat].jar, 0)
    if stands:
        die = 1 + kit.pick(state, 6)
        state.event_depth = 1
        emit(state, ROLLED, seat, amount=die)
        if die >= 5:
            state.gems -= 1
            state.on_cards[jar].gem += 1
            state.on_cards[jar].filled_by = seat + 1
            state.event_depth = 2
            emit(state, FILLED, seat, jar)
    if state.on_cards[jar].gem >= 2:
        kit.finish(state, 0, seat)
    else:
        end_turn(state)

@rule
def apply(state, move):
    seat = state.to_move
    hand = state.players[seat].hand
    if move.verb == WAIT:
        if state.draw.size:
            kit.put(state, hand, kit.take_top(state, state.draw))
        emit(state, WAITED, seat)
        end_turn(state)
    elif move.verb == PASS:
        state.event_depth = state.blocks + 1
        emit(state, PASSED, seat)
        resolve(state)
    elif move.verb == ANSWER:
        state.blocks += 1
        state.event_depth = state.blocks
        emit(state, BLOCKED, seat, kit.card_at(state.waiting, state.waiting.size - 1))
        kit.put(state, state.waiting, kit.take(state, hand, move.card))
        state.to_move = kit.left_of(state, seat)
    else:
        card = kit.take(state, hand, move.card)
        asks = move.card == RAID and state.rules.responses
        kit.put(state, state.waiting if asks else state.out, card)
        emit(state, PLAYED, seat, card)
        if asks:
            state.raider, state.raid = seat, card
            state.phase, state.to_move = RESPOND, kit.left_of(state, seat)
        elif move.card == RAID:
            state.raider = seat
            resolve(state)
        else:
            end_turn(state)

@rule
def score_move(state, move):
    return 2 if move.card == RIDDLE else int(move.card != NONE)

class Ambush(kit.Game):
    name, title, seats, layout = "ambush", "Ambush", range(2, 4), State
    faces = (
        kit.Card("Raid", "card", 6, "Roll for a gem.", reads_as="roll a die"),
        kit.Card("Block", "card", 4),
        kit.Card("Jar", "jar", 3),
        kit.Card("Riddle", "card", 2, "Ask a riddle.", simulated=False),
    )
    program = kit.RuleFunctions(deal, refusals, apply, score_move)
    verbs, events, refusals = VERBS, EVENTS, REFUSALS
    rules = (kit.Rule("A1", "Play or wait."), kit.Rule("A2", "Block."), kit.Rule("A3", "Roll."))
    switches = (kit.Flag("responses", "A2", True),)
    zones = (
        kit.Zone("draw", ("card",), "A1", seen_by="nobody", stack=True),
        kit.Zone("waiting", ("card",), "A2", optional=True),
        kit.Zone("shelf", ("jar",), "A3"),
        kit.Zone("hand", ("card",), "A1", per_player=True, seen_by="owner"),
        kit.Zone("jar", ("jar",), "A3", per_player=True),
    )
    counters = (kit.Counter("gem", "gems", within="pool", role="tokens", derived=True),)
    card_counters = (
        kit.CardCounter("gem", "A3", role="tokens"),
        kit.CardCounter("filled_by", "A3", role="player"),
    )
    phases = (kit.Phase("act", "A1", "acts"), kit.Phase("respond", "A2", "answers", in_chain=True))
    endings = (kit.Ending("filled", "A3"), kit.Ending("stalled", "A1", stalled=True))

    def unused_rules(self, setup):
        return () if setup.switches["responses"] else ("A2",)

    def configure(self, setup, state):
        state.gems = 9

    def refresh(self, setup, state):
        state.gems = 9 - sum(card.gem for card in state.on_cards[: state.card_count])

    def write_pending(self, setup, state):
        if state.waiting.size:
            raid, raider = kit.CardId(state.raid), kit.SeatId(state.raider)
            return {"raid": raid, "raider": raider, "blocks": state.blocks}

    def read_pending(self, setup, state, data):
        if not isinstance(data, dict) or not isinstance(data.get("raid"), kit.CardId):
            raise kit.WorkbenchError("pending needs a raid.")
        state.raid, state.raider = data["raid"], setup.seat_of[data.get("raider")]
        state.blocks = number_between("blocks", data.get("blocks"), 0, 4)

    def notes(self, setup, state):
        if not state.waiting.size:
            return ()
        asked, raider = setup.names[state.to_move], setup.names[state.raider]
        card = setup.cards[kit.face_of(state, state.raid)].name
        return [f"{asked} may answer {raider}'s {card}."]

kit.register(Ambush())
"""


def run_ambush(*replacements):
    Cells(edited(AMBUSH, *replacements))


def ambush_scenario(ann=("Raid", "Block"), bo=("Block", "Raid"), gems=0, **keys):
    """Ann is to act, with `gems` on her Jar."""
    jar = {"card": "Jar", "counters": {"gem": gems}}
    players = [
        {"name": "Ann", "hand": list(ann), "jar": [jar]},
        {"name": "Bo", "hand": list(bo), "jar": ["Jar"]},
    ]
    return {"game": "ambush", "players": players, **keys}
