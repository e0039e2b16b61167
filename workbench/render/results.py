"""A DataFrame with a caption and a chart, as the odds and the lab return it."""

from __future__ import annotations

import contextlib
import textwrap
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from workbench.errors import WorkbenchError
from workbench.markup import NO_MATH, Html, h, join
from workbench.render.numbers import number_text, percent, value_label

if TYPE_CHECKING:
    import plotly.graph_objects as go

_MOST_ROWS, _ROWS_OF_A_LONG_TABLE, _MOST_COLUMNS = 40, 10, 30


class Result(pd.DataFrame):
    """A DataFrame with a caption and a chart. Whatever is derived from it is a plain DataFrame.

    `attrs` holds the caption, and the facts in it as plain values.
    """

    _metadata = ["_draw", "_shares", "_labels", "_whole"]  # noqa: RUF012 (pandas declares it so)
    _draw: Callable[[Result], go.Figure] | None = None
    _shares: tuple[str, ...] = ()
    _labels: tuple[str, ...] = ()
    _whole = False

    @classmethod
    def of(
        cls,
        data: Any,
        caption: str,
        *,
        draw: Callable[[Result], go.Figure] | None = None,
        shares: Iterable[str] = (),
        labels: Iterable[str] = (),
        **attrs: Any,
    ) -> Result:
        """`data` is whatever makes a DataFrame. `draw` makes the chart, and must be picklable.
        The columns named in `shares` are shown as percentages. In those named in `labels`, None is
        a value like any other, and is shown as a word.
        """
        result = cls(data)
        result.attrs.update(caption=caption, **attrs)
        result._draw, result._shares, result._labels = draw, tuple(shares), tuple(labels)
        return result

    @property
    def caption(self) -> str:
        return str(self.attrs.get("caption", ""))

    def chart(self) -> go.Figure:
        """The chart, as a Plotly figure that is free to be changed."""
        if self._draw is None:
            raise WorkbenchError("This table has no chart.")
        return self._draw(self)

    def show_every_row(self) -> Self:
        """From here on a long table is shown whole, and scrolls. Returns the table."""
        self._whole = True
        return self

    def to_parquet(self, *args: Any, **options: Any) -> Any:
        """As for any DataFrame. Parquet has no type for fractions, so they are written as text."""
        plain = pd.DataFrame(self)
        if "fraction" in plain:
            plain = plain.astype({"fraction": str})
        plain.attrs = self.attrs
        return plain.to_parquet(*args, **options)

    def _cells(self) -> pd.DataFrame:
        labels = {name: list(map(value_label, self[name])) for name in self._labels if name in self}
        return pd.DataFrame(self).assign(**labels)

    def _layout(self) -> dict[str, Any]:
        """Fixed options, so that the output does not depend on pandas' settings or the window."""
        return {
            "index": not isinstance(self.index, pd.RangeIndex),
            "max_rows": None if self._whole or len(self) <= _MOST_ROWS else _ROWS_OF_A_LONG_TABLE,
            "max_cols": _MOST_COLUMNS,
            "show_dimensions": "truncate",
            "float_format": number_text,
            "formatters": {name: percent for name in self._shares if name in self},
            "na_rep": "",
        }

    def __repr__(self) -> str:
        lines = (textwrap.fill(line, 100) for line in self.caption.splitlines())
        return "\n".join([self._cells().to_string(**self._layout()), *lines])

    def caption_html(self) -> Html:
        text = h("br").join(map(join, self.caption.split("\n")))
        style = "max-width:60em;margin:4px 0;opacity:.8;font-size:13px;line-height:1.45"
        return h("div", text, class_=NO_MATH, style=style)

    def table_html(self) -> Html:
        with pd.option_context("display.max_colwidth", None):
            table = self._cells().to_html(border=0, classes=NO_MATH, **self._layout())
        compact = Html("".join(line.strip() for line in table.splitlines()))  # pandas escapes it
        scrolls = self._whole and len(self) > _MOST_ROWS
        style = "overflow:auto;max-height:30em" if scrolls else "overflow-x:auto"
        return h("div", compact, style=style)

    def _repr_html_(self) -> str:
        return str(join(self.table_html(), self.caption_html()))

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        from workbench.render.charts import bundle, display_chart

        publish: Callable[[dict[str, Any]], None] = publish_display_data
        publish({"text/plain": repr(self), "text/html": self._repr_html_()})
        if self._draw is not None:
            # A column that the chart needs may have been dropped or renamed in place.
            with contextlib.suppress(KeyError):
                display_chart(bundle(self.chart()))
