"""Rules as the rule book states them, and the switches that vary them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from workbench.engine.model.records import Enum
from workbench.errors import WorkbenchError
from workbench.names import Names, number_between, numbered, truth, whole_number
from workbench.text import quote


@dataclass(frozen=True)
class Rule:
    """`basis` says whether the author wrote the rule; `ruling` names the part that is ours."""

    id: str
    text: str
    basis: Literal["written", "ruling"] = "written"
    ruling: str = ""

    @property
    def provenance(self) -> str:
        if self.basis == "ruling":
            return "our ruling"
        return (
            f"written by the author; our ruling: {self.ruling}"
            if self.ruling
            else "written by the author"
        )


@dataclass(frozen=True)
class Switch:
    """A setting of one rule. Its value is stored in the field `state.rules.<name>`, if any.

    `ruling` is true where the default is our reading and not the author's word.
    """

    name: str
    rule: str
    default: Any
    help: str = field(default="", kw_only=True)
    ruling: bool = field(default=False, kw_only=True)

    def parse(self, value: object) -> Any:
        """`value` as people write it, in its one saved form."""
        raise NotImplementedError

    def encode(self, value: Any) -> int:
        return int(value)

    def samples(self) -> tuple[Any, ...]:
        """The values worth trying, the default first."""
        raise NotImplementedError


@dataclass(frozen=True)
class Flag(Switch):
    def parse(self, value: object) -> bool:
        flag = truth(value)
        if flag is None:
            raise WorkbenchError(f"{self.name} must be true or false, not {quote(value)}.")
        return flag

    def samples(self) -> tuple[bool, ...]:
        return (self.default, not self.default)


@dataclass(frozen=True)
class Choice(Switch):
    """One of several words. Rules see its index, and the default is 0."""

    others: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, name: str, rule: str, values: type[Enum], *, help: str = "", ruling: bool = False
    ) -> Self:
        """A choice among the members of an `Enum`, written in lower case."""
        if list(values) != list(range(len(values))):
            raise WorkbenchError(f"The members of {values.__name__} must count up from 0.")
        default, *others = (value.name.lower() for value in values)
        return cls(name, rule, default, tuple(others), help=help, ruling=ruling)

    def parse(self, value: object) -> str:
        word = "none" if value is None else str(value).strip().replace(" ", "_").replace("-", "_")
        return self.samples()[numbered(f"value of {self.name}", self.samples())[word]]

    def encode(self, value: str) -> int:
        return self.samples().index(value)

    def samples(self) -> tuple[str, ...]:
        return (self.default, *self.others)


@dataclass(frozen=True)
class Number(Switch):
    """A number from `low` to `high`, or one of `words`, which rules see as its number."""

    low: int = 0
    high: int = 0
    tries: tuple[int, ...] = ()
    words: Mapping[str, int] = field(default_factory=dict, hash=False)

    def parse(self, value: object) -> int | str:
        if self.words and whole_number(value) is None:
            words = Names(f"value of {self.name}", {word: word for word in self.words})
            try:
                return words[value]
            except WorkbenchError as error:
                numbers = f"It can also be a whole number from {self.low:,} to {self.high:,}."
                raise WorkbenchError(f"{error} {numbers}") from None
        return number_between(self.name, value, self.low, self.high)

    def encode(self, value: int | str) -> int:
        return self.words[value] if isinstance(value, str) else value

    def samples(self) -> tuple[int | str, ...]:
        return tuple(dict.fromkeys((self.default, *self.tries, *self.words)))
