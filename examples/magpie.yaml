game: pairs
title: The Magpie robs the leader
rules: {award: reddest, specials: {Magpie: 1}}
phase: act
players:
  - {name: Ann, table: [9C, BH], hand: [4K], specials: [Magpie]}
  - {name: Bo, table: [2H, 3H], hand: [6H], pairs: 2}
moves:
  - play Magpie on Bo
expect: {Ann.pairs: 1, Bo.pairs: 1, Ann.table: 3, Ann.specials: []}
