format: 1
game: hoarders
title: More gains in one move than a chain can answer
seed: 1
rules:
  goal_tokens: as on the cards
  pool: unlimited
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
  hand: [Raider, Host, Host]
  hoarders: []
  holding: []
  restriction: []
  tokens: {yellow: 0, blue: 0, red: 0}
- name: Bo
  goal: Aim
  hand: [Host, Raider, Raider]
  hoarders: []
  holding: []
  restriction: []
  tokens: {yellow: 0, blue: 0, red: 0}
- name: Cy
  goal: Aim
  hand: [Raider, Host, Study]
  hoarders: []
  holding: []
  restriction: []
  tokens: {yellow: 0, blue: 0, red: 0}
- name: Di
  goal: Aim
  hand: [Study, Study, Raider]
  hoarders: []
  holding: []
  restriction: []
  tokens: {yellow: 0, blue: 0, red: 0}
draw: [Raider, Host, Study, Host, Study, Study, Study, Study, Study, Study, Raider, Raider, Host, Host, Study, Study]
discard: []
draft: []
out: []
pinned: {draw: 0}
counts: {rolls: 60, shuffles: 0, turns: 1, decisions: 0, decided: [0, 0, 0, 0]}
moves:
- edit: Ann.red is now 3. Ann.blue is now 3. Ann.yellow is now 3. Bo.red is now 3. Bo.blue is now 3. Bo.yellow is now 3. Cy.red is now 3. Cy.blue is now 3. Cy.yellow is now 3. Di.red is now 3. Di.blue is now 3. Di.yellow is now 3. Ann.hoarders now holds Host and Raider. Bo.hoarders now holds Host and Raider. Cy.hoarders now holds Host and Raider. Di.hoarders now holds Host and Raider.
  set:
    players:
    - name: Ann
      goal: Aim
      hand: [Host, Host]
      hoarders: [Host, Raider]
      holding: []
      restriction: []
      tokens: {yellow: 3, blue: 3, red: 3}
    - name: Bo
      goal: Aim
      hand: [Host, Raider, Raider]
      hoarders: [Host, Raider]
      holding: []
      restriction: []
      tokens: {yellow: 3, blue: 3, red: 3}
    - name: Cy
      goal: Aim
      hand: [Raider, Host, Study]
      hoarders: [Host, Raider]
      holding: []
      restriction: []
      tokens: {yellow: 3, blue: 3, red: 3}
    - name: Di
      goal: Aim
      hand: [Study, Study, Raider]
      hoarders: [Host, Raider]
      holding: []
      restriction: []
      tokens: {yellow: 3, blue: 3, red: 3}
    draw: [Study, Study, Study, Study, Study, Study, Study, Study, Study]
- draw
- use Raider 1
deck:
- {name: Aim, kind: goal, count: 4, text: Have 99 red, source: ''}
- {name: Host, kind: hoarder, count: 8, text: 'Whenever you gain tokens, each other player gains 1 of each colour', source: ''}
- {name: Raider, kind: hoarder, count: 8, text: Steal 1 of each colour from each other player. Lose 1 red, source: ''}
- {name: Study, kind: action, count: 12, text: Draw 1, source: ''}
expect:
  Ann.red: 8
  Bo.red: 19
  Cy.red: 22
  Di.red: 22
  Ann.blue: 9
  Bo.blue: 19
  Cy.blue: 22
  Di.blue: 22
  Ann.yellow: 9
  Bo.yellow: 19
  Cy.yellow: 22
  Di.yellow: 22
  Ann.hand: [Host, Host, Study]
  Bo.hand: [Host, Raider, Raider]
  Cy.hand: [Raider, Host, Study]
  Di.hand: [Study, Study, Raider]
  Ann.hoarders: [Host, Raider]
  Bo.hoarders: [Host, Raider]
  Cy.hoarders: [Host, Raider]
  Di.hoarders: [Host, Raider]
  Ann.restriction: null
  Bo.restriction: null
  Cy.restriction: null
  Di.restriction: null
  discard: []
  phase: hoard
  turn: Ann
