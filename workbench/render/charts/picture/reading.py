"""Reading a Plotly chart, and refusing one with any setting that the picture would not follow."""

import base64
import html
import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

Settings = dict[str, Any]  # by dotted name, such as "marker.color"

_ERROR_BARS = r"error_[xy]\.(array|arrayminus|color|thickness|width|visible|type=data)"
_TRACE = r"type|name|[xy]axis|showlegend|legendgroup|hover.*|customdata|uid"
# What the picture follows, or what changes only how a chart feels. `name=value` allows one value.
_UNDERSTOOD = {
    "scatter": rf"""{_TRACE} | {_ERROR_BARS} | x | y | mode | text | textposition | cliponaxis
        | fill=toself | fillcolor | orientation | line\.(color|dash|width|shape)
        | marker\.(color|symbol|size|opacity|maxdisplayed)""",
    "bar": rf"""{_TRACE} | {_ERROR_BARS} | x | y | orientation | width | textposition
        | marker\.(color|opacity|line\.width|pattern\.(shape|fillmode))""",
    "heatmap": rf"""{_TRACE} | z | text | texttemplate=%\{{text\}} | colorscale | showscale=False
        | [xy]gap""",
    "axis": r"""domain | anchor | overlaying | visible | fixedrange | type=linear | title\..*
        | range | rangemode=tozero | tickvals | ticktext | tickformat | dtick | nticks
        | showticklabels | ticklabelstandoff | showgrid | gridcolor | zeroline.*""",
    "shape": r"type=line | [xy](0|1|ref) | line\.(color|dash|width)",
    "annotation": r"""text | hovertext | [xy](ref|anchor|shift)? | a[xy] | showarrow | arrow.*
        | font\..* | bgcolor""",
    "layout": r"""template\..* | title\..* | font\..* | height | width | margin\..* | hover.*
        | showlegend | legend\..* | barmode=(stack|group|relative) | bargap
        | [xy]axis\d*\..* | shapes | annotations""",
}
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_EMPHASIS = re.compile(r"</?(b|i|em|strong)>", re.IGNORECASE)


class Undrawable(Exception):
    """The chart has something that the picture would leave out, or show otherwise."""


def read(kind: str, given: Mapping[str, Any]) -> Settings:
    """The settings of one part of a chart. `kind` is a trace's type, or a word such as "axis"."""
    understood = re.compile(choose(_UNDERSTOOD, kind), re.VERBOSE)
    settings = dict(_flattened(given))
    for name, value in settings.items():
        if not (understood.fullmatch(name) or understood.fullmatch(f"{name}={value}")):
            raise Undrawable(f"{kind}.{name}")
    return settings


def choose(options: Mapping[Any, Any], value: Any) -> Any:
    """What stands in Matplotlib for one of Plotly's values."""
    if isinstance(value, list) or value not in options:
        raise Undrawable(repr(value))
    return options[value]


def words(markup: object) -> str:
    """Plotly's markup as plain text."""
    text = _EMPHASIS.sub("", _LINE_BREAK.sub("\n", str(markup)))
    if re.search(r"<\w.*>", text):
        raise Undrawable(text)
    return html.unescape(text)


def paint(colour: object) -> Any:
    """A CSS colour as Matplotlib takes it. A number would need its colour scale."""
    if not isinstance(colour, str):
        raise Undrawable(repr(colour))
    if not colour.startswith("rgb"):
        return colour
    red, green, blue, *alpha = map(float, re.findall(r"[\d.]+", colour))
    return red / 255, green / 255, blue / 255, *alpha


def _flattened(given: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in given.items():
        if isinstance(value, Mapping) and "bdata" in value:
            yield prefix + name, _decoded(value)
        elif isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{name}.")
        elif value is not None:
            yield prefix + name, value


def _decoded(array: Mapping[str, str]) -> Any:
    """Plotly stores a NumPy array as its bytes."""
    shape = [int(size) for size in array.get("shape", "-1").split(",")]
    return np.frombuffer(base64.b64decode(array["bdata"]), array["dtype"]).reshape(shape).tolist()
