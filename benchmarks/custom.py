"""Rules in Python, and the wider card language, beside the built-in ones."""

import functools
import time
import warnings
from typing import Any

import workbench as wb
from benchmarks.measure import best_seconds, show
from workbench.games.hoarders import effect
from workbench.games.pairs import award_rule, ending_rule, tie_break
from workbench.kit import SlowRuleWarning

WIDER = {
    "Tithe": ("action", "Each other player loses 1 red. Gain 1 blue for each hoarder you have"),
    "Banker": ("hoarder", "At the start of your turn, gain 1 yellow | Gain 1 red"),
    "Broker": ("hoarder", "Whenever you gain red, gain 1 blue"),
    "Windfall": ("action", "If you have at least 3 blue, gain 2 of one colour"),
    "Salvage": ("action", "Take a card from the discard pile"),
    "Coup": ("action", "Pay 2 red: Take over a hoarder"),
    "Drought": ("restriction", "Cannot draw extra cards"),
}
COMPOSED = {
    "Tax": ("hoarder", "Each opponent gives you 1 token of their choice"),
    "Gambler": ("hoarder", "Roll a die. On a 4, 5 or 6 gain 4 red. Otherwise lose 1 red"),
    "Parasite": ("hoarder", "Whenever another player plays a Hoarder, gain 1 of one colour"),
    "Watchdog": ("hoarder", "Gain 1 blue. Your tokens can't be stolen"),
    "Mimic": ("hoarder", "Use the ability of any other Hoarder in play"),
    "Pockets": ("restriction", "Play on an opponent. Their maximum hand size is 4"),
    "Burglary": ("action", "Steal up to 3 tokens of one colour from an opponent"),
    "Crash": ("action", "Name a colour. Each player loses half of that colour, rounded down"),
    "Strike": ("action", "Choose an opponent. They skip their next Hoarding phase"),
    "Index": ("action", "Draw 3 cards, then discard a card"),
    "Nope": ("reaction", "Play when an opponent plays an Action. Counter it"),
    "Me Too": ("reaction", "Play when an opponent gains tokens. You gain the same tokens"),
    "Watch": ("reaction", "Play when an opponent takes your tokens. Cancel the theft"),
}
WEIGHT = {"rank": 1}  # a dict cannot be compiled


@award_rule
def highest_again(player: Any) -> int | None:
    """The built-in default, so that the very same games are timed."""
    for card in player.hand:
        return card.rank
    return None


@award_rule
def reddest(player: Any) -> int:
    return sum(card.colour == "red" for card in player.table)


@award_rule
def interpreted(player: Any) -> int:
    return sum(card.rank * WEIGHT["rank"] for card in player.hand)


@ending_rule
def never(player: Any) -> bool:
    """It is asked as often as any ending, and leaves the games as they are."""
    return player.pairs >= 100


@tie_break
def level(player: Any) -> int:
    return 0


@effect("Reap N COLOUR")
def reap(player: Any, amount: int, colour: str) -> None:
    player.gain(amount, colour)


def speeds(game: str, runs: dict[str, tuple[int, dict[str, Any]]]) -> dict[str, float]:
    """Decisions a second on one thread, for each number of games and set-up."""
    jobs = [
        functools.partial(wb.simulate, game, players=4, games=games, threads=1, **setup)
        for games, setup in runs.values()
    ]
    decisions = [job().decisions.sum() for job in jobs]
    return {
        name: count / seconds
        for name, count, seconds in zip(runs, decisions, best_seconds(*jobs), strict=True)
    }


def awards() -> None:
    wb.simulate("pairs", games=1)
    began = time.perf_counter()
    wb.simulate("pairs", games=1, rules={"award": "reddest"})
    show("Pairs: compiling the first custom rule", time.perf_counter() - began, "s")
    games = {"highest": 20_000, "highest_again": 20_000, "reddest": 20_000, "interpreted": 1000}
    speed = speeds("pairs", {name: (n, {"rules": {"award": name}}) for name, n in games.items()})
    show("Pairs: the built-in award", speed["highest"], "decisions/s")
    for name, label, target in (
        ("highest_again", "the same award in Python, compiled", 0.5),
        ("reddest", "an award that reads every table card, compiled", 0.5),
        ("interpreted", "an award that cannot be compiled", None),
    ):
        show(f"Pairs: {label}", speed[name] / speed["highest"], "x built-in", at_least=target)


def endings() -> None:
    in_python = {"rules": {"ending_rule": "never", "tie_break": "level"}}
    speed = speeds("pairs", {"built-in": (20_000, {}), "Python": (20_000, in_python)})
    ratio = speed["Python"] / speed["built-in"]
    show("Pairs: an ending and a tie-break in Python, compiled", ratio, "x built-in", at_least=0.5)


def decks() -> None:
    wider = stand_in = wb.load_deck("hoarders")
    for name, (kind, text) in WIDER.items():
        wider = wider.add(f"New {name}", kind, text, count=3)
    composed = [card.row() for card in stand_in if card.kind == "goal"]
    for name, (kind, text) in COMPOSED.items():
        composed.append({"name": name, "kind": kind, "count": 5, "text": text})
    compared = {
        "the stand-in deck": stand_in,
        "with 21 cards in the wider language": wider,
        "with choices, dice, triggers or responses on all but the Goals": composed,
        "with 8 Hoarders whose effect is in Python": stand_in.add(
            "Reaper", "hoarder", "Reap 1 red", count=8
        ),
    }
    speed = speeds("hoarders", {name: (2000, {"deck": deck}) for name, deck in compared.items()})
    usual = speed.pop("the stand-in deck")
    show("Hoarders: the stand-in deck", usual, "decisions/s")
    for name, value in speed.items():
        show(f"Hoarders: {name}", value / usual, "x stand-in", at_least=0.5)


if __name__ == "__main__":
    warnings.simplefilter("ignore", SlowRuleWarning)
    awards()
    endings()
    decks()
