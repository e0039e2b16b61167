"""The text of questions and their answers: `choose Bo`, `choose 2 red`, `choose yes`."""

import re
from collections.abc import Iterator

from workbench.games.hoarders.chain.allowing import next_answer
from workbench.games.hoarders.chain.answers import Answer, answer_at
from workbench.games.hoarders.chain.asking import answer_in, current_prompt, write_answer
from workbench.games.hoarders.chain.options import option_at
from workbench.games.hoarders.deck import layout_of, script_of
from workbench.games.hoarders.model.enums import COLOUR_NAMES, Flow, Phase, Verb
from workbench.games.hoarders.model.instructions import Question
from workbench.games.hoarders.model.queries import top_frame
from workbench.games.hoarders.model.scope import scope_of
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, GameSetup, Move, MovePart, new_move
from workbench.kit.text import fold

_NONE = "none"
PILE = re.compile(r"([0-9]{1,4}) (yellow|blue|red)(?: tokens?)?(?:,? and (?=\d)|,? |$)")
_ZONES = {
    Question.HOARDER: "hoarders",
    Question.ABILITY: "hoarders",
    Question.RESTRICTION: "restriction",
    Question.HAND_CARD: "hand",
    Question.DISCARDED: "discard",
}
_ASKED = {
    Question.PLAYER: "a player",
    Question.COLOUR: "a colour",
    Question.NUMBER: "how many",
    Question.OPTION: "an option",
    Question.HOARDER: "a Hoarder",
    Question.RESTRICTION: "a Restriction",
    Question.ABILITY: "an ability of a Hoarder",
    Question.HAND_CARD: "a card",
    Question.DISCARDED: "a card of the discard pile",
    Question.GOAL: "a Goal to guess",
    Question.GIVING: "the tokens to give",
}
_FOR_TOKENS = {Flow.LOSS: "lose", Flow.GIFT: "give", Flow.GAIN: "gain"}


def asked_for(state: State) -> str:
    """What the mover is to choose, in a few words."""
    prompt = current_prompt(state)
    row = state.tables.instructions[prompt.step]
    if prompt.question == Question.TOKENS:
        return f"the tokens to {'pay' if row.payment else _FOR_TOKENS.get(Flow(row.flow), 'take')}"
    if prompt.question == Question.OPTION and row.slot:
        return "yes or no"
    return _ASKED[Question(prompt.question)] + " to pay with" * bool(row.payment)


def spell_answer(setup: GameSetup, state: State, move: Move) -> list[MovePart]:
    prompt, answer = current_prompt(state), answer_in(move)
    question, ask = Question(prompt.question), f"Choose {asked_for(state)}."
    if question & Question.OF_TOKENS:
        piles = sorted(zip(COLOUR_NAMES, _tokens(answer), strict=True))
        return [
            MovePart(f"choose {' '.join(f'{n} {name}' for name, n in piles if n) or _NONE}", ask)
        ]
    if question == Question.PLAYER:
        return [MovePart(f"choose {setup.names[answer.seat]}", ask, seat=answer.seat)]
    if question == Question.COLOUR:
        return [MovePart(f"choose {COLOUR_NAMES[answer.number]}", ask)]
    if question == Question.NUMBER:
        return [MovePart(f"choose {answer.number}", ask)]
    if question == Question.OPTION:
        is_offer = state.tables.instructions[prompt.step].slot
        text = ("yes", "no")[answer.number] if is_offer else answer.number + 1
        option = layout_of(setup.cards).rows[option_at(state, prompt.step, answer.number)]
        return [MovePart(f"choose {text}", ask, meaning=option.text)]
    if answer.face == NONE:
        return [MovePart(f"choose {_NONE}", ask)]
    card, zone = setup.cards[answer.face], _ZONES.get(question)
    if question == Question.HAND_CARD:
        seat = prompt.seats.bit_length() - 1
        return [MovePart(f"choose {card.name}", ask, answer.face, seat, zone, "choose a card")]
    if answer.seat == NONE:
        return [MovePart(f"choose {card.name}", ask, answer.face, None, zone)]
    parts = [
        MovePart(
            f"choose {setup.names[answer.seat]}'s {card.name}", ask, answer.face, answer.seat, zone
        )
    ]
    if question == Question.ABILITY:
        meaning = script_of(card).abilities[answer.number].text
        parts.append(MovePart(str(answer.number + 1), "Which ability?", meaning=meaning))
    return parts


def _tokens(answer: Answer) -> tuple[int, int, int]:
    return answer.yellow, answer.blue, answer.red


def _move(answer: Answer) -> Move:
    move = new_move(Verb.CHOOSE)
    write_answer(move, answer)
    return move


def _legal_answers(state: State) -> Iterator[Answer]:
    scope, prompt = scope_of(top_frame(state)), current_prompt(state)
    index = next_answer(state, scope, prompt, 0)
    while index != NONE:
        yield answer_at(state, prompt, index)
        index = next_answer(state, scope, prompt, index + 1)


def read_answer(setup: GameSetup, state: State, text: str) -> list[Move]:
    """The answers that the words after `choose` could mean. Any other words are an illegal one."""
    wrong = [_move(Answer(NONE, NONE, NONE, 0, 0, 0))]
    if state.phase != Phase.CHOOSE or not state.chain.depth:
        return wrong
    if current_prompt(state).question & Question.OF_TOKENS:
        amounts = dict.fromkeys(COLOUR_NAMES, 0)
        for number, name in PILE.findall(text):
            amounts[name] += int(number)
        if (text and not PILE.sub("", text)) or text == _NONE:
            return [_move(Answer(NONE, NONE, 0, *amounts.values()))]
    exact, short = list[Move](), list[Move]()
    for move in map(_move, _legal_answers(state)):
        parts = spell_answer(setup, state, move)
        if fold(" ".join(part.text for part in parts)) == f"choose {text}":
            exact.append(move)
        elif text in _short_forms(setup, answer_in(move)):
            short.append(move)
    return exact or short or wrong


def _short_forms(setup: GameSetup, answer: Answer) -> Iterator[str]:
    """A colour without its number, and a card without its owner or its ability."""
    colours = [name for name, n in zip(COLOUR_NAMES, _tokens(answer), strict=True) if n]
    if len(colours) == 1:
        yield colours[0]
    if answer.seat != NONE and answer.face != NONE:
        name = fold(setup.cards[answer.face].name)
        yield from (
            name,
            f"{name} {answer.number + 1}",
            f"{fold(setup.names[answer.seat])}'s {name}",
        )
