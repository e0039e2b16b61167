format: 1
game: hoarders
title: A draft, a new card and a trigger
seed: 2
rules:
  goal_tokens: as on the cards
  pool: unlimited
  hand_size: 5
  hoarding: each
  hoarders_per_turn: 1
  restrict_self: true
  restriction_scope: always
  hand_limit: 5
  round_limit: 100
  turn_limit: 200
  holding: true
  holding_size: 3
turn: Ann
phase: draft
round: 1
to_move: Ann
players:
- name: Ann
  goal: Goal C
  hand: []
  hoarders: []
  holding: []
  restriction: []
  tokens: {yellow: 0, blue: 0, red: 0}
- name: Bo
  goal: Goal A
  hand: []
  hoarders: []
  holding: []
  restriction: []
  tokens: {yellow: 0, blue: 0, red: 0}
- name: Cy
  goal: Goal B
  hand: []
  hoarders: []
  holding: []
  restriction: []
  tokens: {yellow: 0, blue: 0, red: 0}
draw: [Pickpocket, Restriction A, Tithe, Shakedown, Research, Restriction A, Tithe, Windfall, Spyglass, Goal B, Goal C, Goal A, Ambush, False Security, Shakedown, Windfall, Windfall, Pardon, False Security, Tax Collector, Goal C, Tax Collector, Pickpocket, Restriction C, Ambush, Goal C, Pardon, Spyglass, Ambush, Pardon, Goal A, Masquerade, False Security, Pardon, Research, Goal B, Goal A, Pickpocket, Restriction B, Restriction B, Tax Collector, Spyglass, Restriction C, Windfall, Goal B, Pardon]
discard: []
draft: [Assassin, Assassin, Assassin, Artificer, Artificer, Leprechaun, Leprechaun, Leprechaun, Oracle, Oracle, Oracle, Prospector, Prospector, Prospector, Pearl Diver, Pearl Diver, Pearl Diver, Ruby Miner, Ruby Miner, Ruby Miner, Merchant, Merchant, Merchant, Alchemist, Alchemist]
out: []
pinned: {draw: 0}
counts: {rolls: 49, shuffles: 0, turns: 0, decisions: 0, decided: [0, 0, 0]}
moves:
- pick Artificer
- pick Prospector
- pick Pearl Diver
- pick Merchant
- pick Alchemist
- pick Assassin
- pick Alchemist
- pick Artificer
- move: pick Pearl Diver
  chance: [[Goal C, Prospector, Tithe, Tax Collector, Assassin, Restriction C, Goal A, Merchant, Ambush, Restriction A, Pearl Diver, Leprechaun, Research, Oracle, Leprechaun, Merchant, Goal B, Spyglass, Restriction A, Masquerade, Pardon, Goal A, Windfall, Windfall, Pickpocket, Spyglass, Goal A, Ruby Miner, Ambush, Ruby Miner, Goal B, False Security, Shakedown, False Security, False Security, Leprechaun, Restriction B, Research, Shakedown, Goal B, Windfall, Windfall, Restriction C, Tax Collector, Goal C, Pickpocket, Pardon, Oracle, Ruby Miner, Pardon, Pardon, Spyglass, Pardon, Prospector, Tax Collector, Assassin, Goal C, Ambush, Restriction B, Tithe, Pickpocket, Oracle]]
- draw
- done
- play Assassin
- play Tithe
- done
- discard Goal C
- draw
- done
- play Merchant
- play Spyglass on Cy
- done
- draw
- done
- play Pearl Diver
- play Research
- done
- discard Restriction A
- discard Leprechaun
- draw
- use Assassin 1
- done
- play Merchant
- done
- draw
- use Merchant 1 taking 1 yellow
- done
- play Prospector
- play Windfall taking 2 yellow
- play Ambush on Cy's Pearl Diver discarding Goal A
- done
- play Tax Collector on Bo taking 3 yellow
- done
- draw
- done
- play Pearl Diver
- play Windfall taking 2 blue
- done
- trigger: play Shakedown on Bo
  player: Ann
  pay: true
  chance: [1]
- trigger: use Artificer 2
  player: Cy
  pay: false
- edit: The players are Ann, Bo, Cy and Di.
  set:
    players:
    - name: Ann
      goal: Goal C
      hand: [{card: Prospector, arrived: 1}, {card: Assassin, arrived: 1}, {card: Goal B, arrived: 1}, {card: Goal A, arrived: 1}]
      hoarders: [Assassin, Merchant]
      holding: [Artificer, Alchemist]
      restriction: []
      tokens: {yellow: 0, blue: 0, red: 1}
    - name: Bo
      goal: Goal A
      hand: [{card: Restriction C, seen_by: [Ann], arrived: 1}]
      hoarders: [Merchant, Prospector]
      holding: [Alchemist, Artificer]
      restriction: []
      tokens: {yellow: 0, blue: 0, red: 0}
    - name: Cy
      goal: {card: Goal B, seen_by: [Bo]}
      hand: [{card: Pearl Diver, arrived: 1}, {card: Oracle, arrived: 1}, {card: Leprechaun, arrived: 1}, {card: Masquerade, arrived: 1}, {card: Pardon, arrived: 1}, {card: Pickpocket, arrived: 1}, {card: Spyglass, arrived: 1}, {card: Goal A, arrived: 1}, {card: Ruby Miner, arrived: 1}, {card: Ambush, arrived: 1}]
      hoarders: [Pearl Diver]
      holding: [Merchant]
      restriction: []
      tokens: {yellow: 0, blue: 2, red: 0}
    - name: Di
      goal: []
      hand: []
      hoarders: []
      holding: []
      restriction: []
      tokens: {yellow: 0, blue: 0, red: 0}
    draw: [Ruby Miner, Goal B, False Security, Shakedown, False Security, False Security, Leprechaun, Restriction B, Research, Goal B, Windfall, Windfall, Restriction C, Tax Collector, Goal C, Pickpocket, Pardon, Oracle, Ruby Miner, Pardon, Pardon, Spyglass, Pardon, Prospector, Tax Collector, Assassin, Goal C, Ambush, Restriction B, Tithe, Pickpocket, Oracle]
    counts: {rolls: 112, shuffles: 1, turns: 7, decisions: 48, decided: [17, 15, 16, 0]}
- edit: The rest is dealt at random.
  set:
    players:
    - name: Ann
      goal: Goal C
      hand: [{card: Prospector, arrived: 1}, {card: Assassin, arrived: 1}, {card: Goal B, arrived: 1}, {card: Goal A, arrived: 1}]
      hoarders: [Assassin, Merchant]
      holding: [Artificer, Alchemist]
      restriction: []
      tokens: {yellow: 0, blue: 0, red: 1}
    - name: Bo
      goal: Goal A
      hand: [{card: Restriction C, seen_by: [Ann], arrived: 1}]
      hoarders: [Merchant, Prospector]
      holding: [Alchemist, Artificer]
      restriction: []
      tokens: {yellow: 0, blue: 0, red: 0}
    - name: Cy
      goal: {card: Goal B, seen_by: [Bo]}
      hand: [{card: Pearl Diver, arrived: 1}, {card: Oracle, arrived: 1}, {card: Leprechaun, arrived: 1}, {card: Masquerade, arrived: 1}, {card: Pardon, arrived: 1}, {card: Pickpocket, arrived: 1}, {card: Spyglass, arrived: 1}, {card: Goal A, arrived: 1}, {card: Ruby Miner, arrived: 1}, {card: Ambush, arrived: 1}]
      hoarders: [Pearl Diver]
      holding: [Merchant]
      restriction: []
      tokens: {yellow: 0, blue: 2, red: 0}
    - name: Di
      goal: Goal B
      hand: [Leprechaun, Shakedown, Oracle, Restriction C, Pardon]
      hoarders: []
      holding: []
      restriction: []
      tokens: {yellow: 0, blue: 0, red: 0}
    draw: [Goal B, Restriction B, Spyglass, Windfall, Pickpocket, Ruby Miner, Pickpocket, Ambush, False Security, Goal C, Goal C, Research, Windfall, Tithe, Pardon, Tax Collector, Pardon, False Security, Prospector, Tax Collector, Ruby Miner, Pardon, Assassin, Restriction B, False Security, Oracle]
    counts: {rolls: 143, shuffles: 1, turns: 7, decisions: 48, decided: [17, 15, 16, 0]}
- draw
- use Assassin 1
- use Merchant 1 taking 1 red
- done
- play Assassin
- done
- play Pickpocket on Ann taking 2 red
- done
- draw
- use Merchant 1 taking 1 yellow
- use Prospector 1
- done
- play Alchemist
- play Restriction B on Cy
- done
- draw
- done
- play Pardon on Cy
- play Merchant
- play Spyglass on Bo
- play Spyglass on Ann
- play Ambush on Bo's Alchemist discarding Goal A
- done
- draw
- done
- play Windfall taking 2 blue
- play Oracle
- move: play Shakedown on Bo
  chance: [0]
- move: done
  note: Di joins late.
  expect: {turn: Ann, to_move: Ann, winner: null, phase: draw, ending: null, round: 4, moves: 1, draw: [Pickpocket, Ruby Miner, Pickpocket, Ambush, False Security, Goal C, Goal C, Research, Windfall, Tithe, Pardon, Tax Collector, Pardon, False Security, Prospector, Tax Collector, Ruby Miner, Pardon, Assassin, Restriction B, False Security, Oracle], discard: [Shakedown, Restriction C, Windfall, Ambush, Alchemist, Goal A, Spyglass, Spyglass, Pardon, Restriction B, Pickpocket, Shakedown, Restriction A, Windfall, Tax Collector, Ambush, Pearl Diver, Goal A, Windfall, Leprechaun, Restriction A, Research, Spyglass, Goal C, Tithe], discard_top: Shakedown, draft: [], out: [], Ann.goal: Goal C, Ann.hand: [Prospector, Goal B, Goal A, Goal B], Ann.hoarders: [Assassin, Merchant, Assassin], Ann.holding: [Artificer, Alchemist], Ann.restriction: null, Bo.goal: Goal A, Bo.hand: [], Bo.hoarders: [Merchant, Prospector], Bo.holding: [Artificer], Bo.restriction: null, Cy.goal: Goal B, Cy.hand: [Pearl Diver, Oracle, Leprechaun, Masquerade, Ruby Miner], Cy.hoarders: [Pearl Diver, Merchant], Cy.holding: [], Cy.restriction: null, Di.goal: Goal B, Di.hand: [Leprechaun, Restriction C, Pardon], Di.hoarders: [Oracle], Di.holding: [], Di.restriction: null, Ann.yellow: 0, Bo.yellow: 2, Cy.yellow: 0, Di.yellow: 0, Ann.blue: 0, Bo.blue: 0, Cy.blue: 2, Di.blue: 2, Ann.red: 1, Bo.red: 0, Cy.red: 2, Di.red: 0, pool.yellow: unlimited, pool.blue: unlimited, pool.red: unlimited}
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
- {name: Tithe, kind: action, count: 2, text: Each other player loses 1 red. Draw 1, source: ''}
