"""What the experiments find, and the games that they open."""

import threading

import pandas as pd
import pytest

import workbench as wb
from tests.lab.orchard import ORCHARD
from tests.odds.positions import pairs as pairs_position
from workbench.bots import Search
from workbench.engine.query.facts import Facts
from workbench.formats.scenario.spec import spec_of
from workbench.games.pairs import Pairs
from workbench.lab.experiments.compare import USUAL_MEASURES
from workbench.lab.origins import origin_of
from workbench.lab.results.remarks import remarks
from workbench.lab.variants import variant_label
from workbench.sim.simulation import Simulation

JACKPOT = ("Jackpot", "action", "Gain 12 of one colour")


class OldThirdSeat(Pairs):
    def configure(self, setup, state):
        super().configure(setup, state)
        state.players[2].age = 90


@pytest.mark.slow
def test_the_same_rules_on_other_seeds_differ_in_at_most_one_run_in_twenty():
    runs = [
        wb.compare("pairs", [{"seed": 2 * run}, {"seed": 2 * run + 1}], games=256, threads=1)
        for run in range(200)
    ]
    assert sum(run.found.any() for run in runs) <= 0.05 * len(runs)


@pytest.mark.slow
def test_a_planted_seat_bias_is_found():
    report = wb.report(OldThirdSeat(), games=1500)
    assert report.low["Cy wins"] > 0.25
    assert any(text.startswith("The seats are not equal: Cy") for text in report.attrs["remarks"])
    assert "not equal: Cy" not in repr(wb.report("pairs", games=1500))


@pytest.mark.slow
def test_a_planted_overpowered_card_is_found():
    deck = wb.load_deck("hoarders").add(*JACKPOT)
    worth = wb.card_worth(
        "hoarders", deck=deck, cards=["Spyglass", "jackpot", "Windfall"], games=800
    )
    assert worth.index[0] == "Jackpot"
    assert worth.low["Jackpot"] > worth.high.drop("Jackpot").max()
    table = worth.open("Jackpot")
    assert table.node.change.text.startswith("play Jackpot")
    assert table.log().text.str.contains("is given Jackpot").sum() == 1
    assert wb.load(table.document()).log().text.equals(table.log().text)


@pytest.mark.slow
def test_a_card_that_does_nothing_is_found_unused_and_of_no_worth():
    deck = wb.load_deck("hoarders").add("Dud", "action", "If you have at least 99 red, gain 1 red")
    dud = wb.card_worth("hoarders", deck=deck, cards="Dud", games=800).loc["Dud"]
    assert (dud.used, dud.found) == (0, False)


@pytest.mark.slow
def test_a_hoarder_is_weighed_with_each_of_its_abilities():
    text = "Gain 4 of one colour | Pay 99 red: Draw 1"
    deck = wb.load_deck("hoarders").add("Mint", "hoarder", text, count=3)
    worth = wb.card_worth("hoarders", deck=deck, cards="Mint", games=600)
    assert worth.found.to_dict() == {"Mint 1": True, "Mint": True, "Mint 2": False}
    assert (worth.worth["Mint 2"], worth.used["Mint 2"]) == (0, 0)
    assert worth.having.nunique() == 1
    fewer = wb.card_worth("hoarders", cards=["Oracle", "Assassin 2"], abilities=False, games=1)
    assert set(fewer.index) == {"Oracle", "Assassin 2"}


def test_an_automatic_ability_has_no_row_since_no_move_uses_it():
    text = "At the start of your turn, gain 2 red | Gain 1 blue"
    deck = wb.load_deck("hoarders").add("Banker", "hoarder", text)
    worth = wb.card_worth("hoarders", deck=deck, cards="Banker", games=1)
    assert set(worth.index) == {"Banker", "Banker 2"}


@pytest.mark.slow
def test_some_rows_of_a_result_keep_their_words_chart_and_games():
    whole = wb.compare("pairs", "award_tie", games=100, second_bot="random")
    part = whole.only("comebacks", 0)
    assert list(part.index) == [*(n for n in whole.index if n[1] == "comebacks"), whole.index[0]]
    assert part.worded().equals(whole.worded().loc[part.index])
    assert part.caption == whole.caption
    assert part.open(2).log().equals(whole.open(0).log())
    assert len(part.chart().layout.annotations) == 2
    report = wb.report("pairs", games=20)
    assert "median game" not in repr(report.only("rounds")) + report.only(0)._repr_html_()
    assert list(report.only("rounds", "stalled").chart().data[0].customdata) == [1]
    assert report.attrs["remarks"]


def test_a_card_in_a_position_is_worth_what_editing_it_away_costs():
    players = [
        {"name": "Ann", "table": ["9C"], "hand": ["2H"], "specials": ["Wheel"]},
        {"name": "Bo", "table": ["5C", "6H", "7D"], "hand": ["KH"]},
    ]
    table = wb.load({"game": "pairs", "players": players})
    worth = wb.card_worth(table, cards="Wheel", player="Ann", games=2000).loc["Wheel"]
    having = wb.simulate(table, games=2000).winner.eq(0).mean()
    table.edit.move("Wheel", "out")
    assert worth.having == pytest.approx(having)
    assert worth.lacking == pytest.approx(
        wb.simulate(table, games=2000).winner.eq(0).mean(), abs=0.04
    )
    assert worth.found


@pytest.mark.slow
def test_every_special_is_weighed_and_a_ranked_card_takes_anothers_place():
    assert len(wb.card_worth("pairs", games=20)) == 11
    king = wb.card_worth("pairs", cards=["KH", "0H"], games=1500)
    assert king.low["King of Hearts"] > 0 > king.worth["0 of Hearts"]
    assert not king.open("King of Hearts").problems


@pytest.mark.slow
def test_a_comparison_is_the_difference_of_two_simulations():
    rules = {"reshuffle": False}
    found = wb.compare("pairs", rules, games=2000).loc["reshuffle = false", "stalled"]
    stalls = [wb.simulate("pairs", games=2000, rules=r).ending == "stalled" for r in (None, rules)]
    assert (found.baseline, found.value) == (stalls[0].mean(), stalls[1].mean())
    assert 0 < found.low < found.difference < found.high


@pytest.mark.slow
def test_a_comparison_opens_where_the_two_games_part():
    table = wb.compare("pairs", {"reshuffle": False}, games=500).open(
        "reshuffle = false", "stalled"
    )
    assert "the two games part" in table.node.note
    assert len(table.facts["draw"]) == 0
    table.goto(-1)
    assert table.facts["ending"] == "stalled"


def test_no_difference_comes_with_the_largest_allowed_and_more_figures_widen_it():
    def stalls(measures):
        return wb.compare("pairs", {"award_shows": "none"}, measures=measures, games=500)

    one, many = stalls("stalled"), stalls(USUAL_MEASURES)
    assert "no difference found; the data allows up to 0.8 pts" in repr(one)
    assert many.high["award_shows = none", "stalled"] > one.high.item()
    with pytest.raises(wb.WorkbenchError, match="None of these games shows"):
        one.open(0)


@pytest.mark.parametrize(
    ("variants", "baseline", "others"),
    [
        ("award_tie", "award_tie = nobody", ["award_tie = all", "award_tie = oldest"]),
        ({"specials": {"Crone": 0}}, "as it is", ["specials = Crone: 0"]),
        ({"old": {}, "new": {"rules": {"ranks": 13}, "players": 3}}, "old", ["new"]),
        ([{"bots": "random"}, {"bots": "random"}], "bots = random", ["bots = random (2)"]),
    ],
)
def test_variants_can_be_given_in_several_ways(variants, baseline, others):
    found = wb.compare("pairs", variants, measures="rounds", games=10)
    assert found.attrs["baseline"] == baseline
    assert [variant for variant, _ in found.index] == others


def test_the_usual_deck_is_the_games_own_even_if_the_experiment_has_another():
    deck, options = (
        wb.load_deck("hoarders").add(*JACKPOT, count=4),
        {"measures": "rounds", "games": 9},
    )
    found = wb.compare("hoarders", {"deck": None}, deck=deck, **options)
    reverse = wb.compare("hoarders", {"deck": deck}, **options)
    assert found.difference["deck = usual", "rounds"] == -reverse.difference.item() != 0


@pytest.mark.parametrize(
    "experiment",
    [
        lambda **options: wb.compare("pairs", "award_tie", **options),
        lambda **options: wb.sweep("pairs", "award_tie", **options),
        lambda **options: wb.rulings("pairs", **options),
    ],
)
def test_measures_from_a_generator_serve_every_variant(experiment):
    listed, generated = (experiment(measures=kind(["rounds"]), games=2) for kind in (list, iter))
    assert generated.equals(listed)


@pytest.mark.slow
def test_a_switch_that_is_named_like_a_column_keeps_its_values_in_a_sweep():
    grid = wb.sweep(ORCHARD, {"games": [1, 2]}, measures="rounds", games=5)
    assert list(grid.index) == [(1, "rounds"), (2, "rounds")]
    assert list(grid.games) == [5, 5]


def test_a_ruling_has_no_effect_to_show_on_a_figure_that_no_game_counts_toward():
    found = wb.rulings("pairs", measures="Ann.pairs given round > 900", games=2)
    assert found[["effect", "low", "high"]].isna().all(axis=None)
    assert "no difference found" not in repr(found)
    assert found.chart().data


def test_a_labelled_figure_leaves_a_reports_remarks_as_they_are():
    plain = wb.report("pairs", games=400)
    labelled = wb.report("pairs", measures={"by age": "won on age"}, games=400)
    assert "Tie-breaks" in repr(plain)
    assert labelled.attrs["remarks"] == plain.attrs["remarks"]


def test_decks_are_compared():
    deck = wb.load_deck("hoarders").add(*JACKPOT, count=4)
    assert wb.compare("hoarders", {"deck": deck}, measures="rounds", games=300).high.item() < 0


@pytest.mark.slow
def test_a_sweep_covers_its_grid_and_each_cell_opens_its_own_game():
    over = {"players": [2, 5], "bots": ["random", "greedy"], "round_limit": [3]}
    grid = wb.sweep("pairs", over, measures=["stalled", "ever rule P16"], games=300)
    games = wb.simulate("pairs", players=5, bots="random", rules={"round_limit": 3}, games=300)
    assert len(grid) == 8
    assert "<th>players</th><th>bots</th><th>round_limit</th>" in grid._repr_html_()
    assert grid.value[5, "random", 3, "stalled"] == (games.ending == "stalled").mean()
    table = grid.open(5, "greedy", 3, "ever rule P16")
    assert len(table.players) == 5
    assert "P16" in {event.rule for event in table.node.events}
    heat = grid.heat_map("stalled").data[0]
    assert grid.index[heat.customdata[0][1]] == (5, "random", 3, "stalled")
    assert heat.z[0][1] == pytest.approx(grid.value[5, "random", 3, "stalled"], rel=1e-4)


@pytest.mark.slow
def test_rulings_rank_a_change_of_play_above_one_that_greedy_ignores():
    found = wb.rulings("pairs", games=500)
    assert found.low["table_pairs = false"] > found.high["award_shows = none"]
    assert found.effect["award_shows = none"] == 0
    assert found.effect[found.found].is_monotonic_decreasing
    assert not any(flip.startswith("award =") for flip in found.index)  # the author wrote that
    assert "cannot be played here: ranks = 4" in found.caption


@pytest.mark.slow
def test_a_report_opens_each_figure_at_its_moment():
    report = wb.report("pairs", games=1000)
    assert report.open("crone played").node.change.text == "play Crone"
    assert report.open("stalled").facts["ending"] == "stalled"
    games = wb.simulate("pairs", games=1000)
    assert report.open("turns").position.state.turns == games.turns[games.ending != "stalled"].max()
    table = report.open("comebacks")
    pairs = {name: len(table.facts[f"{name}.pairs"]) for name in table.players}
    table.goto(-1)
    assert pairs[table.facts["winner"]] < max(pairs.values())
    for bars in report.chart().data:
        assert list(bars.x) == pytest.approx(report.value.iloc[list(bars.customdata)], rel=1e-4)


@pytest.mark.slow
def test_every_result_shows_its_method_and_keeps_names_as_text():
    common = {"players": ["<i>Al", "Bo"], "games": 1, "bots": "random"}
    results = [
        wb.report("pairs", **common),
        wb.compare("pairs", {"<i>new": {"ranks": 13}}, measures="<i>Al wins", **common),
        wb.sweep("pairs", "must_match", measures="<i>Al.pairs", **common),
        wb.rulings("pairs", measures="<i>Al wins", **common),
        wb.card_worth("pairs", cards="Crone", player="<i>Al", **common),
    ]
    for result in results:
        assert "1 game of Pairs for 2 players, played by random bots" in result.caption
        assert "<i>" not in result._repr_html_()
        assert "<i>" not in str(result.chart().to_dict())


@pytest.mark.parametrize(
    ("experiment", "message"),
    [
        (lambda: wb.compare("pairs", []), "from 1 to"),
        (lambda: wb.compare("pairs", ["award"]), "A variant is a mapping"),
        (lambda: wb.compare("pairs", {"awrd": "none"}), 'Did you mean "award"'),
        (lambda: wb.compare("pairs", "award", measures="comeback"), 'Did you mean "comebacks"'),
        (lambda: wb.compare("pairs", "award", measures=[]), "at least one measure"),
        (lambda: wb.sweep("pairs", {"ranks": [16, 4]}), "With ranks = 4.*needs 24"),
        (lambda: wb.sweep("pairs", {"players": [4, 2]}, measures="Di wins"), "Di wins"),
        (lambda: wb.report("pairs", measures={"stalled": "Ann wins"}), "another label"),
        (lambda: wb.report("pairs", games=5).only("stalls"), 'Did you mean "stalled"'),
        (lambda: wb.sweep("pairs", {"round_limit": range(1, 10**9)}), "1,000 cells"),
        (lambda: wb.sweep("hoarders", "deck"), "which values of deck"),
        (lambda: wb.card_worth("pairs", cards="Crown"), 'Did you mean "Crone"'),
        (lambda: wb.card_worth("pairs", cards="Crone", rules={"specials": 0}), "No copy"),
        (lambda: wb.report("pairs", games=5).open("stalls"), 'Did you mean "stalled"'),
    ],
)
def test_mistakes_are_named(experiment, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        experiment()


@pytest.mark.parametrize("bots", ["greedy", "random", "search:2"])
def test_varying_the_bots_takes_the_given_ones_as_the_baseline(bots):
    found = wb.compare("pairs", "bots", bots=bots, measures="rounds", games=5)
    assert found.attrs["baseline"] == f"bots = {bots}"
    assert found.baseline.iloc[0] == wb.report("pairs", bots=bots, games=5).value["rounds"]


def holding_kings():
    """With 13 ranks, Ann loses her King, Bo his Queen, and the draw pile the other 10 of 12."""
    ann, bo = {"table": ["KH", "2H"], "hand": ["3H"]}, {"table": ["QH", "4H"], "hand": ["5H"]}
    return pairs_position(ann, bo)


@pytest.mark.slow
def test_rulings_leave_out_a_flip_that_takes_cards_from_the_position():
    found = wb.rulings(holding_kings(), games=10, measures="rounds")
    assert "ranks = 13" not in found.index
    assert "change the position's cards: ranks = 4 and ranks = 13" in found.caption
    assert "ranks = 13" in wb.rulings("pairs", games=10, measures="rounds").index


@pytest.mark.slow
def test_other_experiments_say_which_cards_a_setting_takes_from_the_position():
    table, fewer = holding_kings(), {"ranks": 13}
    moved = "the draw pile from 58 to 48, Ann's table from 2 to 1 and Bo's table from 2 to 1"
    assert moved in wb.compare(table, fewer, games=5).caption
    assert moved in wb.sweep(table, {"ranks": [16, 13]}, games=5).caption
    assert moved in wb.simulate(table, rules=fewer, games=5).caption
    assert "draw pile" not in wb.compare(table, "award", games=5).caption


def test_an_experiment_in_the_middle_of_a_move_says_where_it_starts():
    table = wb.deal("pairs")
    while len(table.step()) < 2:
        pass
    assert "middle of a move" not in wb.simulate(table, games=1).caption
    table.undo("event")
    assert "middle of a move" in wb.compare(table, "award", games=1).caption


@pytest.mark.slow
def test_the_baselines_twin_of_a_game_opens_where_the_two_part():
    found = wb.compare("pairs", {"reshuffle": False}, measures="stalled", games=200)
    game, twin = found.open(0), found.open(0, baseline=True)
    assert (game.rules["reshuffle"], twin.rules["reshuffle"]) == (False, True)
    assert twin.node.step == game.node.step
    assert "reshuffled" in {event.kind for event in twin.node.events}
    assert dict(Facts(twin.root.position)) == dict(Facts(game.root.position))
    with pytest.raises(wb.WorkbenchError, match="not compared with a baseline"):
        wb.report("pairs", games=5).open("rounds", baseline=True)


@pytest.mark.slow
def test_a_cards_baseline_is_the_game_without_it():
    twin = wb.card_worth("pairs", cards="Crone", games=200).open("Crone", baseline=True)
    assert twin.node.change.text.endswith("goes without Crone.")


def remarks_with(game, deck=None, **values):
    """The remarks on a report in which these figures were measured exactly, over 10,000 games."""
    rows = pd.DataFrame(wb.report(game, deck=deck, games=20))
    for name, value in values.items():
        rows.loc[name, ["value", "low", "high", "games"]] = value, value, value, 10_000
    simulation = Simulation.replayable(origin_of(game, None, None, deck), "greedy", 0)
    return " ".join(remark.text for remark in remarks(rows, simulation))


@pytest.mark.slow
def test_a_goals_par_is_its_share_of_the_copies():
    deck = wb.load_deck("hoarders").change("Goal A", count=1)
    deck = deck.change("Goal B", count=6).change("Goal C", count=6)

    def said(*thirteenths):
        shares = {f"won with Goal {x}": n / 13 for x, n in zip("ABC", thirteenths, strict=True)}
        return remarks_with("hoarders", deck, **shares)

    assert "won with" not in said(1, 6, 6)
    assert "23.1% are won with Goal A (its share of the copies is 7.7%)" in said(3, 5, 5)


def test_turns_are_called_forced_only_if_most_must_be():
    assert "forced" not in remarks_with("pairs", **{"choices a turn": 0.95})
    assert "Most turns are forced" in remarks_with("pairs", **{"choices a turn": 0.3})


def test_bots_that_lose_to_random_play_are_not_taken_to_show_that_skill_is_idle():
    worse, alike = (remarks_with("pairs", **{"cost of random play": n}) for n in (-0.2, 0))
    assert "moves at random gains 20.0 points" in worse
    assert "Skill counts" not in worse
    assert "Skill counts for little" in alike


@pytest.mark.slow
def test_a_tournament_tells_searches_of_one_name_apart():
    named = wb.tournament("pairs", [Search(1, name="mine"), Search(9, name="mine")], games=20)
    plain = wb.tournament("pairs", ["search:1", "search:9"], games=20)
    assert set(named["bot"]) == {"mine", "mine 2"}
    assert list(named["win"]) == list(plain["win"])


def test_a_switch_that_changes_no_game_changes_no_figure_for_a_seat_that_remembers_a_shuffle():
    table = wb.deal("pairs", 4)
    table.run(limit=50)
    assert any(slot.lost for slots in spec_of(table.position).zones.values() for slot in slots)
    variant = {"round_limit": table.rules["round_limit"] + 1}
    plain, changed = (
        wb.simulate(table, games=200, knowing="Ann", rules=rules) for rules in (None, variant)
    )
    assert "stalled" not in set(plain.ending)
    assert plain.equals(changed)


def test_a_search_is_labelled_by_its_name():
    assert variant_label({"bots": [Search(50), Search(name="mine")]}) == "bots = search:50, mine"


@pytest.mark.slow
def test_find_gives_no_table_that_lacks_the_position(auction):
    def fickle(view, moves):
        """It stakes all of Ann's coins only when the play loop asks, which is on another thread."""
        is_stepping = threading.current_thread() is threading.main_thread()
        return "bid 0" if is_stepping or view.seat else moves[-1]

    with pytest.raises(wb.WorkbenchError, match="makes other moves"):
        wb.find("auction", "Ann.coins == 0", bots=fickle, count=1, games=1)


@pytest.mark.parametrize("numbers", [[2, 3], range(2, 5), {2, 3}])
def test_several_numbers_of_players_are_not_taken_for_names(numbers):
    with pytest.raises(wb.WorkbenchError, match="To try several numbers"):
        wb.compare("pairs", {"players": numbers})
    with pytest.raises(wb.WorkbenchError, match="To try several numbers"):
        wb.report("pairs", players=numbers)


@pytest.mark.slow
def test_a_variant_that_undoes_part_of_a_mapping_is_pointed_out():
    variants = {
        "base": {},
        "one": {"specials": {"Crone": 0}},
        "both": {"specials": {"Crone": 0, "Wheel": 0}},
    }
    options = {"rules": {"specials": {"Wheel": 0}}, "measures": "rounds", "games": 20}
    caption = wb.compare("pairs", variants, **options).caption
    assert "With one, the change to Wheel in specials no longer applies." in caption
    assert "With both" not in caption
