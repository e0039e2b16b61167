"""Who plays each seat."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from workbench.bots.adapting import adaptation, adapting, is_adapting
from workbench.bots.base import Bot
from workbench.bots.faults import fault_at, fault_from
from workbench.bots.function import FunctionBot
from workbench.bots.specs import LEARNING_BOTS, BotSpec, make_bot
from workbench.engine.backend import calls, installing
from workbench.engine.model.move_text import LegalMove
from workbench.engine.model.moves import Move
from workbench.engine.model.records import address_of, from_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.ops.hidden_cards import HiddenCards
from workbench.engine.play.position import Position
from workbench.engine.plugins.custom import CustomFault
from workbench.errors import RuleFault, WorkbenchError
from workbench.tasks.stopping import stoppable
from workbench.text import listing, plural

Bots = BotSpec | Sequence[BotSpec] | Mapping[str, BotSpec]


class Lineup:
    """A bot for each seat.

    `bots` is one bot for all, a list (or comma list) with one for each seat, or a mapping by
    player name, in which a player who is left out is `greedy`. `given` holds one for each seat.
    """

    def __init__(self, setup: Setup, bots: Bots) -> None:
        self.setup = setup
        self.given = _one_each(setup, bots)
        self.bots = tuple(make_bot(spec) for spec in self.given)
        self.names = tuple(bot.name for bot in self.bots)
        for bot in self.bots:
            bot.check_game(setup)

    def learn(self, threads: int | None = None) -> None:
        """Train the bots that have yet to learn the set-up, which may take a minute."""
        bots = self.bots
        trained = {bot: bot.trained(self.setup, threads) for bot in dict.fromkeys(bots)}
        if self.bots is bots:  # or else another thread was quicker, and may have installed its own
            self.bots = tuple(trained[bot] for bot in bots)

    @property
    def is_trained(self) -> bool:
        return all(bot.is_trained(self.setup) for bot in set(self.bots))

    @property
    def specs(self) -> tuple[BotSpec, ...]:
        """Like `given`, with each learned bot itself in the place of its name or file."""
        self.learn()
        pairs = zip(self.bots, self.given, strict=True)
        return tuple(bot if isinstance(bot, LEARNING_BOTS) else spec for bot, spec in pairs)

    def adapting(self, baseline: Setup) -> "Lineup":
        """One whose learned bots start as they are for `baseline`, and adapt to this set-up."""
        return self._with_learning_bots(lambda bot: adapting(bot, baseline))

    @property
    def is_adapting(self) -> bool:
        return any(map(is_adapting, self.given))

    def adaptation(self, number: int) -> "Lineup":
        """One of the `ADAPTATIONS` of an adapting line-up."""
        return self._with_learning_bots(lambda bot: adaptation(bot, number))

    def _with_learning_bots(self, change: Callable[[Bot], Bot]) -> "Lineup":
        pairs = ((make_bot(spec), spec) for spec in self.given)
        specs = [change(bot) if isinstance(bot, LEARNING_BOTS) else spec for bot, spec in pairs]
        return Lineup(self.setup, specs)

    @property
    def label(self) -> str:
        """`greedy bots`, or `search for Ann and greedy for Bo`, and then any remarks."""
        remarks = {text for bot in set(self.bots) for text in bot.remarks(self.setup)}
        aside = f" ({'; '.join(sorted(remarks))})" if remarks else ""
        if len(set(self.names)) == 1:
            return f"{self.names[0]} bots{aside}"
        seats = zip(self.names, self.setup.names, strict=True)
        return listing(f"{bot} for {player}" for bot, player in seats) + aside

    @property
    def calls_python(self) -> bool:
        """Whether a designer's function plays. It is only ever called from one thread at a time."""
        return any(isinstance(bot, FunctionBot) for bot in self.bots)

    def move(self, position: Position) -> LegalMove:
        """The move of the player to move: the same one that playouts make."""
        codes = position.bot_codes()
        if position.to_move is None or not codes:
            cause = position.problems()[0] if position.problems() else "the game is over."
            raise WorkbenchError(f"No bot can move: {cause}")
        self.learn()
        index = self.bots[position.to_move].choose(position) if len(codes) > 1 else 0
        return position.spell(codes[index])

    def sample_world(self, state: BaseState, hidden: HiddenCards, seed: int) -> None:
        """Do in plain Python what `calls.sample_world` does, to a state that is not installed.

        An error in a rule or a bot is raised as a `RuleFault` that shows the position.
        """

        def resample(state: BaseState, seat: int) -> None:
            if function := self.setup.game.program.resample:
                function(state, seat)

        def choose(state: BaseState, _: object) -> Move:
            return from_bytes(Move, self.move(Position.of(self.setup, state)).code)

        try:
            stoppable(calls.sample_world_with, state, hidden, None, seed, resample, choose)
        except RuleFault:
            raise
        except Exception as error:
            raise fault_from(Position.of(self.setup, state), "A rule", error) from error

    def install(
        self,
        state: BaseState,
        *,
        cross_check: bool = True,
        describe_speed: installing.SpeedDescriber | None = None,
    ) -> None:
        """Make `state` fit for kernels, compiling if need be. It must not outlive this line-up."""
        self.learn()
        installing.install(
            self.setup, state, cross_check=cross_check, describe_speed=describe_speed
        )
        for seat, bot in enumerate(self.bots):
            bot.install(self.setup, state, seat)

    def caught(self, state: BaseState) -> RuleFault | None:
        """The error of a designer's bot that stopped the playout in `state`, if any."""
        for bot in self.bots:
            if isinstance(bot, FunctionBot) and address_of(state) in bot.faults:
                return bot.faults.pop(address_of(state))
        return None

    def diagnose(self, position: Position, first_moves: Sequence[LegalMove] = ()) -> RuleFault:
        """Play a game that failed in a kernel again, a step at a time, to find the real error.

        With `first_moves`, the game began with one of those moves.
        """
        openings: Sequence[LegalMove | None] = first_moves or [None]
        for first in openings:
            if fault := stoppable(self._first_fault, position, first):
                return fault
        message = "A compiled rule raised an error that it does not raise in plain Python."
        if compiled := installing.compiled_designers_hooks(self.setup):
            installing.stop_compiling(compiled)
            message += " Run this again, and your rules will be played as plain Python."
        return RuleFault(message)

    def _first_fault(self, position: Position, first: LegalMove | None) -> RuleFault | None:
        """The first error in the game from `position`, if it has one."""
        game = self.setup.game
        scorers = [game.program.score_position, *(measure.function for measure in game.measures)]
        while True:
            try:
                for scorer, seat in itertools.product(scorers, range(position.state.seats)):
                    scorer(position.state, seat)
                if position.ending:
                    return None
                if not position.codes():
                    return fault_at(position, "The game goes on, but no move is legal.")
                position, first = position.after(first or self.move(position)).position, None
            except CustomFault as error:
                placed = fault_at(position, str(error))
                placed.__cause__ = error.__cause__
                return placed
            except RuleFault as fault:
                return fault
            except Exception as error:
                return fault_from(position, "A rule", error)

    def __reduce__(self) -> tuple[Any, ...]:
        return Lineup, (self.setup, self.specs)

    def __repr__(self) -> str:
        return f"<{self.label}>"


def _one_each(setup: Setup, bots: Bots) -> tuple[BotSpec, ...]:
    seats = len(setup.names)
    if isinstance(bots, Mapping):
        named = {setup.seat_of[name]: spec for name, spec in bots.items()}
        return tuple(named.get(seat, "greedy") for seat in range(seats))
    specs = listed_bots(bots)
    if len(specs) not in (1, seats):
        raise WorkbenchError(
            f"Name one bot for all, or one for each of the {seats} players,"
            f" not {plural(len(specs), 'bot')}."
        )
    return specs * (seats // len(specs))


def listed_bots(bots: BotSpec | Sequence[BotSpec]) -> tuple[BotSpec, ...]:
    """One bot, a list or a comma list, as a tuple."""
    if isinstance(bots, str):
        return tuple(bots.split(","))
    return tuple(bots) if isinstance(bots, Sequence) else (bots,)
