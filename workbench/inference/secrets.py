"""The facts that some seat does not see."""

from collections.abc import Iterable

from workbench.engine.model.setup import Setup
from workbench.engine.query.facts import Fact, facts_by_name, select
from workbench.errors import WorkbenchError
from workbench.text import quote


def is_secret(fact: Fact) -> bool:
    declared = fact.place.zone if fact.place else fact.counter[0] if fact.counter else None
    return declared is not None and declared.seen_by != "everyone"


def holder_of(fact: Fact) -> int | None:
    """The seat that has the zone or counter, or None for a shared one."""
    return fact.place.seat if fact.place else fact.counter[1] if fact.counter else None


def all_secrets(setup: Setup) -> list[Fact]:
    return list(filter(is_secret, select(setup, facts_by_name(setup).names)))


def single_secrets(setup: Setup) -> list[Fact]:
    """Those that have one value: a hidden zone of one card, or a secret counter."""
    return [fact for fact in all_secrets(setup) if fact.type != "zone"]


def usual_secrets(setup: Setup) -> list[Fact]:
    """The single secrets, or in a game that has none, the players' hidden zones."""
    hands = [fact for fact in all_secrets(setup) if holder_of(fact) is not None]
    return single_secrets(setup) or hands


def named_secrets(setup: Setup, names: str | Iterable[str]) -> list[Fact]:
    facts = list(dict.fromkeys(select(setup, names)))
    for fact in facts:
        if not is_secret(fact):
            raise WorkbenchError(f"{quote(fact.name)} is no secret: everyone sees it.")
    return facts
