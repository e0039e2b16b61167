"""The parts of `search` that can be replaced, its play for a team, and what its tree may know."""

import copy
import pickle
from typing import Annotated

import pytest

import workbench as wb
from tests.bots.plain_states import installed
from tests.kit.games import run_duel
from tests.odds.positions import hoarders
from workbench.bots import Lineup, Search
from workbench.bots.base import moves_record
from workbench.bots.observation import ObservationPlan, feature_names, observation_plan, observe
from workbench.bots.search import tree
from workbench.bots.search.evaluation import final_value, greedy_prior, rollout_value
from workbench.bots.search.ismcts import SearchParameters, search
from workbench.bots.search.secrecy import make_watched_move, secret_verbs_of
from workbench.bots.search.simulation import SearchScratch, simulate
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import allocating_rule, rule
from workbench.engine.backend.primitives import new_records
from workbench.engine.model import registry
from workbench.engine.model.moves import Move
from workbench.engine.model.records import Record, Small, address_of, blank, clone, from_bytes
from workbench.engine.ops.results import finish_by_score

pytestmark = pytest.mark.usefixtures("partner_hearts", "auction")

OVERTAKE, DUCK = "play 10 of Clubs", "play 5 of Clubs"


def last_two_tricks(seen_by=("Ann",), bo="7C", di="QS"):
    """Ann plays last to a trick with one heart in it, which her partner Cy is about to take.

    If she ducks, Cy takes it, leads the Ace of Diamonds, and takes the Queen of Spades too. If she
    overtakes, she alone loses a point, and then leads a club with which Bo takes the Queen.
    """

    def seat(name, card, played):
        return {"name": name, "hand": [{"card": card, "seen_by": [*seen_by]}], "played": played}

    players = [{"name": "Ann", "hand": ["10C", "5C"]}, seat("Bo", bo, "2C")]
    players += [seat("Cy", "AD", "9C"), seat("Di", di, "2H")]
    document = {"game": "partner_hearts", "players": players, "turn": "Ann", "rest": "out"}
    return wb.load({**document, "led": "Clubs"})


def choice(table, bots):
    return Lineup(table.position.setup, bots).move(table.position)


def plain_choice(table, budget=8, **functions):
    """The move of a search that is not compiled, and so can be given any Python functions."""
    options, parameters = Search(**functions), blank(SearchParameters)
    state, moves = installed(table.position), moves_record(table.position)
    parameters.budget, state.code.parameters[state.to_move] = budget, address_of(parameters)
    return table.moves()[search(state, moves, 1, options.sampler, options.prior, options.value)]


@pytest.mark.slow
def test_it_gives_up_a_point_for_its_partner_and_not_for_a_stranger(partner_hearts, monkeypatch):
    assert choice(last_two_tricks(), "greedy") == DUCK
    assert choice(last_two_tricks(), "search") == OVERTAKE
    each_alone = copy.copy(partner_hearts)
    each_alone.team_of = lambda setup, seat: seat
    monkeypatch.setitem(registry.registered, "partner_hearts", each_alone)
    assert choice(last_two_tricks(), "search") == DUCK


@pytest.mark.parametrize(
    ("scores", "ours", "theirs"),
    [
        ([-5, 0, -1, -20], (1 + (1 + 14 / 27) / 2) / 2, (1 - 14 / 27) / 4),
        ([-13, -6, 0, -7], 0.75, 0.75),
    ],
)
def test_partners_share_the_value_of_a_finished_game(scores, ours, theirs):
    state, values = installed(wb.deal("partner_hearts").position), [0.0] * 4
    state.seat_scores[:4] = scores
    finish_by_score(state, 0)
    final_value(state, values)
    assert values == pytest.approx([ours, theirs, ours, theirs])


def test_the_prior_picks_the_candidates():
    def near_eleven(world, moves, random_bits, probabilities):
        for index in range(moves.count):
            probabilities[index] = 1 / (1 + abs(moves.items[index].amount - 11))

    table = wb.deal("auction", 3)
    assert plain_choice(table, 1, prior=near_eleven) == "bid 11" != plain_choice(table, 1)


def test_the_value_judges_the_leaves():
    def fewer_points_are_better(world, moves, values):
        values[:4] = [0.5 + score / 10 for score in world.seat_scores[:4]]

    assert plain_choice(last_two_tricks()) == OVERTAKE
    assert plain_choice(last_two_tricks(), value=fewer_points_are_better) == DUCK


def test_a_value_out_of_range_is_an_error():
    def too_sure(world, moves, values):
        values[0] = 1.5

    with pytest.raises(ValueError, match="from 0 to 1"):
        plain_choice(last_two_tricks(), value=too_sure)


def believing(*names):
    """A sampler that puts these cards in the hands of Bo, Cy and Di."""
    face_of = wb.deal("partner_hearts").position.setup.face_of

    def sampler(world, hidden, moves, seed):
        calls.sample_world(world, hidden, moves, seed)
        for seat, name in enumerate(names, 1):
            world.cards[world.players[seat].hand.cards[0]].face = face_of[name]

    return sampler


def test_the_sampler_decides_what_the_hidden_cards_are():
    table = last_two_tricks(seen_by=())
    assert plain_choice(table, sampler=believing("7C", "AD", "QS")) == OVERTAKE
    # Here Ann's club would take the Queen, while Bo's Ace takes it if Cy leads.
    assert plain_choice(table, sampler=believing("AD", "7D", "QS")) == DUCK


def test_the_prior_is_never_shown_the_true_cards():
    table, shown = wb.deal("partner_hearts"), []
    seat = (table.position.to_move + 1) % 4

    def hand(state):
        return sorted(state.cards[card].face for card in state.players[seat].hand.cards[:13])

    def peeking(world, moves, random_bits, probabilities):
        shown.append(hand(world))
        greedy_prior(world, moves, random_bits, probabilities)

    plain_choice(table, 2, prior=peeking)
    assert shown
    assert hand(table.position.state) not in shown


class Model(Record):
    plan: ObservationPlan
    weights: Annotated[list[float], 1000]
    liked_card: int
    fails: bool


class Features(Record):
    numbers: Annotated[list[Small], 1000]


@rule
def checking_sampler(world, hidden, moves, seed):
    if calls.parameters_of(world, hidden.seat, Model).fails:
        raise ValueError("the model has failed")
    calls.sample_world(world, hidden, moves, seed)


@rule
def liking_prior(world, moves, random_bits, probabilities):
    liked = calls.parameters_of(world, world.to_move, Model).liked_card
    for index in range(moves.count):
        probabilities[index] = 0.9 if moves.items[index].card == liked else 0.1


@rule
def weigh(world, features, values):
    model = calls.parameters_of(world, 0, Model)
    for seat in range(world.seats):
        observe(world, seat, model.plan, features[0].numbers)
        values[seat] = 0.5
        for index in range(model.plan.size):
            values[seat] += model.weights[index] * features[0].numbers[index]


@allocating_rule
def linear_value(world, moves, values):
    weigh(world, new_records(Features, 1), values)


@pytest.mark.slow
def test_a_compiled_model_plays_by_its_parameters():
    table, model = last_two_tricks(), blank(Model)
    setup = table.position.setup
    model.plan, score = observation_plan(setup), feature_names(setup).index("Ann.score")
    bot = Search(
        20, sampler=checking_sampler, prior=liking_prior, value=linear_value, parameters=model
    )
    assert Lineup(setup, bot).names[0].endswith("checking_sampler, liking_prior and linear_value")
    for move in (OVERTAKE, DUCK):
        model.liked_card = setup.face_of[move.removeprefix("play ")]
        assert choice(table, bot) == move
    model.weights[score] = -0.01
    assert choice(table, bot) == OVERTAKE
    assert choice(table, pickle.loads(pickle.dumps(bot))) == OVERTAKE
    assert table.odds(bots={"Ann": bot}, playouts=4)["win"][0] == 1
    model.fails = True
    with pytest.raises(wb.RuleFault, match="search looked ahead"):
        choice(table, bot)


LIKED_CARD = 0


@rule
def global_prior(world, moves, random_bits, probabilities):
    for index in range(moves.count):
        probabilities[index] = 0.9 if moves.items[index].card == LIKED_CARD else 0.1


@rule
def even_value(world, moves, values):
    for seat in range(world.seats):
        values[seat] = 0.5


@pytest.mark.slow
def test_a_prior_follows_a_global_that_is_changed(monkeypatch):
    table, bot = last_two_tricks(), Search(20, prior=global_prior, value=even_value)
    for move in (OVERTAKE, DUCK):
        face = table.position.setup.face_of[move.removeprefix("play ")]
        monkeypatch.setitem(globals(), "LIKED_CARD", face)
        assert choice(table, bot) == move


def move_of(table, text):
    return from_bytes(Move, table.position.read(text).code)


def tree_keys(table, first, prior=greedy_prior):
    """The keys of the tree after many simulations that begin with the move `first`."""
    root, scratch = installed(table.position), blank(SearchScratch)
    nodes = new_records(tree.SearchNode, 201)
    scratch.secret_verbs = secret_verbs_of(table.position.setup.game)

    def even(world, moves, values):
        values[: world.seats] = [0.5] * world.seats

    for seed in range(100):
        world = clone(root)
        world.seed = seed
        simulate(world, move_of(table, first), scratch, nodes, prior, even)
    return {node.key for node in nodes} - {0}


def test_no_later_sealer_answers_a_bid():
    table = wb.deal("auction", 3)
    assert tree_keys(table, "bid 3") == {tree.key_of(tree.ROOT_KEY, move_of(table, "bid 3"))}


def test_the_tree_holds_the_public_moves_of_others_and_not_the_secret_ones():
    run_duel()
    table = wb.deal("duel", 3)
    assert len(tree_keys(table, "note 2")) == 1
    first = next(move for move in table.moves() if move.startswith("steal"))
    keys, parent = tree_keys(table, first), tree.key_of(tree.ROOT_KEY, move_of(table, first))
    table.play(first)
    replies = [move for move in table.moves() if tree.key_of(parent, move_of(table, move)) in keys]
    assert {reply.split()[0] for reply in replies} == {"strike", "steal"}


def test_a_card_that_is_laid_face_down_is_a_secret():
    ann = {"goal": "Goal A", "hand": ["Goal B", "Restriction B"]}
    table = hoarders(ann, {"goal": "Goal C"}, phase="play")
    for text, is_seen in [("play Goal B", False), ("play Restriction B on Bo", True)]:
        assert make_watched_move(installed(table.position), move_of(table, text), 1) == is_seen


def test_moves_that_differ_in_any_field_have_their_own_keys():
    keys = {tree.key_of(tree.ROOT_KEY, blank(Move))}
    size = len(bytes(blank(Move)))
    for at in range(0, size, 2):
        keys.add(tree.key_of(tree.ROOT_KEY, from_bytes(Move, (1 << 8 * at).to_bytes(size))))
    assert len(keys) == 1 + size // 2


def test_the_default_value_plays_to_the_end():
    state, values = installed(last_two_tricks().position), [0.0] * 4
    rollout_value(state, moves_record(last_two_tricks().position), values)
    assert state.seat_scores[:4] == [0, 0, -14, 0]
    assert values[1] > 0.5 > values[0]
