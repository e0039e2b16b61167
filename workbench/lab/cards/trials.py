"""The pairs of games by which a card or an ability is weighed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from workbench.engine.model.cards import MANUAL
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE
from workbench.errors import WorkbenchError
from workbench.lab.cards.owners import OwnerSimulation, owned_zones
from workbench.lab.metrics.metric import Counts, Metric
from workbench.lab.results.replays import Moment
from workbench.lab.studies import Measurement, Variant, adapted, run_study
from workbench.names import Names
from workbench.sim.card_uses import card_uses
from workbench.sim.collecting import RunOptions
from workbench.sim.interventions import CardAction, Intervention
from workbench.sim.simulation import PlayedGames, Simulation
from workbench.sim.statistics.sums import median
from workbench.text import listing, quote

_PILOT_GAMES = 200
_ADDING = CardAction.GIVE, CardAction.WITHHOLD
_SWAPPING = CardAction.SWAP_IN, CardAction.LEAVE


@dataclass(frozen=True)
class CardTrial:
    """Two interventions that differ in one card or ability. `use` is its place in `card_uses`.

    A card that `is_acquired` is given to nobody. It is weighed for whoever comes to own it.
    """

    name: str
    kind: str
    having: Intervention
    lacking: Intervention
    use: int | None = None
    is_acquired: bool = False


def chosen_trials(
    setup: Setup, cards: str | Iterable[str] | None, abilities: bool = True
) -> list[CardTrial]:
    """The trials of `cards`, or for None those of the cards that matter most to the game.

    Without `abilities`, an ability has a trial only if it is named.
    """
    trials = list(_trials(setup))
    if not trials:
        raise WorkbenchError(
            f"No player of {setup.game.title} ever owns a card, so no card can be weighed."
            " To see what a card does, use compare with two decks."
        )
    by_card = [trial for trial in trials if abilities or trial.kind != "ability"]
    if cards is None:
        chosen = _usual_trials(by_card)
    else:
        chosen = list(_named_trials(setup, trials, by_card, card_names(cards)))
    if not chosen:
        raise WorkbenchError("There is no card to weigh.")
    if all(trial.kind == MANUAL for trial in chosen):
        names = listing(dict.fromkeys(trial.name for trial in chosen))
        raise WorkbenchError(f"A manual card is not simulated, so {names} cannot be weighed.")
    return list(dict.fromkeys(chosen))


def card_names(cards: object) -> list[str]:
    """An experiment's argument `cards`, which may also be a single name."""
    if not isinstance(cards, Iterable):
        raise WorkbenchError(f"cards must be a list of names, not {quote(cards)}.")
    return [cards] if isinstance(cards, str) else list(cards)


def weighable_trials(setup: Setup) -> list[CardTrial]:
    """Those that are weighed if no card is named. A game may have none."""
    return [trial for trial in _usual_trials(list(_trials(setup))) if trial.kind != MANUAL]


def worth_measurement(simulation: Simulation, card: str, run: RunOptions) -> Measurement:
    """The wins with one card or ability against those without it. The seats take turns."""
    trials = chosen_trials(simulation.setup, card)[:1]
    return next(trial_measurements(simulation, trials, NONE, turns_to_hand_over(simulation, run)))


def turns_to_hand_over(simulation: Simulation, run: RunOptions) -> int:
    """Within how many turns a card changes hands: half a game's, or from a position the first.

    The pilot games do not depend on `games`, so that a run can be resumed for more.
    """
    if simulation.origin.position:
        return 1
    quick = Simulation.replayable(simulation.origin, "greedy", simulation.seed)
    variant = Variant.of(quick, [Metric("turns a round", "", "mean", _turns_a_round)])
    pilot = RunOptions(_PILOT_GAMES, run.threads, all_or_nothing=True)
    (result,), total = run_study("Timing a game", variant.measurements(), pilot)
    setup = simulation.setup
    # Sealed moves share one turn, so a round may have fewer turns than there are players.
    is_sealed = any(phase.sealed for phase in setup.game.phases)
    turns_a_round = result.sums.value() if is_sealed else len(setup.names)
    return max(1, int(int(median(total.lengths).value) * turns_a_round / 2))


def trial_measurements(
    simulation: Simulation, trials: Sequence[CardTrial], seat: int, turns: int
) -> Iterator[Measurement]:
    """Two for each trial: wins and uses. A card and its abilities share the games that have it."""
    wins = Metric("wins", "", "share", _wins, Moment("handed"))
    used = {t: Metric(f"{t.name} used", "", "share", partial(_used, t.use)) for t in trials}
    variants, adaptations = {}, adapted(simulation)
    for each in dict.fromkeys(i for trial in trials for i in (trial.having, trial.lacking)):
        own = [trial for trial in trials if each in (trial.having, trial.lacking)]
        metrics, is_acquired = (wins, *(used[trial] for trial in own)), own[0].is_acquired
        intervention = replace(each, seat=seat, within_turns=1 if is_acquired else turns)
        intervene = OwnerSimulation.of if is_acquired else Simulation.with_intervention
        parts = tuple(Variant(intervene(games, intervention), metrics) for games in adaptations)
        variants[each] = Variant(intervene(simulation, intervention), metrics, adaptations=parts)
    for trial in trials:
        for metric in (wins, used[trial]):
            yield Measurement(variants[trial.having], metric, variants[trial.lacking])


def _trials(setup: Setup) -> Iterator[CardTrial]:
    """One for each card and ability that can be tried."""
    game, uses = setup.game, card_uses(setup)
    # Rules must cope with a card that a trigger adds, but need not with any other extra card.
    untriggered = {use.face for use in game.plays(setup)} - {t.face for t in game.triggers(setup)}
    for face, card in enumerate(setup.cards):
        own = {number: use for number, use in enumerate(uses) if use.face == face}
        hands = (z.name for z in game.zones if z.seen_by == "owner" and card.kind in z.holds)
        zones = [*(use.zone for use in own.values()), *hands]
        if face in setup.manual_faces:
            yield CardTrial(card.name, MANUAL, Intervention(face=face), Intervention())
        if not (card.count and card.simulated):
            continue
        if not zones:
            yield from _acquired_trial(setup, face)
            continue
        actions = _ADDING if own and face not in untriggered else _SWAPPING
        having, lacking = (Intervention(face=face, action=a, zone=zones[0]) for a in actions)
        yield CardTrial(card.name, card.kind, having, lacking, next(iter(own), None))
        for number, use in own.items():
            if use.is_ability:
                forbidding = replace(having, forbidden_use=number)
                yield CardTrial(use.name, "ability", having, forbidding, number)


def _acquired_trial(setup: Setup, face: int) -> Iterator[CardTrial]:
    """The trial of a card that no hand holds, if players get it from a shared pile."""
    card = setup.cards[face]
    home = setup.home(card.kind)
    if home.zone.stack and owned_zones(setup, face):
        having, lacking = (Intervention(face=face, action=a, zone=home.name) for a in _ADDING)
        yield CardTrial(card.name, card.kind, having, lacking, is_acquired=True)


def _usual_trials(trials: list[CardTrial]) -> list[CardTrial]:
    """The cards that are played, or else those that are held, or else those that are acquired."""

    def rank(trial: CardTrial) -> int:
        return 0 if trial.use is not None else 2 if trial.is_acquired else 1

    best = min((rank(trial) for trial in trials if trial.kind != MANUAL), default=0)
    return [trial for trial in trials if trial.kind == MANUAL or rank(trial) == best]


def _named_trials(
    setup: Setup, trials: list[CardTrial], by_card: list[CardTrial], names: Iterable[str]
) -> Iterator[CardTrial]:
    """An ability's name is sought among all `trials`, and a card's brings those of `by_card`."""
    named = {trial.name: [trial] for trial in trials if trial.kind == "ability"}
    aliases = {}
    for spelling in setup.face_of.spellings():
        face = setup.face_of[spelling]
        aliases[spelling] = [trial for trial in by_card if trial.having.face == face]
        named[setup.cards[face].name] = aliases[spelling]
    known = Names("card or ability", named, aliases)
    for name in names:
        if not known[name]:
            raise WorkbenchError(f"No copy of {quote(name)} can be given to a player.")
        yield from known[name]


def _turns_a_round(played: PlayedGames) -> Counts:
    return played["turns"], played["rounds"]


def _wins(played: PlayedGames) -> Counts:
    handed = played["handed_at"] != NONE
    return handed * played.won(played["subject"]), handed


def _used(use: int | None, played: PlayedGames) -> Counts:
    return 0 if use is None else played.uses[:, use] > 0, played["handed_at"] != NONE
