"""Findings that a second bot confirms, contradicts or leaves unsettled."""

import pandas as pd
import pytest

import workbench as wb
from tests.lab.orchard import COPIES, ORCHARD
from workbench.lab import studies
from workbench.lab.experiments import compare
from workbench.tasks.cancelling import Cancelled

pytestmark = pytest.mark.slow


def scores(changes, **options):
    return wb.compare(ORCHARD, changes, measures="mean score", second_bot="random", **options)


def test_an_effect_that_only_one_bot_feels_is_contradicted():
    """Both bots play Pears, but `greedy` plays no Seed."""
    found = scores([{}, {"pear": 3}, {"harvest": 0}], games=1000)
    assert list(found["holds"]) == ["confirmed", "contradicted"]
    assert found.worded()["holds"].iloc[1] == "contradicted: much larger"
    assert "1 is confirmed, 1 is contradicted and 0 are unsettled" in found.caption
    assert list(scores({"harvest": 0}, games=3)["holds"]) == ["unsettled"]


@pytest.mark.parametrize(
    ("experiment", "column"),
    [
        (lambda **options: wb.report("pairs", **options), "value"),
        (lambda **options: wb.compare("pairs", "award", **options), "difference"),
        (lambda **options: wb.card_worth("pairs", cards=["Crone", "Wheel"], **options), "worth"),
    ],
)
def test_each_bot_finds_what_it_would_alone(experiment, column):
    both = experiment(games=100, second_bot="random")
    first, second = experiment(games=100), experiment(games=100, bots="random")
    assert both[first.columns].equals(pd.DataFrame(first))
    assert both.second.equals(second)
    assert both["second_value"].equals(second[column].reindex(both.index))
    assert first.second is None
    drawn = [trace for trace in both.chart().data if trace.type == "scatter" and trace.name]
    marks = {place: trace.name for trace in drawn for place in trace.customdata or ()}
    assert marks
    assert marks == {place: both["holds"].iloc[place] for place in marks}


def test_a_reports_remarks_are_marked():
    report = wb.report(ORCHARD, games=2000, second_bot="random")
    said = report.attrs["remarks"]
    assert "Confirmed: The median game ends in round 3." in said
    (seeds,) = (text for text in said if "never play Seed" in text)
    assert seeds.startswith("Contradicted: ")
    assert f'random bots: "Seed played" is {report["second_value"]["Seed played"]:.1%}' in seeds
    assert "Confirmed: These bots get no chance to play Stone." in " ".join(said)
    (skill,) = (text for text in said if "Skill" in text)
    assert skill.startswith("Unsettled: ")  # random bots can show nothing about it
    assert report.cards["holds"]["Seed"] == "contradicted"
    assert "<b>Contradicted</b>" in report._repr_html_()


def test_what_only_the_second_bot_shows_is_added():
    said = wb.report(ORCHARD, games=1000, bots="random", second_bot="greedy").attrs["remarks"]
    assert any(text.startswith("With greedy bots: These bots never play Seed") for text in said)
    assert any(text.startswith("With greedy bots: Skill counts") for text in said)


def test_a_share_that_depends_on_the_bot_is_contradicted_though_both_remark_on_it():
    report = wb.report("pairs", rules={"round_limit": 7}, games=1000, second_bot="random")
    assert report["second_low"]["stalled"] > 1.5 * report["high"]["stalled"] > 0.1
    (stalls,) = (text for text in report.attrs["remarks"] if "games stall" in text)
    assert stalls.startswith("Contradicted: ")
    assert f"With random bots: {report['second_value']['stalled']:.1%} of games stall" in stalls


def test_both_bots_results_are_kept_in_one_folder(tmp_path):
    scores({"harvest": 0}, games=100, parquet=tmp_path)
    assert len(list(tmp_path.rglob("*.parquet"))) == 2
    assert scores({"harvest": 0}, games=200, parquet=tmp_path).equals(
        scores({"harvest": 0}, games=200)
    )


def test_stopping_the_second_bot_keeps_the_first_ones_findings(monkeypatch):
    differences = compare._differences

    def stopped(*arguments):
        if "random" in arguments:
            raise Cancelled
        return differences(*arguments)

    monkeypatch.setattr(compare, "_differences", stopped)
    found = scores({"harvest": 0}, games=10)
    assert "holds" not in found
    assert "stopped before random bots could check" in found.caption


def test_an_interrupt_in_the_search_for_wasted_cards_spares_the_second_bot(monkeypatch):
    add = studies._TotalsCollector.add

    def interrupted(collector, part):
        add(collector, part)
        if len(part.sums) == len(COPIES):
            raise KeyboardInterrupt

    monkeypatch.setattr(studies._TotalsCollector, "add", interrupted)
    report = wb.report(ORCHARD, games=300, second_bot="random")
    assert (report.cards, report.second) == (None, None)
    assert "stopped before it had looked for wasted cards" in report.caption


@pytest.mark.parametrize(
    ("experiment", "message"),
    [
        (lambda: wb.report("pairs", second_bot=" Greedy"), "no second opinion"),
        (lambda: wb.report("pairs", second_bot=["greedy"] * 4), "no second opinion"),
        (lambda: wb.compare("pairs", "award", bots={}, second_bot="greedy"), "no second opinion"),
        (lambda: wb.card_worth("pairs", second_bot="lerned"), 'Did you mean "learned"'),
        (lambda: wb.compare("pairs", "bots", second_bot="search"), "choose their own bots"),
    ],
)
def test_a_second_bot_that_can_tell_nothing_is_refused(experiment, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        experiment()


def test_the_learned_bot_feels_a_change_that_greedy_cannot():
    options = {"measures": "mean score", "games": 1000, "second_bot": "learned:300000"}
    found = wb.compare(ORCHARD, {"harvest": 9}, **options).iloc[0]
    assert (found.difference, found.holds) == (0, "contradicted")
    # Each player is dealt 6 of 21 cards, of which 2 are Seeds, and each Seed scores 4 more.
    assert found.second_low < 4 * 6 * 2 / 21 < found.second_high
