"""A chart's picture: there is one for each kind, it shows the figures, or else there is none."""

import io
import json

import matplotlib as mpl
import numpy as np
import plotly.express as px
import plotly.graph_objects as go
import pytest
from PIL import Image

import workbench as wb
from tests.lab.test_playtests import begun, play_on, save
from workbench.render import charts
from workbench.render.charts.picture.drawing import draw, png

pytestmark = pytest.mark.slow

FEW = {"players": 2, "games": 20}


def as_json(figure):
    return json.loads(figure.to_json())


def played():
    table = wb.deal("pairs", 2, seed=1)
    table.step("round")
    return table


def playtests(folder):
    save(play_on(begun(1)), folder / "one.yaml")
    return wb.playtests(folder, games=20)


KINDS = {
    "odds": lambda _: played().odds(playouts=20),
    "moves": lambda _: played().move_odds(playouts=20),
    "distribution": lambda _: played().distribution("Ann.pairs", "game", playouts=20),
    "timeline": lambda _: played().timeline(["Ann.pairs", "turn"], playouts=10),
    "review": lambda _: wb.review(played(), "Ann", playouts=20, infer=False),
    "lengths": lambda _: wb.simulate("pairs", **FEW),
    "report": lambda _: wb.report("pairs", second_bot="random", **FEW),
    "compare": lambda _: wb.compare(
        "pairs", "award", measures="rounds", second_bot="random", **FEW
    ),
    "sweep": lambda _: wb.sweep("pairs", {"table_size": [2, 3], "players": [2, 3]}, games=20),
    "worth": lambda _: wb.card_worth("pairs", cards=["Crone"], second_bot="random", **FEW),
    "tournament": lambda _: wb.tournament("pairs", ["greedy", "random"], **FEW),
    "tuning": lambda _: wb.tune("pairs", {"table_size": [2, 3]}, {"rounds": (0, 9)}, **FEW),
    "learning": lambda _: wb.learn("pairs", players=2, decisions=10_000),
    "secrecy": lambda _: wb.secrecy("signals", "crest", players=3, games=50),
    "playtests": playtests,
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_chart_can_be_drawn(kind, tmp_path, signals, short_training):
    assert draw(as_json(KINDS[kind](tmp_path).chart())).axes


def test_a_bar_ends_at_its_share_on_a_clear_ground():
    chart = charts.share_bars("Wins", ["<b>$x_", "Bo"], [0.6, 0.2], [0.5, 0.2], [0.7, 0.2])
    (axes,) = draw(as_json(chart)).axes
    assert [label.get_text() for label in axes.get_yticklabels()] == ["<b>$x_", "Bo"]
    assert [label.get_text() for label in axes.get_xticklabels()][:2] == ["0%", "10%"]
    assert list(axes.lines[0].get_xdata()[:2]) == pytest.approx([0.5, 0.7])
    pixels = np.array(Image.open(io.BytesIO(png(as_json(chart))))).astype(int)
    assert pixels[0, -1, 3] == 0
    is_blue = (pixels[..., 2] > pixels[..., 0] + 100) & (pixels[..., 3] > 0)
    lengths = is_blue.sum(axis=1)[is_blue.any(axis=1)]
    assert lengths[1] / lengths[-2] == pytest.approx(3, abs=0.03)  # the first is on top


def test_stacked_bars_stand_on_one_another():
    chart = charts.new_figure("Lengths", barmode="stack")
    chart.add_bar(x=[1, 2], y=[3, 4]).add_bar(x=[2, 3], y=[5, 6])
    (axes,) = draw(as_json(chart)).axes
    bars = [(bar.get_center()[0], bar.get_y(), bar.get_height()) for bar in axes.patches]
    assert np.allclose(bars, [(1, 0, 3), (2, 0, 4), (2, 4, 5), (3, 0, 6)])


def test_a_heat_map_has_each_figure_in_its_cell():
    grid = KINDS["sweep"](None)
    (axes,) = draw(as_json(grid.heat_map("rounds"))).axes
    across, down = (
        [int(label.get_text()) for label in labels]
        for labels in (axes.get_xticklabels(), axes.get_yticklabels())
    )
    assert len(axes.texts) == 4
    for text in axes.texts:
        x, y = text.get_position()
        rounds = grid.loc[(across[x], down[y], "rounds"), "value"]
        assert float(text.get_text()) == pytest.approx(rounds, abs=0.051)


def line():
    return charts.new_figure("A line").add_scatter(x=[1, 2], y=[3, 4])


def test_a_designers_own_simple_chart_is_drawn():
    (axes,) = draw(as_json(px.bar(x=["b", "a"], y=np.array([1.5, 2])))).axes
    assert [label.get_text() for label in axes.get_xticklabels()] == ["b", "a"]
    assert [bar.get_height() for bar in axes.patches] == [1.5, 2]


@pytest.mark.parametrize(
    "change",
    [
        lambda chart: chart.update_yaxes(type="log"),
        lambda chart: chart.update_yaxes(autorange="reversed"),
        lambda chart: chart.update_yaxes(tickformat="$.2f"),
        lambda chart: chart.update_traces(visible=False),
        lambda chart: chart.update_traces(marker_color=[1, 2]),
        lambda chart: chart.update_traces(marker_size=[1, 20]),
        lambda chart: chart.update_traces(line_shape="spline"),
        lambda chart: chart.update_traces(x=["2020-01-01", "2024-01-01"]),
        lambda chart: chart.add_trace(go.Pie(values=[1, 2])),
        lambda chart: chart.add_bar(x=[1], y=[1]).add_bar(x=[1], y=[2]),
        lambda chart: chart.add_bar(x=[1, 1], y=[1, 2]),
        lambda chart: chart.add_vrect(1, 2),
    ],
)
def test_what_the_picture_would_not_follow_leaves_no_picture(change):
    assert "image/png" not in charts.with_picture(charts.bundle(change(line())))


def test_a_designers_matplotlib_settings_neither_count_nor_change():
    usual = png(as_json(line()))
    with mpl.rc_context({"lines.linewidth": 9, "axes.grid": True, "font.size": 30}):
        assert png(as_json(line())) == usual
        assert mpl.rcParams["font.size"] == 30
    assert usual
