"""An experiment's table, in which a click on a row opens its game."""

from collections.abc import Callable
from typing import Any

import anywidget
import pandas as pd
import traitlets

from workbench.lab.origins import value_text
from workbench.lab.results.findings import Findings, Games
from workbench.markup import Html, h
from workbench.render.numbers import NO_VALUE
from workbench.widgets.core.assets import static
from workbench.widgets.core.forms import without_math

_MOST_GAMES = 100


class ResultRows(anywidget.AnyWidget):
    """`on_click` gets the place of the row, and which game: "game", "baseline" or "second"."""

    _esm = static("core/kernel.js", "lab/rows.js")
    _css = static("analysis/analysis.css", "lab/lab.css")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, on_click: Callable[[int, str], None]) -> None:
        super().__init__()
        self._on_click = on_click
        without_math(self)
        self.on_msg(self._receive)

    def show(self, result: Findings | Games) -> None:
        if isinstance(result, Findings):
            cells = result.worded().reset_index()
            links = [_links(result, place) for place in range(len(result))]
        else:
            cells = _first_games(result)
            links = [[_link("Open", "game")]] * len(cells)
        tags = [f"td.{name}" if name in ("holds", "verdict") else "td" for name in cells]
        rows = (
            h(
                "tr",
                (h(tag, value_text(cell)) for tag, cell in zip(tags, row, strict=True)),
                h("td", links[place]),
                data_place=place if links[place] else None,
                data_mark=result["holds"].iloc[place] if "holds" in cells else None,
            )
            for place, row in enumerate(cells.itertuples(index=False, name=None))
        )
        head = h("thead", h("tr", (h("th", str(name)) for name in cells), h("th", "game")))
        more = h("caption", f"The first {len(cells)} games") if len(cells) < len(result) else None
        self.html = h("div.rows", h("table", more, head, h("tbody", rows)))

    def reveal_bench(self) -> None:
        self.send("reveal")

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        self._on_click(message["place"], str(message.get("which")))


def _first_games(games: Games) -> pd.DataFrame:
    """The games to list, with their winners by name in one column."""
    cells, names = pd.DataFrame(games.head(_MOST_GAMES)).astype(object), games.setup.names
    if "winners" in cells:
        cells["winner"] = cells["winners"]
        cells = cells.drop(columns=["winners", *(f"{name} wins" for name in names)])
    else:
        cells["winner"] = cells["winner"].map(dict(enumerate(names)))
    return cells.where(cells.notna(), NO_VALUE)


def _links(result: Findings, place: int) -> list[Html]:
    games = {
        ("Open", "game"): result.has_game(place),
        ("Baseline", "baseline"): result.has_baseline(place),
        ("Second bot", "second"): result.has_second_game(place),
    }
    return [_link(*link) for link, exists in games.items() if exists]


def _link(text: str, which: str) -> Html:
    return h("button", text, type="button", data_which=which)
