game: pairs
title: Ann must go out, and loses by it
notes: Matching is compulsory (P8), even when it ends the game in Bo's favour.
phase: act
players:
  - {name: Ann, table: [9C], hand: [9H, 4K], pairs: 1}
  - {name: Bo, table: [3H, 4H], hand: [6H], pairs: 3}
moves:
  - {refuse: discard 4K, because: P8}
  - match 9C with 9H
expect: {ending: went_out, winner: Bo, to_move: null}
