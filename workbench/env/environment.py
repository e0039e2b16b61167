"""The PettingZoo environment class."""

import operator
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from workbench import kit
from workbench.bots.learning.bot import plain_measurer
from workbench.bots.observation import LARGEST, feature_names, observation_plan, observe_with
from workbench.engine.model.game import Game
from workbench.engine.model.moves import Move
from workbench.engine.model.records import blank, dtype_of, field_offset
from workbench.engine.model.setup import Setup
from workbench.engine.ops.chance import MAX_SEED
from workbench.engine.play.position import Position
from workbench.engine.plugins.references import is_ours
from workbench.errors import IllegalMove, WorkbenchError
from workbench.names import unknown
from workbench.render.text import position_text
from workbench.text import quote

_RENDER_MODES = ("ansi", "human")
_MOVE_FIELDS = dtype_of(Move).itemsize // 2


def _move_columns(game: Game[Any]) -> list[int]:
    """Which of a move's numbers describe an action.

    A built-in game that names no amounts goes without that column, so that agents which were
    trained on it before moves had an amount keep working.
    """
    verbs = game.verbs if isinstance(game, kit.Game) else ()
    has_amounts = not is_ours(type(game)) or any("amount" in verb.blanks for verb in verbs)
    move = blank(Move)
    amount = field_offset(move, move, "amount") // 2
    return [column for column in range(_MOVE_FIELDS) if has_amounts or column != amount]


class CardGameEnv(AECEnv):  # type: ignore[misc]
    """The agents are the players. Each is rewarded with its result when the game ends.

    A result is the team's score, or in a game without scores 1 for each winner. A stalled game is
    truncated, with no reward.

    An observation holds `observation` (see `features`), `action_mask`, and `moves`, a row of
    numbers that describes each action. The mover's `infos` holds the text of each.
    """

    def __init__(self, setup: Setup, max_moves: int, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise WorkbenchError(unknown("render_mode", str(render_mode), _RENDER_MODES))
        self.metadata = {
            "name": f"{setup.game.name}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.render_mode, self.possible_agents = render_mode, list(setup.names)
        self._setup, self._max_moves, self._plan = setup, max_moves, observation_plan(setup)
        self._move_columns = _move_columns(setup.game)
        self._seeds = np.random.default_rng()
        self._position: Position | None = None
        self.features = feature_names(setup)
        self.action_spaces = {name: spaces.Discrete(max_moves) for name in setup.names}
        self.observation_spaces = {name: self._new_observation_space() for name in setup.names}

    def _new_observation_space(self) -> Any:
        return spaces.Dict(
            observation=spaces.Box(-LARGEST, LARGEST, (len(self.features),), np.int16),
            action_mask=spaces.Box(0, 1, (self._max_moves,), np.int8),
            moves=spaces.Box(
                -LARGEST, LARGEST, (self._max_moves, len(self._move_columns)), np.int16
            ),
        )

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    @property
    def position(self) -> Position:
        if self._position is None:
            raise WorkbenchError("Call reset() before using the environment.")
        return self._position

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal as `workbench.deal` does. Without a seed, the next one follows from the last."""
        seed = int(self._seeds.integers(MAX_SEED)) if seed is None else seed
        position = Position.dealt(self._setup, seed)
        self._seeds = np.random.default_rng(position.state.seed)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._set_position(position)

    def step(self, action: int | None) -> None:
        position, agent = self.position, self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        codes = position.bot_codes()
        if not isinstance(action, int | np.integer | np.ndarray) or not 0 <= action < len(codes):
            raise IllegalMove(f"{agent}'s actions are 0 to {len(codes) - 1}, not {quote(action)}.")
        self._set_position(position.after(position.spell(codes[operator.index(action)])).position)
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _set_position(self, position: Position) -> None:
        if len(position.codes()) > self._max_moves:
            raise WorkbenchError(
                f"A position has {len(position.codes()):,} legal moves."
                f" Make the environment with max_moves above {self._max_moves:,}."
            )
        ending, names = position.ending, self._setup.names
        stalled = ending is not None and ending.stalled
        results = (None if stalled else position.results) or [0] * len(names)
        self._position = position
        self.rewards = dict(zip(names, map(float, results), strict=True))
        self.terminations = dict.fromkeys(names, ending is not None and not stalled)
        self.truncations = dict.fromkeys(names, stalled)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in names}
        if position.to_move is not None:
            self.agent_selection = names[position.to_move]
            moves = [str(position.spell(code)) for code in position.bot_codes()]
            self.infos[self.agent_selection]["moves"] = moves

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self._setup.seat_of[agent]
        codes = self.position.bot_codes() if seat == self.position.to_move else ()
        mask = np.zeros(self._max_moves, np.int8)
        moves = np.zeros((self._max_moves, len(self._move_columns)), np.int16)
        mask[: len(codes)] = 1
        moves[: len(codes)] = np.frombuffer(b"".join(codes), np.int16).reshape(-1, _MOVE_FIELDS)[
            :, self._move_columns
        ]
        observation = np.zeros(len(self.features), np.int16)
        measure = plain_measurer(self._setup)
        observe_with(self.position.state, seat, self._plan, observation.data, measure)
        return {"observation": observation, "action_mask": mask, "moves": moves}

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(position_text(self.position))
        return position_text(self.position) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
