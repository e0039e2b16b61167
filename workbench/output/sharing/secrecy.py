"""Which steps and which words a page from one seat's view may hold."""

import re
from collections.abc import Callable, Iterable

from workbench.engine.model.cards import Card
from workbench.engine.model.moves import Move
from workbench.engine.model.records import from_bytes
from workbench.engine.ops.turns import count_decision
from workbench.engine.play.position import Position
from workbench.errors import MoveError
from workbench.history.tree import Node
from workbench.odds.exact.branching import OnlyBranch, Uncountable
from workbench.odds.exact.lazy_state import LazyState

HIDDEN = "(hidden card)"


def line_since_last_edit(present: Node) -> list[Node]:
    """The steps up to `present` since the last edit or trigger.

    A designer sets up in full view of the cards, so those steps would show where each one went.
    """
    line = present.line()
    return line[max(i for i, node in enumerate(line) if node.change.kind != "move") :]


def is_foreseeable(before: Position, node: Node, seat: int) -> bool:
    """Whether `seat` could work out this step of a branch alone, without learning a secret."""
    after = node.position
    if node.change.kind != "move" or node.change.player != seat or node.chance:
        return False
    if after.to_move not in (seat, None) or before.sealed(seat).keys() - {seat}:
        return False
    named = {card for event in node.events for card in event.cards}
    turns_up_a_card = not named | _seen(after, seat) <= _seen(before, seat)
    return not turns_up_a_card and not _reads_a_secret(before, node.change.text, seat)


def _reads_a_secret(position: Position, move: str, seat: int) -> bool:
    """Whether the rules read, while they make `move`, a card or counter that `seat` cannot know."""
    lazy = LazyState(position)
    lazy.counters.hide(seat)
    unseen = set(range(len(lazy.cards))) - _seen(position, seat)
    lazy.new_bag([lazy.cards[card].face for card in unseen], unseen)
    lazy.branch = OnlyBranch()
    try:
        count_decision(lazy.state)
        position.setup.game.program.apply(lazy.state, from_bytes(Move, position.read(move).code))
    except (Uncountable, MoveError):  # the second, if the game's code has been changed since
        return True
    return False


def _seen(position: Position, seat: int) -> set[int]:
    state = position.state
    return {card for card in range(state.card_count) if state.cards[card].seen >> seat & 1}


def card_name_filter(line: Iterable[Node], seat: int) -> Callable[[str], str]:
    """A function that blanks, in a designer's prose, each card that `seat` never saw in `line`."""
    known, cards = set[Card](), set[Card]()
    for position in (node.position for node in line):
        faces = {position.state.cards[card].face for card in _seen(position, seat)}
        known.update(position.setup.cards[face] for face in faces)
        cards = cards or set(position.setup.cards)
    allowed = {spelling for card in known for spelling in _spellings(card)}
    # Known names are matched too, so that an unseen "1 of Hearts" spares "11 of Hearts".
    spellings = sorted({s for card in cards for s in _spellings(card)}, key=lambda s: (-len(s), s))
    choices = "|".join(f"({spelling})" for spelling in spellings)
    pattern = re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_])")

    def blank(match: re.Match[str]) -> str:
        return match[0] if spellings[(match.lastindex or 1) - 1] in allowed else HIDDEN

    return lambda text: pattern.sub(blank, text)


def _spellings(card: Card) -> set[str]:
    """Patterns for a card's names. A code of letters alone may also be a word, such as "ad"."""
    names = {card.name, card.name.partition(" (")[0], card.short, *card.aliases}
    written = {name: r"\s+".join(map(re.escape, name.split())) for name in names if name.strip()}
    return {
        pattern if len(name) <= 2 and name.isalpha() else f"(?i:{pattern}s?)"
        for name, pattern in written.items()
    }
