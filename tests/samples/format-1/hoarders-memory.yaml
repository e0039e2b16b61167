format: 1
game: hoarders
title: After a reshuffle, in a react window
seed: 5
rules:
  goal_tokens: as on the cards
  pool: 30
  hand_size: 7
  hoarding: each
  hoarders_per_turn: 1
  restrict_self: true
  restriction_scope: always
  hand_limit: 7
  round_limit: 100
  turn_limit: 200
  holding: false
  holding_size: 3
turn: Cy
phase: react
round: 4
to_move: Ann
players:
- name: Ann
  goal: Goal B
  hand: [Ruby Miner, Masquerade, Ambush, Restriction C, Pardon]
  hoarders: [Alchemist, Pearl Diver, Merchant, Assassin]
  holding: []
  restriction: []
  tokens: {yellow: 0, blue: 3, red: 0}
- name: Bo
  goal: Goal A
  hand: [Pardon, Pardon, False Security, False Security, Restriction C]
  hoarders: [Alchemist, Merchant, Leprechaun, Assassin]
  holding: []
  restriction: Restriction A
  tokens: {yellow: 3, blue: 3, red: 0}
- name: Cy
  goal: {card: Goal C, seen_by: [Di]}
  hand: [{card: Prospector, seen_by: [Ed]}]
  hoarders: [{card: Artificer, marks: [used]}, {card: Oracle, marks: [new]}]
  holding: []
  restriction: []
  tokens: {yellow: 3, blue: 2, red: 2}
- name: Di
  goal: {card: Goal C, seen_by: [Flo]}
  hand: [Pardon, Ambush]
  hoarders: [Assassin, Leprechaun, Oracle]
  holding: []
  restriction: []
  tokens: {yellow: 0, blue: 0, red: 0}
- name: Ed
  goal: {card: Goal A, seen_by: [Flo]}
  hand: [{card: Goal A, seen_by: [Cy]}, {card: Goal A, seen_by: [Cy]}, Restriction B]
  hoarders: [Prospector, Artificer, Prospector]
  holding: []
  restriction: []
  tokens: {yellow: 1, blue: 2, red: 0}
- name: Flo
  goal: Goal C
  hand: [Restriction B, Ruby Miner]
  hoarders: [Merchant, Leprechaun, Ruby Miner]
  holding: []
  restriction: []
  tokens: {yellow: 2, blue: 2, red: 0}
draw: [{card: Restriction A, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Research, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Oracle, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Shakedown, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Goal B, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Tax Collector, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Pickpocket, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Goal B, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Research, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Windfall, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: False Security, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Windfall, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Goal B, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Spyglass, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Ambush, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Windfall, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Pearl Diver, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Spyglass, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Tax Collector, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Windfall, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Spyglass, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Goal C, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Pardon, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Pickpocket, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Shakedown, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}, {card: Tax Collector, lost: {Ann: 1, Bo: 1, Cy: 1, Di: 1, Ed: 1, Flo: 1}}]
discard: [Pickpocket, Pearl Diver]
draft: []
out: []
hoarded: 1
hoarders_played: 1
turn_moves: 8
pinned: {draw: 0}
counts: {rolls: 167, shuffles: 1, turns: 21, decisions: 161, decided: [33, 27, 37, 19, 26, 19]}
moves:
- done
- use Alchemist 2 on Bo
- move: done
  expect: {turn: Di, to_move: Di, winner: null, phase: draw, ending: null, round: 4, moves: 1, draw: [Restriction A, Research, Oracle, Shakedown, Goal B, Tax Collector, Pickpocket, Goal B, Research, Windfall, False Security, Windfall, Goal B, Spyglass, Ambush, Windfall, Pearl Diver, Spyglass, Tax Collector, Windfall, Spyglass, Goal C, Pardon, Pickpocket, Shakedown, Tax Collector], discard: [Restriction A, Alchemist, Pickpocket, Pearl Diver], discard_top: Restriction A, draft: [], out: [], Ann.goal: Goal B, Ann.hand: [Ruby Miner, Masquerade, Ambush, Restriction C, Pardon], Ann.hoarders: [Alchemist, Pearl Diver, Merchant, Assassin], Ann.holding: [], Ann.restriction: null, Bo.goal: Goal A, Bo.hand: [Pardon, Pardon, False Security, False Security, Restriction C], Bo.hoarders: [Merchant, Leprechaun, Assassin], Bo.holding: [], Bo.restriction: null, Cy.goal: Goal C, Cy.hand: [Prospector], Cy.hoarders: [Artificer, Oracle], Cy.holding: [], Cy.restriction: null, Di.goal: Goal C, Di.hand: [Pardon, Ambush], Di.hoarders: [Assassin, Leprechaun, Oracle], Di.holding: [], Di.restriction: null, Ed.goal: Goal A, Ed.hand: [Goal A, Goal A, Restriction B], Ed.hoarders: [Prospector, Artificer, Prospector], Ed.holding: [], Ed.restriction: null, Flo.goal: Goal C, Flo.hand: [Restriction B, Ruby Miner], Flo.hoarders: [Merchant, Leprechaun, Ruby Miner], Flo.holding: [], Flo.restriction: null, Ann.yellow: 0, Bo.yellow: 3, Cy.yellow: 3, Di.yellow: 0, Ed.yellow: 1, Flo.yellow: 2, Ann.blue: 3, Bo.blue: 3, Cy.blue: 2, Di.blue: 0, Ed.blue: 2, Flo.blue: 2, Ann.red: 0, Bo.red: 0, Cy.red: 2, Di.red: 0, Ed.red: 0, Flo.red: 0, pool.yellow: 21, pool.blue: 18, pool.red: 28}
deck:
- {name: Goal A, kind: goal, count: 4, text: Have 20 yellow, source: described}
- {name: Goal B, kind: goal, count: 4, text: Have 20 blue, source: inferred}
- {name: Goal C, kind: goal, count: 4, text: Have 20 red, source: inferred}
- {name: Assassin, kind: hoarder, count: 3, text: 'Gain 1 red | Pay 6 red: Remove a hoarder', source: described}
- {name: Artificer, kind: hoarder, count: 2, text: 'Exchange 3 of one colour for 3 of another player''s | Remove this card: Draw 5', source: described}
- {name: Leprechaun, kind: hoarder, count: 3, text: 'Discard 1 card from hand or holding: Gain 2 yellow', source: inferred}
- {name: Oracle, kind: hoarder, count: 3, text: 'Gain 1 blue | Pay 2 blue: Look at a player''s goal', source: invented}
- {name: Prospector, kind: hoarder, count: 3, text: 'Gain 1 yellow | Remove this card: Gain 4 yellow', source: invented}
- {name: Pearl Diver, kind: hoarder, count: 3, text: 'Gain 1 blue | Remove this card: Gain 4 blue', source: invented}
- {name: Ruby Miner, kind: hoarder, count: 3, text: 'Gain 1 red | Remove this card: Gain 4 red', source: invented}
- {name: Merchant, kind: hoarder, count: 3, text: Gain 1 of one colour, source: invented}
- {name: Alchemist, kind: hoarder, count: 2, text: 'Convert up to 2 of one colour to another | Anytime, Remove this card: Remove a restriction', source: invented}
- {name: Restriction A, kind: restriction, count: 2, text: Cannot gain yellow, source: described}
- {name: Restriction B, kind: restriction, count: 2, text: Cannot gain blue, source: inferred}
- {name: Restriction C, kind: restriction, count: 2, text: Cannot gain red, source: inferred}
- {name: False Security, kind: action, count: 3, text: Convert up to 5 of one colour to another, source: inferred}
- {name: Windfall, kind: action, count: 4, text: Gain 2 of one colour, source: invented}
- {name: Pardon, kind: action, count: 5, text: Remove a restriction, source: invented}
- {name: Ambush, kind: action, count: 3, text: 'Discard 1 card: Remove a hoarder', source: invented}
- {name: Spyglass, kind: action, count: 3, text: Look at a player's goal, source: inferred}
- {name: Shakedown, kind: action, count: 2, text: Look at a player's hand. A player discards 1 at random, source: invented}
- {name: Masquerade, kind: action, count: 1, text: 'Discard 2 cards: Swap goals with a player', source: invented}
- {name: Research, kind: action, count: 2, text: Draw 2, source: invented}
- {name: Pickpocket, kind: reaction, count: 3, text: Steal 2 of one colour, source: invented}
- {name: Tax Collector, kind: reaction, count: 3, text: A player loses 3 of one colour, source: invented}
