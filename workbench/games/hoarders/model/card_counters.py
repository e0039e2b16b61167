"""The tokens on a card, by the number of their colour."""

from workbench.games.hoarders.model.enums import Colour
from workbench.games.hoarders.model.state import State
from workbench.kit import NONE, rule

MAX_ON_CARD = 9999


@rule
def on_card(state: State, card: int, colour: int) -> int:
    if card == NONE:
        return 0
    kept = state.on_cards[card]
    return (
        kept.yellow if colour == Colour.YELLOW else kept.blue if colour == Colour.BLUE else kept.red
    )


@rule
def set_on_card(state: State, card: int, colour: int, tokens: int) -> None:
    kept = state.on_cards[card]
    if colour == Colour.YELLOW:
        kept.yellow = tokens
    elif colour == Colour.BLUE:
        kept.blue = tokens
    else:
        kept.red = tokens
