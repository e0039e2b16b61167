"""Where each part of a deck's scripts lies in the card tables, and writing it there."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

from workbench.games.hoarders import script
from workbench.games.hoarders.effects.kinds.custom import EFFECT
from workbench.games.hoarders.effects.kinds.turns import TIME_EFFECTS
from workbench.games.hoarders.model import card_tables as limits
from workbench.games.hoarders.model.card_tables import CardTables
from workbench.games.hoarders.model.enums import (
    ALL_COLOURS,
    COLOURS,
    GOAL_COUNTS,
    CardKind,
    Count,
    Modifier,
    Moment,
    Subject,
    Timing,
)
from workbench.games.hoarders.model.events import KINDS
from workbench.games.hoarders.model.instructions import Op, Test
from workbench.games.hoarders.tables.programs import CardPrograms, Watched, programs_of
from workbench.games.hoarders.tables.rows import Groups, Program, Row, union
from workbench.kit import NONE, Problem
from workbench.kit.custom import MAX_CUSTOM_RULES, CustomRule, defined

T = TypeVar("T")
Scripted = tuple[int, script.Script]  # a card's kind and script
MANUAL_RULE = "H26"
CHAIN_RULES = frozenset(f"H{number}" for number in range(27, 37))
MOST_WANTED = 20  # the tokens that greedy collects for a Goal that asks for the most


def _places(groups: Iterable[tuple[T, ...]]) -> tuple[dict[tuple[T, ...], int], list[T]]:
    """Where each different group begins when they lie in a row, and that row."""
    firsts, items = dict[tuple[T, ...], int](), list[T]()
    for group in groups:
        if group not in firsts:
            firsts[group] = len(items)
            items += group
    return firsts, items


def _numbers(items: Iterable[T]) -> dict[T, int]:
    return {item: index for index, item in enumerate(dict.fromkeys(items))}


class Layout:
    """The contents of the card tables for a deck. Whatever cards have in common is there once."""

    def __init__(self, cards: Sequence[Scripted]) -> None:
        self._cards = cards
        self.programs = [
            programs_of(kind, card, watched) for kind, card, watched in _watched(cards)
        ]
        groups = (group for each in self.programs for group in (each.abilities, _play(each)))
        self._first_abilities, self.abilities = _places(groups)
        self._first_rows, self.rows = _places(each.rows for each in self.abilities)
        lasting = ((row.lasts,) for row in self.rows if row.lasts)
        self._first_standing, self.standing = _places((*(_standing(*c) for c in cards), *lasting))
        self._formulas = _numbers(row.quantity for row in self.rows if not row.is_constant)
        self._cues = _numbers(_cue(each) for each in self.abilities if each.when)
        tested: list[Program | Row] = [*self.abilities, *self.rows]
        tests = [(each.conditions,) for each in tested if each.conditions]
        goals = [card.goals for _, card in cards if not _is_of_tokens(card.goals)]
        self._tests = dict.fromkeys((*tests, *goals))
        self._slots = _numbers(row.custom for row in self.rows if row.custom)

    @property
    def custom_effects(self) -> list[CustomRule]:
        """The designer's effects that the cards use, in the order of their slots."""
        return [defined(EFFECT)[name] for name in self._slots]

    def size_problems(self, copies: int) -> Iterator[Problem]:
        """Why the deck, with this many physical cards, does not fit."""
        conditions = sum(len(group) for groups in self._tests for group in groups)
        sizes = (
            ("cards", max(len(self._cards), copies), limits.MAX_CARDS),
            ("different abilities", len(self.abilities), limits.MAX_ABILITIES),
            ("different effects", len(self.rows), limits.MAX_INSTRUCTIONS),
            ("different amounts that are worked out", len(self._formulas), limits.MAX_FORMULAS),
            ("different conditions", conditions, limits.MAX_CONDITIONS),
            ("different things that abilities wait for", len(self._cues), limits.MAX_CUES),
            ("different standing effects", len(self.standing), limits.MAX_STANDING),
            ("effects written in Python", len(self._slots), MAX_CUSTOM_RULES),
        )
        for what, size, most in sizes:
            if size > most:
                yield Problem(f"A deck may have {most:,} {what}, not {size:,}.", path=("deck",))

    def write(self, tables: CardTables) -> None:
        tests = self._write_conditions(tables)
        for index, quantity in enumerate(self._formulas):
            _fill(tables.formulas[index], quantity)
        for index, (when, from_hand) in enumerate(self._cues):
            _fill(tables.cues[index], when, from_hand=from_hand)
        for index, standing in enumerate(self.standing):
            _fill(tables.standing[index], standing, mask=_mask(standing))
        for index, row in enumerate(self.rows):
            self._write_row(tables.instructions[index], row, tests.get((row.conditions,), NONE))
        for index, program in enumerate(self.abilities):
            _fill(
                tables.abilities[index],
                program,
                first=self._first_rows[program.rows],
                count=len(program.rows),
                cue=self._cues[_cue(program)] if program.when else NONE,
                test=tests.get((program.conditions,), NONE),
            )
        for face, (kind, card) in enumerate(self._cards):
            goal = tests.get(card.goals, NONE) if not _is_of_tokens(card.goals) else NONE
            self._write_face(tables.faces[face], kind, card, self.programs[face], goal)
        self._write_summary(tables)

    def _write_conditions(self, tables: CardTables) -> dict[Groups, int]:
        firsts, index = {}, 0
        for groups in self._tests:
            firsts[groups] = index
            for group in groups:
                for condition in group:
                    _write_condition(tables.conditions[index], condition)
                    index += 1
                tables.conditions[index - 1].ends_group = True
            tables.conditions[index - 1].is_last = True
        return firsts

    def _write_row(self, instruction: limits.Instruction, row: Row, test: int) -> None:
        effect = row.effect
        _fill(
            instruction,
            row,
            kind=effect.number if effect else NONE,
            event=effect.event if effect else NONE,
            guard=effect.guard if effect else 0,
            slot=self._slots.get(row.custom, row.slot),
            amount=row.quantity.number,
            up_to=row.quantity.up_to,
            formula=NONE if row.is_constant else self._formulas[row.quantity],
            test=test,
            jump=self._first_standing[row.lasts,] if row.lasts else row.jump,
        )

    def _write_face(
        self, face: limits.Face, kind: int, card: script.Script, programs: CardPrograms, goal: int
    ) -> None:
        abilities, standing = programs.abilities, _standing(kind, card)
        first, timings = self._first_abilities[abilities], {each.timing for each in abilities}
        play = self._first_abilities[_play(programs)] if programs.play else NONE
        _fill(
            face,
            card,
            kind=kind,
            count=len(abilities),
            first=first,
            play=first if kind >= CardKind.ACTION else play,
            yields=union(each.yields for each in abilities),
            anytime=bool(timings - {Timing.HOARDING, Timing.AUTOMATIC}),
            automatic=Timing.AUTOMATIC in timings,
            standing=self._first_standing[standing],
            standing_count=len(standing),
            bans=union(each.number for each in card.standing if each not in standing),
            goal=goal,
            asked=max(1, min((sum(map(_least, group)) for group in card.goals), default=1)),
            needs=_needs(card.goals),
        )

    def _write_summary(self, tables: CardTables) -> None:
        for each in self.abilities:
            if each.when:
                sort = "triggers" if each.timing == Timing.AUTOMATIC else "responses"
                name = f"{sort}_{'before' if each.when.would else 'after'}"
                hears_theft = each.when.moment == Moment.LOSS  # which is a loss too (H30)
                moments = 1 << each.when.moment | hears_theft << Moment.THEFT
                setattr(tables, name, getattr(tables, name) | moments)
        tables.modifiers = union(1 << each.modifier for each in self.standing)
        tables.has_responses = any(from_hand for _, from_hand in self._cues)
        tables.cue_count, tables.keeps_time = len(self._cues), self.keeps_time
        counts = {each.per for each in self._formulas}
        counts |= {each.count for groups in self._tests for group in groups for each in group}
        limits_gains = tables.modifiers >> Modifier.TURN_GAIN_LIMIT & 1
        tables.counts_gains = Count.GAINED in counts or bool(limits_gains)
        tables.can_wait = tables.counts_gains or not self.unused_rules >= CHAIN_RULES
        tables.restrictions_act = any(
            k == CardKind.RESTRICTION and c.abilities for k, c in self._cards
        )

    @cached_property
    def unused_rules(self) -> frozenset[str]:
        """The rulings on costs, chains and the like, if every card does without them."""
        is_basic = all(map(_is_basic, self.abilities)) and not any(
            each.play for each in self.programs
        )
        lasts = self.standing or any(card.turns for _, card in self._cards)
        unused = set() if any(card.manual for _, card in self._cards) else {MANUAL_RULE}
        acts = any(kind == CardKind.RESTRICTION and card.abilities for kind, card in self._cards)
        return frozenset(unused if lasts or acts or not is_basic else unused | CHAIN_RULES)

    @property
    def keeps_time(self) -> bool:
        timed = any(row.op == Op.LASTING or row.effect in TIME_EFFECTS for row in self.rows)
        return timed or any(card.turns for _, card in self._cards)


def _watched(cards: Sequence[Scripted]) -> Iterator[tuple[int, script.Script, Watched]]:
    """Each card, with what the deck can do to it."""
    programs = [
        each for kind, card in cards for each in programs_of(kind, card, Watched()).abilities
    ]
    whens = [each.when for each in programs if each.when]
    standing = [each for _, card in cards for each in card.standing]
    standing += [row.lasts for each in programs for row in each.rows if row.lasts]
    changes = [each for each in standing if each.modifier == Modifier.COST_CHANGE]
    plays = union(when.kinds for when in whens if when.moment == Moment.PLAY)
    uses = any(when.moment == Moment.USE for when in whens)
    discounts = union(each.kinds for each in changes if each.number < 0)
    surcharges = union(each.kinds for each in changes if each.number > 0)
    for kind, card in cards:
        played, cheaper, dearer = (
            bool(kinds >> kind & 1) for kinds in (plays, discounts, surcharges)
        )
        yield kind, card, Watched(played, uses and kind == CardKind.HOARDER, cheaper, dearer)


def _is_basic(program: Program) -> bool:
    """Whether it never waits for a player, and its events cite only the rules before H26."""
    when = program.when
    if when and (
        when.would or program.timing != Timing.AUTOMATIC or when.moment > Moment.TURN_START
    ):
        return False
    return all(map(_is_basic_row, program.rows[program.prepaid :]))


def _is_basic_row(row: Row) -> bool:
    if row.effect and row.effect.event != NONE and KINDS[row.effect.event].rule in CHAIN_RULES:
        return False
    is_direct = row.op in (Op.EFFECT, Op.TARGET, Op.IF) and row.asks == row.named
    return is_direct and not (row.effect and row.effect.needs_place)


def _play(programs: CardPrograms) -> tuple[Program, ...]:
    return (programs.play,) if programs.play else ()


def _cue(program: Program) -> tuple[script.When | None, bool]:
    return program.when, program.is_play


def _standing(kind: int, card: script.Script) -> tuple[script.Standing, ...]:
    """A card's standing effects, but for a Restriction's bans, which have a quicker place."""
    return tuple(
        each
        for each in card.standing
        if (kind, each.modifier, each.who) != (CardKind.RESTRICTION, Modifier.BAN, Subject.YOU)
    )


def _mask(standing: script.Standing) -> int:
    if standing.modifier == Modifier.COST_CHANGE:
        return standing.kinds
    return 1 << standing.colour if 0 <= standing.colour < COLOURS else ALL_COLOURS


def _is_least_tokens(condition: script.Condition) -> bool:
    is_least = isinstance(condition, script.Compare) and condition.most == NONE
    return is_least and condition.count < GOAL_COUNTS


def _is_of_tokens(goals: Groups) -> bool:
    """Whether `Face.needs` can say all that a Goal asks for."""
    return len(goals) <= 1 and all(_is_least_tokens(each) for group in goals for each in group)


def _least(condition: script.Condition) -> int:
    return (
        condition.least if isinstance(condition, script.Compare) else MOST_WANTED * condition.most
    )


def _needs(goals: Groups) -> tuple[int, ...]:
    """The tokens that any way to meet a Goal asks for."""
    needs = [0] * GOAL_COUNTS
    for condition in (each for group in goals for each in group):
        counts = range(COLOURS) if condition.count == Count.SMALLEST_PILE else [condition.count]
        for count in counts:
            if count < GOAL_COUNTS:
                needs[count] = max(needs[count], _least(condition))
    return tuple(needs)


def _write_condition(row: limits.Condition, condition: script.Condition) -> None:
    row.count, row.of = condition.count, condition.of
    if isinstance(condition, script.Compare):
        row.test, row.least, row.most = Test.RANGE, condition.least, condition.most
    else:
        row.test, row.alone = Test.MOST if condition.most else Test.FEWEST, condition.alone
        row.than_you = condition.than_you


def _fill(row: Any, meaning: object, **given: object) -> None:
    """Set every field of a record: to the `given` value, or else to `meaning`'s of that name."""
    for name, _ in row._fields_:
        setattr(row, name, given[name] if name in given else getattr(meaning, name))
