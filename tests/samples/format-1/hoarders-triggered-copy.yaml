format: 1
game: hoarders
title: An automatic ability is triggered beside a new copy
seed: 1
rules:
  goal_tokens: as on the cards
  pool: 30
  hand_size: 3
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
phase: draw
round: 1
players:
- name: Ann
  goal: Aim
  hand: [Lark, Study, Lark]
  hoarders: []
  holding: []
  restriction: []
  tokens: {yellow: 0, blue: 0, red: 0}
- name: Bo
  goal: Aim
  hand: [Lark, Aim, Study]
  hoarders: []
  holding: []
  restriction: []
  tokens: {yellow: 0, blue: 0, red: 0}
draw: [Lark, Aim, Lark, Lark, Lark, Study, Study, Study, Study, Lark, Study, Study]
discard: []
draft: []
out: []
pinned: {draw: 0}
counts: {rolls: 38, shuffles: 0, turns: 1, decisions: 0, decided: [0, 0]}
moves:
- edit: Ann.hoarders now holds Lark. Ann.hand now holds Lark.
  set:
    players:
    - name: Ann
      goal: Aim
      hand: [Lark]
      hoarders: [Lark]
      holding: []
      restriction: []
      tokens: {yellow: 0, blue: 0, red: 0}
    - name: Bo
      goal: Aim
      hand: [Lark, Aim, Study]
      hoarders: []
      holding: []
      restriction: []
      tokens: {yellow: 0, blue: 0, red: 0}
    draw: [Lark, Aim, Lark, Lark, Lark, Study, Study, Study, Study, Study, Study, Study, Lark]
    counts: {rolls: 39, shuffles: 0, turns: 1, decisions: 0, decided: [0, 0]}
- draw
- done
- play Lark
- trigger: use Lark 1
  player: Ann
  pay: true
deck:
- {name: Aim, kind: goal, count: 4, text: Have 20 red, source: ''}
- {name: Lark, kind: hoarder, count: 8, text: 'At the start of your turn, gain 2 red', source: ''}
- {name: Study, kind: action, count: 8, text: Draw 1, source: ''}
expect:
  Ann.red: 4
  Bo.red: 0
  Ann.blue: 0
  Bo.blue: 0
  Ann.yellow: 0
  Bo.yellow: 0
  Ann.hand: [Lark]
  Bo.hand: [Lark, Aim, Study]
  Ann.hoarders: [Lark, Lark]
  Bo.hoarders: []
  Ann.restriction: null
  Bo.restriction: null
  discard: []
  phase: play
  turn: Ann
