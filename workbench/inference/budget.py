"""How many games are played to learn from. It goes by moves and not by the clock, so it repeats."""

from workbench.bots import Lineup, LookaheadBot
from workbench.bots.function import FunctionBot
from workbench.engine.backend import installing
from workbench.engine.backend.compiling import plain_reason
from workbench.engine.model.state import UNLIMITED
from workbench.errors import WorkbenchError

POSITIONS, MOST_POSITIONS_A_GAME = 64_000, 32

_USUAL_MOVES = 3_000_000  # compiled ones, which take about two seconds
_MOST_MOVES = 100_000_000
_MOST_PYTHON_MOVES = 400
_MOST_GAMES, _ENOUGH_GAMES, _FEWEST_GAMES = 30_000, 2_000, 100
_PYTHON_BOT_COST, _PYTHON_RULE_COST = 1_000, 200  # in compiled moves


def searches(lineup: Lineup) -> bool:
    return any(isinstance(bot, LookaheadBot) for bot in lineup.bots)


def most_moves_a_game(lineup: Lineup) -> int:
    """A simple Python bot often plays on to the round limit, and must not spend all on that."""
    return _MOST_PYTHON_MOVES if lineup.calls_python else UNLIMITED


def game_count(lineup: Lineup, moves_a_game: float) -> int:
    """The games that `lineup` can play in reasonable time. It is refused if they are too few."""
    bots = [
        bot.budget * moves_a_game / 2
        if isinstance(bot, LookaheadBot)
        else (_PYTHON_BOT_COST if isinstance(bot, FunctionBot) else 1)
        for bot in lineup.bots
    ]
    is_plain = plain_reason() or installing.calls_python(lineup.setup)
    cost = max(1, moves_a_game) * (sum(bots) / len(bots) + (_PYTHON_RULE_COST if is_plain else 0))
    games = max(min(_USUAL_MOVES / cost, _MOST_GAMES), min(_MOST_MOVES / cost, _ENOUGH_GAMES))
    if games < _FEWEST_GAMES:
        raise WorkbenchError(
            f"Inference needs to watch at least {_FEWEST_GAMES} games, and {lineup.label} would"
            f" take too long to play that many of {lineup.setup.game.title}. Name quicker bots for"
            ' it to watch, as in infer="greedy". Your bots will still play the rest of the game.'
        )
    return int(float(f"{games:.2g}"))
