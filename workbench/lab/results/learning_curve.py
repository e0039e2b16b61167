"""What `learn` returns: a bot that shows how its training went."""

import plotly.graph_objects as go

from workbench.bots import LearnedBot
from workbench.bots.search.learned import DEFAULT_BUDGET, LearnedSearch
from workbench.lab.results.wording import EACH_INTERVAL
from workbench.odds.captions import share_text
from workbench.render import charts
from workbench.render.results import Result
from workbench.sim.statistics.intervals import proportion
from workbench.text import plural


class BotWithCurve(LearnedBot):
    """A learned bot that shows how its training went."""

    @property
    def curve(self) -> Result:
        """How often one seat won against `greedy`, at several points of the training."""
        tests, greedy = self.header.checkpoints, self.header.greedy
        rows = [(test.decisions, *proportion(test.wins, test.games), test.games) for test in tests]
        columns = "decisions", "win", "low", "high", "games"
        return Result.of(
            dict(zip(columns, zip(*rows, strict=True), strict=True)),
            self.caption,
            draw=_learning_curve,
            shares=("win", "low", "high"),
            greedy=greedy.wins / greedy.games,
        )

    @property
    def caption(self) -> str:
        header, last = self.header, self.header.checkpoints[-1]
        own, greedy = (share_text(proportion(t.wins, t.games)) for t in (last, header.greedy))
        games = int(float(f"{last.decisions / max(1, header.game_length):.2g}"))
        verdict = "It is too close to greedy to tell them apart"
        if self.is_stronger or self.is_weaker:
            verdict = "It beats greedy" if self.is_stronger else "It is weaker than greedy"
        return (
            f"{verdict}: against greedy rivals it won {own} of {plural(last.games, 'game')},"
            f" while greedy in its place won {greedy} of {header.greedy.games:,}. It learned"
            f" {header.game} for {plural(header.players, 'player')}"
            f" from {last.decisions:,} decisions, or"
            f" about {plural(games, 'game')}, with seed {header.seed}. Each test uses new deals,"
            f" and the bot takes each seat in turn. {EACH_INTERVAL}"
        )

    def with_search(self, budget: int = DEFAULT_BUDGET) -> LearnedSearch:
        """A slower bot, which checks this one's likeliest moves by looking ahead."""
        return LearnedSearch(self, budget)

    def chart(self) -> go.Figure:
        """The learning curve."""
        return self.curve.chart()

    def _ipython_display_(self) -> None:
        self.curve._ipython_display_()


def _learning_curve(curve: Result) -> go.Figure:
    figure = charts.new_figure("Share of games won from one seat, against greedy", showlegend=False)
    decisions, greedy = list(curve["decisions"]), curve.attrs["greedy"]
    figure.add_trace(charts.band(decisions, curve["low"], curve["high"], 0))
    figure.add_scatter(
        x=decisions,
        y=charts.rounded(curve["win"]),
        mode="lines+markers",
        line=charts.line_style(0),
        hovertemplate="%{y:.1%} after %{x:,} decisions<extra></extra>",
    )
    figure.add_hline(greedy, line={"color": charts.INK, "dash": "dot", "width": 1})
    figure.add_annotation(
        x=1, xref="paper", y=greedy, yanchor="bottom", text="greedy itself", showarrow=False
    )
    figure.update_xaxes(title_text="decisions of training", rangemode="tozero")
    return figure.update_yaxes(tickformat=".0%", rangemode="tozero")
