"""The switches that vary the rules of Pairs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from workbench.games.pairs import cards, enums
from workbench.games.pairs.custom import decorators
from workbench.kit import Choice, Flag, Number, Switch, WorkbenchError
from workbench.kit.custom import NOT_DEFINED, defined
from workbench.kit.text import Names, number_between, unknown

MOST_COPIES = 4


@dataclass(frozen=True)
class Copies(Switch):
    """A number of copies for every special, or a mapping from some specials to theirs."""

    def parse(self, value: object) -> int | dict[str, int]:
        if not isinstance(value, Mapping):
            return number_between(self.name, value, 0, MOST_COPIES)
        specials = [each.card for each in cards.specials(cards.WHOLE_DECK)]
        names = [name for card in specials for name in (card.name, cards.family(card.name))]
        names += defined(decorators.SPECIAL)
        aliases = {alias: card.name for card in specials for alias in card.aliases}
        known = Names("special", {n: n for n in names}, {**aliases, "Traveler": "Traveller"})
        copies: dict[str, int] = {}
        for given, count in value.items():
            if given not in known:
                raise WorkbenchError(f"{unknown('special', str(given), names)} {NOT_DEFINED}")
            if (name := known[given]) in copies:
                raise WorkbenchError(f"The special {name} is given twice.")
            copies[name] = number_between(f"The copies of {name}", count, 0, MOST_COPIES)
        return copies

    def samples(self) -> tuple[Any, ...]:
        return (1, 0, 2, MOST_COPIES, {"Omnihedron": 0})


@dataclass(frozen=True)
class RuleChoice(Choice):
    """A built-in value, or the name of a designer's rule of the given `kind`."""

    kind: str = field(kw_only=True)

    def parse(self, value: object) -> str:
        try:
            return super().parse(value)
        except WorkbenchError as error:
            raise WorkbenchError(f"{error} {NOT_DEFINED}") from None

    def encode(self, value: str) -> int:
        """Every rule of a designer's is `CUSTOM`, which follows the built-in values."""
        built_in = super().samples()
        return built_in.index(value) if value in built_in else len(built_in)

    def samples(self) -> tuple[str, ...]:
        return (*super().samples(), *defined(self.kind))


def _rule_choice(kind: decorators.RuleKind, rule: str, help: str) -> RuleChoice:
    default, *others = kind.built_in
    return RuleChoice(kind.switch, rule, default, tuple(others), help=help, kind=kind.name)


SWITCHES = (
    Number(
        "ranks", "P1", 16, 4, 16, (4, 13), help="How many of the lowest ranks are used", ruling=True
    ),
    Choice(
        "colours",
        "P1",
        "red_blue",
        ("black_green", cards.WHOLE_DECK),
        help="Which colours of the deck are used",
    ),
    Copies("specials", "P2", 1, help="Copies of each special"),
    Number("table_size", "P3", 5, 1, 10, (1, 3, 10), help="Cards dealt face up to each player"),
    Choice.of(
        "discard_pick", "P5", enums.DiscardPick, help="Which discard may be taken", ruling=True
    ),
    Flag("reshuffle", "P6", True, help="Discards refill an empty draw pile", ruling=True),
    Flag("table_pairs", "P7", True, help="Two table cards may be paired", ruling=True),
    Flag("must_match", "P8", True, help="Matching is compulsory", ruling=True),
    Choice.of(
        "redraw_from",
        "P9",
        enums.RedrawFrom,
        help="The pile that refills an empty hand",
        ruling=True,
    ),
    Choice.of(
        "ending", "P12", enums.GameEnds, help="When an empty table ends the game", ruling=True
    ),
    Number(
        "round_limit",
        "P14",
        100,
        1,
        10_000,
        (20,),
        help="Rounds until the game stalls",
        ruling=True,
    ),
    _rule_choice(decorators.AWARD, "P15", "Who is awarded a special"),
    Number("award_every", "P15", 1, 1, 10_000, (2,), help="Rounds between awards", ruling=True),
    Choice.of("award_tie", "P16", enums.AwardTie, help="Who is awarded on a tie", ruling=True),
    Choice.of(
        "award_shows", "P17", enums.AwardShows, help="Whose hand cards are shown", ruling=True
    ),
    Flag(
        "award_spends_card", "P18", False, help="The winner replaces their hand card", ruling=True
    ),
    Choice.of(
        "traveller_suits",
        "P23",
        enums.TravellerSuits,
        help="The suits that a Traveller may take",
        ruling=True,
    ),
    Choice.of("crone_target", "P24", enums.CroneTarget, help="Whom the Crone robs", ruling=True),
    Choice.of(
        "watcher", "P26", enums.WatcherDuty, help="When the Watcher is compulsory", ruling=True
    ),
    Choice.of("piles_out", "P32", enums.PilesOut, help="Which piles end the game by running out"),
    Flag("going_out", "P33", True, help="An empty table ends the game"),
    _rule_choice(decorators.ENDING, "P34", "An ending written in Python"),
    _rule_choice(decorators.TIE_BREAK, "P35", "What breaks a tie in pairs and pure pairs"),
)
