"""One simulation in one sampled world: selection, expansion, evaluation and backpropagation."""

from typing import Annotated

from workbench.bots.search import secrecy, tree
from workbench.bots.search.evaluation import Prior, Value, final_value
from workbench.bots.search.tree import SearchNode, SearchPath
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import rule
from workbench.engine.model.moves import MAX_MOVES, Move, Moves
from workbench.engine.model.records import Record
from workbench.engine.model.state import MAX_SEATS, BaseState
from workbench.engine.ops.chance import bot_bits
from workbench.engine.ops.hidden_cards import HiddenCards
from workbench.engine.ops.results import is_over


class SearchScratch(Record):
    """The working space of one search."""

    secret_verbs: int
    values: Annotated[list[float], MAX_SEATS]
    hidden: HiddenCards
    path: SearchPath
    moves: Moves
    priors: Annotated[list[float], MAX_MOVES]


@rule
def _follow_tree(
    world: BaseState, first: Move, scratch: SearchScratch, nodes: list[SearchNode], prior: Prior
) -> None:
    """Make the move `first`, and then the tree's moves as far as a leaf or a secret move."""
    searcher, moves, path = world.to_move, scratch.moves, scratch.path
    path.depth = 0
    node = tree.descend(nodes, path, tree.key_of(tree.ROOT_KEY, first), searcher)
    is_public = not secrecy.has_verb(secrecy.secret_verbs_in(world, scratch.secret_verbs), first)
    calls.make_move(world, first)
    while is_public and not is_over(world) and not tree.is_leaf(node, path):
        secret, index = secrecy.secret_verbs_in(world, scratch.secret_verbs), 0
        unknown = 0 if world.to_move == searcher else secret
        if calls.list_moves(world, moves) > 1:
            prior(world, moves, bot_bits(world), scratch.priors)
            index = tree.select(nodes, node.key, moves, scratch.priors, unknown)
            if not secrecy.has_verb(unknown, moves.items[index]):
                key = tree.key_of(node.key, moves.items[index])
                node = tree.descend(nodes, path, key, world.to_move)
        is_public = not secrecy.has_verb(secret, moves.items[index])
        is_public &= secrecy.make_watched_move(world, moves.items[index], searcher)


@rule
def simulate(
    world: BaseState,
    first: Move,
    scratch: SearchScratch,
    nodes: list[SearchNode],
    prior: Prior,
    value: Value,
) -> int:
    """Try the move `first`, and return the reward of the seat that makes it."""
    searcher = world.to_move
    _follow_tree(world, first, scratch, nodes, prior)
    if is_over(world):
        final_value(world, scratch.values)
    else:
        value(world, scratch.moves, scratch.values)
    tree.backpropagate(nodes, scratch.path, scratch.values)
    return tree.reward_of(scratch.values[searcher])
