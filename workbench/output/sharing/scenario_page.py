"""A table's history as a page to step through."""

import re
from collections.abc import Iterator
from pathlib import Path

from markupsafe import Markup

from workbench.bots import Lineup
from workbench.history import BaseTable
from workbench.history.tree import Node
from workbench.odds.questions import Effort
from workbench.output.sharing import pages, secrecy, shared_svg
from workbench.output.sharing.forecast import forecast
from workbench.output.sharing.story import Story
from workbench.render.markdown import markdown_html
from workbench.render.table import table_svg
from workbench.tasks.progress import Progress

# Drawing is most of the work. A longer history is drawn only upright, which fits any screen.
MOST_DRAWN_TWICE = 600
_SCRIPTS = ("elements.js", "reels.js", "odds.js", "scenario.js")


def export_table(
    table: BaseTable,
    path: Path,
    seat: int | None,
    odds: tuple[Lineup, Effort] | None,
    overwrite: bool,
) -> None:
    pages.check_page_target(path, table.path, overwrite)
    pages.write_page(path, _page(table, Story.of(table, seat), odds))


def _page(table: BaseTable, story: Story, odds: tuple[Lineup, Effort] | None) -> str:
    setup, seat = table.position.setup, story.seat
    title, notes = story.censor(table.title), story.censor(table.notes)
    if seat is None:
        scenario, opening = table.as_yaml(), 0
    else:
        scenario = secrecy.puzzle(table.position, seat, {"title": title, "notes": notes})
        opening = story.main - 1
    shapes = ["upright", "wide"] if len(story.nodes) <= MOST_DRAWN_TWICE else ["upright"]
    steps = list(story.steps())
    chart = forecast(story, *odds) if odds else None
    with Progress("Drawing", len(steps) * len(shapes), "steps") as progress:
        wound = {
            shape: list(shared_svg.wind(_drawings(story, shape, progress))) for shape in shapes
        }
    return pages.render_page(
        "scenario",
        scripts=["\n".join(map(pages.static, _SCRIPTS))],
        data={
            "steps": steps,
            "opening": opening,
            "odds": chart,
            "reels": wound,
            "reel": shared_svg.REEL,
        },
        title=title or f"A game of {setup.game.title}",
        notes=Markup(markdown_html(notes)),
        game=setup.game,
        players=setup.names,
        reader=None if seat is None else setup.names[seat],
        notice=setup.game.deck_notice(setup.deck),
        shape=shapes[-1],
        drawing=Markup(_draw(story, story.nodes[opening], shapes[-1])),
        caption=chart and chart["caption"],
        rules=story.cited(steps),
        download=pages.data_uri("application/yaml", scenario.encode(errors="replace")),
        file_name="-".join(re.findall(r"\w+", title.lower()))[:60] or setup.game.name,
    )


def _drawings(story: Story, shape: str, progress: Progress) -> Iterator[str]:
    for node in story.nodes:
        yield _draw(story, node, shape)
        progress.advance(1)


def _draw(story: Story, node: Node, shape: str) -> str:
    position = node.position
    upright = (440, 130 + 130 * len(position.setup.names))
    width, height = upright if shape == "upright" else (880, 540)
    return table_svg(
        position,
        seat=story.seat,
        highlight=story.moved(node),
        problems=position.problems() if node.change.kind == "edit" else (),
        width=width,
        height=height,
        zoom="none",
    )
