"""Putting into words what the real table must tell, and recognising the answer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from workbench.engine.play.unknowns import OpenQuestion
from workbench.paper.guessing import Variable
from workbench.paper.trials import WHICH_CARD, Action, Sight, StepTrial
from workbench.paper.views import PublicView
from workbench.text import fold, listing

YES, NO = "yes", "no"
OTHER_WAY = "You can also undo the move, name its cards with table.edit.name, and make it again."

_CHECK = "This depends on several unknown cards at once. Is it what happened?"
_SHOWN_IN = re.compile(r"^Which card (is shown in .*)\?[^?]*$")


class Alternative(NamedTuple):
    """What may be seen next, with guesses that lead to it."""

    text: str
    sights: tuple[Sight, ...]
    guesses: Mapping[Variable, int]
    card: Variable | None  # the one that is shown
    ends_game: bool


@dataclass(frozen=True, eq=False, repr=False)
class PendingStep(OpenQuestion):
    """A question, with all that is needed to go on with its step once it is answered.

    The step has shown the `agreed` sights so far, and `told` of its events are in the history.
    The alternatives are those that trials found, and it `is_complete` if there can be no other.
    If it `is_check`, all the trials went the same way, which is its one alternative.
    """

    action: Action
    agreed: tuple[Sight, ...]
    told: int
    alternatives: tuple[Alternative, ...]
    is_complete: bool = False
    is_check: bool = False

    def __repr__(self) -> str:
        if not self.is_check:
            return super().__repr__()
        how = f'If so, write table.answer("{YES}"). If not, give it a few words of what happened'
        return f"{self.text}\n  {self.options[0]}\n{how}. {OTHER_WAY}"

    @property
    def if_play_goes_on(self) -> str | None:
        """The answer that any further move implies, because all others end the game."""
        open_ended = [each.text for each in self.alternatives if not each.ends_game]
        return open_ended[0] if len(open_ended) == 1 and self.is_complete else None


def check_of(action: Action, trial: StepTrial, agreed: int, last: int) -> PendingStep:
    """Ask whether the real table saw the trial's sights from number `agreed` up to `last`.

    The end of the step is told, but not agreed on, since it may be a decision that is assumed.
    """
    sights = trial.sights[agreed : last + 1]
    told = [sight.value for sight in sights if sight.kind == "event"]
    if sights[-1].kind == "end":
        mover = sights[-1].value.values["to_move"]
        told.append(f"{mover} is to move." if mover else "The game is over.")
    run = tuple(sight for sight in sights if sight.kind != "end")
    only = Alternative(" ".join(told), run, trial.values, None, ends_game=False)
    step = _step_after(action, trial.sights[:agreed])
    return PendingStep(_CHECK, (only.text,), False, *step, (only,), is_check=True)


def is_check(question: OpenQuestion | None) -> bool:
    return isinstance(question, PendingStep) and question.is_check


def _step_after(action: Action, agreed: tuple[Sight, ...]) -> tuple[Action, tuple[Sight, ...], int]:
    return action, agreed, sum(sight.kind == "event" for sight in agreed)


def question_of(
    action: Action, trials: Sequence[StepTrial], at: int, is_complete: bool
) -> PendingStep:
    """Ask for sight `at`: the card at which the one trial has stopped, or else an event."""
    groups: dict[Sight, list[StepTrial]] = {}
    for trial in trials:
        groups.setdefault(trial.sights[at], []).append(trial)
    views = [sight.value for sight in groups if sight.kind == "end"]
    alternatives = [alternative(group, at, views) for group in groups.values()]
    alternatives.sort(key=lambda each: _reading_order(each.text))
    step = _step_after(action, trials[0].sights[:at])
    if len(trials) == 1 and (shown := trials[0].shown):
        names = tuple(action.position.setup.cards[face].name for face in shown.faces)
        return PendingStep(shown.question, names, True, *step, tuple(alternatives))
    texts = tuple(each.text for each in alternatives)
    return PendingStep("What happens next?", texts, False, *step, tuple(alternatives), is_complete)


def alternative(
    trials: Sequence[StepTrial], at: int, views: Sequence[PublicView] = ()
) -> Alternative:
    """What `trials` all see as sight number `at`. Other alternatives end in the `views`."""
    first, sight = trials[0], trials[0].sights[at]
    if sight.kind == "end":
        text = _differences(sight.value, views)
    else:
        text = _SHOWN_IN.sub(r"A card \1.", sight.value.removesuffix(WHICH_CARD))
    card = first.shown.variable if first.shown and sight.kind == "card" else None
    ends_game = all(trial.view.values["ending"] for trial in trials)
    return Alternative(text, (sight,), first.values, card, ends_game)


def _differences(view: PublicView, views: Sequence[PublicView]) -> str:
    own, others = view.values, [other.values for other in views]
    names = [name for name in own if any(other[name] != own[name] for other in others)]
    if own["to_move"] and len({other["to_move"] for other in others}) == len(others):
        return f"{own['to_move']} is to move."
    return "; ".join(f"{name} is {_shown(own[name])}" for name in names or ["ending"]) + "."


def _shown(value: object) -> str:
    return (listing(value) or "empty") if isinstance(value, tuple) else str(value or 0)


def _reading_order(text: str) -> list[tuple[int, str]]:
    """So that 9 comes before 10."""
    return [(int(n or 0), word) for n, word in re.findall(r"(-?[0-9]+)|([^0-9])", text)]


def matching(text: str, alternatives: Sequence[Alternative]) -> list[Alternative]:
    """The alternative that `text` is, or else those in which its words occur."""
    wanted = fold(text).removesuffix(".")
    words = re.compile(rf"(?<![\w-]){re.escape(wanted)}(?!\w)")
    exact = [each for each in alternatives if fold(each.text).removesuffix(".") == wanted]
    # Earlier files answer with the words of the card's question.
    exact += [each for each in alternatives if each.sights[:1] == (Sight("card", text),)]
    return exact or [each for each in alternatives if wanted and words.search(fold(each.text))]


def is_sentence_of(text: str, checked: Alternative) -> bool:
    """Whether `text` is all of a check's text, or a whole sentence. A word could mean anything."""
    return f". {fold(text).removesuffix('.')}." in f". {fold(checked.text)}"
