"""Reading an ability in the basic grammar: `[timing,] [If ...,] [costs:] sentence. sentence`."""

import re
from dataclasses import replace

from workbench.games.hoarders.model.enums import ALL_COLOURS, COLOUR_NAMES, Colours, Timing
from workbench.games.hoarders.model.moves import MAX_DISCARDS
from workbench.games.hoarders.script import (
    Ability,
    Amount,
    Compare,
    Condition,
    Cost,
    DiscardCards,
    Do,
    If,
    Pay,
    Players,
    RemoveItself,
    Step,
)
from workbench.games.hoarders.text.basic import phrases
from workbench.games.hoarders.text.basic.scanner import (
    Blanks,
    Scanner,
    colour_mask,
    expect,
    number,
    piles,
)
from workbench.games.hoarders.text.context import TARGETS, YOU

_MAX_EFFECTS = 6
_COUNTABLE = ("Gain", "Lose", "Steal", "Draw", "DiscardAtRandom", "TakeFromHand", "CustomEffect")


class AbilityReader:
    """`custom` holds the commands that a designer has added."""

    def __init__(self, text: str, of_hoarder: bool, custom: dict[str, Do]) -> None:
        self._text, self._of_hoarder, self._custom = text.strip(), of_hoarder, custom
        self._scanner = Scanner(text)
        self._effects: list[Do] = []

    def read(self) -> Ability:
        ability = self._timing()
        opening = self._scanner.rest
        conditions, costs = self._conditions(), self._costs()
        if not costs:
            self._scanner.rest, conditions = opening, ()
        steps = self._sentences()
        if not costs and len(steps) == 1 and isinstance(only := steps[0], If):
            conditions, steps = only.conditions, only.steps
        choices = [choice for effect in self._effects if (choice := _choice_in(effect))]
        expect(len(set(choices)) == len(choices) and len(self._effects) <= _MAX_EFFECTS)
        if ability.timing == Timing.AUTOMATIC:
            expect(not (costs or choices or any(e.players.who in TARGETS for e in self._effects)))
        return replace(ability, steps=steps, costs=costs, conditions=conditions)

    def _timing(self) -> Ability:
        found = self._scanner.take(phrases.TIMINGS)
        if found is None:
            return Ability((), text=self._text)
        expect(self._of_hoarder)
        self._scanner.skip(",|:")
        when, blanks = found
        if when is None:
            return Ability((), timing=Timing.ANYTIME, text=self._text)
        when = replace(when, colours=colour_mask(blanks) or ALL_COLOURS)
        return Ability((), timing=Timing.AUTOMATIC, when=when, text=self._text)

    def _conditions(self) -> tuple[Condition, ...]:
        scanner = self._scanner
        if not scanner.skip("if"):
            return ()
        expect(scanner.skip("you have"))
        _, blanks = expect(scanner.take(phrases.AT_LEAST))
        count, _ = expect(scanner.take(phrases.COUNTS))
        scanner.skip("[,] [then]")
        return (Compare(count, number(blanks["n"])),)

    def _costs(self) -> tuple[Cost, ...]:
        scanner, opening = self._scanner, self._scanner.rest
        found = None if scanner.sees(self._custom) else scanner.take(phrases.COSTS)
        costs: list[Cost] = []
        while found and scanner.next_word not in ("at", "random"):
            costs += _costs_in(*found)
            if scanner.skip(":|to|.|[,] then"):
                kinds = {cost.colour if isinstance(cost, Pay) else type(cost) for cost in costs}
                expect(len(kinds) == len(costs) and (self._of_hoarder or RemoveItself not in kinds))
                return tuple(costs)
            expect(scanner.skip("[,] and|,"))
            found = scanner.take(phrases.COSTS)
        expect(not costs)
        scanner.rest = opening
        return ()

    def _sentences(self) -> tuple[Step, ...]:
        scanner, steps = self._scanner, list[Step]()
        while scanner.rest or not steps:
            if steps and not scanner.sees(self._custom):
                scanner.skip("then [,]")
            conditions, first, subject = self._conditions(), len(self._effects), YOU
            while len(self._effects) == first or scanner.skip("[,] (and [then]|then)|,"):
                subject = self._clause(subject)
            effects = tuple(self._effects[first:])
            steps += [If(conditions, effects)] if conditions else effects
            expect(not scanner.rest or scanner.skip("."))
        return tuple(steps)

    def _clause(self, subject: Players) -> Players:
        """Read a clause, and return its subject. Without one, the last `subject` carries on."""
        scanner, opening = self._scanner, self._scanner.rest
        if scanner.sees(self._custom):
            subject = YOU
        elif named := scanner.take(phrases.SUBJECTS):
            subject = named[0]
        else:
            expect(subject == YOU or scanner.next_word.endswith("s"))
        verbs = {words: replace(do, players=subject) for words, do in phrases.PREDICATES.items()}
        if subject == YOU:
            verbs |= phrases.COMMANDS | self._custom
        effect, blanks = expect(scanner.take(verbs))
        if per := scanner.take(phrases.MULTIPLIERS):
            expect(effect.effect in _COUNTABLE and blanks.keys() & {"n", "tokens"})
            effect = replace(effect, amount=Amount(per=per[0]))
        expect(not self._misleads(effect, opening.removesuffix(scanner.rest)))
        self._effects += _filled_in(effect, blanks)
        return subject

    def _misleads(self, effect: Do, words: str) -> bool:
        """Whether the `words` suggest a second target, or a choice from a hand that was seen."""
        has_target = any(each.players.who in TARGETS for each in self._effects)
        says_another = re.search("(another|any other) (player|opponent)", words)
        if has_target and says_another and effect.effect != "Exchange":
            return True
        has_looked = any(each.effect == "LookAtHand" for each in self._effects)
        return has_looked and effect.effect == "TakeFromHand" and "random" not in words


def _costs_in(cost: DiscardCards | RemoveItself | None, blanks: Blanks) -> list[Cost]:
    if cost is None:
        return [Pay(Amount(n), colour) for colour, n in piles(blanks["tokens"]).items()]
    if isinstance(cost, DiscardCards):
        return [replace(cost, number=number(blanks["n"], MAX_DISCARDS))]
    return [cost]


def _filled_in(effect: Do, blanks: Blanks) -> list[Do]:
    """The effect with its number, once for each colour that is named."""
    if "tokens" in blanks:
        amounts = piles(blanks["tokens"])
    else:
        named = blanks.get("colour", "").partition(" ")[0]
        n = number(blanks.get("n", "1"))
        expect(number(blanks.get("n2", str(n))) == n)
        amounts = {COLOUR_NAMES.index(named) if named else effect.colour: n}
    return [
        replace(effect, colour=colour, amount=replace(effect.amount, number=n))
        for colour, n in amounts.items()
    ]


def _choice_in(effect: Do) -> str:
    """The part of a move that the effect needs to itself, if any."""
    if effect.colour == Colours.ONE or effect.effect == "TakeDiscarded":
        return "taking"
    if effect.effect in ("RemoveHoarder", "TakeOverHoarder"):
        return "hoarder"
    return "restriction" if effect.effect == "RemoveRestriction" else ""
