"""The one suite, on every game; and proof that each of its checks can fail."""

import dataclasses

import pytest

from workbench.conformance import ConformanceError, check_game
from workbench.engine.model import registry
from workbench.engine.model.registry import all_games
from workbench.engine.ops.piles import face_at, take_top
from workbench.games.pairs import Pairs
from workbench.games.pairs.rules import legal, turn


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_every_game_conforms(game, seed):
    assert check_game(game, games=4, seed=seed).moves > 100


def loses_a_card(state, move):
    turn.apply(state, move)
    take_top(state, state.draw)


def hides_a_move(state, moves):
    legal.legal(state, moves)
    moves.count = max(1, moves.count - 1)


def runs_dry(state, moves):
    if state.round == 1:
        legal.legal(state, moves)


def peeks(state, move):
    top = face_at(state, state.draw, state.draw.size - 1) if state.draw.size else 0
    return (top + move.verb + move.card) % 2


def peeks_at_every_move_alike(state, move):
    """That never changes greedy's move, but a learned bot reads the scores themselves."""
    return face_at(state, state.draw, state.draw.size - 1) if state.draw.size else 0


def keeps_a_secret(state, move):
    turn.apply(state, move)
    state.rules.must_match = False


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"apply": loses_a_card}, "A card was lost"),
        ({"legal": hides_a_move}, "not listed as legal"),
        ({"legal": runs_dry}, "no move is legal"),
        ({"score_move": peeks}, "depends on cards"),
        ({"score_move": peeks_at_every_move_alike}, "depends on cards"),
        ({"apply": keeps_a_secret}, "another future"),
        ({"apply": lambda state, move: None}, "made no event"),
    ],
)
def test_a_planted_fault_is_found(fault, message, monkeypatch):
    game = Pairs()
    game.program = dataclasses.replace(game.program, **fault)
    monkeypatch.setitem(registry.registered, "pairs", game)
    with pytest.raises(ConformanceError, match=message):
        check_game(game, games=20, compiled=False, rules={"must_match": True})
