"""What a designer declares on the kit is either honoured or refused."""

import itertools
import runpy

import pytest

import workbench as wb
from tests.custom.cells import EIGHTS, Cells, edited
from workbench import kit
from workbench.engine.model.records import blank
from workbench.engine.ops.hidden_cards import HiddenCards, determinize, list_hidden

SCORING = edited(
    EIGHTS,
    ("    hand: kit.Pile\n", "    hand: kit.Pile\n    score: int\n"),
    (
        "    counters = (",
        "    measures = (kit.Measure('lead', standing),)\n"
        "    counters = (kit.Counter('score', 'score', per_player=True, role='detail'), ",
    ),
    ("    round_ends =", "    state.players[seat].score -= 1 + 20_000 * seat\n    round_ends ="),
)
FACE_DOWN = edited(
    EIGHTS,
    ("DRAW = ", "BURY = VERBS.add('bury {card}')\nDRAW = "),
    ("DREW = ", "BURIED = EVENTS.add('buried', 'E2', '{player} buries {card}.')\nDREW = "),
    ("    discard: kit.Pile\n", "    discard: kit.Pile\n    buried: kit.Pile\n"),
    ('kit.Zone("hand"', 'kit.Zone("buried", ("card",), "E1", seen_by="nobody"), kit.Zone("hand"'),
    ("if rank_of(face) == E", "kit.offer(moves, BURY, face)\n        if rank_of(face) == E"),
    ("naming = ", "if move.verb == BURY:\n        return unless(held, NOT_HELD)\n    naming = "),
    (
        "    else:\n        play(",
        "    elif move.verb == BURY:\n"
        "        card = kit.take_secretly(state, state.players[seat].hand, move.card)\n"
        "        kit.put(state, state.buried, card)\n"
        "        emit(state, BURIED, seat, card)\n"
        "    else:\n        play(",
    ),
)


def seated(*hand):
    players = [{"name": "Ann", "hand": list(hand)}, {"name": "Bo", "hand": ["KS", "4D"]}]
    return wb.load({"game": "crazy_eights", "players": players, "discard": ["5S"]})


@pytest.mark.slow
def test_minus_one_is_a_number():
    Cells(SCORING)
    table = seated("5H", "2S")
    table.play("play 5H")
    assert (table.facts["Ann.lead"], table.facts["Ann.score"], table.facts["named"]) == (
        -1,
        -1,
        None,
    )
    rows = wb.simulate("crazy_eights", players=2, games=400, facts=["*.lead", "*.hand"])
    assert (rows["Bo.hand"] == 1).any()
    assert list(rows["Bo.lead"]) == list(-rows["Bo.hand"])


def test_any_number_that_play_reaches_is_saved_and_opened():
    Cells(SCORING)
    table = seated("5H", "2S")
    table.play("play 5H")
    table.play("draw")
    table.edit.set("round", 2)  # an edit saves the whole position
    again = wb.load(table.document())
    assert (again.facts["Ann.score"], again.facts["Bo.score"]) == (-1, -20_001)
    again.edit.set("Ann.score", -5)
    assert again.facts["Ann.score"] == -5


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('kit.Flag("must_play"', 'kit.Flag("must_plya"', "must_plya would change nothing"),
        ("range(2, 6)", "range(2, 7)", "allows 6 players.*room for 5"),
        ("range(2, 6)", "range(2, 10)", "allows 9 players.*at most 8"),
        ('kit.Zone("discard"', 'kit.Zone("pile"', "zone pile needs a field `pile` in the state"),
        ('("named", "named"', '("named", "suit"', "counter named needs a field `suit`"),
        ("register(CrazyEights())", "register(CrazyEights)", "an instance"),
        ("    leader = 0\n", "    import random\n    leader = 0\n", "stall uses random for chance"),
    ],
)
def test_a_declaration_that_cannot_work_is_refused(old, new, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        Cells(edited(EIGHTS, (old, new)))
    with pytest.raises(wb.WorkbenchError, match="crazy_eights"):
        wb.deal("crazy_eights")


def test_a_switch_needs_no_field_if_it_changes_the_cards():
    method = "    def cards(self, switches, deck):\n"
    method += "        return self.faces[: 40 if switches['short'] else 52]\n\n"
    switches = method + "    switches = (kit.Flag('short', 'E1', False),"
    Cells(edited(EIGHTS, ("    switches = (", switches)))
    assert wb.deal("crazy_eights", 2, rules={"short": True}).facts["draw"] == 40 - 2 * 5 - 1


def test_annotations_may_be_text(tmp_path):
    future = "from __future__ import annotations\nfrom typing"
    (tmp_path / "game.py").write_text(edited(EIGHTS, ("from typing", future)), "utf-8")
    runpy.run_path(str(tmp_path / "game.py"))
    assert wb.deal("crazy_eights", 2).facts["Bo.hand"] == 5


@pytest.mark.slow
def test_a_card_played_face_down_is_named_only_to_its_player():
    Cells(FACE_DOWN)
    table = seated("5H", "2S", "9C")
    table.play("bury 5H")
    table.play("play KS")
    table.play("play 2S")
    for each in (table, wb.load(table.document())):
        assert "5 of Hearts" in repr(each.log("Ann"))
        assert "5 of Hearts" not in repr(each.log("Bo"))
        assert [each.node.line()[step].change.told_to(1) for step in (1, 3)] == [
            "bury a card",
            "play 2 of Spades",
        ]
    assert kit.check_game("crazy_eights", games=3, compiled=False).moves > 20


@pytest.mark.parametrize(
    ("leak", "message"),
    [
        (
            [("kit.take_secretly(", "kit.take("), ("BURIED, seat, card", "BURIED, seat")],
            "shown to everyone on its way to a hidden zone",
        ),
        (
            [
                ("buries {card}.'", "buries {word}.', words=NAMES"),
                (
                    "VERBS = ",
                    "NAMES = tuple(f'{r} of {s}' for r in RANKS for s in SUITS)\nVERBS = ",
                ),
                ("BURIED, seat, card", "BURIED, seat, word=move.card"),
            ],
            "log names .* has not seen",
        ),
    ],
)
def test_a_face_down_play_that_leaks_fails_the_check(leak, message):
    Cells(edited(FACE_DOWN, *leak))
    with pytest.raises(kit.ConformanceError, match=message):
        kit.check_game("crazy_eights", compiled=False)


TOKENS = (
    ("    discard: kit.Pile\n", "    discard: kit.Pile\n    pot: int\n"),
    ("    counters = (", "    counters = (kit.Counter('chips', 'pot', role='tokens'), "),
)


def on_each_move(line):
    return "    round_ends =", f"    {line}\n    round_ends ="


@pytest.mark.slow
@pytest.mark.parametrize(
    ("faults", "message"),
    [
        ([*TOKENS, on_each_move("state.pot += 1")], "Tokens were made or lost"),
        ([*TOKENS, on_each_move("state.pot -= 1")], "There are -1 chips tokens"),
        (
            [("kit.offer(moves, DRAW)", "kit.offer(moves, DRAW); kit.offer(moves, DRAW)")],
            "same text",
        ),
        ([("kit.offer(moves, DRAW)", "kit.offer(moves, DRAW).seat = 1")], "reads as another move"),
        ([('BARS.add("E2", "That card is', 'BARS.add("E9", "That card is')], "refusal .* cites no"),
        ([('"drew", "E4"', '"drew", "E9"')], "event drew cites no rule"),
        (
            [("left_of(state, seat), 0)", "left_of(state, seat), 0); state.turn = seat")],
            "cannot occur",
        ),
    ],
)
def test_each_check_finds_its_fault(faults, message):
    Cells(edited(EIGHTS, *faults))
    with pytest.raises(kit.ConformanceError, match=message):
        kit.check_game("crazy_eights", compiled=False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (on_each_move("state.rolls += pow(2, -state.seats) > 0"), "reach another state"),
        (
            ("    if may_draw(state):", "    if may_draw(state) and pow(2, -state.seats):"),
            "list other",
        ),
    ],
)
def test_the_compiled_twin_finds_a_difference(fault, message):
    Cells(edited(EIGHTS, fault))
    assert kit.check_game("crazy_eights", games=1, compiled=False).moves > 5
    with pytest.raises(kit.ConformanceError, match=message):
        kit.check_game("crazy_eights", games=1)


@pytest.mark.parametrize("counter", ["", "kit.Counter('order', 'order', True, default=None), "])
def test_the_lot_of_the_first_release_is_still_hidden_from_every_seat(counter):
    Cells(
        edited(
            EIGHTS,
            ("    hand: kit.Pile\n", "    hand: kit.Pile\n    order: int\n"),
            ("    counters = (", f"    lot = 'order'\n    counters = ({counter}"),
            (
                "for _ in range(state.rules.h",
                "state.players[seat].order = seat\n        for _ in range(state.rules.h",
            ),
        )
    )
    position, hidden, orders = wb.deal("crazy_eights", 3).position, blank(HiddenCards), set()
    for seed in range(40):
        state = position.copy_state()
        list_hidden(state, 0, hidden)
        determinize(state, hidden, seed)
        orders.add(tuple(player.order for player in state.players[:3]))
    assert orders == set(itertools.permutations(range(3)))
