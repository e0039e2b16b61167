"""Shared wins, scores, eliminated players, secret counters and sealed moves, in files and edits."""

import collections

import pytest

import workbench as wb
from tests.kit.games import run_duel, run_example
from workbench.formats.files.yaml_reader import parse
from workbench.history.differences import differences

NAMES = ("Ann", "Bo", "Cy", "Di")
PAID_AT_ONCE = (
    "    emit(state, SEALED",
    "    state.players[state.to_move].coins -= move.amount\n    emit(state, SEALED",
)


pytestmark = pytest.mark.usefixtures("auction", "partner_hearts")


def typed(game, *players, **keys):
    return wb.load({"game": game, "players": list(players), **keys})


def reopened(table):
    again = wb.load(parse(table.as_yaml()).data)
    assert again.as_yaml() == table.as_yaml()
    assert [node.change.kind for node in again.node.line()] == [
        node.change.kind for node in table.node.line()
    ]
    return again


def sealed(table):
    return {table.players[seat]: move for seat, move in table.position.sealed().items()}


@pytest.fixture
def bidding():
    table = wb.deal("auction", 3, seed=1)
    table.play("bid 7")
    return table


@pytest.mark.parametrize("winner", [["Ann", "Cy"], ["cy", "ann"], "Ann and Cy", "Ann, Cy"])
def test_a_shared_win_is_typed_in_several_ways(winner):
    table = typed("auction", {}, {}, {}, ending="sold_out", winner=winner)
    assert table.position.winners == (0, 2)
    assert (table.document()["winner"], table.document()["format"]) == (["Ann", "Cy"], 2)
    assert reopened(table).facts["winner"] == "Ann and Cy"


def test_one_winner_needs_nothing_new():
    document = typed("auction", {}, {}, ending="sold_out", winner=["Bo"]).document()
    assert (document["winner"], document["format"]) == ("Bo", 1)


def test_a_partner_wins_too():
    table = typed("partner_hearts", *NAMES, ending="played_out", winner="Di")
    assert table.position.winners == (1, 3)
    table.edit.players(["W", "X", "Y", "Z"])
    assert reopened(table).facts["winner"] == "X and Z"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"winner": ["Ann", "Bo"]}, "needs an ending"),
        ({"ending": "sold_out", "winner": ["Ann", "Zed"]}, 'Unknown player "Zed"'),
        ({"ending": "sold_out", "winner": {"Ann": 1}}, "Unknown player"),
    ],
)
def test_bad_winners_are_refused(keys, message):
    with pytest.raises(wb.InvalidInput, match=message):
        typed("auction", {}, {}, **keys)


def test_an_expected_winner_must_be_the_only_one():
    keys = {"ending": "sold_out", "winner": ["Ann", "Bo"], "expect": {"winner": "Ann"}}
    with pytest.warns(UserWarning, match=r"winner should be Ann, but is \[Ann, Bo\]"):
        typed("auction", {}, {}, **keys)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["auction", "partner_hearts"])
def test_a_whole_game_is_saved_step_by_step(game, tmp_path):
    table = wb.deal(game, seed=2)
    while table.moves():
        table.play(table.moves()[table.node.step % len(table.moves())])
    assert dict(reopened(table).facts) == dict(table.facts)
    table.save_as_test(tmp_path / "test.yaml", ["winner", "*.score"])
    assert wb.load(tmp_path / "test.yaml").failures == ()
    for node in table.node.line()[:: 1 if game == "auction" else 13]:
        alone = reopened(wb.Table(node.position))
        assert differences(alone.position, node.position) == {}


def test_a_score_may_be_negative():
    table = typed("partner_hearts", {"name": "Ann", "score": -13}, *NAMES[1:])
    table.edit.set("Cy.score", -2)
    assert [reopened(table).facts[f"{name}.score"] for name in NAMES] == [-13, 0, -2, 0]


def test_a_new_deal_starts_the_scores_and_coins_afresh():
    table = wb.deal("auction", 3, seed=1)
    table.run("round == 4")
    table.edit.redeal(9)
    assert dict(table.facts) == dict(wb.deal("auction", 3, seed=9).facts)


def test_a_new_deal_picks_who_leads():
    table = wb.deal("partner_hearts")
    for seed in range(4):
        table.edit.redeal(seed)
        assert dict(table.facts) == dict(wb.deal("partner_hearts", seed=seed).facts)


def test_a_secret_that_is_left_out_is_dealt():
    tastes = set()
    for seed in range(12):
        table = typed("auction", {"taste": "?"}, {"taste": "portrait"}, {}, sale=1, seed=seed)
        dealt = wb.deal("auction", 3, seed=seed).facts
        found = [table.facts[f"{name}.taste"] for name in NAMES[:3]]
        assert found == [dealt["Ann.taste"], "portrait", dealt["Cy.taste"]]
        assert [player["taste"] for player in table.document()["players"]] == found
        tastes.add(found[0])
    assert len(tastes) == 3


def test_a_secret_that_the_game_fills_in_is_left_to_it():
    document = wb.load({"game": "pairs", "players": 2, "draw": ["QH"]}).document()
    as_released = [0, 1], 75
    assert ([p["lot"] for p in document["players"]], document["counts"]["rolls"]) == as_released


def test_only_a_secret_counter_may_be_unknown():
    with pytest.raises(wb.InvalidInput, match="coins must be a whole number"):
        typed("auction", {"coins": "?"}, {})


def test_shuffled_secrets_keep_their_values_between_them():
    run_duel()
    holders = collections.Counter()
    for seed in range(30):
        facts = typed("duel", {"role": 0}, {}, {}, seed=seed).facts
        (holder,) = [name for name in NAMES[:3] if facts[f"{name}.role"]]
        holders[holder] += 1
    assert holders.keys() == {"Bo", "Cy"}
    facts = typed("duel", {}, {}, {"role": 1}).facts
    assert [facts[f"{name}.role"] for name in NAMES[:3]] == [0, 0, 1]


def test_typed_sealed_moves_decide_who_is_to_move():
    table = typed("auction", {"sealed": "bid 7"}, {}, {"sealed": "BID 4"})
    assert (sealed(table), table.facts["to_move"]) == ({"Ann": "bid 7", "Cy": "bid 4"}, "Bo")
    assert table.document()["format"] == 2
    table = reopened(table)
    table.play("bid 5")
    assert [table.facts[f"{name}.coins"] for name in NAMES[:3]] == [5, 12, 12]


def test_an_unknown_sealed_move_is_any_legal_one():
    players = {"sealed": "?", "coins": 2}, {}
    bids = {sealed(typed("auction", *players, seed=seed))["Ann"] for seed in range(20)}
    assert bids == {"bid 0", "bid 1", "bid 2"}


@pytest.mark.parametrize(
    ("players", "keys", "message"),
    [
        ([{"sealed": "bid 13"}, {}], {}, "players.0.sealed: .* Ann does not have that many coins"),
        ([{}, {"sealed": "bid 3", "coins": 2}], {}, "Bo does not have that many coins"),
        ([{"sealed": "pass"}, {}], {}, 'Cannot read "pass"'),
        ([{"sealed": ["bid 1"]}, {}], {}, "sealed must be text"),
        ([{"sealed": {"checked": False}}, {}], {}, '"move" is missing'),
        ([{"sealed": "bid 1"}, {"sealed": "?"}], {}, "must still have to choose"),
        ([{"sealed": "bid 1"}, {}], {"to_move": "Ann"}, "Ann cannot be the one to move"),
    ],
)
def test_bad_sealed_moves_are_refused(players, keys, message):
    with pytest.raises(wb.InvalidInput, match=message):
        typed("auction", *players, **keys)


def test_a_game_without_a_sealed_phase_has_no_such_key():
    with pytest.raises(wb.InvalidInput, match='Unknown key "sealed"'):
        typed("pairs", {"name": "Ann", "sealed": "draw"}, {})


def test_a_move_that_its_own_sealing_made_illegal_is_kept():
    run_example("auction", PAID_AT_ONCE)
    table = wb.deal("auction", 3)
    table.play("bid 7")
    table.edit.set("Bo.coins", 3)
    assert sealed(reopened(table)) == {"Ann": "bid 7"}
    alone = wb.Table(table.position)
    assert alone.document()["players"][0]["sealed"] == {"move": "bid 7", "checked": False}
    assert sealed(reopened(alone)) == {"Ann": "bid 7"}


def test_a_move_may_stay_sealed_into_a_later_phase():
    run_duel(('"D1", "fights"', '"D1", "fights", sealed=True'))
    with pytest.raises(wb.InvalidInput, match="No move is sealed in the rest phase"):
        typed("duel", {"sealed": "note 2"}, {}, {}, phase="rest")
    players = [{"sealed": {"move": move, "checked": False}} for move in ("note 2", "?", "?")]
    moves = sealed(reopened(typed("duel", *players, phase="rest")))
    assert moves["Ann"] == "note 2"
    assert moves["Bo"].split()[0] in ("note", "strike", "steal")


def test_edits_keep_a_sealed_move(bidding):
    bidding.edit.set("Ann.coins", 7)
    bidding.edit.players(["Bo", "Ann", "Zed"])
    bidding.edit.rules(bonus=5)
    bidding.edit.deck(wb.load_deck("auction").remove("Obvious Forgery"))
    assert (sealed(reopened(bidding)), bidding.facts["to_move"]) == ({"Bo": "bid 7"}, "Ann")


def test_an_edit_takes_back_a_move_that_it_makes_illegal(bidding):
    assert "What Ann sealed is no longer legal" in repr(bidding.edit.set("Ann.coins", 6))
    bidding.play("bid 1")
    bidding.play("bid 2")
    assert reopened(bidding).facts["to_move"] == "Ann"


def test_a_sealed_move_is_set_and_removed(bidding):
    bidding.edit.set("Bo.sealed", "bid 2")
    assert bidding.facts["to_move"] == "Cy"
    bidding.edit.set("ann.sealed", None)
    assert sealed(reopened(bidding)) == {"Bo": "bid 2"}
    step = bidding.node
    for edit, message in [
        ({"Cy.sealed": "bid 13"}, "that many coins"),
        ({"Ann.sealed": "?", "Cy.sealed": "?"}, "must still have to choose"),
        ({"to_move": "Bo"}, "Bo has already sealed"),
    ]:
        with pytest.raises(wb.WorkbenchError, match=message):
            bidding.edit.set(edit)
    assert bidding.node is step


def test_a_new_player_gets_coins_and_everyone_seals_anew(bidding):
    bidding.edit.players(4)
    assert (sealed(bidding), bidding.facts["Di.coins"]) == ({}, 12)


def test_a_diff_shows_a_sealed_move_only_to_its_owner(bidding):
    assert ["Ann.sealed", None, "bid 7"] in bidding.diff(0).to_numpy().tolist()
    start, now = bidding.root.position, bidding.position
    assert [differences(start, now, seat)["Ann.sealed"][1] for seat in (0, 1)] == ["bid 7", "?"]


def test_a_seat_learns_nothing_of_other_secrets():
    def seen(bid, taste):
        table = wb.deal("auction", 3, seed=1)
        table.watch.add("*.taste", "moves")
        table.edit.set("Ann.taste", taste)
        table.play(f"bid {bid}")
        table.edit.set("Cy.sealed", f"bid {bid}")
        return table.log("Bo").to_csv(), table.watched("Bo"), table.why_not("bid 13")

    assert seen(7, "portrait") == seen(3, "landscape")


def test_a_replay_deals_other_coins(bidding):
    replay = bidding.replay({"coins": 6})
    assert replay.table.root.position.state.players[0].coins == 6
    assert "stops before step 1" in replay.difference


def test_a_replay_keeps_typed_sealed_moves():
    replay = typed("auction", {"sealed": "bid 7"}, {}).replay({"coins": 20})
    assert sealed(replay.table) == {"Ann": "bid 7"}
    assert "does not start from a fresh deal" in replay.difference


def test_an_eliminated_player_is_passed_over():
    run_duel()
    table = typed("duel", {"eliminated": True}, {}, {}, {})
    assert table.facts["to_move"] == "Bo"
    table.edit.set("Bo.eliminated", "yes")
    facts = reopened(table).facts
    assert (facts["turn"], facts["to_move"], facts["Ann.eliminated"]) == ("Cy", "Cy", "yes")
    with pytest.raises(wb.IllegalMove, match="Ann, who is eliminated"):
        table.trigger("Sword", "Ann")
    table.edit.set("turn", "Ann")
    assert "Ann is eliminated" in str(table.problems)


def test_a_trigger_puts_the_turn_and_round_back():
    run_duel(("kit.eliminate(state, move.seat)", "player.note = 3"))
    table = typed("duel", *NAMES, turn="Di")
    table.trigger("strike Cy with Sword", "Ann")
    facts = reopened(table).facts
    assert [facts[name] for name in ("Ann.note", "turn", "to_move", "round")] == [3, "Di", "Di", 1]


def test_a_trigger_that_eliminates_the_mover_passes_the_turn():
    run_duel()
    table = typed("duel", *NAMES, turn="Cy")
    table.trigger("strike Cy with Sword", "Ann")
    assert (table.facts["turn"], table.facts["to_move"]) == ("Di", "Di")


def test_a_secret_trigger_is_not_named_to_the_others():
    run_duel(("phase=0, trigger=True", "phase=0, trigger=True, secret=True"))
    table = wb.deal("duel", 4)
    table.trigger("strike Cy with Sword", "Ann")
    assert ["Sword" in table.log(name).to_csv() for name in ("Ann", "Bo")] == [True, False]


def test_a_sealed_move_cannot_be_triggered():
    run_duel(('"D1", "fights"', '"D1", "fights", sealed=True'))
    with pytest.raises(wb.IllegalMove, match="A sealed move cannot be triggered"):
        wb.deal("duel", 4).trigger("Sword")


def test_a_null_title_is_no_title():
    text = "game: pairs\nplayers: 2\ntitle: null\nnotes: 'null'\nmoves: [{move: draw, note: ~}]"
    table = wb.load(parse(text).data)
    assert (table.title, table.notes, table.node.note) == ("", "null", "")


@pytest.mark.parametrize("cell", ["", "null"])
def test_an_empty_score_is_not_taken_for_minus_one(auction, cell):
    text = f"game: auction\nplayers:\n- name: Ann\n  score: {cell}\n- Bo\n- Cy"
    with pytest.raises(wb.InvalidInput, match="score must be a whole number"):
        wb.load(parse(text).data)


def test_a_counter_of_words_is_none_only_if_it_says_so_and_is_saved_as_none(partner_hearts):
    start = "game: partner_hearts\nplayers: 4\nbroken:"
    with pytest.raises(wb.InvalidInput, match="value of broken"):
        wb.load(parse(start).data)
    table = wb.load(parse(f"{start} null").data)
    assert table.facts["broken"] is wb.load(table.document()).facts["broken"] is None
