game: hoarders
title: The Pearl Diver hoards slowly, or is cashed in
notes: The Pearl Diver is an invented card. Each copy has one use in a turn (H6).
phase: hoard
players:
  - {name: Ann, goal: Goal B, hand: [], hoarders: [Pearl Diver, Pearl Diver]}
  - {name: Bo, hand: []}
moves:
  - move: use Pearl Diver 1
    note: The first ability can be used again in every turn.
    expect: {Ann.blue: 1, Ann.hoarders: 2}
  - move: use Pearl Diver 2
    note: The second pays more, once. It takes the copy that has not been used.
    expect: {Ann.blue: 5, Ann.hoarders: 1, discard_top: Pearl Diver}
  - {refuse: use Pearl Diver 1, because: H6}
