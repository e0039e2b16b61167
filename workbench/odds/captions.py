"""The sentences that say how an answer was found, and what it assumes."""

from collections.abc import Iterator, Sequence

from workbench.bots import Lineup
from workbench.engine.model.counters import Counter
from workbench.engine.model.setup import Setup
from workbench.inference.weights import NO_INFERENCE
from workbench.odds.queries import OddsQuery, weights_of
from workbench.odds.tally import Tally
from workbench.render.numbers import percent
from workbench.render.wording import has_partners, spaced
from workbench.sim.statistics.intervals import Estimate
from workbench.text import listing, plural

STALLS_ARE_NO_WIN = "Stalled games count as nobody's win."
ON_PAPER = (
    "The game is recorded from paper, so its unknown cards are dealt at random each time, and bots"
    " choose any sealed moves again."
)
_NOTHING_TO_INFER = "The designer sees every hand, so nothing is inferred."
_INTERVALS = "The ranges are 95% intervals."
_PARTNERS_WIN = "Partners win together, so the chances can add up to more than 100%."


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def share_text(share: Estimate) -> str:
    """`12.5% (11.9% to 13.2%)`."""
    rare = 0 < share.value < 0.01
    value, low, high = (f"{100 * n:.2g}%" if rare and n > 1e-6 else percent(n) for n in share)
    return value if share.low == share.high else f"{value} ({low} to {high})"


def method(query: OddsQuery, tally: Tally, each: str = "") -> str:
    """How one position's answer was found. `each` says what the playouts were for."""
    has_sealed = any(seat != query.knowing for seat in query.position.sealed(query.knowing))
    playouts = None if tally.exact else tally.playouts
    return _method(query.lineup, query.knowing, playouts, each, has_sealed, [query])


def method_over_steps(
    lineup: Lineup, knowing: int | None, playouts: int, each: str, queries: Sequence[OddsQuery]
) -> str:
    """How the odds of winning were found for many steps of a game, and how to read them.

    `queries` are those that were played out.
    """
    setup, game = lineup.setup, lineup.setup.game
    can_seal = any(phase.sealed for phase in game.phases)
    can_share = game.scored or game.shares_wins
    return joined(
        _method(lineup, knowing, playouts, each, can_seal, queries),
        STALLS_ARE_NO_WIN,
        _PARTNERS_WIN if has_partners(setup) else "",
        "A shared win counts for each winner." if can_share else "",
    )


def beliefs(query: OddsQuery, deals: int, has_zones: bool) -> str:
    return joined(
        f"What {query.knower} should believe, from {plural(deals, 'deal')}. {_INTERVALS}",
        "For a hand or a pile, it is the chance that it holds the card." if has_zones else "",
        *_secrets(query.setup, query.knowing, has_sealed=False, queries=[query]),
        query.setup.manual_notice,
    )


def _method(
    lineup: Lineup,
    knowing: int | None,
    playouts: int | None,
    each: str,
    has_sealed: bool,
    queries: Sequence[OddsQuery],
) -> str:
    setup = lineup.setup
    knower = "the designer" if knowing is None else setup.names[knowing]
    terms = f"with {lineup.label}, knowing what {knower} knows"
    found = f"Exact: every case counted, {terms}."
    if playouts is not None:
        found = f"Sampled: {plural(playouts, 'playout')}{each} {terms}. {_INTERVALS}"
    return joined(found, *_secrets(setup, knowing, has_sealed, queries), setup.manual_notice)


def _inference(knowing: int | None, queries: Sequence[OddsQuery]) -> str:
    if knowing is None:
        return _NOTHING_TO_INFER if any(query.inference for query in queries) else ""
    weights = weights_of(queries)
    if len(weights) < 2:
        return weights[0].caption if weights else NO_INFERENCE
    odd = [each.oddity for each in weights if each.oddity]
    warning = odd and f"Do not rely on it at {plural(len(odd), 'step')}. At the first, {odd[0]}."
    return joined(weights[-1].method, warning or "")


def _secrets(
    setup: Setup, knowing: int | None, has_sealed: bool, queries: Sequence[OddsQuery]
) -> Iterator[str]:
    """How that which is hidden was drawn."""
    if on_paper := any(query.position.unknown for query in queries):
        yield ON_PAPER
    yield _inference(knowing, queries)
    for counter in () if weights_of(queries) else setup.game.counters:
        is_hidden = counter.seen_by == "nobody" or (
            counter.seen_by == "owner" and (knowing is not None or on_paper)
        )
        # Shuffling keeps the game's own values, so it assumes nothing that a user must be told of.
        if is_hidden and not (counter.shuffled and counter.role == "internal"):
            yield f"Each unseen {spaced(counter.name)} is {_drawn(counter)}."
    if setup.game.program.resample:
        yield "The game's own resample function then adjusts the hidden cards and counters."
    if has_sealed and knowing is None and not on_paper:
        yield "Sealed moves stand as they were made."
    elif has_sealed and not on_paper:
        yield "Other players' sealed moves are chosen again by their bots."


def _drawn(counter: Counter) -> str:
    if counter.shuffled:
        return "dealt at random from the values that are in play"
    span = listing(counter.words) if counter.words else f"{counter.values[0]} to {counter.high}"
    return f"picked at random from {span}"


def wins(setup: Setup, tally: Tally) -> str:
    """Why the chances of winning do not add up to 100%, if they do not."""
    unwon = {"stall": tally.stalled, "end with no winner": tally.drawn}
    sentences = [
        f"{share_text(share)} of games {verb}, and count as nobody's win."
        for verb, share in unwon.items()
        if share.value
    ]
    if has_partners(setup):
        sentences.append(_PARTNERS_WIN)
    if (shared := tally.shared(setup.teams)).value:
        sentences.append(
            f"{share_text(shared)} of games end in a shared win, which counts for each winner."
        )
    return joined(*sentences)
