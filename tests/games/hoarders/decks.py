"""Seeded random cards and decks, made by combining the parts of the card language."""

import random
import re

from workbench.engine.model.cards import Card
from workbench.errors import WorkbenchError
from workbench.games.hoarders.deck import read_card

AWKWARD = ("Miner", "Miner 2", "Give and Take", "Carry on", "King's Man", "Taking", "3 Red", "Ælf")

# Each part's alternatives, with "; " between them. A name in angle brackets is another part.
PARTS = {
    "n": "1; 1; 2; 3",
    "colour": "yellow; blue; red",
    "hue": "<colour>; <colour>; of one colour; of any colours; of that colour; of each colour",
    "tokens": "<n> <hue>; <n> <colour>; <n> red and <n> blue; up to <n> <hue>; that many <colour>",
    "own": "<tokens>; <tokens>; all <colour>; half <colour>, rounded up",
    "count": "<colour>; tokens; hoarders; cards in hand; sets",
    "counted": "hoarder you have; hoarder in play; card in your hand; other player; "
    "3 red you have; other hoarder you have",
    "scale": "; ; ; for each <counted>; for each <counted> (max 4); for each <counted>, plus 1",
    "holding": "at least <n> <count>; at most <n> <count>; no <count>; the most <count>; "
    "fewer <count> than anyone else; more <count> than you",
    "if": "you have <holding>; you have <holding>; that player has <holding>; "
    "you gained 2 or more tokens this turn; there are at least 2 hoarders in play",
    "player": "a player; a player; that player; the player on your left; its owner; "
    "the opponent with the most <count>",
    "players": "<player>; <player>; each other player; each player; each neighbour; "
    "each opponent with <holding>",
    "kind": "card; action; hoarder; reaction; restriction",
    "cost": "pay <n> <colour>; pay <n> <colour>; pay <n> of one colour; pay 2 any; "
    "pay up to 3 <colour>; discard 1 <kind> from hand; remove this card; sacrifice a hoarder",
    "deed": "gains <tokens> <scale>; loses <n> <colour>; loses <n> tokens of their choice; "
    "draws <n>; discards 1 card; discards 1 at random; gives you 1 token; gives you 1 card; "
    "reveals their hand; reveals their goal; skips their next hoarding phase; "
    "skips their next turn; sacrifices a hoarder; discards down to 4 cards; "
    "passes their hand to the left; draws back up to 5 cards",
    "effect": "gain <tokens> <scale>; gain <tokens>; gain <n> <colour>; lose <own>; draw <n> "
    "<scale>; "
    "steal <own> from <players>; <players> <deed>; <players> <deed>; <rarer>; <rarer>",
    "rarer": "give <tokens> to <player>; convert up to <n> of one colour to another; "
    "convert all of one colour to another; exchange 2 of one colour for 2 of another player's; "
    "put <n> <colour> on this card; take all tokens on this card; draw 3 and keep 1; "
    "take 1 at random from <players>'s hand; take 1 card of your choice from a player's hand; "
    "look at <players>'s hand; look at <player>'s goal; swap hands with <player>; "
    "swap goals with a player; take a <kind> from the discard pile; take the top discard; "
    "remove a hoarder; remove a restriction; take over a hoarder; "
    "return a hoarder to its owner's hand; use an ability of another hoarder; "
    "use one of your hoarders again; pass this card to the left; return this card to your hand; "
    "take an extra turn; name a colour; choose a player",
    "step": "<effect>; <effect>; <effect>; <effect>; <effect> and <effect>; <compound>; <compound>",
    "compound": "if <if>, <effect>; if <if>, <effect>. Otherwise, (<step>); "
    "<effect> unless <if>; <players> loses <n> <colour> unless they <cost>; "
    "gain <n> <colour>. If <if>, <effect> instead; "
    "you may <cost> to <effect>; you may (<step>); <players> may <cost>. If they don't, <effect>; "
    "choose one: (<step>) or (<cost>: <effect>); "
    "<players> chooses one: (they <deed>) or (you gain <tokens>. <effect>); "
    "roll a die. On 1-2, <effect>. On 3+, <effect>; roll a d4. Gain that many <colour>; "
    "guess a player's goal. If you are right, <effect>; up to 2 times: (<cost>: <effect>); "
    "for each other player, (this player <deed>. <effect>); <duration>, <players> <rule>",
    "duration": "this turn; until your next turn; until the end of your next turn; for 2 turns",
    "rule": "cannot gain <colour>; cannot draw extra cards; cannot hoard; cannot play <kind>s; "
    "cannot be robbed; cannot be restricted; cannot use more than 1 hoarder each turn; "
    "cannot gain more than <n> tokens each turn; cannot gain more than <n> <colour> at a time; "
    "cannot hold more than 12 <colour>; cannot play more than 2 cards each turn; "
    "cannot draw in their draw phase",
    "standing": "you <rule>; you <rule>; your hand limit is 4; your <kind>s cost 1 less; "
    "your <kind>s cost 1 more; your gains of <colour> are 1 more; you draw 1 extra card each turn; "
    "your hoarders cannot be removed; your opponents <rule>",
    "actor": "you; an opponent; any player",
    "event": "<actor> gains <colour>; <actor> gains tokens; <actor> plays a <kind>; "
    "<actor> uses a hoarder; an opponent steals from you; another hoarder is removed; "
    "<actor> draws a card; <actor> discards a card; you lose tokens; this card enters play",
    "answer": "when an opponent plays an action, cancel it; when an opponent plays an action, "
    "copy it; "
    "when an opponent would gain tokens, gain 1 red instead; "
    "when an opponent steals from you, redirect it to the player on your left; "
    "when one of your hoarders would be removed, cancel it; when an opponent would win, <effect>",
    "steps": "<step>; <step>; <step>. <step>",
    "use": "<steps>; <steps>; <cost>: <steps>; only if <if>: <steps>",
    "ability": "<use>; <use>; <use>; anytime, <use>; whenever <event>, <steps>; "
    "once a turn, whenever <event>, <steps>; at the start of your turn, <steps>; "
    "at the end of each turn, <step>; upkeep: 1 <colour>; use <answer>; <standing>",
    "price": "; ; ; Cost: <n> <colour>.; Cost: 2 any.; Cost: discard a card.",
    "need": "15 <colour>; 15 of one colour; 6 of each colour; 22 tokens; 5 sets; "
    "12 <colour> and 2 hoarders",
    "a goal": "Have <need>; Have <need>; Have <need>. OR Have <need>",
    "a hoarder": "<price> <ability>; <price> <ability> | <ability>; Gain 2 <colour> | <ability>",
    "a restriction": "<price> <standing>; <standing>. Discard this card after 2 turns; "
    "<standing> | Pay 3 any: Remove this card; At the end of your turn, <effect>",
    "a action": "<price> <use>",
    "a reaction": "<price> <use>; <price> Play <answer>; Play when <event>. <steps>; "
    "Play on another player's turn. <use>",
}


def random_text(chance, part):
    """One wording of a part. It may make no sense, as when "that colour" follows no colour."""
    text = chance.choice(PARTS[part].split(";")).strip()
    return re.sub("<(.*?)>", lambda inner: random_text(chance, inner[1]), text).strip()


def combined_text(chance, kind):
    return random_text(chance, f"a {kind}")


def random_card(chance, kind, write):
    """A card of this kind that can be read."""
    while True:
        try:
            return read_card(Card("Any card", kind, text=write(chance, kind)))
        except WorkbenchError:
            continue


def random_deck(seed, write=combined_text):
    """The rows of a deck that any number of players can be dealt. `write` makes up each text."""
    chance = random.Random(seed)
    kinds = ["goal"] * 3 + ["hoarder"] * 9 + ["restriction"] * 3 + ["action", "reaction"] * 6
    names = [*AWKWARD, *(f"Card {n}" for n in range(len(kinds) - len(AWKWARD)))]
    chance.shuffle(names)
    return [
        {
            "name": name,
            "kind": kind,
            "count": chance.randint(2, 4),
            "text": random_card(chance, kind, write).text,
        }
        for name, kind in zip(names, kinds, strict=True)
    ]
