"""How far ahead a query looks: `3 rounds`, `this turn`, `5 cards`, or to the end."""

import re
from dataclasses import dataclass
from typing import Self

from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE, UNLIMITED
from workbench.engine.model.zones import Place
from workbench.engine.play.position import Position
from workbench.engine.query.facts import Instruction
from workbench.engine.query.probes import Op
from workbench.errors import WorkbenchError
from workbench.names import number_between
from workbench.sim.limits import Limit
from workbench.text import fold, plural, quote

_HORIZON = re.compile(r"(?:(?:the )?next |this |an? |one )?([-+0-9.]*) ?(move|turn|round|card)s?")
_WHOLE_GAME = re.compile(r"(?:(?:the )?(?:rest|end) of )?(?:the |this )?(?:whole )?game|the end")
_LONGEST = 1_000_000


@dataclass(frozen=True)
class Horizon:
    """`count` of `unit`. The turn or round under way is the first. No unit means the whole game."""

    count: int = 0
    unit: str = ""

    @classmethod
    def parse(cls, text: object, argument: str = "within") -> Self:
        if text is None or _WHOLE_GAME.fullmatch(fold(str(text)[:100])):
            return cls()
        found = _HORIZON.fullmatch(fold(str(text)[:100]))
        if found is None:
            raise WorkbenchError(
                f"Cannot read {argument}={quote(text)}. Give a number of moves, turns, rounds or"
                ' cards, such as "3 rounds", or "the game" for the rest of it.'
            )
        unit = found[2]
        return cls(number_between(f"The number of {unit}s", found[1] or 1, 1, _LONGEST), unit)

    def __str__(self) -> str:
        if self.count == 1 and self.unit in ("turn", "round"):
            return f"this {self.unit}"
        return plural(self.count, self.unit) if self.unit else "the game"

    def write(
        self, limit: Limit, position: Position, seat: int, steps: tuple[Instruction, ...]
    ) -> None:
        """Fill in `limit`. Cards are drawn by `seat`, from the pile that `steps` ask about."""
        state = position.state
        limit.decisions = state.decisions + self.count if self.unit == "move" else UNLIMITED
        limit.turns = state.turns + self.count if self.unit == "turn" else UNLIMITED
        limit.round = state.round + self.count if self.unit == "round" else UNLIMITED
        limit.source = NONE
        if self.unit != "card":
            return
        if any(step.op in (Op.FIRED, Op.MOVE_COUNT) for step in steps):
            raise WorkbenchError(
                "Looking a number of cards ahead plays no move, so no event can happen. Ask about"
                " a card by its name, or look a number of moves, turns or rounds ahead."
            )
        source, target = _draw_route(position.setup, seat, named_faces(steps))
        size = source.pile(state).size
        if self.count > size:
            raise WorkbenchError(
                f"There {'is' if size == 1 else 'are'} only {plural(size, 'card')} in"
                f" {source.label}. To look past a reshuffle, ask within turns or rounds."
            )
        limit.source, limit.target, limit.bottom = source.number, target.number, size - self.count


def named_faces(steps: tuple[Instruction, ...]) -> list[int]:
    """The cards that a condition names."""
    return [
        step.left if step.op == Op.TOUCHED else step.right
        for step in steps
        if step.op in (Op.TOUCHED, Op.COPIES)
    ]


def _draw_route(setup: Setup, seat: int, faces: list[int]) -> tuple[Place, Place]:
    """The face-down pile that could hold the first named card, and where `seat` would keep it."""
    kinds = {setup.cards[face].kind for face in faces[:1]}
    piles = [p for p in setup.places if p.zone.seen_by == "nobody" and kinds <= {*p.zone.holds}]
    if not piles:
        raise WorkbenchError(f"{setup.game.title} has no face-down pile to draw that from.")
    own = [p for p in setup.places if p.seat == seat and {*piles[0].zone.holds} <= {*p.zone.holds}]
    own.sort(key=lambda place: place.zone.seen_by != "owner")
    return piles[0], own[0] if own else setup.place("out")
