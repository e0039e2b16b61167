game: hoarders
title: The last round ends with no winner
round: 100
turn: Bo
phase: play
players:
  - {name: Ann, goal: Goal A, hand: [], tokens: {yellow: 15}}
  - {name: Bo, goal: Goal A, hand: [], tokens: {yellow: 15}}
moves:
  - move: done
    note: They share a Goal and have emptied the pool. The limit of 100 rounds is our ruling (H16).
expect: {ending: stalled, winner: null, pool.yellow: 0}
