"""Why a chain that was typed or edited cannot go on."""

from collections.abc import Iterator

from workbench.games.hoarders.chain.allowing import next_answer
from workbench.games.hoarders.chain.asking import current_prompt, open_questions, step_of
from workbench.games.hoarders.model.chain import Frame, Happening, Task
from workbench.games.hoarders.model.enums import Moment, Phase
from workbench.games.hoarders.model.queries import top_frame
from workbench.games.hoarders.model.scope import scope_of
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, Problem

_WITH_VICTIM = (Moment.THEFT, Moment.LOSS, Moment.REMOVAL)


def chain_problems(state: State) -> Iterator[Problem]:
    if message := _fault(state):
        yield Problem(message, None, "H28", ("pending" if state.chain.depth else "phase",))


def _fault(state: State) -> str:
    chain, is_waiting = state.chain, state.phase in (Phase.CHOOSE, Phase.RESPOND)
    frames = chain.frames[: chain.depth]
    played = {frame.card for frame in frames if frame.task == Task.PLAY}
    if not set(state.resolving.cards[: state.resolving.size]) <= played:
        return "A card can lie in resolving only while pending says that it is being played."
    if not chain.depth:
        return (
            "No card is waiting for a choice or a response, so this phase cannot occur."
            if is_waiting or chain.queued
            else ""
        )
    if not is_waiting:
        return "While a card is still resolving, the phase must be choose or respond."
    if not (
        all(_is_whole(state, each) for each in frames)
        and all(map(_is_told, chain.queue[: chain.queued]))
    ):
        return "A part of the pending chain lacks its player, its card or its place."
    frame = top_frame(state)
    if state.phase == Phase.RESPOND:
        is_asked = frame.task == Task.RESPONSES and frame.waiting >> max(state.to_move, 0) & 1
        return (
            ""
            if is_asked
            else "The cards that are resolving are not waiting for the player to move."
        )
    if frame.task >= Task.TRIGGERS or frame.step >= state.tables.abilities[frame.ability].count:
        return "The card that is resolving does not ask for a choice."
    if not open_questions(frame, state.tables.instructions[step_of(state, frame)]):
        return "The card that is resolving does not ask for a choice."
    prompt = current_prompt(state)
    if prompt.chooser != state.to_move:
        return "The card that is resolving asks someone other than the player to move."
    has_answer = next_answer(state, scope_of(frame), prompt, 0) != NONE
    return "" if has_answer else "There is nothing left to choose for the pending card."


def _is_whole(state: State, frame: Frame) -> bool:
    if frame.task >= Task.TRIGGERS:
        return _is_told(frame.cause)
    if NONE in (frame.card, frame.ability):
        return False
    return 0 <= frame.step <= state.tables.abilities[frame.ability].count


def _is_told(happening: Happening) -> bool:
    has_victim = happening.on != NONE or happening.moment not in _WITH_VICTIM
    has_tokens = any(happening.tokens) or happening.moment != Moment.GAIN or happening.before
    has_card = happening.card != NONE or happening.moment != Moment.REMOVAL
    return happening.by != NONE and has_victim and has_tokens and has_card
