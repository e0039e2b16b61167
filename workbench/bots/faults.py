"""Errors of rules and bots, shown with the position in which they arose."""

from workbench.engine.play.position import Position
from workbench.engine.query.facts import Facts
from workbench.errors import RuleFault


def fault_at(position: Position, message: str) -> RuleFault:
    """An error that says `message`, and lists the facts of `position`."""
    facts = "\n".join(f"  {line}" for line in repr(Facts(position)).splitlines())
    return RuleFault(f"{message}\nThe position:\n{facts}")


def fault_from(position: Position, source: str, error: BaseException) -> RuleFault:
    """Like `fault_at`, for an `error` that `source` raised."""
    fault = fault_at(position, f"{source} raised {type(error).__name__}: {error}")
    fault.__cause__ = error
    return fault
