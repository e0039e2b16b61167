game: pairs
title: Darkness finds a partner in the draw pile
notes: Only the searcher sees the pile, and it is shuffled afterwards (P27).
phase: act
players:
  - {name: Ann, table: [2C, BD], hand: [9H], specials: [Darkness]}
  - {name: Bo, table: [3H, 4H], hand: [6H]}
moves:
  - move: play Darkness
    note: Three partners for each of three cards, or `done` to decline.
    expect: {phase: search, moves: 10}
  - match BD with BK
expect: {phase: act, Ann.pure_pairs: 1, Ann.specials: [], stock: 11}
