game: pairs
title: Round five, and Ann holds three specials
notes: |
  Bo leads, and is two cards from going out. Ann can hunt his 9, rob Di with the Crone, or deal
  every table again with the Omnihedron.
seed: 3
round: 5
phase: act
players:
  - name: Ann
    age: 34
    table: [9K, 4C, JD, 2H]
    hand: [KH, 7C]
    specials: [Hunter (Clouds/Hearts), Crone, Omnihedron]
    pairs: [[6H, 6K]]
  - {name: Bo, age: 61, table: [9H, QD], hand: [3K], pairs: [[5H, 5K], [10D, 10C], [8D, Wheel]]}
  - {name: Cy, age: 27, table: [AC, 11H, BK], hand: [QC], specials: [Blue Joker], pairs: [[0H, 0C], [3H, 3D]]}
  - {name: Di, age: 45, table: [4D, 8C, JK, 11K], hand: [BH], pairs: [[AH, AD]]}
discard: [0K, 5D, 2K, 6D, 7H]
expect: {to_move: Ann, Bo.pairs: 3}
