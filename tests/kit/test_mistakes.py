"""A game of guesses over several rounds, and the mistakes that are easy to make in one."""

import pytest

import workbench as wb
from tests.custom.cells import Cells, edited
from tests.kit.games import run_example
from workbench import kit

pytestmark = pytest.mark.filterwarnings("error::workbench.kit.SlowRuleWarning")

COURT = """
from typing import Annotated
from workbench import kit
from workbench.kit import emit, rule

VERBS = kit.Verbs()
GUESS = VERBS.add("play {card} on {player} guessing {first}", source={"card": "hand"}, trigger=True)
EVENTS = kit.EventKinds()
PLAYED = EVENTS.add("played", "C1", "{player} plays {card}.")
GUESSED = EVENTS.add("guessed", "C1", "{player} guesses {face}.")
SHOWED = EVENTS.add("showed", "C2", "{player} shows {card} to {other}.")
REFUSALS = kit.Refusals()
SAFE = REFUSALS.add("C3", "{other} is safe from {player}")

class Player(kit.Record):
    safe: int
    hand: kit.Pile

class State(kit.BaseState):
    draw: kit.Pile
    players: Annotated[list[Player], 3]

@rule
def deal_hands(state):
    for seat in range(state.seats):
        kit.reinstate(state, seat)
        kit.move_all(state, state.players[seat].hand, state.draw)
    kit.shuffle(state, state.draw)
    for seat in range(state.seats):
        for _ in range(2):
            kit.put(state, state.players[seat].hand, kit.take_top(state, state.draw))

@rule
def deal(state):
    deal_hands(state)
    kit.give_turn(state, 0, 0)

@rule
def refusals(state, move):
    return kit.refuse_unless(not state.players[move.seat].safe, SAFE)

@rule
def apply(state, move):
    seat, hand = state.to_move, state.players[state.to_move].hand
    card = kit.take(state, hand, move.card)
    emit(state, PLAYED, seat, card)
    emit(state, GUESSED, seat, face=move.first)
    kit.show_to(state, hand, move.seat)
    emit(state, SHOWED, seat, kit.card_at(hand, 0), move.seat)
    kit.put(state, hand, card)
    if kit.contains(state, state.players[move.seat].hand, move.first):
        kit.eliminate(state, move.seat)
    if kit.players_left(state) > 1:
        kit.pass_turn(state, 0)
        return
    kit.add_score(state, seat, 1)
    deal_hands(state)
    if kit.score_of(state, seat) == 3:
        kit.finish_by_score(state, 0)
    else:
        kit.start_round(state, seat, 0)

class Court(kit.Game):
    name, title, seats, layout = "court", "Court", range(2, 4), State
    eliminates = scored = True
    faces = tuple(kit.Card(*card) for card in [("Guard", "card", 4), ("Monk", "card", 2)])
    faces += (kit.Card("King", "card"), kit.Card("Queen", "card"))
    program = kit.RuleFunctions(deal, refusals, apply)
    verbs, events, refusals = VERBS, EVENTS, REFUSALS
    rules = (
        kit.Rule("C1", "Play a card and guess. A player who holds the guess is out of the round."),
        kit.Rule("C2", "Hold two cards, and show the other one to your target."),
        kit.Rule("C3", "A safe player is no target."),
    )
    zones = (
        kit.Zone("draw", ("card",), "C2", seen_by="nobody", stack=True),
        kit.Zone("hand", ("card",), "C2", per_player=True, seen_by="owner"),
    )
    counters = (kit.Counter("safe", "safe", True, role="detail", words=("no", "yes")),)
    phases = (kit.Phase("play", "C1", "guesses"),)
    endings = (kit.Ending("won", "C1"),)

kit.register(Court())
"""


def court(*replacements, safe="no"):
    Cells(edited(COURT, *replacements))
    ann = {"name": "Ann", "hand": ["Guard", "Queen"]}
    bo = {"name": "Bo", "hand": ["King", "Monk"], "safe": safe}
    return wb.load({"game": "court", "players": [ann, bo]})


def test_a_player_who_was_out_of_one_round_plays_in_the_next():
    table = court()
    table.play("play Guard on Bo guessing King")
    assert (table.facts["round"], table.facts["Ann.score"]) == (2, 1)
    assert {move.split()[3] for move in table.moves()} == {"Bo"}


def test_everyone_reads_a_guess_even_if_the_guesser_holds_that_card():
    table = court(("kit.contains(state, state.players[move.seat].hand, move.first)", "True"))
    table.edit.players(3)
    table.edit.set("Cy.eliminated", True)
    table.play("play Guard on Bo guessing Queen")
    log = table.log(knowing="Cy").tail(3)
    assert set(log["move"]) == {"play Guard on Bo guessing Queen"}
    assert list(log["text"]) == [
        "Ann plays Guard.",
        "Ann guesses Queen.",
        "Ann shows a card to Bo.",
    ]


@pytest.mark.slow
def test_a_card_that_was_shown_and_then_shuffled_away_is_no_leak():
    court()
    assert kit.check_game("court", games=4, compiled=False).games == 4


@pytest.mark.slow
def test_guesses_and_new_rounds_compile():
    court()
    assert kit.check_game("court", games=2).games == 2


@pytest.mark.parametrize("trigger", ["trigger=True", "trigger=False"])
def test_why_not_fills_in_the_other_blanks_of_a_verb(trigger):
    table = court(("trigger=True", trigger), safe="yes")
    assert table.why_not("Guard") == "Guard cannot be used now. Bo is safe from Ann (C3)."
    table.edit.set("Bo.safe", "no")
    assert table.why_not("King").startswith("King cannot be used by itself now. King is not in Ann")


def test_a_trigger_without_a_target_says_why():
    with pytest.raises(wb.IllegalMove, match="Bo is safe from Ann"):
        court(safe="yes").trigger("Monk", player="Ann")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (
            ("emit(state, PLAYED, seat, card)", "emit(state, PLAYED, seat, move.card)"),
            "event played was given a face",
        ),
        (
            ("emit(state, PLAYED, seat, card)", "emit(state, PLAYED, 7, seat)"),
            "event played got 7 for a seat",
        ),
        (
            ("kit.eliminate(state, move.seat)", "state.players[move.seat].out = True"),
            "(?s)no attribute 'out'.*In apply, line",
        ),
        (("kit.pass_turn(state, 0)", "kit.pass_turn(state, 1)"), "`phase` to 1.* has 1 phase,"),
        (("by_score(state, 0)", "by_score(state, 1)"), "`ending` to 1.* has 1 ending,"),
        (("start_round(state, seat, 0)", "start_round(state, 3, 0)"), "`to_move` to 3"),
    ],
)
def test_check_game_names_a_mistake(mistake, message):
    court(mistake)
    with pytest.raises(kit.ConformanceError, match=message):
        kit.check_game("court", compiled=False)


@pytest.mark.slow
def test_check_game_names_a_number_that_is_not_saved():
    court(
        ("    safe: int\n", "    safe: int\n    streak: int\n"),
        ("    kit.show_to(", "    state.players[seat].streak += 1\n    kit.show_to("),
        ("kit.add_score(state, seat, 1)", "kit.add_score(state, seat, state.players[seat].streak)"),
    )
    with pytest.raises(kit.ConformanceError, match="It lost `streak`"):
        kit.check_game("court", compiled=False)


def test_sealed_moves_that_were_not_cleared_are_not_made_again():
    run_example("auction", ("    kit.clear_sealed(state)\n", ""))
    table = wb.deal("auction", 2)
    table.play("bid 1")
    table.play("bid 2")
    with pytest.raises(ValueError, match="call clear_sealed"):
        table.play("bid 3")


def test_a_number_is_never_cut_to_fit_its_field():
    run_example(
        "auction",
        ("    bonus: int", "    bonus: kit.Small"),
        ('"A5", 2, 0, 10,', '"A5", 2, 0, 50_000,'),
        ("    points: int", "    points: kit.Small"),
        ('"points", -20, 20', '"points", -20, 50_000'),
        ("    unsold: kit.Pile", "    unsold: kit.Pile\n    debt: kit.Small"),
        ('kit.Counter("coins"', 'kit.Counter("debt", "debt"), kit.Counter("coins"'),
    )
    deck = wb.load_deck("auction")
    for field, deal in {
        "bonus": lambda n: wb.deal("auction", rules={"bonus": n}),
        "points": lambda n: wb.deal("auction", deck=deck.change(deck.cards[0].name, points=n)),
        "debt": lambda n: wb.load({"game": "auction", "players": 3, "debt": n}),
    }.items():
        deal(2**15 - 1)
        with pytest.raises(wb.WorkbenchError, match=f"32,768 is more than the field `{field}`"):
            deal(2**15)
