game: hoarders
title: Four players, six rounds in
notes: |
  Ann needs 11 more yellow, and has three Hoarders to use. Bo is closest, but is restricted.
  Is the Artificer's trade better than its five cards? Is a removal worth the Assassin's 6 red?
seed: 6
round: 7
turn: Ann
phase: hoard
players:
  - name: Ann
    goal: Goal A
    hand: [False Security, Restriction C, Windfall, Goal C, Merchant]
    hoarders: [Artificer, Leprechaun, Assassin]
    tokens: {yellow: 9, blue: 3, red: 6}
  - name: Bo
    goal: Goal B
    hand: [Pickpocket, Spyglass, Goal A, Oracle]
    hoarders: [Pearl Diver, Oracle]
    restriction: Restriction B
    tokens: {yellow: 3, blue: 16, red: 1}
  - name: Cy
    goal: Goal C
    hand: [Tax Collector, Pardon, Ambush]
    hoarders: [Ruby Miner, Assassin, Alchemist]
    tokens: {yellow: 2, blue: 2, red: 13}
  - name: Di
    goal: Goal A
    hand: 4
    hoarders: [Prospector, Merchant]
    tokens: {yellow: 8, blue: 1, red: 2}
discard: [Research, Goal B, Windfall, Pardon, Restriction A]
