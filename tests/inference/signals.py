"""Signals, a game so small that what a seat should believe can be worked out by listing all deals.

Each player has a secret crest (a card), mood (a counter) and role (a shuffled counter). In turn
they say a word, and `greedy` picks evenly among those that suit its secrets. Whoever says a crest's
word names it as the next player's, and scores if that is right.
"""

import itertools
import math
from collections import Counter
from typing import Annotated

import workbench as wb
from workbench import kit
from workbench.kit import rule

NAMES, ROUNDS = ("Ann", "Bo", "Cy"), 3
COPIES = {"Sun": 3, "Moon": 2, "Star": 2}
CRESTS, MOODS, ROLES = tuple(COPIES), ("calm", "cross", "wild"), ("guest", "host")
WORDS = ("sun", "moon", "star", "huff", "welcome")
SECRETS, HUFF = ("crest", "mood", "role"), 3

VERBS = kit.Verbs()
SAY = VERBS.add("say {option}", options=WORDS)
EVENTS = kit.EventKinds()
SAID = EVENTS.add("said", "S1", "{player} says {word}.", words=WORDS)


class Player(kit.Record):
    mood: int
    role: int
    said: Annotated[list[int], len(WORDS)]
    crest: kit.Pile


class State(kit.BaseState):
    draw: kit.Pile
    players: Annotated[list[Player], len(NAMES)]


@rule
def deal(state):
    kit.shuffle(state, state.draw)
    host = kit.pick(state, state.seats)
    for seat in range(state.seats):
        player = state.players[seat]
        player.mood, player.role = kit.pick(state, len(MOODS)), int(seat == host)
        kit.put(state, player.crest, kit.take_top(state, state.draw))
    kit.give_turn(state, 0, 0)


@rule
def refusals(state, move):
    return 0


@rule
def apply(state, move):
    seat = state.to_move
    state.players[seat].said[move.option] += 1
    kit.emit(state, SAID, seat, word=move.option)
    named = state.players[kit.left_of(state, seat)].crest
    kit.add_score(state, seat, int(move.option == kit.top_face(state, named)))
    if state.round == ROUNDS and kit.is_last_of_round(state):
        kit.finish_by_score(state, 0)
    else:
        kit.pass_turn(state, 0)


@rule
def suits(word, crest, mood, role):
    if word >= HUFF:
        return mood > 0 if word == HUFF else role == 1
    return word != (crest + 2) % 3


@rule
def score_move(state, move):
    """It names a crest that it has been shown. In the game itself, that never happens."""
    player, named = state.players[state.to_move], state.players[kit.left_of(state, state.to_move)]
    if kit.has_seen(state, state.to_move, kit.card_at(named.crest, 0)):
        return int(move.option == kit.top_face(state, named.crest))
    return int(suits(move.option, kit.top_face(state, player.crest), player.mood, player.role))


class Signals(kit.Game):
    name, title, seats, layout, scored = "signals", "Signals", range(3, 4), State, True
    faces = tuple(kit.Card(name, "crest", count) for name, count in COPIES.items())
    program = kit.RuleFunctions(deal, refusals, apply, score_move)
    verbs, events, refusals = VERBS, EVENTS, kit.Refusals()
    rules = (kit.Rule("S1", "Say a word."),)
    zones = (
        kit.Zone("draw", ("crest",), "S1", seen_by="nobody", stack=True),
        kit.Zone("crest", ("crest",), "S1", per_player=True, seen_by="owner", single=True),
    )
    counters = (
        kit.Counter("mood", "mood", True, role="detail", words=MOODS, seen_by="owner"),
        kit.Counter(
            "role", "role", True, role="detail", words=ROLES, seen_by="owner", shuffled=True
        ),
        *(
            kit.Counter(word, "said", True, index, role="detail")
            for index, word in enumerate(WORDS)
        ),
    )
    phases = (kit.Phase("talk", "S1", "says a word"),)
    endings = (kit.Ending("talked_out", "S1"),)


def after(moves, seed=0):
    """A table of Signals after `greedy` has made that many moves."""
    table = wb.deal("signals", 3, seed=seed)
    for _ in range(moves):
        table.step("move")
    return table


def deals():
    """Each way in which the secrets can lie, by fact. All are as likely."""
    cards = [name for name, count in COPIES.items() for _ in range(count)]
    moods = list(itertools.product(MOODS, repeat=3))
    for crests, mood, host in itertools.product(itertools.permutations(cards, 3), moods, NAMES):
        deal = {f"{name}.crest": crest for name, crest in zip(NAMES, crests, strict=True)}
        deal |= {f"{name}.mood": each for name, each in zip(NAMES, mood, strict=True)}
        deal |= {f"{name}.role": ROLES[name == host] for name in NAMES}
        yield deal


def likelihood(facts, deal):
    """The chance that `greedy` says all that has been said, with the scores that came of it."""
    chance = 1
    for name, neighbour in zip(NAMES, (*NAMES[1:], NAMES[0]), strict=True):
        crest, mood, role = (deal[f"{name}.{secret}"] for secret in SECRETS)
        secrets = CRESTS.index(crest), MOODS.index(mood), ROLES.index(role)
        fitting = [word for number, word in enumerate(WORDS) if suits(number, *secrets)]
        said = {word: facts[f"{name}.{word}"] for word in WORDS}
        chance *= math.prod(((word in fitting) / len(fitting)) ** said[word] for word in WORDS)
        chance *= said[deal[f"{neighbour}.crest"].lower()] == facts[f"{name}.score"]
    return chance


def marginals(table, viewer, weigh):
    """The chance of each (fact, value), where a deal counts as much as `weigh` says."""
    own = {name: value for name, value in table.facts.items() if name.startswith(f"{viewer}.")}
    sums, total = Counter(), 0
    for deal in deals():
        if all(own.get(name, value) == value for name, value in deal.items()):
            total += (weight := weigh(deal))
            sums.update(dict.fromkeys(deal.items(), weight))
    return {key: weight / total for key, weight in sums.items()}


def posterior(table, viewer):
    facts = dict(table.facts)
    return marginals(table, viewer, lambda deal: likelihood(facts, deal))


SIGNALS = Signals()
