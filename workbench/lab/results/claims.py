"""Checking a report's remarks against the report of a second bot."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from workbench.lab.results.remarks import Claim, ReportRemark
from workbench.lab.results.wording import format_value
from workbench.sim.statistics.agreement import Mark, figure_mark, joint_mark, range_mark
from workbench.sim.statistics.intervals import Estimate
from workbench.sim.statistics.sums import Unit
from workbench.text import listing, quote

_MOST_FIGURES = 4


class ReportEvidence(NamedTuple):
    """A report's remarks, and all the figures behind them with intervals that hold at once."""

    bots: str
    remarks: list[ReportRemark]
    figures: dict[str, tuple[Estimate, Unit]]

    def estimate(self, figure: str) -> Estimate:
        return self.figures[figure][0] if figure in self.figures else Estimate.unknown()

    def mark(self, figure: str, second: "ReportEvidence") -> Mark:
        """Whether `second` bears out a figure."""
        if figure not in self.figures:
            return "unsettled"
        ours, unit = self.figures[figure]
        return figure_mark(ours, second.estimate(figure), unit)


def checked_remarks(first: ReportEvidence, second: ReportEvidence) -> Iterator[str]:
    """Each of the first's remarks after its mark, and then what the second has to add."""
    theirs = {remark.kind: remark for remark in second.remarks}
    for remark in first.remarks:
        yield _checked(remark, theirs.get(remark.kind), first, second)
    ours = {(remark.kind, claim.figure) for remark in first.remarks for claim in remark.claims}
    shown = {remark.kind for remark in first.remarks if remark.quotes_figures}
    for remark in second.remarks:
        is_new = any((remark.kind, claim.figure) not in ours for claim in remark.claims)
        if is_new and remark.kind not in shown:
            yield f"With {second.bots}: {remark.text.removeprefix('With these bots, ')}"


def _checked(
    remark: ReportRemark, twin: ReportRemark | None, first: ReportEvidence, second: ReportEvidence
) -> str:
    """`twin` is the second's remark of the same kind."""
    if not remark.claims:
        return remark.text
    if twin and not twin.claims:  # those bots say that they can show nothing
        return f"Unsettled: {remark.text} With {second.bots}: {twin.text}"
    marks = {claim.figure: _claim_mark(claim, first, second) for claim in remark.claims}
    mark = joint_mark(marks.values())
    if twin and twin.text != remark.text and (remark.quotes_figures or twin.quotes_figures):
        instead = twin.text
    else:
        instead = _quoted([figure for figure in marks if marks[figure] == mark], second)
    sequel = f" With {second.bots}: {instead}" if mark != "confirmed" and instead else ""
    return f"{mark.capitalize()}: {remark.text}{sequel}"


def _claim_mark(claim: Claim, first: ReportEvidence, second: ReportEvidence) -> Mark:
    marks = [range_mark(second.estimate(claim.figure), claim.above, claim.below)]
    return joint_mark([*marks, first.mark(claim.figure, second)] if claim.is_quoted else marks)


def _quoted(figures: list[str], evidence: ReportEvidence) -> str:
    """`"stalled" is 8.0%.`, or nothing if none of them was measured."""
    values = {name: evidence.estimate(name).value for name in figures}
    known = [name for name in figures if not math.isnan(values[name])]
    texts = (
        f"{quote(name)} is {format_value(values[name], evidence.figures[name][1])}"
        for name in known[:_MOST_FIGURES]
    )
    return f"{listing(texts)}." if known else ""
