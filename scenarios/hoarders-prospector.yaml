game: hoarders
title: The Prospector hoards slowly, or is cashed in
notes: The Prospector is an invented card. Each copy has one use in a turn (H6).
phase: hoard
players:
  - {name: Ann, goal: Goal A, hand: [], hoarders: [Prospector, Prospector]}
  - {name: Bo, hand: []}
moves:
  - move: use Prospector 1
    note: The first ability can be used again in every turn.
    expect: {Ann.yellow: 1, Ann.hoarders: 2}
  - move: use Prospector 2
    note: The second pays more, once. It takes the copy that has not been used.
    expect: {Ann.yellow: 6, Ann.hoarders: 1, discard_top: Prospector}
  - {refuse: use Prospector 1, because: H6}
