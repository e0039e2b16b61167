game: hoarders
title: The Leprechaun is paid from the holding area
notes: The author names the Leprechaun as the one way to discard a held Hoarder. Its text is inferred.
rules: {holding: true}
phase: hoard
players:
  - {name: Ann, goal: Goal A, hand: [], hoarders: [Leprechaun], holding: [Assassin, Artificer]}
  - {name: Bo, hand: []}
moves:
  - {refuse: use Leprechaun, because: H7, note: The cost must be named.}
  - move: use Leprechaun discarding Assassin
    expect: {Ann.yellow: 2, Ann.holding: [Artificer], discard_top: Assassin}
  - done
  - {move: play Artificer, note: A held Hoarder is played as if from the hand (H21).}
expect: {Ann.holding: [], Ann.hoarders: [Leprechaun, Artificer]}
