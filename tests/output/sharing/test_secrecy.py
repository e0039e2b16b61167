"""A page from one seat's view holds nothing that the seat has not seen."""

import re

import pytest

import workbench as wb
from tests.kit.games import run_duel
from tests.odds.positions import last_lot, last_trick
from tests.output.sharing.samples import SCENARIO, branching_table, random_game
from workbench.engine.model.records import blank
from workbench.engine.ops.hidden_cards import HiddenCards, determinize, list_hidden
from workbench.engine.play.position import Position
from workbench.output.sharing.secrecy import HIDDEN
from workbench.render.text import position_text

GAMES = [(game, seed) for game in ("pairs", "hoarders") for seed in range(3)]


def with_secrets(held, top, seed):
    """Whatever these are, Ann sees the same game."""
    ann, bo = SCENARIO["players"]
    moves = [
        {"refuse": f"discard {held}", "note": f"Bo has it, under {seed}."},
        {"move": "match 9H with 9C", "expect": {"Bo.hand": [held]}},
        "match 4K with 4D",
        "done",
        "draw",
    ]
    branches = [{"step": 4, "moves": [f"discard {held}", "draw"]}]
    secrets = {"players": [ann, {**bo, "hand": [held]}], "draw": top, "seed": seed}
    lists = {"breakpoints": [f"Bo.hand has {held}"], "watch": ["Bo.hand"]}
    return wb.load({**SCENARIO, **secrets, **lists, "moves": moves, "branches": branches})


@pytest.mark.slow
def test_tables_that_differ_only_in_secrets_give_the_same_file(export):
    tables = with_secrets("QD", ["3H", "KD"], 1), with_secrets("5C", ["JK", "QD", "AH"], 2)
    one, other = (export(table, knowing="Ann", odds=True, playouts=200) for table in tables)
    assert one.html == other.html
    assert len(one.steps) == len(one.data["odds"]["shares"]) == 5
    assert len({export(table, knowing="Bo").html for table in tables}) == 2


@pytest.mark.parametrize(("game", "seed"), GAMES)
@pytest.mark.slow
def test_dealing_the_unseen_cards_anew_changes_no_byte(export, game, seed):
    position = random_game(game, seed, 40 + 30 * seed).position
    state, unseen = position.copy_state(), blank(HiddenCards)
    list_hidden(state, seed, unseen)
    determinize(state, unseen, 99)
    state.decided[seed] = position.state.decided[seed]  # a seat knows how often it has moved
    tables = wb.Table(position), wb.Table(Position.of(position.setup, state))
    assert tables[0].as_yaml() != tables[1].as_yaml()
    one, other = (export(table, knowing=seed, odds=True, playouts=50) for table in tables)
    assert one.html == other.html


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_unseen_card_is_named_anywhere_in_a_played_game(export, seed):
    table = random_game("pairs", seed, 15)
    setup, log = table.position.setup, " ".join(table.log("Ann").text)
    positions = (node.position for node in table.node.line())
    seen = {h.card for p in positions for at in setup.places for h in p.cards(at, 0)}
    unseen = [c for c in setup.cards if c.rank and c not in seen and c.name not in log]
    assert len(unseen) > 10

    def named(page):
        words = set(re.findall(r"\b\w+ of [A-Z]\w+", page) + re.findall(r"[\[ ](\w+)[,\]]", page))
        return [card for card in unseen if {card.name, card.short} & words]

    assert named(export(table, knowing="Ann").everything) == []
    assert named(export(table).everything) == unseen


@pytest.mark.slow
@pytest.mark.parametrize(("game", "seed"), GAMES)
def test_the_download_looks_the_same_to_the_seat_and_can_be_played(export, reopen, game, seed):
    table = wb.Table(random_game(game, seed, 30 + 40 * seed).position)
    seat = table.position.to_move or 0
    puzzle = reopen(export(table, knowing=seat))
    assert position_text(puzzle.position, seat) == position_text(table.position, seat)
    assert sorted(puzzle.moves()) == sorted(table.moves())


def test_the_download_does_not_deal_the_true_cards_again(export, reopen):
    table = wb.load({key: value for key, value in SCENARIO.items() if key != "draw"})
    puzzle = reopen(export(table, knowing="Ann"))
    assert list(puzzle.facts["draw"])[:5] != list(table.facts["draw"])[:5]


def test_a_branch_goes_only_as_far_as_the_seat_could_work_out(export):
    table = branching_table()
    table.goto(0)
    nines, fours = "match 9 of Hearts with 9 of Clouds", "match 4 of Diamonds with 4 of Knives"
    assert [s["move"] for s in export(table, knowing="Ann").steps] == ["Start", nines, fours, fours]
    assert [s["move"] for s in export(table, knowing="Bo").steps] == ["Start"]
    table.goto(3)  # next, Bo would turn up a card
    assert "3 of Hearts" not in export(table, knowing="Bo").everything


def test_the_page_starts_after_the_designer_has_set_up(export):
    table = wb.load(SCENARIO)
    table.edit.move("9C", "draw")
    table.play("match 4K with 4D")
    page = export(table, knowing="Ann")
    assert len(page.steps) == 2
    assert page.data["opening"] == 1
    assert "Edit" not in str(page.steps)


def test_prose_loses_the_names_of_unseen_cards(export):
    prose = "Bo has the queen  of Diamonds (QD) over 10c, not 9C; an ad for Crones"
    table = wb.load({**SCENARIO, "title": prose, "notes": prose})
    table.note(prose)
    table.name_line("After the Queen of Diamonds")
    page = export(table, knowing="Ann")
    blanked = f"Bo has the {HIDDEN} ({HIDDEN}) over {HIDDEN}, not 9C; an ad for {HIDDEN}"
    assert page.steps[0]["note"] == f"<p>{blanked}</p>\n"
    assert not re.search(r"(?i:queen\W+of|crones)|\bQD\b", page.everything)


@pytest.mark.slow
def test_secret_counters_and_sealed_moves_change_no_byte(export, auction):
    def played(taste, bid):
        """Ann and Bo have sealed bids for the last lot. Cy's bid, now undone, revealed them."""
        tastes = {"Ann": taste, "Bo": taste, "Cy": "portrait"}
        players = [{"name": name, "coins": 12, "taste": tastes[name]} for name in tastes]
        lots = {"sale": "Three Pears", "draw": ["The Old Queen"], "rest": "out"}
        table = wb.load({"game": "auction", "players": players, **lots})
        for amount in (1, 2, 3, bid, bid - 1, 6):
            table.play(f"bid {amount}")
        table.undo()
        return table

    tables = played("landscape", 4), played("still life", 11)
    one, other = (export(table, knowing="Cy", odds=True, playouts=200) for table in tables)
    assert one.html == other.html
    moves = [step["move"] for step in one.steps]
    assert moves == ["Start", "seal a move", "seal a move", "bid 3", "seal a move", "seal a move"]
    assert len(one.data["odds"]["shares"]) == 6
    assert "sealed moves are chosen again" in one.data["odds"]["caption"]
    assert len({export(table, knowing="Bo").html for table in tables}) == 2
    assert "sealed: bid 11" in export(tables[1]).everything


def test_the_download_keeps_who_has_sealed_and_draws_the_rest(export, reopen, auction):
    table = last_lot("landscape", 9)
    page = export(table, knowing="Ann")
    puzzle = reopen(page)
    assert "bid 9" not in page.everything
    assert position_text(puzzle.position, 0) == position_text(table.position, 0)
    assert reopen(export(table, knowing="Bo")).position.sealed() == {1: "bid 9"}


@pytest.mark.slow
def test_partners_hands_change_no_byte(export, reopen, partner_hearts):
    tables = last_trick(), last_trick(("2C", "3H", "AC", "QS"))
    one, other = (export(table, knowing="Ann", odds=True, playouts=50) for table in tables)
    assert one.html == other.html
    assert "Partners win together" in one.data["odds"]["caption"]
    assert position_text(reopen(one).position, 0) == position_text(tables[0].position, 0)


@pytest.mark.parametrize(("whose", "steps"), [("state.to_move", 2), ("1", 1)])
@pytest.mark.parametrize(
    "secret", ["state.players[{}].note", "kit.top_face(state, state.players[{}].hand)"]
)
def test_a_branch_stops_before_a_move_that_reads_a_secret(export, secret, whose, steps):
    run_duel(
        ("amount=move.amount)", f"amount={secret.format(whose)})"),
        ("kit.pass_turn(state, 0)", "pass"),
    )
    table = wb.deal("duel", 4)
    table.play("note 1")
    table.undo()
    assert len(export(table, knowing="Ann").steps) == steps


def test_the_kind_and_rule_of_an_event_do_not_tell_its_secret(export):
    twin = 'ONE = EVENTS.add("one", "D2", "{player} notes 1.", others="{player} notes a number.")'
    run_duel(
        ("REFUSALS = ", f"{twin}\nREFUSALS = "),
        ("emit(state, NOTED,", "emit(state, ONE if move.amount == 1 else NOTED,"),
    )
    one, other = tables = wb.deal("duel", 4), wb.deal("duel", 4)
    one.play("note 1")
    other.play("note 2")
    assert one.log("Bo").equals(other.log("Bo"))
    assert len({export(table, knowing="Bo").html for table in tables}) == 1
    assert [table.log("Ann").rule[0] for table in tables] == ["D2", "D1"]
