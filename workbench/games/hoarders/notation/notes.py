"""Sentences about what is pending, for the table. All of it is public."""

from collections.abc import Iterator

from workbench.games.hoarders.chain.asking import current_prompt
from workbench.games.hoarders.model.chain import Happening
from workbench.games.hoarders.model.enums import COLOUR_NAMES, CardKind, Moment, Phase
from workbench.games.hoarders.model.events import SKIP_NAMES
from workbench.games.hoarders.model.instructions import Question
from workbench.games.hoarders.model.queries import kind_of, top_frame
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.notation.answers import asked_for
from workbench.kit import NONE, GameSetup, face_of
from workbench.kit.text import listing, plural

_MOMENTS = {
    Moment.GAIN: "{by}'s gain of {tokens}",
    Moment.TURN_START: "the start of {by}'s turn",
    Moment.TURN_END: "the end of {by}'s turn",
    Moment.PLAY: "{by}'s {card}",
    Moment.ENTER: "the arrival of {by}'s {card}",
    Moment.USE: "{by}'s use of {card}",
    Moment.THEFT: "{by}'s taking {tokens} from {on}",
    Moment.LOSS: "{on}'s loss of {tokens}",
    Moment.REMOVAL: "the removal of {on}'s {card}",
    Moment.DRAW: "{by}'s draw",
    Moment.DISCARD: "{by}'s discarding {card}",
    Moment.WIN: "{by}'s win",
}


def notes(setup: GameSetup, state: State) -> Iterator[str]:
    """The question comes first, if there is one."""
    if state.chain.depth and state.to_move != NONE:
        mover, frame = setup.names[state.to_move], top_frame(state)
        if state.phase == Phase.RESPOND:
            yield f"{mover} may respond to {_described(setup, state, frame.cause)}."
        else:
            card = f"{setup.names[frame.actor]}'s {_name(setup, state, frame.card)}"
            yield f"{mover} chooses {asked_for(state)} for {card}."
            if current_prompt(state).question == Question.OPTION:  # its words say what each means
                yield _words(setup, state, frame.card)
    for lasting in state.lasting[: state.lasting_count]:
        turns = f"{plural(lasting.turns, 'more turn')} of {setup.names[lasting.whose]}'s"
        until = f"until the start of the last of {turns}" if lasting.until_start else f"for {turns}"
        card = _name(setup, state, lasting.card)
        yield f"An effect of {card} holds for {setup.names[lasting.seat]} {until}."
    for name, player in zip(setup.names, state.players, strict=False):
        for what, due in zip(SKIP_NAMES, player.skips, strict=True):
            if due:
                yield f"{name} is to skip {plural(due, what)}."
        if player.extra_turns:
            yield f"{name} is to take {plural(player.extra_turns, 'extra turn')}."


def _words(setup: GameSetup, state: State, card: int) -> str:
    printed = setup.cards[face_of(state, card)]
    return f"{printed.name}: {' '.join(paragraph.text for paragraph in printed.paragraphs)}"


def _name(setup: GameSetup, state: State, card: int) -> str:
    face = face_of(state, card)
    return "Goal" if kind_of(state, face) == CardKind.GOAL else setup.cards[face].name


def _described(setup: GameSetup, state: State, cause: Happening) -> str:
    tokens = [f"{n} {name}" for n, name in zip(cause.tokens, COLOUR_NAMES, strict=True) if n]
    return _MOMENTS[Moment(cause.moment)].format(
        by=setup.names[cause.by],
        on=setup.names[cause.on],
        tokens=listing(tokens),
        card="" if cause.card == NONE else _name(setup, state, cause.card),
    )
