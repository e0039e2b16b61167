"""Translating the steps of an ability into instructions. What could not be played is refused."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import takewhile
from typing import Any

from workbench.games.hoarders import script
from workbench.games.hoarders.effects.declaring import EffectKind
from workbench.games.hoarders.effects.kinds.hands import Discard
from workbench.games.hoarders.model.enums import (
    ALL_KINDS,
    COLOURS,
    Colours,
    Count,
    Subject,
)
from workbench.games.hoarders.model.instructions import Among, Op, Payment, Question
from workbench.games.hoarders.tables.costs import cost_fields, cost_order
from workbench.games.hoarders.tables.order import check_count_holds, check_order
from workbench.games.hoarders.tables.questions import (
    KINDS_BY_NAME,
    SEVERAL,
    TARGETS,
    asked_by,
    goes_in_turn,
)
from workbench.games.hoarders.tables.rows import Row, require
from workbench.games.hoarders.text.writing.steps import write_option
from workbench.kit import NONE

MAX_ROWS = 120  # in one ability
_NEIGHBOURS = (Subject.LEFT, Subject.RIGHT)


class Translator:
    """Collects the rows of one ability."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._in_loop = False
        self._has_target = False  # whichever way leads to the next row
        self._may_have_target = False
        self._may_target_you = False
        self._passes: list[script.Do] = []  # of the loop, to which H36 applies
        self._sides, self._rolls = 0, set[int]()  # the last die, and the rolls that lead here

    def add(self, op: Op, **fields: Any) -> int:
        require(len(self.rows) < MAX_ROWS, "The ability has too many steps.")
        odds = 100 * len(self._rolls) // self._sides if self._sides else 100
        self.rows.append(Row(op, odds=odds, **fields))
        return len(self.rows) - 1

    def _land(self, *jumps: int) -> None:
        """Make these rows jump to the next one."""
        for index in jumps:
            self.rows[index] = replace(self.rows[index], jump=len(self.rows) - index)

    @contextmanager
    def _branch(self) -> Iterator[None]:
        before = self._has_target, self._sides, self._rolls
        yield
        self._has_target, self._sides, self._rolls = before

    def steps(self, steps: Sequence[script.Step]) -> None:
        check_order(steps)
        for step in steps:
            self._step(step)

    def _step(self, step: script.Step) -> None:
        match step:
            case script.Do():
                self._do(step)
            case script.ChoosePlayer(players):
                require(players.who in TARGETS, "Only one player can be chosen.")
                self._choose_target(players, anew=True)
            case script.NameColour(chooser):
                self.add(Op.NAME_COLOUR, chooser=self._one(chooser), asks=Question.COLOUR)
            case script.Roll(sides, roller):
                self.add(Op.ROLL, subject=self._one(roller), quantity=script.Amount(sides))
                self._sides, self._rolls = sides, set(range(1, sides + 1))
            case script.If():
                self._if(step)
            case script.May(steps, costs, otherwise, chooser):
                options = script.Option(steps, costs), script.Option(otherwise)
                self._choice(options, chooser, yes_or_no=True)
            case script.ChooseOne(options, chooser):
                self._choice(options, chooser, yes_or_no=False)
            case script.ForEach(players, steps):
                self._for_each(players, steps)
            case script.Repeat():
                self._repeat(step)
            case script.Lasting():
                self._lasting(step)

    def _choose_target(self, players: script.Players, anew: bool) -> None:
        anew = (anew and self._may_have_target) or players.where is not None
        if anew or not self._has_target:
            op, where = Op.NEW_TARGET if anew else Op.TARGET, _filter(players)
            not_you = op == Op.TARGET and players.who == Subject.TARGET and self._may_target_you
            self.add(
                op, subject=players.who, conditions=where, slot=int(not_you), asks=Question.PLAYER
            )
        self._has_target = self._may_have_target = True
        self._may_target_you |= players.who == Subject.ANY_TARGET

    def _one(self, subject: Subject) -> Subject:
        """`subject` as one player, who is chosen first if need be."""
        require(subject not in SEVERAL, 'This needs one player. Begin with "for each player".')
        require(subject != Subject.EACH or self._in_loop, "It is unclear which player is meant.")
        if subject not in TARGETS:
            return subject
        self._choose_target(script.Players(subject), anew=False)
        return Subject.TARGET

    def _players(self, players: script.Players) -> dict[str, Any]:
        """The fields of a row that acts on `players`."""
        if players.who in TARGETS:
            self._choose_target(players, anew=False)
            return {"subject": Subject.TARGET}
        subject = players.who if players.who in SEVERAL else self._one(players.who)
        return {"subject": subject, "conditions": _filter(players)}

    def _for_each(self, players: script.Players, steps: Sequence[script.Step]) -> None:
        require(not self._in_loop, "What each player does cannot go through each player again.")
        self._passes = _passes(steps)
        if any(each.colour == NONE for each in self._passes):
            self.add(Op.NOTE_HANDS)
        passes_tokens = any(each.colour != NONE for each in self._passes)
        among = Among.EARLIER if passes_tokens else Among.ALL
        self.add(Op.LOOP, **self._players(players), among=among)
        start, self._in_loop = self.add(Op.NEXT), True
        with self._branch():
            self.steps(steps)
        self.add(Op.JUMP, jump=start - len(self.rows))
        self._land(start)
        self._in_loop, self._passes = False, []

    def _if(self, step: script.If) -> None:
        for condition in step.conditions:
            self._one(condition.of)
        rolls = _rolls_that_meet(step.conditions, self._rolls)
        by_chance, reported = rolls is not None, rolls is None and not step.otherwise
        test = self.add(Op.IF, conditions=step.conditions, by_chance=by_chance, slot=int(reported))
        with self._branch():
            self._rolls = self._rolls if rolls is None else rolls
            self.steps(step.steps)
        if step.otherwise:
            leap = self.add(Op.JUMP, by_chance=by_chance)
            self._land(test)
            with self._branch():
                self._rolls = self._rolls - (rolls or set())
                self.steps(step.otherwise)
            test = leap
        self._land(test)

    def _choice(self, options: Sequence[script.Option], chooser: Subject, yes_or_no: bool) -> None:
        chooser = self._one(chooser)
        paid = (cost for option in options for cost in option.costs)
        discards = [cost for cost in paid if isinstance(cost, script.DiscardCards)]
        require(
            not any(cost.from_holding for cost in discards), "The holding area cannot pay here."
        )
        openings = (step for option in options for step in _effects(option.steps[:2]))
        kinds = [cost.kinds for cost in discards] + [
            step.kinds for step in openings if KINDS_BY_NAME[step.effect].subject_chooses
        ]
        ends = [
            self.add(
                Op.CHOICE,
                chooser=chooser,
                quantity=script.Amount(len(options)),
                slot=int(yes_or_no),
                kinds=min(kinds, default=ALL_KINDS),
                asks=Question.OPTION,
            )
        ]
        for option in options:
            start = self.add(Op.OPTION, text=write_option(option, self._has_target))
            with self._branch():
                count = script.Amount(self.costs(option.costs, chooser))
                self.rows[start] = replace(self.rows[start], quantity=count)
                is_chosen = not (option.costs or (yes_or_no and option is options[1]))
                self.steps(_with_say(option.steps, chooser) if is_chosen else option.steps)
            ends.append(self.add(Op.JUMP))
            self._land(start)
        self._land(*ends)

    def _repeat(self, step: script.Repeat) -> None:
        require(step.times <= MAX_ROWS, "The ability has too many steps.")
        if step.up_to:
            later = (replace(step, times=step.times - 1),) if step.times > 1 else ()
            self._step(script.May((*step.steps, *later), step.costs))
            return
        for _ in range(step.times):
            if step.costs:
                self._choice([script.Option(step.steps, step.costs)], Subject.YOU, yes_or_no=False)
            else:
                self.steps(step.steps)

    def _lasting(self, step: script.Lasting) -> None:
        require(step.turns or not step.until_start, "This turn has already begun.")
        standing, players = step.standing, self._players(script.Players(step.standing.who))
        self.add(
            Op.LASTING,
            **players,
            lasts=standing,
            colour=standing.colour,
            quantity=script.Amount(step.turns),
            to=self._one(step.whose),
            slot=int(step.until_start),
        )

    def costs(self, costs: Sequence[script.Cost], payer: Subject) -> int:
        """Add a row for each cost, in the order that `model.costs` expects, and return how many."""
        sorts = [(type(cost), getattr(cost, "colour", NONE)) for cost in costs]
        require(len(set(sorts)) == len(sorts), "The same kind of cost is there twice.")
        for cost in sorted(costs, key=cost_order):
            fields = cost_fields(cost)
            self.add(Op.EFFECT, subject=payer, chooser=payer, payment=Payment.FIXED, **fields)
        return len(costs)

    def _do(self, step: script.Do) -> None:
        kind, players = KINDS_BY_NAME[step.effect], step.players
        asks, is_theirs = asked_by(step), step.their_choice or kind.subject_chooses
        if goes_in_turn(step):
            check_count_holds(step, kind)
            self._for_each(players, [replace(step, players=script.Players(Subject.EACH))])
            return
        if asks & Question.IN_PLAY and players.who in TARGETS and not is_theirs:
            if players == script.Players(Subject.TARGET) and self._may_target_you:
                self._choose_target(players, anew=False)
            fields = {"subject": players.who, "conditions": _filter(players)}
            self._may_have_target = True
            self._has_target |= players.where is not None
            self._may_target_you |= players.who == Subject.ANY_TARGET
        else:
            fields = self._players(players)
        self._effect(step, kind, asks, Subject.SAME if is_theirs else Subject.YOU, fields)

    def _effect(
        self,
        step: script.Do,
        kind: type[EffectKind],
        asks: int,
        chooser: Subject,
        players: dict[str, Any],
    ) -> None:
        to, amount = self._one(step.to), replace(step.amount, of=self._one(step.amount.of))
        if kind.among == Among.UNUSED and amount != script.Amount():  # hoarding is optional (H6)
            amount = replace(amount, up_to=True)
        if step.keep:
            self.add(Op.NOTE_HANDS)
        passes = step in self._passes or (step.players.who in SEVERAL and to in _NEIGHBOURS)
        among = Among.TRADED if step.traded else kind.among
        index = self.add(
            Op.EFFECT,
            **players,
            effect=kind,
            custom=step.custom,
            chooser=chooser,
            to=to,
            colour=step.colour,
            quantity=amount,
            kinds=step.kinds,
            among=Among.EARLIER if passes else among,
            asks=asks,
        )
        if index and _adds_a_colour(self.rows):
            self.rows[index] = replace(self.rows[index], joined=True)
        if step.keep:
            rest = script.Amount(per=Count.HELD, plus=-step.keep)
            self.add(
                Op.EFFECT,
                **players,
                effect=Discard,
                chooser=Subject.SAME,
                quantity=rest,
                among=Among.LATER,
                asks=Question.HAND_CARD,
            )


def _effects(steps: Sequence[script.Step]) -> Iterator[script.Do]:
    """Every effect that the steps may have, in the order of the text."""
    for step in steps:
        match step:
            case script.Do():
                yield step
            case script.If() | script.May():
                yield from _effects(step.steps + step.otherwise)
            case script.ForEach() | script.Repeat():
                yield from _effects(step.steps)
            case script.ChooseOne():
                yield from (each for option in step.options for each in _effects(option.steps))


def _with_say(steps: Sequence[script.Step], chooser: Subject) -> list[script.Step]:
    """Whoever chooses to give up "up to" a number says how many. A mix names its own chooser."""

    def is_open(step: script.Step) -> bool:
        return (
            isinstance(step, script.Do)
            and step.effect in ("Lose", "DiscardAtRandom")
            and step.players.who == chooser != Subject.YOU
            and step.amount.up_to
            and step.colour != Colours.MIX
        )

    opening = [replace(each, their_choice=True) for each in _effects([*takewhile(is_open, steps)])]
    return [*opening, *steps[len(opening) :]]


def _passes(steps: Sequence[script.Step]) -> list[script.Do]:
    """H36: the gifts to a neighbour in a loop, unless their giver may first get more to give."""
    passes, gets_cards, gets_tokens = [], False, False
    for step in _effects(steps):
        gets_more = gets_cards if step.colour == NONE else gets_tokens
        if step.players.who == Subject.EACH and step.to in _NEIGHBOURS and not gets_more:
            passes.append(step)
        gets_cards |= step.effect.startswith("Draw")
        gets_tokens |= step.effect == "Gain"
    return passes


def _filter(players: script.Players) -> tuple[script.Condition, ...]:
    return () if players.where is None else (players.where,)


def _rolls_that_meet(conditions: Sequence[script.Condition], rolls: set[int]) -> set[int] | None:
    """Those of `rolls` for which the conditions hold, or None if they are not about the die."""
    for each in conditions:
        if not (isinstance(each, script.Compare) and each.count == Count.ROLLED):
            return None
        rolls = {n for n in rolls if n >= each.least and (each.most == NONE or n <= each.most)}
    return rolls


def _adds_a_colour(rows: Sequence[Row]) -> bool:
    """Whether the last row only adds a colour to the one before, and no jump lands on it."""
    earlier, row, index = rows[-2], rows[-1], len(rows) - 1
    lands = any(each.op != Op.EFFECT and at + each.jump == index for at, each in enumerate(rows))
    are_printed = all(0 <= each.colour < COLOURS and not each.asks for each in (earlier, row))
    alike = replace(earlier, colour=row.colour, quantity=row.quantity, joined=False) == row
    return are_printed and alike and row.is_constant and earlier.colour != row.colour and not lands
