"""Errors of rules and bots, shown with the position in which they arose."""

import contextlib

from workbench.engine.play.position import Position
from workbench.engine.query.facts import Facts
from workbench.errors import RuleFault


def fault_at(position: Position, message: str) -> RuleFault:
    """An error that says `message`, and lists the facts of `position`."""
    facts, lines = Facts(position), [message, "The position:"]
    for name in facts:
        with contextlib.suppress(Exception):  # the fault may lie in this fact, as in listing moves
            lines.append(f"  {name}: {facts[name]}")
    return RuleFault("\n".join(lines))


def fault_from(position: Position, source: str, error: BaseException) -> RuleFault:
    """Like `fault_at`, for an `error` that `source` raised."""
    fault = fault_at(position, f"{source} raised {type(error).__name__}: {error}")
    fault.__cause__ = error
    return fault
