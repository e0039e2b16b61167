"""The rules on one page, as they stand under the chosen switches."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from workbench.engine.model.setup import Setup
from workbench.engine.model.switches import Rule, Switch
from workbench.errors import WorkbenchError
from workbench.output.printing.canvas import GREY, POINT, Canvas, Font, Style
from workbench.render import suits
from workbench.render.layout import Box
from workbench.render.wording import spaced
from workbench.text import listing, plural

_MARGIN, _GUTTER, _INDENT = 14, 7, 3.0  # the indent is in ems
_LEADING, _GAP = 1.24, 0.5
_CHANGED = suits.ink("red")


@dataclass(frozen=True)
class Passage:
    text: str
    style: Style = ""
    ink: str = suits.INK


Entry = tuple[str, list[tuple[str, Font]]]  # a rule's id, and its lines


def introduction(setup: Setup) -> str:
    game, kinds = setup.game, Counter[str]()
    for card in setup.cards:
        kinds[card.kind] += card.count
    counts = ", ".join(f"{count} {kind}" for kind, count in kinds.items() if count)
    sentences = [
        game.credit,
        "This summary is in our words, and our rulings are marked.",
        f"The deck has {plural(kinds.total(), 'card')}{f': {counts}' if len(kinds) > 1 else ''}.",
        game.deck_notice(setup.deck),
    ]
    if setup.deck != game.deck:
        sentences.append("Where a rule counts or names other cards, the printed cards hold.")
    return " ".join(filter(None, sentences))


def rules_in_use(setup: Setup) -> list[Rule]:
    return [rule for rule in setup.game.rules if rule.id not in setup.unused_rules]


def passages(setup: Setup, rule: Rule) -> Iterator[Passage]:
    """A rule's text describes the defaults, so a changed switch comes first and overrules it."""
    switches = [(s, setup.switches[s.name]) for s in setup.game.switches if s.rule == rule.id]
    changed = [_setting(switch, value) for switch, value in switches if value != switch.default]
    if changed:
        yield Passage(f"Changed for this game. {' '.join(changed)}", "B", _CHANGED)
    yield Passage(f"Apart from that: {rule.text}" if changed else rule.text)
    remarks = [f"Not in this game: {_topic(s)}." for s, v in switches if v is s.default is False]
    if rule.basis == "ruling" or rule.ruling:
        remarks.append("Our ruling." if rule.basis == "ruling" else f"Our ruling: {rule.ruling}.")
    if remarks:
        yield Passage(" ".join(remarks), "I", GREY)


def _topic(switch: Switch) -> str:
    return switch.help or spaced(switch.name)


def _setting(switch: Switch, value: object) -> str:
    return f"{_topic(switch)}: {_worded(value)} (by default {_worded(switch.default)})."


def _worded(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        return listing(f"{entry} for {name}" for name, entry in value.items())
    return spaced(str(value))


def draw_summary(canvas: Canvas, setup: Setup) -> None:
    page = canvas.new_page(landscape=False).inset(_MARGIN)
    canvas.text(f"{setup.game.title}: the rules", page.x, page.y + 3, Font(20, "B"), anchor=0)
    y = page.y + 11
    for line in canvas.wrap(introduction(setup), Font(9), page.width):
        canvas.text(line, page.x, y, Font(9), anchor=0)
        y += 9 * POINT * _LEADING
    canvas.line((page.x, y), (page.right, y), suits.INK, 0.4)
    column = Box(page.x, y + 4, (page.width - _GUTTER) / 2, page.bottom - y - 4)
    size, halves = _columns(canvas, setup, column)
    em = size * POINT
    for x, entries in zip((column.x, column.right + _GUTTER), halves, strict=True):
        y = column.y + em / 2
        for label, lines in entries:
            canvas.text(label, x, y, Font(size * 0.9, "B"), anchor=0)
            for line, font in lines:
                canvas.text(line, x + _INDENT * em, y, font, anchor=0)
                y += em * _LEADING
            y += em * _GAP


def _columns(canvas: Canvas, setup: Setup, column: Box) -> tuple[float, list[list[Entry]]]:
    """The largest type in which the rules fit two columns, and the rules of each."""
    rules = [(rule.id, list(passages(setup, rule))) for rule in rules_in_use(setup)]
    for quarter_points in range(42, 23, -1):
        size = quarter_points / 4
        room = column.width - _INDENT * size * POINT
        entries = [(label, list(_lines(canvas, parts, size, room))) for label, parts in rules]
        heights = ((len(lines) * _LEADING + _GAP) * size * POINT for _, lines in entries)
        tops = list(itertools.accumulate(heights, initial=0.0))
        tallest, split = min((max(top, tops[-1] - top), n) for n, top in enumerate(tops))
        if tallest <= column.height:
            return size, [entries[:split], entries[split:]]
    raise WorkbenchError(f"The rules of {setup.game.title} are too long for one page.")


def _lines(
    canvas: Canvas, parts: list[Passage], size: float, room: float
) -> Iterator[tuple[str, Font]]:
    for part in parts:
        font = Font(size, part.style, part.ink)
        yield from ((line, font) for line in canvas.wrap(part.text, font, room))
