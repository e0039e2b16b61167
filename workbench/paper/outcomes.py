"""Finding what an action leads to: its one outcome, or else the question that decides it."""

import contextlib
import math
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from workbench.engine.model.state import NONE
from workbench.engine.ops.events import Event
from workbench.engine.play.position import Position, Transition
from workbench.engine.play.unknowns import Unknowns
from workbench.errors import WorkbenchError
from workbench.paper.combinations import Coverage, Guesses, try_combinations
from workbench.paper.guessing import MOST_TRIALS, Guesser, GuessSweep, Variable
from workbench.paper.legality import faces_in
from workbench.paper.listing import pass_in
from workbench.paper.questions import (
    NO,
    OTHER_WAY,
    YES,
    Alternative,
    PendingStep,
    alternative,
    check_of,
    is_sentence_of,
    matching,
    question_of,
)
from workbench.paper.trials import WHICH_CARD, Action, Sight, StepTrial, first_difference, run_trial
from workbench.paper.views import PublicView
from workbench.paper.world import Impossible, World
from workbench.text import fold, listing, quote

# How many more combinations are tried once every value has been: while all trials agree, and after.
_PATIENCE, _LITTLE_PATIENCE = 48, 2
_MOST_PASSES = 24
_PROGRESS = ("to_move", "turn", "turns", "phase", "round", "ending", "winner", "joint_winners")


def carry_out(action: Action, before: Position | None = None) -> Transition:
    """Make a step, up to its end or its first question. Raises `Impossible` if no cards fit it.

    If a question leaves open how the table looks, it looks as `before`, by default as it did.
    """
    search = _OutcomeSearch(action)
    names = [face for face in action.names if face is not None]
    return search.go_on(search.find({}, names), before or action.position, 0)


def answer(position: Position, text: str) -> tuple[str, Transition]:
    """The answer to the open question as it is saved, and how the step then goes on."""
    step = position.question
    assert isinstance(step, PendingStep)
    faces, for_cards = position.setup.face_of, [each for each in step.alternatives if each.card]
    found = [] if step.is_for_card else matching(text, step.alternatives)
    if len(found) > 1:
        raise WorkbenchError(
            f"{quote(text)} could mean {listing((quote(f.text) for f in found), 'or')}."
        )
    if step.is_check and fold(text) == NO:
        raise WorkbenchError(f"Say what happened instead, in a few words. {OTHER_WAY}")
    if found and step.is_check and not is_sentence_of(text, found[0]):
        raise WorkbenchError(f"{quote(text)} does not say whether it happened so. {step!r}")
    try:
        if step.is_check and (found or fold(text) == YES):
            return YES, _go_on(position, step, step.alternatives[0], is_checked=True)
        if step.is_for_card or (not found and text in faces and len(for_cards) == 1):
            face = faces[text]
            return position.setup.cards[face].name, _with_card(position, step, for_cards[0], face)
        if found:
            return found[0].text, _go_on(position, step, found[0])
        # The same words must find it again when the file is read.
        return text, _go_on(position, step, _unlisted(step, text))
    except Impossible:
        is_sure = step.is_for_card or step.is_complete
        fault = "does not fit" if is_sure else "was not found to fit"
        raise WorkbenchError(f"{quote(text)} {fault} what has been recorded. {step!r}") from None


def _go_on(
    position: Position, step: PendingStep, chosen: Alternative, is_checked: bool = False
) -> Transition:
    search = _OutcomeSearch(step.action, (*step.agreed, *chosen.sights), is_checked)
    return search.go_on(search.find(chosen.guesses), position, step.told)


def _with_card(position: Position, step: PendingStep, shown: Alternative, face: int) -> Transition:
    search = _OutcomeSearch(step.action, (*step.agreed, *shown.sights, Sight("face", face)))
    kept = {key: face if key == shown.card else n for key, n in shown.guesses.items()}
    return search.go_on(search.find(kept, [face]), position, step.told)


def _unlisted(step: PendingStep, text: str) -> Alternative:
    """Look harder for an outcome with these words, since a rare one may not have come up."""
    start, hints = len(step.agreed), faces_in(step.action.position.setup, text)
    hints += [int(number) - less for number in re.findall(r"[0-9]{1,9}", text) for less in (0, 1)]
    expected = step.alternatives[0].sights if step.is_check else ()

    def surprise(trial: StepTrial) -> Alternative:
        """Its sights up to the first one that a check did not foresee."""
        pairs = zip(trial.sights[start:], expected, strict=False)
        at = start + next((n for n, (a, b) in enumerate(pairs) if a != b), len(expected))
        return alternative([trial], at)._replace(sights=trial.sights[start : at + 1])

    search = _OutcomeSearch(step.action, step.agreed)
    guesses = step.alternatives[0].guesses
    return surprise(search.find(guesses, hints, lambda t: bool(matching(text, [surprise(t)]))))


class _OutcomeSearch:
    """The trials of one action that begin with the `agreed` sights.

    If it `is_checked`, the designer has confirmed where they lead, so they need not be complete.
    """

    def __init__(
        self, action: Action, agreed: Sequence[Sight] = (), is_checked: bool = False
    ) -> None:
        self._is_checked, self._has_single_guesses = is_checked, False
        self._action, self._agreed, self._world = action, agreed, World(action.position)
        self._fault: Exception | None = None
        self._outcomes: dict[tuple[Sight, ...], StepTrial] = {}
        self._secrets = defaultdict[int, set[int | None]](set)
        self._varying_events: set[int] = set()
        self._views: set[PublicView] = set()

    def find(
        self,
        kept: Mapping[Variable, int],
        hints: Collection[int] = (),
        fits: Callable[[StepTrial], bool] = lambda trial: True,
    ) -> StepTrial:
        """Any one trial, with guesses like those that are `kept` or among the `hints`."""
        contradicted = False
        for guesser in GuessSweep(MOST_TRIALS, kept, hints, loosens=True):
            earlier, self._fault = self._fault, None
            if (trial := self._try(guesser)) and fits(trial):
                return trial
            contradicted |= self._fault is None
            self._fault = earlier or self._fault
        raise Impossible if contradicted or not self._fault else self._fault

    def go_on(self, first: StepTrial, before: Position, told: int) -> Transition:
        """What follows the agreed sights. `before` is on show, and `told` events are known."""
        coverage = self._explore(first)
        if (whole := self._whole_step()) and whole is not first and coverage.sights < math.inf:
            coverage = try_combinations(whole, self._try_and_note)
            whole = self._whole_step()
        trials = list(self._outcomes.values())
        at = first_difference(trials) if len(trials) > 1 else len(first.sights) - 1
        stated = len(whole.sights) if whole else at  # the sights that would go into the record
        counters = self._unknown_counters(first, coverage)
        if stated > max(coverage.sights, self._certain_sights()) and not self._is_checked:
            question = check_of(self._action, whole or first, len(self._agreed), stated - 1)
        elif whole:
            is_assumed = len(trials) > 1 or (whole.asks and not self._action.is_deal)
            unknown = Unknowns(counters, whole.unknown_sealed, is_assumed=is_assumed)
            events = self._events(whole, coverage)[told:]
            return Transition(whole.position(self._world, unknown), events)
        else:
            question = question_of(self._action, trials, at, coverage.sights == math.inf)
        events = self._events(first, coverage)[told : question.told]
        # The table is shown as it is at the question only if that is the same in every trial.
        all_stop_there = not coverage.gave_up and all(len(t.sights) == at + 1 for t in trials)
        if not (all_stop_there and len({view[1:] for view in self._views}) == 1):
            unknown = replace(before.unknown or Unknowns(), question=question)
            return Transition(replace(before, unknown=unknown), events)
        state = first.position(self._world).copy_state()
        for name in _PROGRESS if len(self._views) > 1 or state.ending != NONE else ():
            setattr(state, name, getattr(before.state, name))
        unknown = Unknowns(counters, first.unknown_sealed, question)
        return Transition(Position.of(before.setup, state, unknown), events)

    def _certain_sights(self) -> int:
        """The agreed ones, and the event of a card that has just been named for it."""
        if [sight.kind for sight in self._agreed[-2:]] != ["card", "face"]:
            return len(self._agreed)
        return len(self._agreed) + bool(self._agreed[-2].value.endswith(WHICH_CARD))

    def _try(self, guesser: Guesser) -> StepTrial | None:
        try:
            return run_trial(self._world, self._action, guesser, self._agreed)
        except Impossible:
            return None
        except Exception as error:  # these guesses may be ones under which the move is not legal
            self._fault = error
            return None

    def _try_and_note(self, guesser: Guesser) -> tuple[StepTrial | None, Guesses]:
        if trial := self._try(guesser):
            self._note(trial)
        return trial, trial.guesses if trial else self._world.guesses

    def _explore(self, first: StepTrial) -> Coverage:
        """Try all combinations, and then a sample of those that were too many or need not be."""
        self._note(first)
        coverage = try_combinations(first, self._try_and_note)
        for sweep in self._sweeps(first) if coverage.gave_up or self._has_single_guesses else ():
            for guesser in sweep:
                self._try_and_note(guesser)
                if len(self._outcomes) > 1:
                    sweep.patience = _LITTLE_PATIENCE
                    # Nobody could be asked sooner than the first whose cards are tested.
                    soonest = (t.asks and len(t.tested) == 1 for t in self._outcomes.values())
                    if any(soonest) and not coverage.gave_up:
                        return coverage
        return coverage

    def _unknown_counters(self, first: StepTrial, coverage: Coverage) -> frozenset[int]:
        """The secret ones that may have other values than in the `first` trial."""
        return frozenset(
            at
            for at, seen in self._secrets.items()
            if seen != {first.secrets[at]} or None in seen or coverage.gave_up
        )

    def _sweeps(self, first: StepTrial) -> Iterator[GuessSweep]:
        """Vary the guesses after the agreed sights, and then those before, a group at a time."""
        earlier = {
            v: guess for v, guess in first.guesses.items() if guess.moment < len(self._agreed)
        }
        for group in (None, *dict.fromkeys(guess.group for guess in earlier.values())):
            kept = {v: guess.value for v, guess in earlier.items() if guess.group != group}
            yield GuessSweep(_PATIENCE if group is None else _LITTLE_PATIENCE, kept)

    def _note(self, trial: StepTrial) -> None:
        alike = self._outcomes.setdefault(trial.sights, trial)
        self._views.add(trial.view)
        self._has_single_guesses |= any(not guess.combines for guess in trial.guesses.values())
        for offset, value in trial.secrets.items():
            self._secrets[offset].add(value)
        pairs = enumerate(zip(alike.events, trial.events, strict=False))
        self._varying_events |= {n for n, (a, b) in pairs if (a.kind, a.text) != (b.kind, b.text)}

    def _events(self, trial: StepTrial, coverage: Coverage) -> tuple[Event, ...]:
        """Its events. One that tells its player of something unknown reads as it does to others."""
        events, sentences = list(trial.events), trial.sentences
        secret = {kind.name for kind in self._world.setup.game.events if kind.others}
        is_unsure = len(self._outcomes) > 1 or coverage.gave_up
        for number, (event, sentence) in enumerate(zip(events, sentences, strict=False)):
            if number in self._varying_events or (is_unsure and event.kind in secret):
                events[number] = Event("", "", sentence, event.player, depth=event.depth)
        return tuple(events)

    def _whole_step(self) -> StepTrial | None:
        """The only outcome, or else one that asks a player, if passing leads to all the others.

        To assume such a decision, as for a reaction that only some hands allow, rules nothing out.
        """
        trials = list(self._outcomes.values())
        ended = [trial for trial in trials if not trial.shown]
        if len(trials) == 1:
            return next(iter(ended), None)
        start = self._action.position.state
        for trial in sorted(ended, key=lambda trial: (len(trial.sights), len(trial.guesses))):
            position = trial.position(self._world)
            if position.phase.shared or position.state.turns == start.turns:
                others = (other for other in trials if other is not trial)
                if all(_passes_to(position, trial.sentences, other) for other in others):
                    return trial
        return None


def _passes_to(position: Position, sentences: list[str], goal: StepTrial) -> bool:
    """Whether passes lead to the outcome of `goal`, under its guesses and with its events."""
    with contextlib.suppress(Impossible):
        for _ in range(_MOST_PASSES):
            if (action := pass_in(position)) is None:
                return False
            world = World(position)
            trial = run_trial(world, action, Guesser(goal.values))
            sentences = sentences + trial.sentences
            if trial.shown or trial.view[:2] == goal.view[:2]:
                said = iter(sentences)
                same_stop = trial.sights[-1] == goal.sights[-1] if trial.shown else not goal.shown
                return same_stop and all(sentence in said for sentence in goal.sentences)
            position = trial.position(world)
    return False
