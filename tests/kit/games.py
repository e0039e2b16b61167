"""The example games as text, and a small game that uses the rest of the kit."""

from pathlib import Path

from tests.custom.cells import Cells, edited

EXAMPLES = Path(__file__).parents[2] / "examples"

DUEL = """
from typing import Annotated
from workbench import kit
from workbench.kit import emit, rule

VERBS = kit.Verbs()
STRIKE = VERBS.add("strike {player} with {card}", source="hand", phase=0, trigger=True)
STEAL = VERBS.add("steal {card} from {player}", source="their shields", targets="others", phase=0)
NOTE = VERBS.add("note {amount}", amounts=range(1, 4), secret=True, phase=0)
GUESS = VERBS.add("guess {card}", phase=1)
EVENTS = kit.EventKinds()
STRUCK = EVENTS.add("struck", "D1", "{player} strikes {other}.")
STOLE = EVENTS.add("stole", "D1", "{player} steals {card}.")
NOTED = EVENTS.add("noted", "D1", "{player} notes {amount}.", others="{player} notes a number.")
for number in range(200):
    LAST = EVENTS.add(f"filler{number}", "D2" if number in (0, 199) else "D1", "Filler.")
REFUSALS = kit.Refusals()
SHIELDED = REFUSALS.add("D1", "A shield is in the way")

class Player(kit.Record):
    note: int
    role: int
    hand: kit.Pile
    shields: kit.Pile

class State(kit.BaseState):
    draw: kit.Pile
    players: Annotated[list[Player], 4]

@rule
def deal(state):
    kit.shuffle(state, state.draw)
    for seat in range(state.seats):
        state.players[seat].role = int(seat == 0)
        for _ in range(2):
            kit.put(state, state.players[seat].hand, kit.take_top(state, state.draw))
    kit.put(state, state.players[1].shields, kit.take_top(state, state.draw))
    kit.give_turn(state, 0, 0)

@rule
def refusals(state, move):
    shielded = move.verb == STRIKE and state.players[move.seat].shields.size > 0
    return kit.refuse_unless(not shielded, SHIELDED)

@rule
def apply(state, move):
    player = state.players[state.to_move]
    if move.verb == STRIKE:
        kit.eliminate(state, move.seat)
        emit(state, STRUCK, state.to_move, other=move.seat)
    elif move.verb == STEAL:
        card = kit.take(state, state.players[move.seat].shields, move.card)
        kit.put(state, player.shields, card)
        emit(state, STOLE, state.to_move, card)
    else:
        player.note = move.amount
        emit(state, NOTED, state.to_move, amount=move.amount)
        emit(state, LAST)
    if kit.players_left(state) == 2 or state.round > 5:
        kit.finish(state, 0, state.turn)
        kit.share_win(state, kit.next_player(state, state.turn))
    else:
        kit.pass_turn(state, 0)

class Duel(kit.Game):
    name, title, seats, layout = "duel", "Duel", range(3, 5), State
    eliminates = shares_wins = True
    faces = (kit.Card("Sword", "card", 6), kit.Card("Axe", "card", 6))
    program = kit.RuleFunctions(deal, refusals, apply)
    verbs, events, refusals = VERBS, EVENTS, REFUSALS
    rules = (kit.Rule("D1", "Strike, steal or note."), kit.Rule("D2", "Hold two cards."))
    zones = (
        kit.Zone("draw", ("card",), "D1", seen_by="nobody", stack=True),
        kit.Zone("hand", ("card",), "D2", per_player=True, seen_by="owner"),
        kit.Zone("shields", ("card",), "D1", per_player=True),
    )
    counters = (
        kit.Counter("note", "note", True, role="detail", seen_by="owner", low=0, high=3),
        kit.Counter("role", "role", True, role="detail", seen_by="owner", shuffled=True),
    )
    phases = (kit.Phase("fight", "D1", "fights"), kit.Phase("rest", "D1", "rests"))
    endings = (kit.Ending("two_left", "D1"),)

kit.register(Duel())
"""


def run_example(name, *replacements):
    """Register an example game, with some of its text replaced."""
    path = EXAMPLES / name / f"{name}.py"
    cells = Cells()
    cells["__file__"] = str(path)
    cells.run(edited(path.read_text("utf-8"), *replacements))


def run_duel(*replacements):
    Cells(edited(DUEL, *replacements))
