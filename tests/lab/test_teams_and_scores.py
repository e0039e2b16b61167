"""Teams, shared wins, scores and eliminations, against the same games stepped on a table."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

import workbench as wb
from tests.kit.games import run_duel
from workbench import kit
from workbench.cli import main
from workbench.engine.query.facts import Facts

NAMES = ("Ann", "Bo", "Cy", "Di")
TEAMS = {
    "partner_hearts": [("Ann", "Cy"), ("Bo", "Di")],
    "auction": [(name,) for name in NAMES],
}

pytestmark = pytest.mark.usefixtures("partner_hearts", "auction")


@pytest.fixture
def duel():
    run_duel()


def stepped(game, seeds, bots="greedy"):
    tables = [wb.deal(game, 4, seed=seed) for seed in seeds]
    for table in tables:
        table.run(bots=bots)
    return tables


def team_scores(game, position):
    facts = Facts(position)
    return {team: sum(facts[f"{name}.score"] for name in team) for team in TEAMS[game]}


def best_teams(game, position):
    scores = team_scores(game, position)
    return {team for team in scores if scores[team] == max(scores.values())}


def turn_starts(table):
    """The position as each turn begins, and at the end."""
    line = [node.position for node in table.node.line()]
    return [line[0], *(b for a, b in pairwise(line) if b.state.turns > a.state.turns), line[-1]]


def wins(games):
    return games[[f"{name} wins" for name in NAMES]].to_numpy()


@pytest.mark.slow
@pytest.mark.parametrize("game", TEAMS)
def test_rows_name_every_winner_and_give_each_score(game):
    games = wb.simulate(game, games=200)
    shared = wins(games).sum(axis=1) > len(TEAMS[game][0])
    rows = pd.concat([games[shared].head(2), games[~shared].head(2)])
    assert len(rows) == 4
    for (label, row), table in zip(rows.iterrows(), stepped(game, rows.seed), strict=True):
        winners = {name for team in best_teams(game, table.position) for name in team}
        assert {name for name in NAMES if row[f"{name} wins"]} == winners
        assert row.winners == table.facts["winner"]
        assert pd.isna(row.winner) if len(winners) > 1 else {NAMES[row.winner]} == winners
        assert all(row[f"{name}.score"] == table.facts[f"{name}.score"] for name in NAMES)
        assert games.open(label).log().equals(table.log())
    assert '"winner" is empty and "winners" names them' in games.caption


@pytest.mark.parametrize("game", ["pairs", "hoarders"])
def test_a_game_with_one_winner_has_only_the_usual_columns(game):
    columns = ["seed", "ending", "winner", "turns", "decisions", "rounds"]
    assert list(wb.simulate(game, games=1).columns) == columns


@pytest.mark.slow
def test_rows_with_shared_wins_are_stored_and_resumed(tmp_path):
    wb.simulate("auction", games=1, parquet=tmp_path)
    whole = wb.simulate("auction", games=60)
    assert wb.simulate("auction", games=60, parquet=tmp_path).equals(whole)
    assert list(pd.read_parquet(tmp_path).winners) == list(whole.winners)


@pytest.mark.slow
@pytest.mark.parametrize("game", TEAMS)
def test_a_report_agrees_with_the_same_games_stepped_on_a_table(game):
    report, teams = wb.report(game, games=40).value, TEAMS[game]
    tables = stepped(game, wb.simulate(game, games=40).seed)
    winners = [best_teams(game, table.position) for table in tables]
    scores = pd.DataFrame([list(team_scores(game, t.position).values()) for t in tables])
    shares = [np.mean([team in each for each in winners]) for team in teams]
    for number, team in enumerate(teams):
        name = " and ".join(team)
        assert report[f"{name} {'win' if len(team) > 1 else 'wins'}"] == shares[number]
        assert report[f"{name}'s score"] == scores[number].mean()
    assert report["mean score"] == pytest.approx(scores.to_numpy().mean())
    assert report["shared wins"] == np.mean([len(each) > 1 for each in winners]) > 0
    assert report["drawn"] == 0
    assert report["first seat's edge"] == pytest.approx(shares[0] - np.mean(shares))

    changes, comebacks, held, known = [], [], [], []
    for won, table in zip(winners, tables, strict=True):
        leaders = [best_teams(game, position) for position in turn_starts(table)]
        alone, turns = [each for each in leaders if len(each) == 1], len(leaders) - 1
        changes.append(sum(a != b for a, b in pairwise(alone)))
        halfway = leaders[turns // 2]
        comebacks += [team not in halfway for team in won]
        held += [halfway <= won] if len(halfway) == 1 else []
        doubt = max(turn for turn, each in enumerate(leaders) if each != won or len(won) > 1)
        known.append(min(doubt + 1, turns) / turns)
    assert report["lead changes"] == pytest.approx(np.mean(changes))
    assert report["comebacks"] == pytest.approx(np.mean(comebacks))
    assert report["halfway leader wins"] == pytest.approx(np.mean(held))
    assert report["winner known after"] == pytest.approx(np.mean(known), abs=0.001)


@pytest.mark.slow
def test_a_report_has_a_row_for_each_card_that_can_be_played():
    table = wb.deal("partner_hearts")
    table.step()
    gone = table.node.change.text.removeprefix("play ")
    report = wb.report(table, games=5)
    cards = report.value[report.section == "cards"]
    assert len(cards) == 52
    assert cards[cards < 1].to_dict() == {f"{gone} played": 0}
    assert report.open("Queen of Spades played").node.change.text == "play Queen of Spades"


@pytest.mark.slow
def test_remarks_speak_of_teams_and_of_shared_wins():
    report = wb.report("partner_hearts", bots="greedy,random,greedy,random", games=300)
    first, second = report.value["Ann and Cy win"], report.value["Bo and Di win"]
    said = " ".join(report.attrs["remarks"])
    assert f"Ann and Cy (seats 1 and 3) take {first / (first + second):.1%}" in said
    assert "An even share is 50.0%" in said
    assert f"The win is shared in {first + second - 1:.1%} of games" in said


@pytest.mark.slow
def test_the_cost_of_random_play_counts_a_win_of_the_seats_team():
    def own_wins(seat, bots):
        games = wb.simulate("partner_hearts", games=200, bots=bots)
        return games[f"{NAMES[seat]} wins"][games.seed % 4 == seat].sum()

    fall = sum(own_wins(n, "greedy") - own_wins(n, {NAMES[n]: "random"}) for n in range(4))
    found = wb.sweep("partner_hearts", "players", games=200, measures="cost of random play")
    assert found.value.item() == pytest.approx(fall / 200)


@pytest.mark.slow
def test_comparisons_and_sweeps_follow_scores_and_shared_wins():
    usual, richer = (wb.simulate("auction", games=200, rules={"bonus": n}) for n in (2, 5))
    scores = [games.filter(like=".score").to_numpy().mean() for games in (usual, richer)]
    found = wb.compare("auction", {"bonus": 5}, games=200).loc["bonus = 5", "mean score"]
    assert (found.baseline, found.value, found.found) == (*scores, True)
    measures = ["shared wins", "Bo wins", "winner == Bo"]
    grid = wb.sweep("auction", {"bonus": [5]}, measures=measures, games=200)
    bo = richer["Bo wins"].mean()
    assert list(grid.value) == [np.mean(wins(richer).sum(axis=1) > 1), bo, bo]


@pytest.mark.slow
def test_a_ruling_of_a_team_game_is_flipped(partner_hearts):
    class Unsure(type(partner_hearts)):
        switches = (kit.Flag("break_hearts", "T3", True, help="", ruling=True),)

    found = wb.rulings(Unsure(), measures="Ann wins", games=200).iloc[0]
    both = (wb.simulate(Unsure(), games=200, rules={"break_hearts": on}) for on in (True, False))
    assert [found.baseline, found.value] == [games["Ann wins"].mean() for games in both]


@pytest.mark.slow
def test_the_interval_of_a_score_may_reach_below_zero():
    found = wb.sweep("partner_hearts", "players", measures="at start Ann.score", games=50)
    assert found.low.item() < found.value.item() == 0


@pytest.mark.slow
@pytest.mark.parametrize("score", [-900_000_000, 5_000_000])
def test_large_scores_are_averaged(score):
    table = wb.deal("auction")
    table.edit.set("Ann.score", score)
    report = wb.report(table, games=50)
    assert report.value["Ann's score"] == wb.simulate(table, games=50)["Ann.score"].mean()
    assert report.high["Ann's score"] - report.low["Ann's score"] < 5


@pytest.mark.slow
def test_scores_too_large_to_average_are_refused():
    table = wb.deal("partner_hearts")
    table.edit.set({"Ann.score": 10**9, "Cy.score": 10**9})
    with pytest.raises(wb.WorkbenchError, match=r"Ann and Cy's score.*too large to average"):
        wb.report(table, games=5)


@pytest.mark.slow
def test_a_played_card_is_worth_what_swapping_it_into_the_hand_gains():
    table, card = wb.deal("partner_hearts", seed=2), "Queen of Spades"
    holder = next(name for name in NAMES if card in table.facts[f"{name}.hand"])
    player = NAMES[NAMES.index(holder) - 1]
    found = wb.card_worth(table, cards=card, player=player, games=200, bots="random")
    lacking = wb.simulate(table, games=200, bots="random")[f"{player} wins"].mean()
    index = table.facts[f"{holder}.hand"].index(card)
    table.edit.move(table.facts[f"{player}.hand"][-1], f"{holder}.hand", index=index)
    table.edit.move(card, f"{player}.hand")
    having = wb.simulate(table, games=200, bots="random")[f"{player} wins"].mean()
    assert list(found.loc[card, ["having", "lacking", "used"]]) == [having, lacking, 1]
    assert "takes the place of one that the player holds" in found.caption
    assert found.open(card).node.change.text == f"play {card}"


@pytest.mark.slow
def test_partners_get_the_same_bot_in_a_tournament(partner_hearts):
    class SideBySide(type(partner_hearts)):
        def team_of(self, setup, seat):
            return seat // 2

    first, second = (
        wb.simulate(SideBySide(), games=100, bots=bots)
        for bots in ("greedy,greedy,random,random", "random,random,greedy,greedy")
    )
    result = wb.tournament(SideBySide(), ["greedy", "random"], games=200)
    assert dict(zip(result["bot"], result["win"], strict=True)) == {
        "greedy": (first["Ann wins"].sum() + second["Cy wins"].sum()) / 200,
        "random": (first["Cy wins"].sum() + second["Ann wins"].sum()) / 200,
    }
    assert (list(result["seats"]), result.attrs["fair_share"]) == ([200, 200], 0.5)
    assert f"{result['win'].sum() - 1:.1%} (" in result.caption.partition("one seat.")[2]


@pytest.mark.slow
def test_find_stops_at_a_shared_win():
    games = wb.simulate("auction", games=100)
    both = games.seed[games["Ann wins"] & games["Bo wins"]]
    found = wb.find("auction", "winner == Ann and winner == Bo", players=4, count=2)
    assert [table.position.state.seed for table in found] == list(both.head(2))


@pytest.mark.slow
def test_eliminations_and_shared_wins_are_counted_in_a_game_without_scores(duel):
    games = wb.simulate("duel", games=30, bots="random")
    tables = stepped("duel", games.seed, "random")
    report = wb.report("duel", games=30, bots="random").value
    for seat, name in enumerate(NAMES):
        out = np.array([table.facts[f"{name}.eliminated"] == "yes" for table in tables])
        assert report[f"{name} is eliminated"] == out.mean()
        assert list(games[f"{name} wins"]) == [seat in table.position.winners for table in tables]
    assert (report["shared wins"], report["drawn"]) == (1, 0)


@pytest.mark.slow
def test_the_command_counts_wins_by_team(tmp_path, capsys):
    wb.deal("partner_hearts", ["=Ann", "Bo", "Cy", "Di"]).save(tmp_path / "start.yaml")
    options = ["--games", "200", "--bots", "random", "--csv", str(tmp_path / "out.csv")]
    assert main(["simulate", str(tmp_path / "start.yaml"), *options]) == 0
    rows, said = pd.read_csv(tmp_path / "out.csv"), " ".join(capsys.readouterr().out.split())
    ahead = rows["'=Ann.score"] + rows["Cy.score"] >= -13
    assert f"=Ann and Cy win {ahead.mean():.1%}" in said
    assert "drawn" not in said
    assert "A shared win counts for each winner" in said
    assert "'=Ann and Cy" in set(rows.winners)
