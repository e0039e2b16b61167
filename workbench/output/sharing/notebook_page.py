"""A notebook as a page to read, made from its outputs."""

import html
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pygments
from markdown_it import MarkdownIt
from plotly.offline import get_plotlyjs
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from workbench.formats.files.text import decode, read_bytes
from workbench.markup import Html, h
from workbench.output.sharing import pages
from workbench.output.sharing.notebooks import (
    Notebook,
    is_widget,
    read_notebook,
    run_notebook,
    without_colours,
)
from workbench.output.sharing.sanitizing import sanitize, stored_image
from workbench.render.charts import PLOTLY_MIME

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_HEADING = re.compile(r"<(h[1-6])>(.*?)</\1>", re.DOTALL)


def export_notebook(
    source: Path, path: Path, *, hide_code: bool, execute: bool, overwrite: bool
) -> Notebook:
    """Write the page, and return the notebook that it shows. `source` is never changed."""
    pages.check_page_target(path, source, overwrite)
    notebook = run_notebook(source) if execute else read_notebook(source)
    writer = _CellRenderer(source.parent, hide_code)
    cells = [writer.cell(cell) for cell in notebook.cells]
    pages.write_page(path, _page(source, cells, writer.charts))
    return notebook


def markdown_page(source: Path) -> str:
    """A Markdown file as a page like a notebook's."""
    markup = _MARKDOWN.render(decode(read_bytes(source), source))
    return _page(source, [{"prose": sanitize(markup, source.parent, {})}], [])


def _page(source: Path, cells: list[dict[str, Any]], charts: list[dict[str, Any]]) -> str:
    heading = _HEADING.search("".join(cell.get("prose", "") for cell in cells))
    return pages.render_page(
        "notebook",
        scripts=[get_plotlyjs(), pages.static("notebook.js")] if charts else [],
        data=charts,
        style=_code_style(),
        title=_text_of(heading[2]) if heading else source.stem,
        cells=[_with_anchors(cell) for cell in cells],
    )


@dataclass
class _CellRenderer:
    """Turns cells into markup that is safe, and collects their charts."""

    folder: Path
    hide_code: bool
    charts: list[dict[str, Any]] = field(default_factory=list)

    def cell(self, cell: Any) -> dict[str, Any]:
        if cell.cell_type == "markdown":
            return {"prose": self._sanitize(_MARKDOWN.render(cell.source), cell.get("attachments"))}
        if cell.cell_type != "code":
            return {}
        outputs = {"outputs": [shown for shown in map(self._output, cell.outputs) if shown]}
        if self.hide_code or not cell.source.strip():
            return outputs
        code = pygments.highlight(cell.source, PythonLexer(), HtmlFormatter(nowrap=True))
        return {"code": Html(code), **outputs}

    def _sanitize(self, markup: str, attachments: Any = None) -> Html:
        return sanitize(markup, self.folder, attachments or {})

    def _output(self, output: Any) -> Html | None:
        if output.output_type == "stream":
            return _preformatted(output.text)
        if output.output_type == "error":
            return _preformatted(f"{output.ename}: {output.evalue}", "error")
        data = output.data
        if isinstance(data.get(PLOTLY_MIME), dict):
            self.charts.append({key: data[PLOTLY_MIME].get(key) for key in ("data", "layout")})
            return h("div", data_chart=len(self.charts) - 1)
        if (cleaned := self._sanitize(data.get("text/html", ""))).strip():
            return cleaned
        if "text/markdown" in data:
            return self._sanitize(_MARKDOWN.render(data["text/markdown"]))
        if image := stored_image(data):
            return h("img", src=image, alt=data.get("text/plain", ""))
        if is_widget(output):
            return h("p", "In JupyterLab, this part is live.", class_="aside")
        return _preformatted(data["text/plain"]) if "text/plain" in data else None


def _preformatted(text: str, look: str = "printed") -> Html:
    return h("pre", without_colours(text).rstrip(), class_=look)


def _text_of(markup: str) -> str:
    return html.unescape(re.sub("<[^>]*>", "", markup))


def _with_anchors(cell: dict[str, Any]) -> dict[str, Any]:
    """Give headings the ids that JupyterLab does, so that links to them work."""

    def anchored(heading: re.Match[str]) -> str:
        return h(heading[1], Html(heading[2]), id=_text_of(heading[2]).replace(" ", "-"))

    return {"prose": Html(_HEADING.sub(anchored, cell["prose"]))} if "prose" in cell else cell


def _code_style() -> str:
    sheet = ""
    for scheme, style in (("light", "xcode"), ("dark", "github-dark")):
        formatter: Any = HtmlFormatter(style=style)
        rules = "\n".join(formatter.get_token_style_defs(".code"))
        sheet += f"@media (prefers-color-scheme: {scheme}) {{\n{rules}\n}}\n"
    return sheet
