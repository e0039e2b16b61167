"""Opening one game of an experiment on a table, at the moment that matters."""

import re
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal, NamedTuple

from workbench.engine.model.moves import Move
from workbench.engine.model.records import from_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE
from workbench.engine.ops.results import winners_of
from workbench.engine.play.position import Position
from workbench.engine.query.conditions import Condition
from workbench.engine.query.facts import Facts, Instruction
from workbench.errors import RuleFault
from workbench.history.editing import edited
from workbench.history.tree import Node
from workbench.sim.card_uses import MoveKey
from workbench.sim.interventions import CardAction, hand_over
from workbench.sim.simulation import PlayedGames, Simulation
from workbench.table import Table

Stage = Literal["start", "halfway", "settled", "handed", "end"]

_ANOTHER_GAME = (
    "This game went differently when it was replayed, which means that a rule behaves differently"
    " in compiled games and in plain Python. Do not trust these results. Use kit.check_game to"
    " find the move."
)


class Moment(NamedTuple):
    """The first step with one of `conditions`, `events` or `moves`, or failing that `stage`.

    With `passed_up`, it is the last chance of a player who never makes any of `moves`.
    """

    stage: Stage = "end"
    conditions: tuple[tuple[Instruction, ...], ...] = ()
    events: tuple[str, ...] = ()  # the names of their kinds
    moves: tuple[MoveKey, ...] = ()
    passed_up: bool = False

    @classmethod
    def when(cls, setup: Setup, condition: str) -> "Moment":
        return cls("end", (Condition.parse(setup, condition).steps,))


THE_END = Moment()


@dataclass(frozen=True)
class ExampleGame:
    """The game of `seed` in `simulation`, and the `other` game that it is compared with, if any.

    It opens at `moment`, or without one where the other game goes another way.
    """

    simulation: Simulation
    seed: int
    moment: Moment | None = None
    other: "ExampleGame | None" = None

    def against(self, other: "ExampleGame") -> "ExampleGame":
        return replace(self, other=other)

    def open(self, title: str) -> Table:
        table, played, nodes = self._replay()
        node, why = self._stop(table, played, nodes)
        table.title = title
        table.goto(node)
        table.note(why)
        return table

    def _stop(self, table: Table, played: PlayedGames, nodes: list[Node]) -> tuple[Node, str]:
        """Where the game opens, and a note in Markdown that says why."""
        if self.moment is None:
            return self._first_difference(table)
        if self.moment.passed_up:
            return _last_chance(self.moment.moves, played, nodes)
        return _node_at(self.moment, played, nodes)

    def _replay(self) -> tuple[Table, PlayedGames, list[Node]]:
        """The whole game, its summary, and the node after each number of moves."""
        played, table = self.simulation.replay(self.seed), Table(self.simulation.opening(self.seed))
        nodes = [table.node]
        for number, move in enumerate(played.script):
            if number == played["handed_at"][0]:
                self._hand_over(table, int(played["subject"][0]))
                nodes[-1] = table.node
            if move.tobytes() not in table.position.codes():
                raise RuleFault(_ANOTHER_GAME)
            table.cursor.make(table.position.spell(move.tobytes()))
            nodes.append(table.node)
        end = table.position.state
        if (end.ending, winners_of(end)) != (played["ending"][0], played["winners"][0]):
            raise RuleFault(_ANOTHER_GAME)
        return table, played, nodes

    def _hand_over(self, table: Table, seat: int) -> None:
        setup, intervention = self.simulation.setup, self.simulation.intervention
        state = table.position.copy_state()
        hand_over(state, intervention.record(setup), seat)
        gets = intervention.action in (CardAction.GIVE, CardAction.SWAP_IN)
        verb = "is given" if gets else "goes without"
        card = setup.cards[intervention.face].name
        sentence = f"{setup.names[seat]} {verb} {card}."
        if shared := intervention.shared_place(setup):
            sentence = f"A copy of {card} {'stays in' if gets else 'is taken from'} {shared.label}."
        table.cursor.commit(*edited(Position.of(setup, state), sentence))

    def _first_difference(self, table: Table) -> tuple[Node, str]:
        assert self.other
        ours, theirs = table.node.line(), self.other._replay()[0].node.line()
        if dict(Facts(ours[0].position)) != dict(Facts(theirs[0].position)):
            start = "The two games differ from the start."
        else:
            start = ""
        # Games that differ in one card begin with the edit that moves it.
        first = 0 if self.simulation.intervention.face == NONE else 2
        for node, twin in zip_longest(ours[first:], theirs[first:]):
            if node is None or twin is None or _sentences(node) != _sentences(twin):
                if start and (node is None or node.step <= 1):
                    return ours[0], start
                told, others = (_sentences(each) if each else [] for each in (node, twin))
                instead = next((text for text in others if text not in told), "")
                sequel = f" In the other game: {escape_markdown(instead)}" if instead else ""
                return node or ours[-1], f"Here the two games part.{sequel}"
        return ours[-1], start or "The two games go the same way."


def _node_at(moment: Moment, played: PlayedGames, nodes: list[Node]) -> tuple[Node, str]:
    handed = int(played["handed_at"][0])
    conditions = [Condition("", steps) for steps in moment.conditions]
    is_sought = bool(conditions or moment.events)
    for node in nodes if is_sought else ():
        has_event = any(event.kind in moment.events for event in node.events)
        if has_event or any(condition.holds(node.position) for condition in conditions):
            return node, "This is where it first happens."
    for number, code in enumerate(played.script if moment.moves else ()):
        mover = nodes[number].position.to_move
        counts = handed == NONE or (number >= handed and mover == played["subject"][0])
        if counts and _key(code.tobytes()) in moment.moves:
            return nodes[number + 1], "This is where it is first used."
    if moment.stage == "halfway":
        middle = nodes[0].position.state.turns + played["turns_played"][0] // 2
        node = next(node for node in nodes if node.position.state.turns >= middle)
        return node, "This is the middle of the game."
    if moment.stage == "settled" and played["settled_move"][0] == len(played.script):
        return nodes[-1], "The game ends. The winner had no lasting lead before this."
    return {
        "start": (nodes[0], ""),
        "settled": (nodes[played["settled_move"][0]], "From here on the winner stays ahead."),
        "handed": (nodes[handed], "This is where the card changes hands."),
        "end": (nodes[-1], "It never happens in this game." if is_sought else "The game ends."),
    }[moment.stage]


def _last_chance(
    moves: tuple[MoveKey, ...], played: PlayedGames, nodes: list[Node]
) -> tuple[Node, str]:
    made = zip(nodes, played.script, strict=False)
    users = {node.position.to_move for node, code in made if _key(code.tobytes()) in moves}
    for node in reversed(nodes[:-1]):
        position = node.position
        if position.to_move not in users and any(_key(c) in moves for c in position.bot_codes()):
            return node, "This is the player's last chance to use it, and they let it pass."
    return nodes[-1], "Everyone who can use it in this game does so."


def _key(code: bytes) -> MoveKey:
    move = from_bytes(Move, code)
    return move.verb, move.card, move.option


def _sentences(node: Node) -> list[str]:
    return [*(event.text for event in node.events), node.change.text]


def escape_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>!&~])", r"\\\1", text)
