"""The numbers that steer training. They are data, so trying others compiles nothing."""

from typing import Annotated

from workbench.bots.learning.weights import Layer
from workbench.engine.model.records import Record, blank


class Hyperparameters(Record):
    batch: int  # decisions of one worker between two updates
    greedy_games: float  # the share of games in which some teams are played by `greedy`
    greedy_teams: float  # the share of the other teams that it then plays
    policy_lambda: float  # how far later luck, and not the critic, judges a move
    critic_lambda: float
    critic_stride: int  # the critic learns from one decision in so many, since neighbours are alike
    entropy: float  # the weight of the bonus for varied play, which `Training` lowers as it goes
    momentum: float  # Adam's two betas
    memory: float
    epsilon: float
    rates: Annotated[list[float], len(Layer)]
    spreads: Annotated[list[float], len(Layer)]  # of the random numbers in a new row


def usual_hyperparameters() -> Hyperparameters:
    usual = blank(Hyperparameters)
    usual.batch, usual.critic_stride = 1024, 2
    usual.greedy_games, usual.greedy_teams = 0.5, 0.7
    usual.policy_lambda, usual.critic_lambda = 0.9, 0.8
    usual.momentum, usual.memory, usual.epsilon = 0.8, 0.995, 0.5
    usual.rates[:] = [0.002, 0.012, 0.012, 0.008]
    usual.spreads[:] = [0.0, 0.1, 0.1, 0.1]
    return usual
