"""The metrics that have a name. A player without a partner is a team of one."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from workbench.engine.model.counters import ELIMINATED
from workbench.engine.model.setup import Setup
from workbench.engine.ops.results import DRAWN, STALLED
from workbench.engine.query.facts import Instruction, counter_name, facts_by_name
from workbench.engine.query.probes import Op
from workbench.lab.metrics.measures import MeasureCase
from workbench.lab.metrics.metric import Counts, Metric, pooled_metric
from workbench.lab.results.replays import Moment
from workbench.render.wording import names_of, spaced
from workbench.sim.card_uses import card_uses
from workbench.sim.simulation import PlayedGames
from workbench.sim.terms import Mode, Term, score_terms

SLIP_ONE_IN = 5  # for "cost of slips", a seat makes one choice in this many at random
MEAN_SCORE = "mean score"
MEDIAN_ROUNDS = "median rounds"  # it comes from the games' lengths, and has no metric
_PARTS = 1000  # a part of one game is counted in thousandths


def report_metrics(setup: Setup) -> list[Metric]:
    """The metrics of a report, in its order."""
    sections = (_length, _endings, _seats, _scores, _eliminations, _ties, _lead, _play)
    every = (m for section in (*sections, _winners, _cards, _rules) for m in section(setup))
    return list({metric.name: metric for metric in every}.values())


def named_metrics(setup: Setup) -> dict[str, Metric]:
    """Those of a report, and some that it leaves out where they would say nothing new."""
    seats = (_wins(setup, [seat]) for seat in range(len(setup.names)))
    return {m.name: m for m in (_shared_wins(setup), *seats, *report_metrics(setup))}


def wins_name(setup: Setup, team: Sequence[int]) -> str:
    """`Ann wins`, or `Ann and Cy win`."""
    return f"{names_of(setup, team)} {'wins' if len(team) == 1 else 'win'}"


def secret_cards(setup: Setup) -> dict[str, dict[str, int]]:
    """For each zone that holds one secret card a player: its faces, by the name of their metric."""
    return {
        zone.name: {
            f"won with {card.name}": face
            for face, card in enumerate(setup.cards)
            if card.count and card.simulated and card.kind in zone.holds
        }
        for zone in setup.game.zones
        if zone.per_player and zone.single and zone.seen_by == "owner"
    }


def _has_winner(played: PlayedGames) -> Any:
    return (played["outcome"] != DRAWN) & (played["outcome"] < STALLED)


def _among(games: Any, values: Any) -> Counts:
    """The mean of `values` over the games for which `games` is true."""
    return values * games, games


def _teams_in(setup: Setup, seats: Any) -> Any:
    """How many teams are in each of these bit masks."""
    return sum(seats >> team[0] & 1 for team in setup.teams)


def _length(setup: Setup) -> Iterator[Metric]:
    def count(name: str, played: PlayedGames) -> Counts:
        return _among(played["outcome"] != STALLED, played[name])

    for name in ("rounds", "turns", "decisions"):
        yield Metric(name, "length", "mean", partial(count, name))


def _endings(setup: Setup) -> Iterator[Metric]:
    def count(field: str, value: int, played: PlayedGames) -> Counts:
        return played[field] == value, 1

    for number, ending in enumerate(setup.game.endings):
        if not ending.stalled and ending.rule not in setup.unused_rules:
            yield Metric(spaced(ending.name), "endings", "share", partial(count, "ending", number))
    yield Metric("stalled", "endings", "share", partial(count, "outcome", STALLED))
    yield Metric("drawn", "endings", "share", partial(count, "outcome", DRAWN))
    if setup.game.scored or setup.game.shares_wins:
        yield _shared_wins(setup)


def _shared_wins(setup: Setup) -> Metric:
    def count(played: PlayedGames) -> Counts:
        return _teams_in(setup, played["outcome"]) > 1, 1

    return Metric("shared wins", "endings", "share", count)


def _wins(setup: Setup, team: Sequence[int]) -> Metric:
    def count(played: PlayedGames) -> Counts:
        return played.won(team[0]), 1

    return Metric(wins_name(setup, team), "seats", "share", count)


def _seats(setup: Setup) -> Iterator[Metric]:
    seats = len(setup.names)

    def edge(seat: int, played: PlayedGames) -> Counts:
        """How much more often it wins than the average seat."""
        winners = sum(played.won(each) for each in range(seats))
        return seats * played.won(seat) - winners, seats * _has_winner(played)

    yield from (_wins(setup, team) for team in setup.teams)
    yield Metric("first seat's edge", "seats", "points", partial(edge, 0))
    yield Metric("last seat's edge", "seats", "points", partial(edge, seats - 1))


def _scores(setup: Setup) -> Iterator[Metric]:
    if not (own := score_terms(setup)):
        return
    cases = []
    for team in setup.teams:
        steps = list(own[team[0]].steps)
        for seat in team[1:]:
            steps += [*own[seat].steps, Instruction(Op.ADD, len(steps) - 1, len(steps))]
        cases.append(MeasureCase("", Term(Mode.AT_END, tuple(steps))))
        yield pooled_metric(f"{names_of(setup, team)}'s score", "scores", cases[-1:], signed=True)
    yield pooled_metric(MEAN_SCORE, "scores", cases, signed=True)


def _eliminations(setup: Setup) -> Iterator[Metric]:
    for seat, name in enumerate(setup.names if setup.game.eliminates else ()):
        eliminated = facts_by_name(setup)[counter_name(setup, ELIMINATED, seat)].step
        term = Term(Mode.EVER, (eliminated,))
        yield pooled_metric(f"{name} is eliminated", "eliminations", [MeasureCase("", term)])


def _ties(setup: Setup) -> Iterator[Metric]:
    def count(kind: int, played: PlayedGames) -> Counts:
        return _among(_has_winner(played), played.events[:, kind] > 0)

    events = setup.game.events
    verdicts = [kind for kind in setup.game.verdicts if events[kind].rule not in setup.unused_rules]
    for kind in verdicts if len(verdicts) > 1 else ():
        name = spaced(events[kind].name)
        yield Metric(name, "ties", "share", partial(count, kind), detailed=True)


def _lead(setup: Setup) -> Iterator[Metric]:
    def changes(played: PlayedGames) -> Counts:
        return _among(_has_winner(played), played["lead_changes"])

    def comebacks(played: PlayedGames) -> Counts:
        """Each team that wins counts once."""
        behind = played["outcome"] & ~played["halfway_leaders"]
        return _teams_in(setup, behind), _teams_in(setup, played["outcome"])

    def leader_wins(played: PlayedGames) -> Counts:
        leaders = played["halfway_leaders"]
        has_one_leader = _teams_in(setup, leaders) == 1
        return _among(_has_winner(played) & has_one_leader, leaders & played["outcome"] != 0)

    def known_after(played: PlayedGames) -> Counts:
        turns = played["turns_played"]
        part = (_PARTS * played["settled_turn"] + turns // 2) // turns.clip(1)
        return part * _has_winner(played), _PARTS * _has_winner(played)

    metric = partial(Metric, section="lead", detailed=True)
    yield metric("lead changes", unit="mean", count=changes, moment=Moment("settled"))
    yield metric("comebacks", unit="share", count=comebacks, moment=Moment("halfway"))
    yield metric("halfway leader wins", unit="share", count=leader_wins, moment=Moment("halfway"))
    yield metric("winner known after", unit="share", count=known_after, moment=Moment("settled"))


def _play(setup: Setup) -> Iterator[Metric]:
    def choices(played: PlayedGames) -> Counts:
        return played["choices"], played["turns_played"]

    def wins(played: PlayedGames) -> Counts:
        return played.won(played["subject"]), 1

    yield Metric("choices a turn", "play", "mean", choices, detailed=True)
    yield Metric("cost of random play", "play", "points", wins, random_one_in=1)
    yield Metric("cost of slips", "play", "points", wins, random_one_in=SLIP_ONE_IN)


def _winners(setup: Setup) -> Iterator[Metric]:
    """How the wins divide among the secret cards."""

    def holds_given_win(zone: str, face: int, seat: int) -> MeasureCase:
        holds = (Instruction(Op.COPIES, setup.place(zone, seat).number, face),)
        won = Instruction(Op.WINNER), Instruction(Op.CONSTANT, seat), Instruction(Op.INCLUDES, 0, 1)
        return MeasureCase("", Term(Mode.AT_END, holds), Term(Mode.AT_END, won))

    for zone, faces in secret_cards(setup).items():
        for name, face in faces.items():
            cases = [holds_given_win(zone, face, seat) for seat in range(len(setup.names))]
            yield pooled_metric(name, "winners", cases)


def _cards(setup: Setup) -> Iterator[Metric]:
    def count(number: int, played: PlayedGames) -> Counts:
        return played.uses[:, number] > 0, 1

    for number, use in enumerate(card_uses(setup)):
        name = f"{use.name} {'used' if use.is_ability else 'played'}"
        moment = Moment(moves=use.moves)
        if setup.cards[use.face].simulated:
            yield Metric(name, "cards", "share", partial(count, number), moment, detailed=True)


def _rules(setup: Setup) -> Iterator[Metric]:
    def count(kinds: list[int], played: PlayedGames) -> Counts:
        return played.events[:, kinds].any(axis=1), 1

    for rule in (rule for rule in setup.game.rules if rule.id not in setup.unused_rules):
        if kinds := [n for n, kind in enumerate(setup.game.events) if kind.rule == rule.id]:
            moment = Moment(events=tuple(setup.game.events[kind].name for kind in kinds))
            counting = partial(count, kinds)
            yield Metric(f"rule {rule.id}", "rules", "share", counting, moment, detailed=True)
