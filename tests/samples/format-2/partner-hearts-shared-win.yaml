format: 2
game: partner_hearts
title: The last trick
seed: 0
rules:
  break_hearts: true
turn: Ann
phase: play
round: 13
players:
- name: Ann
  hand: [2C]
  played: []
  taken: []
  score: -5
- name: Bo
  hand: [AC]
  played: []
  taken: []
- name: Cy
  hand: [QS]
  played: []
  taken: []
  score: -7
- name: Di
  hand: [2H]
  played: []
  taken: []
draw: []
out: [3C, 6S, 6H, QC, 2D, 7D, KC, 6C, QH, 6D, 10C, 7H, KS, KH, AS, 7C, 10D, 9C, 5C, 3H, 8S, QD, 3D, 9D, 4C, KD, 4D, JC, 8C, 9S, AH, 10S, 9H, 7S, 3S, 5D, 4H, 10H, AD, JD, 5S, JH, JS, 2S, 8H, 5H, 8D, 4S]
pinned: {draw: 0}
counts: {rolls: 47, shuffles: 0, turns: 1, decisions: 0, decided: [0, 0, 0, 0]}
moves:
- move: play 2 of Clubs
  reached: {turn: Bo, led: Clubs, counts: {rolls: 47, shuffles: 0, turns: 2, decisions: 1, decided: [1, 0, 0, 0]}, Ann.hand: [], Ann.played: 2C}
- move: play Ace of Clubs
  reached: {turn: Cy, counts: {rolls: 47, shuffles: 0, turns: 3, decisions: 2, decided: [1, 1, 0, 0]}, Bo.hand: [], Bo.played: AC}
- move: play Queen of Spades
  reached: {turn: Di, counts: {rolls: 47, shuffles: 0, turns: 4, decisions: 3, decided: [1, 1, 1, 0]}, Cy.hand: [], Cy.played: QS}
- move: play 2 of Hearts
  reached: {ending: played_out, winner: [Ann, Cy], broken: 'yes', counts: {rolls: 47, shuffles: 0, turns: 4, decisions: 4, decided: [1, 1, 1, 1]}, Ann.played: [], Bo.played: [], Bo.taken: [2H, QS, AC, 2C], Bo.score: -14, Cy.played: [], Di.hand: [], led: null}
  name: the end
  expect: {winner: [Ann, Cy], Bo.score: -14}
