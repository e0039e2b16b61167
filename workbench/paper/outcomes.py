"""Finding what an action leads to: its one outcome, or else the question that decides it."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from workbench.engine.model.state import NONE
from workbench.engine.ops.events import Event
from workbench.engine.play.position import Position, Transition
from workbench.engine.play.unknowns import Unknowns
from workbench.errors import WorkbenchError
from workbench.paper.guessing import MOST_TRIALS, Guesser, GuessSweep, Variable
from workbench.paper.legality import faces_in
from workbench.paper.listing import pass_in
from workbench.paper.questions import Alternative, PendingStep, alternative, matching, question_of
from workbench.paper.trials import Action, Sight, StepTrial, run_trial
from workbench.paper.views import PublicView
from workbench.paper.world import Impossible, World
from workbench.text import listing, quote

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
    """The answer to the open question in its full form, and how the step then goes on."""
    step = position.question
    assert isinstance(step, PendingStep)
    faces, for_cards = position.setup.face_of, [each for each in step.alternatives if each.card]
    found = [] if step.is_for_card else matching(text, step.alternatives)
    if len(found) > 1:
        raise WorkbenchError(
            f"{quote(text)} could mean {listing((quote(f.text) for f in found), 'or')}."
        )
    try:
        if step.is_for_card or (not found and text in faces and len(for_cards) == 1):
            face = faces[text]
            return position.setup.cards[face].name, _with_card(position, step, for_cards[0], face)
        chosen = found[0] if found else _unlisted(step, text)
        search = _OutcomeSearch(step.action, (*step.agreed, chosen.sight))
        return chosen.text, search.go_on(search.find(chosen.guesses), position, step.told)
    except Impossible:
        message = f"{quote(text)} does not fit what has been recorded. {step!r}"
        raise WorkbenchError(message) from None


def _with_card(position: Position, step: PendingStep, shown: Alternative, face: int) -> Transition:
    search = _OutcomeSearch(step.action, (*step.agreed, shown.sight, Sight("face", face)))
    kept = {key: face if key == shown.card else n for key, n in shown.guesses.items()}
    return search.go_on(search.find(kept, [face]), position, step.told)


def _unlisted(step: PendingStep, text: str) -> Alternative:
    """Look harder for an outcome with these words, since a rare one may not have come up."""
    at, hints = len(step.agreed), faces_in(step.action.position.setup, text)
    hints += [int(number) - less for number in re.findall(r"[0-9]{1,9}", text) for less in (0, 1)]

    def fits(trial: StepTrial) -> bool:
        return bool(matching(text, [alternative([trial], at)]))

    search = _OutcomeSearch(step.action, step.agreed)
    return alternative([search.find(step.alternatives[0].guesses, hints, fits)], at)


class _OutcomeSearch:
    """The trials of one action that begin with the `agreed` sights."""

    def __init__(self, action: Action, agreed: Sequence[Sight] = ()) -> None:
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
        self._explore(first)
        trials = list(self._outcomes.values())
        whole = trials[0] if len(trials) == 1 and not first.shown else self._open_window(trials)
        counters = frozenset(
            at for at, seen in self._secrets.items() if seen != {first.secrets[at]} or None in seen
        )
        if whole:
            unknown = Unknowns(counters, whole.unknown_sealed, is_assumed=len(trials) > 1)
            return Transition(whole.position(self._world, unknown), self._events(whole)[told:])
        question = question_of(self._action, trials)
        events = self._events(first)[told : question.told]
        # The table is shown as it is at the question only if that is the same in every trial.
        all_stop_there = all(len(trial.sights) == len(question.agreed) + 1 for trial in trials)
        if not (all_stop_there and len({view[1:] for view in self._views}) == 1):
            unknown = replace(before.unknown or Unknowns(), question=question)
            return Transition(replace(before, unknown=unknown), events)
        state = first.position(self._world).copy_state()
        for name in _PROGRESS if len(self._views) > 1 or state.ending != NONE else ():
            setattr(state, name, getattr(before.state, name))
        unknown = Unknowns(counters, first.unknown_sealed, question)
        return Transition(Position.of(before.setup, state, unknown), events)

    def _try(self, guesser: Guesser) -> StepTrial | None:
        try:
            return run_trial(self._world, self._action, guesser, self._agreed)
        except Impossible:
            return None
        except Exception as error:  # these guesses may be ones under which the move is not legal
            self._fault = error
            return None

    def _explore(self, first: StepTrial) -> None:
        self._note(first)
        for sweep in self._sweeps(first) if first.guesses else ():
            for guesser in sweep:
                if trial := self._try(guesser):
                    self._note(trial)
                if len(self._outcomes) > 1:
                    sweep.patience = _LITTLE_PATIENCE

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
        for offset, value in trial.secrets.items():
            self._secrets[offset].add(value)
        pairs = enumerate(zip(alike.events, trial.events, strict=False))
        self._varying_events |= {n for n, (a, b) in pairs if (a.kind, a.text) != (b.kind, b.text)}

    def _events(self, trial: StepTrial) -> tuple[Event, ...]:
        """Its events. One that tells its player of something unknown reads as it does to others."""
        events, sentences = list(trial.events), trial.sentences
        secret = {kind.name for kind in self._world.setup.game.events if kind.others}
        for number, (event, sentence) in enumerate(zip(events, sentences, strict=False)):
            if number in self._varying_events or (len(self._outcomes) > 1 and event.kind in secret):
                events[number] = Event("", "", sentence, event.player, depth=event.depth)
        return tuple(events)

    def _open_window(self, trials: Sequence[StepTrial]) -> StepTrial | None:
        """The trial that asks a player who may have had no say, if passing leads to all the others.

        To assume such a decision, as for a reaction that only some hands allow, rules nothing out.
        """
        ended = [trial for trial in trials if not trial.shown] if len(trials) > 1 else []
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
