game: hoarders
title: The Ruby Miner hoards slowly, or is cashed in
notes: The Ruby Miner is an invented card. Each copy has one use in a turn (H6).
phase: hoard
players:
  - {name: Ann, goal: Goal C, hand: [], hoarders: [Ruby Miner, Ruby Miner]}
  - {name: Bo, hand: []}
moves:
  - move: use Ruby Miner 1
    note: The first ability can be used again in every turn.
    expect: {Ann.red: 1, Ann.hoarders: 2}
  - move: use Ruby Miner 2
    note: The second pays more, once. It takes the copy that has not been used.
    expect: {Ann.red: 5, Ann.hoarders: 1, discard_top: Ruby Miner}
  - {refuse: use Ruby Miner 1, because: H6}
