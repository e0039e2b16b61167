game: crazy_eights
title: Ann's eight names a suit that Bo cannot follow
players:
  - {name: Ann, hand: [8C, 3H]}
  - {name: Bo, hand: [KS, 4D]}
discard: [5S]
moves:
  - play 8C naming Hearts
  - draw
  - play 3H
expect: {winner: Ann, Bo.hand: 3}
