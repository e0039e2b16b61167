"""Reading one ability: `[timing,] [If ...,] [cost and cost:] sentence. sentence`."""

import re
from dataclasses import replace
from math import comb
from typing import Any

from workbench.games.hoarders.effects.kinds.hands import LookAtHand, TakeFromHand
from workbench.games.hoarders.effects.kinds.tokens import Exchange
from workbench.games.hoarders.model.enums import (
    COLOUR_NAMES,
    COLOURS,
    Flow,
    Subject,
    Target,
    Timing,
)
from workbench.games.hoarders.model.moves import MAX_DISCARDS
from workbench.games.hoarders.text import amounts, phrases
from workbench.games.hoarders.text.scanner import Phrase, Scanner
from workbench.games.hoarders.text.script import AbilityText, EffectText
from workbench.kit import NONE
from workbench.kit.custom import NOT_DEFINED

EFFECTS_AN_ABILITY = 6
MAX_WAYS = 8000  # to use one ability at a full table; a position may have 16,384 moves in all
_FULL_TABLE_RIVALS, _FULL_TABLE_HAND, _FULL_TABLE_HOARDERS, _FULL_TABLE_DISCARDS = 5, 10, 25, 40

_USE_A_BAR = 'A Hoarder can have several, with "|" between them.'
_JOINS = (", and then", ", and", ", then", "and then", "and", "then", ",")


def read_ability(scanner: Scanner, text: str, of_hoarder: bool) -> AbilityText:
    ability = _read_timing(scanner, AbilityText(text), of_hoarder)
    opening = scanner.place
    if_count, if_least = _read_condition(scanner)
    ability = _read_costs(scanner, ability, of_hoarder)
    if not ability.has_cost:
        scanner.place = opening
    effects = _read_sentences(scanner, ability.timing)
    if ability.has_cost or all(effect.continues for effect in effects[1:]):
        # This If governs the whole ability, which cannot be used unless it holds.
        ability = replace(ability, if_count=if_count, if_least=if_least)
        if not ability.has_cost:
            effects = [replace(effect, if_count=NONE, if_least=0) for effect in effects]
    ability = replace(ability, effects=tuple(effects))
    if (ways := _ways_to_use(ability)) > MAX_WAYS:
        scanner.fail(
            f"At a full table there would be {ways:,} ways to use it, and the limit is "
            f"{MAX_WAYS:,}. Ask for fewer discards, tokens or targets.",
            0,
        )
    return ability


def _custom_phrases(scanner: Scanner) -> list[Phrase[EffectText]]:
    """The designer's phrases that come next, and make up a whole effect there.

    These win over any built-in reading. One that is only the start of longer words does not.
    """
    start, whole = scanner.place, []
    for phrase in scanner.custom:
        if scanner.take([phrase]) and _effect_ends(scanner):
            whole.append(phrase)
        scanner.place = start
    return whole


def _effect_ends(scanner: Scanner) -> bool:
    """Whether what comes next may follow an effect. This moves the scanner on."""
    if ":" in scanner.rest:  # all before a colon is a timing or a cost
        return False
    scanner.take(phrases.MULTIPLIERS)
    if scanner.finished or scanner.skip("."):
        return True
    following: tuple[Phrase[Any], ...] = (*phrases.SUBJECTS, *phrases.EFFECTS, *scanner.custom)
    return scanner.skip(*_JOINS) and scanner.take(following) is not None


def _read_timing(scanner: Scanner, ability: AbilityText, of_hoarder: bool) -> AbilityText:
    found = None if _custom_phrases(scanner) else scanner.take(phrases.TIMINGS)
    if found is None:
        return ability
    if not of_hoarder:
        scanner.fail("Only a Hoarder's ability can begin like this.", 0)
    scanner.skip(",", ":")
    cues, named = found
    if cues is None:
        return replace(ability, timing=Timing.ANYTIME)
    cues |= amounts.colours(named.get("colours", ""))
    return replace(ability, timing=Timing.AUTOMATIC, cues=cues)


def _read_condition(scanner: Scanner) -> tuple[int, int]:
    """What an If counts and the least that will do, or (NONE, 0) if no If comes next."""
    start = scanner.place
    if _custom_phrases(scanner) or not scanner.skip("if"):
        return NONE, 0
    least = scanner.take(phrases.AT_LEAST) if scanner.skip("you have") else None
    count = scanner.take(phrases.COUNTS) if least else None
    if least is None or count is None:
        scanner.suggest(phrases.CONDITIONS_SHOWN, start)
    scanner.skip(", then", ",", "then")
    return count[0], amounts.number(scanner, start, least[1]["amount"])


def _read_costs(scanner: Scanner, ability: AbilityText, of_hoarder: bool) -> AbilityText:
    """Add the costs that come next, if any do."""
    opening, costed = scanner.place, ability
    if _custom_phrases(scanner):
        return ability
    while True:
        start = scanner.place
        found = scanner.take(phrases.COSTS)
        if found is None or scanner.next_word in ("at", "random"):
            if start == opening:
                scanner.place = opening
                return ability
            scanner.place = start
            scanner.fail('This is not a cost. A colon ends the costs, as in "Pay 1 red: Draw 1".')
        if ability.timing == Timing.AUTOMATIC:
            scanner.fail("An ability that happens by itself cannot have a cost.", start)
        if found[0] == phrases.Cost.REMOVE_ITSELF and not of_hoarder:
            scanner.fail("Only a Hoarder can be removed as its own cost.", start)
        costed = _add_cost(scanner, start, costed, *found)
        if scanner.skip(":", "to", ".", ", then", "then"):
            return costed
        if not scanner.skip(", and", "and", ","):
            scanner.suggest(phrases.ABILITIES_SHOWN, start)


def _add_cost(
    scanner: Scanner, start: int, ability: AbilityText, cost: int, named: dict[str, str]
) -> AbilityText:
    if cost == phrases.Cost.PAY:
        paid = amounts.tokens(scanner, start, named["tokens"])
        repeated = any(ability.pay[colour] for colour in paid)
        costed = replace(ability, pay=tuple(paid.get(c, n) for c, n in enumerate(ability.pay)))
    elif cost == phrases.Cost.REMOVE_ITSELF:
        repeated, costed = ability.removes_itself, replace(ability, removes_itself=True)
    else:
        discards = amounts.number(scanner, start, named["amount"], MAX_DISCARDS)
        repeated = ability.discards > 0
        costed = replace(ability, discards=discards, from_holding=cost == phrases.Cost.DISCARD_HELD)
    if repeated:
        scanner.fail("The ability already has a cost of this kind.", start)
    return costed


def _read_sentences(scanner: Scanner, timing: int) -> list[EffectText]:
    effects: list[EffectText] = []
    while not (effects and scanner.finished):
        if effects and not _custom_phrases(scanner) and scanner.skip("then"):
            scanner.skip(",")
        if_count, if_least = _read_condition(scanner)
        first, subject = len(effects), Subject.YOU
        while len(effects) == first or scanner.skip(*_JOINS):
            start = scanner.place
            subject = _read_subject(scanner, subject)
            phrase = _read_effects(scanner, start, subject)
            _check_sense(scanner, start, effects, phrase[0])
            for effect in phrase:
                _check_fit(scanner, start, effects, effect, timing)
                continues = len(effects) > first
                effects.append(
                    replace(effect, if_count=if_count, if_least=if_least, continues=continues)
                )
        if scanner.next_word == "or":
            scanner.fail(f"A choice needs two abilities. {_USE_A_BAR}")
        if not (scanner.finished or scanner.skip(".")):
            scanner.suggest(phrases.ABILITIES_SHOWN, start)
    return effects


def _read_subject(scanner: Scanner, previous: Subject) -> Subject:
    """Who acts next. In "A player loses 1 red and draws 1" the subject carries on."""
    if _custom_phrases(scanner):
        return Subject.YOU
    if found := scanner.take(phrases.SUBJECTS):
        return found[0]
    if previous != Subject.YOU and not scanner.next_word.endswith("s"):
        scanner.fail('It is unclear who does this. Begin with "you", or with a full stop.')
    return previous


def _read_effects(scanner: Scanner, start: int, subject: Subject) -> list[EffectText]:
    """One phrase, which is an effect for each colour that it names."""
    if subject == Subject.YOU:
        # A designer's phrase that does not end well is taken last, to place the error after it.
        choices = (_custom_phrases(scanner), phrases.EFFECTS, scanner.custom)
        found = next(filter(None, map(scanner.take, choices)), None)
    else:
        found = scanner.take(phrases.PREDICATES)
    if found is None:
        if start and scanner.next_word == "pay":
            scanner.fail(f"A cost comes first in its ability. {_USE_A_BAR}")
        shown = (*phrases.ABILITIES_SHOWN, *(phrase.shown for phrase in scanner.custom))
        scanner.suggest(shown, start, NOT_DEFINED)
    effect, named = found
    if effect.subject == Subject.ANY:
        effect = replace(effect, subject=subject)
    if "colour" in named:
        effect = replace(effect, colour=COLOUR_NAMES.index(named["colour"].split()[0]))
    if multiplier := scanner.take(phrases.MULTIPLIERS):
        if not (effect.kind.countable and named.keys() & {"amount", "tokens"}):
            scanner.fail('"For each" needs a number of tokens or cards to multiply.', start)
        effect = replace(effect, per=multiplier[0])
    if "tokens" in named:
        tokens = amounts.tokens(scanner, start, named["tokens"])
        return [replace(effect, colour=colour, amount=n) for colour, n in tokens.items()]
    amount = amounts.number(scanner, start, named.get("amount", "1"))
    if "second" in named and amounts.number(scanner, start, named["second"]) != amount:
        scanner.fail("An exchange gives and takes the same number.", start)
    return [replace(effect, amount=amount)]


def _check_sense(
    scanner: Scanner, start: int, earlier: list[EffectText], effect: EffectText
) -> None:
    """Refuse words that would promise, after the `earlier` effects, what the card cannot do."""
    words = scanner.since(start)
    another = re.search("(another|any other) (player|opponent)", words)
    if (
        another
        and effect.kind is not Exchange
        and any(other.subject == Subject.TARGET for other in earlier)
    ):
        scanner.fail('The effects of an ability share one target. Write "that player".', start)
    looked = any(other.kind is LookAtHand for other in earlier)
    if looked and effect.kind is TakeFromHand and "random" not in words:
        scanner.fail('A card from a hand cannot be chosen. Add "at random".', start)


def _check_fit(
    scanner: Scanner, start: int, earlier: list[EffectText], effect: EffectText, timing: int
) -> None:
    """Refuse an effect whose choices a move could not express beside the `earlier` ones."""

    def takes(one: EffectText) -> bool:
        return one.trades or bool(one.targets & Target.DISCARDED)

    if len(earlier) == EFFECTS_AN_ABILITY:
        scanner.fail(f"An ability may have {EFFECTS_AN_ABILITY} effects.", start)
    if timing == Timing.AUTOMATIC and (effect.targets or effect.trades):
        scanner.fail(
            "An ability that happens by itself cannot ask for a choice. Name the colour, and aim "
            'it at "each other player".',
            start,
        )
    if takes(effect) and any(map(takes, earlier)):
        scanner.fail("Only one effect of an ability may ask for giving or taking.", start)
    for asked, what in ((Target.HOARDER, "Hoarder"), (Target.RESTRICTION, "Restriction")):
        if effect.targets & asked and any(other.targets & asked for other in earlier):
            scanner.fail(f"Only one effect of an ability may name a {what}.", start)


def _ways_to_use(ability: AbilityText) -> int:
    """How many moves the ability makes at a table of six who all hold plenty."""
    ways = comb(_FULL_TABLE_HAND, ability.discards)
    if ability.targets & Target.SEAT:
        ways *= _FULL_TABLE_HOARDERS if ability.targets & Target.HOARDER else _FULL_TABLE_RIVALS
    if ability.targets & Target.DISCARDED:
        return ways * _FULL_TABLE_DISCARDS
    if ability.trade == NONE:
        return ways
    trade = ability.effects[ability.trade]
    mixes = {Flow.CONVERSION: 2 * trade.amount, Flow.EXCHANGE: comb(trade.amount + 2, 2)}
    return ways * COLOURS * mixes.get(trade.kind.flow, 1)
