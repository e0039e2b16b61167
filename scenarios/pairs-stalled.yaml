game: pairs
title: The hundredth round ends, and nobody has gone out
notes: The limit is our ruling (P14). Such a game is scored, and always reported apart.
round: 100
turn: Bo
phase: act
players:
  - {name: Ann, table: [9C], hand: [KH], pairs: 5}
  - {name: Bo, table: [3H], hand: [6H], pairs: 4}
moves:
  - done
expect: {ending: stalled, winner: Ann, round: 100}
