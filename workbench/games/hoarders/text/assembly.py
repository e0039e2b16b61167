"""Putting a card's sentences together into abilities, and those into a script."""

from dataclasses import replace

from workbench.games.hoarders.model.enums import CardKind, Count, Moment, Subject, Target, Timing
from workbench.games.hoarders.script import (
    Ability,
    ChooseOne,
    ChoosePlayer,
    Compare,
    Condition,
    If,
    May,
    NameColour,
    Option,
    Pay,
    Repeat,
    Roll,
    Script,
    Step,
    When,
)
from workbench.games.hoarders.tables.check import TIMINGS_OF
from workbench.games.hoarders.tables.order import buys_nothing
from workbench.games.hoarders.tables.programs import Watched, programs_of
from workbench.games.hoarders.text.context import Context, Place, Topic
from workbench.games.hoarders.text.parts.costs import Costs
from workbench.games.hoarders.text.parts.goals import Needs
from workbench.games.hoarders.text.parts.sentences import Sentence
from workbench.games.hoarders.text.parts.standing import merged
from workbench.games.hoarders.text.parts.tokens import ANY_NUMBER
from workbench.kit import NONE, WorkbenchError

_EMPTY = Ability(())
_END_OF_TURN = When(Moment.TURN_END)
_EVERY_TURN = (Moment.TURN_START, Moment.TURN_END)
_ONE_ABILITY = 'Only a Hoarder has several abilities. Join effects with a full stop, not "|".'


class Assembly:
    """A script in the making. `start` and `end` are places in the text of the cell."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._script = Script()
        self._printed_cost: Costs = ()
        self._ability = _EMPTY
        self._start: int | None = None  # of the ability
        self._closed = False  # nothing more may be added to the ability
        self._hoards = False  # its words say that it is used in the hoarding phase
        self._alternatives: list[Ability] = []  # of an action or a reaction, before an "OR"
        self._follows_on = False  # the ability is on one line with another, which could put it off
        self.owned: set[Place] = set()  # for the `Context` of a second reading

    @property
    def is_blank(self) -> bool:
        """Whether the card's text has said nothing yet."""
        return (self._script, self._ability, self.context.third_person) == (Script(), _EMPTY, False)

    @property
    def takes_costs(self) -> bool:
        return not (self._ability.steps or self._ability.costs)

    @property
    def has_automatic_effect(self) -> bool:
        return bool(self._ability.steps) and not self.is_chosen

    @property
    def is_chosen(self) -> bool:
        """Whether a player decides to use the ability, which does not happen by itself."""
        return self._ability.timing != Timing.AUTOMATIC

    @property
    def _has_timing(self) -> bool:
        """Of an ability without effects, whether it has been begun."""
        return self._ability != _EMPTY or self._hoards

    @property
    def _stays_in_play(self) -> bool:
        return self.context.kind < CardKind.ACTION

    def add_printed_cost(self, costs: Costs) -> None:
        self._printed_cost = costs

    def add_goal(self, ways: tuple[Needs, ...]) -> None:
        if self._script.goals:
            self.context.fail('A Goal is one sentence. Join its parts with "and" or "OR".')
        self._script = replace(self._script, goals=ways)

    def prepare_note(self) -> None:
        if self._stays_in_play and self._ability.steps:
            self._end_ability()

    def add_note(self, note: Script) -> None:
        script = self._script
        if (note.costs and script.costs) or (note.turns and script.turns):
            self.context.fail("The card has already said this.")
        if self._stays_in_play and self._has_timing:
            self.context.fail("This holds all the time, so it cannot have a timing.")
        self._script = replace(
            script,
            abilities=script.abilities + note.abilities,
            costs=script.costs + note.costs,
            standing=merged(script.standing + note.standing),
            turns=script.turns or note.turns,
            opponents_only=script.opponents_only or note.opponents_only,
        )

    def prepare_timing(self, start: int) -> None:
        if self._stays_in_play and self._ability.steps:
            when = self._ability.when
            is_open = not (self._closed or (when and when.moment in _EVERY_TURN))
            self._end_ability()
            self._follows_on = is_open
        self._cover(start, start)

    def add_timing(self, timing: Ability, end: int) -> None:
        ability, context = self._ability, self.context
        if context.kind == CardKind.REACTION and timing.timing == Timing.ANYTIME:
            timing = _EMPTY  # which is when any reaction may be played (H13)
        if self._follows_on and timing.when == _END_OF_TURN and not context.says("each"):
            context.fail(
                "It is unclear whether this happens in every turn, or only after the ability "
                'before it. For every turn, put "|" before it. Otherwise leave out the time, '
                "since an effect cannot be put off."
            )
        suits = timing.timing in TIMINGS_OF[CardKind(context.kind)]
        if not (self._stays_in_play if timing.once_a_turn else suits):
            context.fail(f"This timing is not for {_KIND_PHRASES[context.kind]}.")
        self._hoards |= context.kind == CardKind.HOARDER and timing == _EMPTY
        # Only the turn's player plays actions, so answering one is always on another's turn.
        narrows = ability.timing == Timing.OTHERS_TURN and _answers_turn_player(timing)
        both = Timing.HOARDING not in (ability.timing, timing.timing)
        both |= self._hoards and bool(ability.timing or timing.timing)
        too_late = (ability.steps or self._alternatives) and (timing.when or self._stays_in_play)
        if (both and not narrows) or too_late:
            context.fail("An ability has one timing, which comes before its effects.")
        self._ability = replace(
            ability,
            steps=ability.steps + timing.steps,
            conditions=ability.conditions + timing.conditions,
            timing=timing.timing or ability.timing,
            when=timing.when or ability.when,
            once_a_turn=ability.once_a_turn or timing.once_a_turn,
        )
        self._cover(end, end)

    def add_opening(self, opening: Ability, start: int) -> None:
        conditions = self._ability.conditions + opening.conditions
        self._ability = replace(self._ability, costs=opening.costs, conditions=conditions)
        self._cover(start, start)

    def add_trade(self, trade: Ability, start: int, end: int) -> None:
        self.add_opening(trade, start)
        self._ability = replace(self._ability, steps=trade.steps)
        self._cover(start, end)

    def add_sentence(self, sentence: Sentence, start: int, end: int) -> None:
        if self._closed:
            self.context.fail("It is unclear when this happens. Put it on a line of its own.")
        self._ability = replace(self._ability, steps=sentence(self._ability.steps))
        self._cover(start, end)

    def close(self) -> None:
        self._closed = self._stays_in_play

    def repeat(self, repeat: Repeat) -> None:
        ability = self._ability
        if not ability.steps:
            self.context.fail("There is nothing to repeat.")
        if self.context.has_special_target:
            self.context.fail(
                'It is unclear whether the player is chosen again. Write "2 times: (...)".'
            )
        again = replace(repeat, steps=ability.steps, costs=ability.costs)
        self._ability = replace(ability, steps=(*ability.steps, again))

    def limit_to_once(self) -> None:
        self._ability = replace(self._ability, once_a_turn=True)
        self._closed = True

    def limit_x(self, most: int) -> None:
        def limited(costs: Costs) -> Costs:
            limit = replace(ANY_NUMBER, number=most)
            return tuple(
                replace(cost, amount=limit)
                if isinstance(cost, Pay) and cost.amount == ANY_NUMBER
                else cost
                for cost in costs
            )

        before = self._printed_cost, self._script, self._ability
        self._printed_cost = limited(self._printed_cost)
        self._script = replace(self._script, costs=limited(self._script.costs))
        self._ability = replace(self._ability, costs=limited(self._ability.costs))
        if before == (self._printed_cost, self._script, self._ability):
            self.context.fail("The card has no X in its cost.")

    def end_line(self) -> None:
        """A line goes on if it has only a timing, or ends in a step that does nothing alone."""
        steps = self._ability.steps
        goes_on = _only_prepares(steps[-1]) if steps else self._has_timing
        if not goes_on:
            self._end_ability()

    def end_with_bar(self) -> None:
        if not self._stays_in_play or self.context.kind == CardKind.GOAL:
            self.context.fail(_ONE_ABILITY)
        self._end_ability()

    def end_with_or(self, after_stop: bool) -> None:
        """An "OR" parts two abilities of a Hoarder, or two ways to play any other card."""
        ability = self._ability
        shared = (
            ability.costs or ability.conditions or any(isinstance(s, If) for s in ability.steps)
        )
        timed = self._stays_in_play and (ability.timing or ability.once_a_turn)
        if not ability.steps or timed or (shared and not after_stop):
            self.context.fail('It is unclear what "or" joins. Write "Choose one: (...) or (...)".')
        if self._stays_in_play:
            self._end_ability()
        else:
            self._alternatives.append(ability)
            self._ability = replace(ability, steps=(), costs=(), conditions=())
            self.context.forget(Topic.TARGET, Topic.CARD, Topic.ROLL)

    def finish(self) -> Script:
        self._end_ability()
        script = self._script
        hoarding = [each for each in script.abilities if each.timing == Timing.HOARDING]
        if len(hoarding) > 1 and any(each.once_a_turn for each in hoarding):
            raise WorkbenchError(
                'It is unclear whether an ability that is used "once per turn" or "on your turn" '
                "can be used as well as the Hoarder's other one. If it can, begin it with "
                '"Once in your turn,". If it cannot, leave those words out.'
            )
        lapsing = self.context.lapsing
        if lapsing and (
            script.standing != merged(lapsing.standing)
            or any(each.timing == Timing.AUTOMATIC for each in script.abilities)
        ):
            raise WorkbenchError(
                "One effect lasts for some turns, and it is unclear whether the others end with "
                'it. If they do, write "Discard this card after 2 turns".'
            )
        abilities = tuple(
            replace(each, once_a_turn=each.once_a_turn and each.timing == Timing.AUTOMATIC)
            for each in script.abilities
        )
        if script.costs and self._printed_cost not in ((), script.costs):
            raise WorkbenchError("The text gives one cost, and the card's cost cell another.")
        return replace(script, abilities=abilities, costs=script.costs or self._printed_cost)

    def _cover(self, start: int, end: int) -> None:
        """Take the ability's text to be everything up to `end`."""
        if self._start is None or self._start > start:
            self._start = start
        self._ability = replace(self._ability, text=self.context.text[self._start : end].strip())

    def _end_ability(self) -> None:
        ability, context = self._ability, self.context
        if self._has_timing and not ability.steps:
            context.fail("An effect must follow.", len(context.words) - 1)
        if self._alternatives:
            ability = _choice_between([*self._alternatives, ability])
        if ability.steps:
            ability = _simplified(ability, is_played=not self._stays_in_play)
            if context.kind == CardKind.RESTRICTION and ability.timing == Timing.HOARDING:
                if not ability.costs:
                    context.fail('Say when this happens, as in "At the start of your turn,".')
                ability = replace(ability, timing=Timing.OWN_TURN)
            self._check_hand(ability)
            self._note_owner(ability)
            self._script = replace(self._script, abilities=(*self._script.abilities, ability))
        self._follows_on = False
        self._ability, self._start, self._closed, self._hoards = _EMPTY, None, False, False
        context.begin_ability()

    def _check_hand(self, ability: Ability) -> None:
        empty = Compare(Count.CARDS_IN_HAND, 0, 0)
        if not self._stays_in_play and empty in ability.conditions:
            raise WorkbenchError(
                "This card is in your hand until you play it, so it could never be played. "
                'Put the "if" just before the effect, without "only".'
            )

    def _note_owner(self, ability: Ability) -> None:
        """Where a card of your own can be chosen, "that player" must be read as its owner."""
        context = self.context
        if context.names_owner and context.open_choice:
            program = programs_of(context.kind, Script((ability,)), Watched()).abilities[0]
            if not program.targets & Target.OPPONENT:
                self.owned.add(context.open_choice)


_KIND_PHRASES = ("a Goal", "a Hoarder", "a Restriction", "an action", "a reaction")


def _only_prepares(step: Step) -> bool:
    return isinstance(step, ChoosePlayer | NameColour | Roll) or buys_nothing(step)


def _answers_turn_player(timing: Ability) -> bool:
    when = timing.when
    return bool(when and when.moment == Moment.PLAY and not when.kinds & 1 << CardKind.REACTION)


def _choice_between(abilities: list[Ability]) -> Ability:
    def option(ability: Ability) -> Option:
        if ability.conditions:
            raise WorkbenchError('A condition cannot govern one side of an "OR".')
        return Option(ability.steps, ability.costs)

    choice = ChooseOne(tuple(map(option, abilities)))
    return replace(abilities[-1], steps=(choice,), costs=())


def _simplified(ability: Ability, is_played: bool) -> Ability:
    """The one form of an ability that could be written in several."""
    chosen = ability.timing != Timing.AUTOMATIC
    if ability.costs and not chosen:
        return replace(ability, steps=(May(ability.steps, ability.costs),), costs=())
    if ability.costs:
        return ability
    match ability.steps:
        case (May(steps, costs, (), Subject.YOU),) if chosen and steps:
            return _simplified(replace(ability, steps=steps, costs=costs), is_played)
        case (If(conditions, steps, ()),) if all(
            _is_known_beforehand(each, is_played) for each in conditions
        ):
            conditions = ability.conditions + conditions
            return _simplified(replace(ability, steps=steps, conditions=conditions), is_played)
    return ability


def _is_known_beforehand(condition: Condition, is_played: bool) -> bool:
    is_least = isinstance(condition, Compare) and condition.most == NONE
    counts_yours = condition.of == Subject.YOU or not isinstance(condition, Compare)
    if is_played and condition.count == Count.CARDS_IN_HAND and counts_yours and not is_least:
        return False  # the card must first leave the hand
    return condition.of != Subject.TARGET and condition.count not in (Count.DONE, Count.ROLLED)
