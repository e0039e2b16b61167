"""A table's history as a page to step through."""

import re
from pathlib import Path

from workbench.formats.files import yaml_writer
from workbench.history import saving
from workbench.history.loading import Scenario
from workbench.output.sharing import pages, shared_svg
from workbench.output.sharing.page_drawings import PageDrawings
from workbench.output.sharing.page_history import PageHistory
from workbench.output.sharing.page_odds import PageOdds, page_odds
from workbench.output.sharing.seat_scenario import seat_scenario
from workbench.render.markdown import markdown_html
from workbench.tasks.progress import Progress

# Drawing is most of the work. A longer history is drawn only upright, which fits any screen.
MOST_DRAWN_TWICE = 600
_SCRIPTS = ("elements.js", "drawings.js", "odds.js", "scenario.js")


def export_table(
    source: Scenario,
    path: Path,
    seat: int | None,
    odds: PageOdds | None,
    overwrite: bool,
) -> None:
    pages.check_page_target(path, source.path, overwrite)
    pages.write_page(path, _page(source, PageHistory.of(source.tip, seat), odds))


def _page(source: Scenario, history: PageHistory, odds: PageOdds | None) -> str:
    setup, seat = source.tip.position.setup, history.seat
    title, notes = history.redact(source.title), history.redact(source.notes)
    if seat is None:
        scenario, opening = yaml_writer.dump(saving.document(source)), 0
    else:
        scenario = seat_scenario(source.tip.position, seat, {"title": title, "notes": notes})
        opening = history.main_length - 1
    shapes = ["upright", "wide"] if len(history.nodes) <= MOST_DRAWN_TWICE else ["upright"]
    steps = list(history.steps())
    chart = page_odds(history, *odds) if odds else None
    drawings = PageDrawings(history)
    with Progress("Drawing", len(steps) * len(shapes), "steps") as progress:
        packed = {
            shape: list(shared_svg.pack(drawings.tables(shape, progress))) for shape in shapes
        }
    first = drawings.table(history.nodes[opening], shapes[-1])
    cards = drawings.enlarged_cards()
    return pages.render_page(
        "scenario",
        scripts=["\n".join(map(pages.static, _SCRIPTS))],
        data={
            "steps": steps,
            "opening": opening,
            "odds": chart,
            "drawings": packed,
            "cards": cards,
            "bundle_size": shared_svg.BUNDLE_SIZE,
        },
        title=title or f"A game of {setup.game.title}",
        notes=markdown_html(notes),
        game=setup.game,
        players=setup.names,
        reader=None if seat is None else setup.names[seat],
        notice=setup.game.deck_notice(setup.deck),
        shape=shapes[-1],
        drawing=first,
        art=drawings.art(),
        caption=chart and chart["caption"],
        rules=history.cited_rules(steps),
        download=pages.data_uri("application/yaml", scenario.encode(errors="replace")),
        file_name="-".join(re.findall(r"\w+", title.lower()))[:60] or setup.game.name,
    )
