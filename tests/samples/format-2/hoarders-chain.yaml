format: 2
game: hoarders
title: A theft, a guard and a veto
seed: 0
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
turn: Ann
phase: respond
round: 1
to_move: Ann
players:
- name: Ann
  goal: Goal A
  hand: [Veto]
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
  tokens: {yellow: 0, blue: 1, red: 1}
draw: [Goal B, Goal B, Goal B, Goal B, Goal B, Goal B, Goal A, Odd goal, Free, Goal C, Convert, Artificer, Assassin, Goal A, Swap, Filch, Odd hoarder, No Red, Veto, Watch, Peek, Study, Artificer, Free, Peek, Swap, Raid, Artificer, Assassin, Artificer, Study, Leprechaun, Free, Convert, Raid, Study, Frisk, Peek, Study, Swap, Rob, Odd hoarder, Leprechaun, Miner, Leprechaun, Convert, Swap, Free, No Yellow, Filch, Miner, Frisk, Free, Sentry, No Yellow, Raid, Goal C, Leprechaun, Peek, Artificer, Assassin, Gift, Assassin, Goal C, Goal C, Frisk, Frisk, Watch, Sentry, Leprechaun, Raid, Free, Swap, Study, Odd action, Miner, No Red, No Yellow, Sentry, Gift, Miner, Goal C, Veto, Rob, Goal A, Gift, Goal A, Raid, No Yellow, No Red, Miner, Convert, Filch, Odd goal, Assassin, Gift, Frisk, Sentry, Filch, Peek, No Yellow, Filch, Artificer, No Red, Swap, No Red, Odd action, No Yellow, Gift, Peek, Miner, Gift, Filch, Frisk, No Red, Study, Sentry, Raid, Sentry, Convert, Assassin, Goal C, Convert, Leprechaun]
discard: []
draft: []
out: []
resolving: [{card: Rob, label: 1}, {card: Watch, label: 2}]
turn_moves: 1
pending:
  chain: {phase: play, mover: Ann, length: 1}
  frames:
  - {task: play, actor: Ann, card: {label: 1}, ability: Rob 1, step: 3, level: 1, named: true, counted: true, target: Bo}
  - {task: responses, actor: Ann, level: 1, done: true, begun: true, waiting: 3, cause: {moment: theft, listeners: 3, before: true, depth: 1, level: 1, by: Ann, 'on': Bo, amount: 2, tokens: [0, 1, 1]}}
  - {task: play, actor: Bo, card: {label: 2}, ability: Watch 1, step: 1, level: 2, named: true, done: true, colour: blue, number: 2, cause: {moment: theft, listeners: 3, before: true, depth: 1, level: 1, by: Ann, 'on': Bo, amount: 2, tokens: [0, 1, 1]}}
  - {task: responses, actor: Bo, level: 2, done: true, begun: true, waiting: 3, cause: {moment: play, listeners: 3, before: true, depth: 3, level: 2, by: Bo, kind: reaction, card: {label: 2}, ability: Watch 1}}
pinned: {draw: 6}
counts: {rolls: 117, shuffles: 0, turns: 1, decisions: 2, decided: [1, 1]}
moves:
- play Veto
deck:
- {name: Goal A, kind: goal, count: 6, text: Have 20 yellow, source: ''}
- {name: Goal B, kind: goal, count: 6, text: Have 20 blue, source: ''}
- {name: Goal C, kind: goal, count: 6, text: Have 20 red, source: ''}
- {name: Assassin, kind: hoarder, count: 6, text: 'Gain 1 red | Pay 6 red: Remove a hoarder', source: ''}
- {name: Artificer, kind: hoarder, count: 6, text: 'Exchange 3 of one colour for 3 of another player''s | Remove this card: Draw 5', source: ''}
- {name: Leprechaun, kind: hoarder, count: 6, text: 'Discard 1 card from hand or holding: Gain 2 yellow', source: ''}
- {name: Miner, kind: hoarder, count: 6, text: 'Gain 1 yellow | Remove this card: Gain 4 yellow', source: ''}
- {name: Sentry, kind: hoarder, count: 6, text: 'Gain 1 blue | Anytime, Pay 1 blue: Gain 1 red', source: ''}
- {name: No Yellow, kind: restriction, count: 6, text: Cannot gain yellow, source: ''}
- {name: No Red, kind: restriction, count: 6, text: Cannot gain red, source: ''}
- {name: Convert, kind: action, count: 6, text: Convert up to 5 of one colour to another, source: ''}
- {name: Gift, kind: action, count: 6, text: Gain 2 of one colour, source: ''}
- {name: Free, kind: action, count: 6, text: Remove a restriction, source: ''}
- {name: Raid, kind: action, count: 6, text: 'Discard 1 card: Remove a hoarder', source: ''}
- {name: Peek, kind: action, count: 6, text: Look at a player's goal, source: ''}
- {name: Frisk, kind: action, count: 6, text: Look at a player's hand, source: ''}
- {name: Swap, kind: action, count: 6, text: Swap goals with a player, source: ''}
- {name: Study, kind: action, count: 6, text: Draw 2, source: ''}
- {name: Filch, kind: reaction, count: 6, text: Steal 2 of one colour, source: ''}
- {name: Rob, kind: action, count: 3, text: Steal 1 red and 1 blue, source: ''}
- {name: Veto, kind: reaction, count: 3, text: Play when an opponent plays a Reaction. Counter it., source: ''}
- {name: Watch, kind: reaction, count: 3, text: Play when an opponent takes your tokens. Cancel the theft., source: ''}
- {name: Odd goal, kind: goal, count: 2, text: 'Who knows?', source: '', logic: manual}
- {name: Odd hoarder, kind: hoarder, count: 2, text: 'Who knows?', source: '', logic: manual}
- {name: Odd action, kind: action, count: 2, text: 'Who knows?', source: '', logic: manual}
expect:
  Ann.red: 1
  Ann.blue: 1
  Bo.red: 0
