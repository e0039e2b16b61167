"""The combinations of settings that could not be played, and why."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

from workbench.errors import InvalidInput, RuleFault, WorkbenchError
from workbench.lab.origins import settings_text
from workbench.text import plural

_MOST_NAMED = 3


class Skipped:
    """The errors of invalid decks and set-ups, and of figures that a set-up does not have."""

    def __init__(self, is_allowed: bool = True) -> None:
        self._is_allowed = is_allowed
        self._errors: dict[str, WorkbenchError] = {}

    @contextlib.contextmanager
    def catching(
        self, settings: Mapping[str, Any], kind: type[WorkbenchError] = WorkbenchError
    ) -> Iterator[None]:
        """Skip `settings` if the block raises an error of this kind, unless a rule is at fault."""
        try:
            yield
        except RuleFault:
            raise
        except kind as error:
            if not self._is_allowed:
                raise
            self._errors[settings_text(settings)] = error

    @property
    def reasons(self) -> dict[str, str]:
        """By the settings, in words."""
        return {label: _reason(error) for label, error in self._errors.items()}

    def notices(self) -> list[str]:
        """Lines for a caption."""
        reasons = list(self.reasons.items())
        lines = [f"Skipped {label}: {reason}" for label, reason in reasons[:_MOST_NAMED]]
        if rest := len(reasons[_MOST_NAMED:]):
            lines.append(f'Skipped {plural(rest, "more setting")}. See attrs["skipped"] for all.')
        return lines

    def first_error(self) -> WorkbenchError:
        """What to raise if nothing could be played."""
        label, error = next(iter(self._errors.items()))
        if isinstance(error, InvalidInput):
            return InvalidInput(error.problems, f"With {label}")
        return error


def _reason(error: WorkbenchError) -> str:
    if isinstance(error, InvalidInput):
        return " ".join(problem.message for problem in error.problems[:_MOST_NAMED])
    return str(error)
