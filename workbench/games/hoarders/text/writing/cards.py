"""The text of a whole card."""

from workbench.games.hoarders.model.enums import CardKind, Timing
from workbench.games.hoarders.script import Ability, Do, Script
from workbench.games.hoarders.text.writing.nouns import write_conditions, write_costs, write_need
from workbench.games.hoarders.text.writing.standing import write_standing, write_when
from workbench.games.hoarders.text.writing.steps import COST_WORDS, StepWriter, capitalised
from workbench.kit.text import plural

_TIMINGS = {
    Timing.ANYTIME: "Anytime, ",
    Timing.OWN_TURN: "Once in your turn, ",
    Timing.OTHERS_TURN: "Use on another player's turn. ",
}
_PLAYED = {
    Timing.OWN_TURN: "Play on your turn. ",
    Timing.OTHERS_TURN: "Play on another player's turn. ",
}


def write_script(kind: int, script: Script) -> str:
    """All that a card of this kind does, in words that `parse` reads as `script`."""
    parts = [capitalised(write_standing(standing)) for standing in script.standing]
    parts += [_ability(kind, ability) for ability in script.abilities]
    if script.goals:
        ways = (f"Have {' and '.join(map(write_need, needs))}" for needs in script.goals)
        parts.append(". OR ".join(ways))
    if script.turns:
        parts.append(f"Discard this card after {plural(script.turns, 'turn')}")
    if script.opponents_only:
        parts.append("Play only on an opponent")
    cost = write_costs(script.costs).replace("pay ", "")
    opening = f"Cost: {cost}. " if cost else ""
    return opening + (" | " if script.abilities else ". ").join(parts)


def _ability(kind: int, ability: Ability) -> str:
    text = StepWriter().sentences(ability.steps)
    first = ability.steps[0]
    chosen = isinstance(first, Do) and first.effect != "DiscardAtRandom"
    if chosen and not ability.costs and text.startswith(COST_WORDS):
        text = f"you {text}"  # or it would be a cost
    if ability.costs:
        text = f"{write_costs(ability.costs)}: {capitalised(text)}"
    if ability.conditions:
        text = f"only if {write_conditions(ability.conditions)}: {text}"
    timing = _timing(kind, ability)
    return timing + (text if ability.timing == Timing.AUTOMATIC else capitalised(text))


def _timing(kind: int, ability: Ability) -> str:
    played = kind >= CardKind.ACTION
    if ability.when is None:
        return (_PLAYED if played else _TIMINGS).get(ability.timing, "")
    if ability.timing == Timing.RESPONSE:
        return f"{'Play' if played else 'Use'} {write_when(ability.when, 'when')}. "
    once = "once a turn, " if ability.once_a_turn else ""
    return capitalised(f"{once}{write_when(ability.when, 'whenever')}, ")
