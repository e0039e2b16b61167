format: 1
game: pairs
title: Round five, and Ann holds three specials
notes: |
  Bo leads, and is two cards from going out. Ann can hunt his 9, rob Di with the Crone, or deal
  every table again with the Omnihedron.
breakpoints: [P24]
watch: ['*.pairs']
seed: 3
rules:
  ranks: 16
  colours: red_blue
  specials: 1
  table_size: 5
  discard_pick: top
  reshuffle: true
  table_pairs: true
  must_match: true
  redraw_from: either
  ending: at_once
  round_limit: 100
  award: highest
  award_every: 1
  award_tie: nobody
  award_shows: all
  award_spends_card: false
  traveller_suits: any
  crone_target: fewest_with_pairs
  watcher: next_turn
turn: Ann
phase: act
round: 5
players:
- name: Ann
  table: [9K, 4C, JD, 2H]
  hand: [KH, 7C]
  specials: [Hunter (Clouds/Hearts), Crone, Omnihedron]
  pairs: [[6H, 6K]]
  age: 34
  lot: 2
- name: Bo
  table: [9H, QD]
  hand: [3K]
  specials: []
  pairs: [[5H, 5K], [10D, 10C], [8D, Wheel]]
  age: 61
  lot: 3
- name: Cy
  table: [AC, 11H, BK]
  hand: [QC]
  specials: [Blue Joker]
  pairs: [[0H, 0C], [3H, 3D]]
  age: 27
  lot: 1
- name: Di
  table: [4D, 8C, JK, 11K]
  hand: [BH]
  specials: []
  pairs: [[AH, AD]]
  age: 45
  lot: 0
draw: [11C, 8H, 2C, BC, KC, AK, 4H, 7K, 3C, KD, 10K, 7D, 6C, 4K, 0D, JH, 2D, QH, 11D, 8K, QK, 10H, BD, 9C, KK, 5C, JC, 9D]
discard: [0K, 5D, 2K, 6D, 7H]
stock: [Watcher, Hunter (Diamonds/Knives), Darkness, Red Joker, Traveller (Diamonds/Knives), Traveller (Clouds/Hearts)]
out: []
pinned: {draw: 0, stock: 0}
counts: {rolls: 37, shuffles: 0, turns: 1, decisions: 0, decided: [0, 0, 0, 0]}
moves:
- note: At the *start*.
  expect: {to_move: Ann, Bo.pairs: 3}
- move: play Omnihedron
  chance: [[8H, AK, 2H, 9C, 2C, 6C, 4H, 2D, 7D, 0D, BK, 9K, 4C, 3C, 4D, KK, JC, 11D, 8K, 9H, 4K, 11K, 11C, BD, AC, JH, 10H, QD, QH, 9D, 10K, QK, JK, 5C, 7K, 11H, JD, KC, 8C, BC, KD], [Hunter (Diamonds/Knives), Red Joker, Traveller (Diamonds/Knives), Traveller (Clouds/Hearts), Watcher, Darkness, Omnihedron]]
- trigger: play Darkness
  player: Cy
  pay: true
- edit: Cy.age is now 5.
  set:
    players:
    - name: Ann
      table: [9C, 2D, 9K]
      hand: [KH, 7C]
      specials: [Hunter (Clouds/Hearts), Crone]
      pairs: [[6H, 6K]]
      age: 34
      lot: 2
    - name: Bo
      table: [8H, 2C, 7D, 4C]
      hand: [3K]
      specials: []
      pairs: [[5H, 5K], [10D, 10C], [8D, Wheel]]
      age: 61
      lot: 3
    - name: Cy
      table: [AK, 6C, 0D]
      hand: [QC]
      specials: [Blue Joker, Darkness]
      pairs: [[0H, 0C], [3H, 3D]]
      age: 5
      lot: 1
    - name: Di
      table: [2H, 4H, BK]
      hand: [BH]
      specials: []
      pairs: [[AH, AD]]
      age: 45
      lot: 0
    draw: [{card: 3C, seen_by: [Cy]}, {card: 4D, seen_by: [Cy]}, {card: KK, seen_by: [Cy]}, {card: JC, seen_by: [Cy]}, {card: 11D, seen_by: [Cy]}, {card: 8K, seen_by: [Cy]}, {card: 9H, seen_by: [Cy]}, {card: 4K, seen_by: [Cy]}, {card: 11K, seen_by: [Cy]}, {card: 11C, seen_by: [Cy]}, {card: BD, seen_by: [Cy]}, {card: AC, seen_by: [Cy]}, {card: JH, seen_by: [Cy]}, {card: 10H, seen_by: [Cy]}, {card: QD, seen_by: [Cy]}, {card: QH, seen_by: [Cy]}, {card: 9D, seen_by: [Cy]}, {card: 10K, seen_by: [Cy]}, {card: QK, seen_by: [Cy]}, {card: JK, seen_by: [Cy]}, {card: 5C, seen_by: [Cy]}, {card: 7K, seen_by: [Cy]}, {card: 11H, seen_by: [Cy]}, {card: JD, seen_by: [Cy]}, {card: KC, seen_by: [Cy]}, {card: 8C, seen_by: [Cy]}, {card: BC, seen_by: [Cy]}, {card: KD, seen_by: [Cy]}]
    stock: [Hunter (Diamonds/Knives), Red Joker, Traveller (Diamonds/Knives), Traveller (Clouds/Hearts), Watcher, Omnihedron]
  note: |-
    Zoë says: "no".
    Two lines.
- move: match Queen of Clouds with Queen of Knives
  chance: [[8C, 9H, 4D, KC, 4K, KK, 11D, JH, 3C, BD, 11C, 11K, 8K, QD, QH, BC, JD, 10K, 9D, KD, AC, 11H, JC, 7K, 10H, 5C, JK], [Traveller (Diamonds/Knives), Omnihedron, Darkness, Red Joker, Traveller (Clouds/Hearts), Watcher, Hunter (Diamonds/Knives)]]
- edit: The switch ending is end_of_round and award is random.
  set:
    rules:
      ranks: 16
      colours: red_blue
      specials: 1
      table_size: 5
      discard_pick: top
      reshuffle: true
      table_pairs: true
      must_match: true
      redraw_from: either
      ending: end_of_round
      round_limit: 100
      award: random
      award_every: 1
      award_tie: nobody
      award_shows: all
      award_spends_card: false
      traveller_suits: any
      crone_target: fewest_with_pairs
      watcher: next_turn
    draw: [8C, 9H, 4D, KC, 4K, KK, 11D, JH, 3C, BD, 11C, 11K, 8K, QD, QH, BC, JD, 10K, 9D, KD, AC, 11H, JC, 7K, 10H, 5C, JK]
    stock: [Traveller (Diamonds/Knives), Omnihedron, Darkness, Red Joker, Traveller (Clouds/Hearts), Watcher, Hunter (Diamonds/Knives)]
- match 9 of Clouds with 9 of Knives
- move: play Hunter taking 2 of Hearts with 2 of Diamonds
  chance: [[Darkness, Traveller (Diamonds/Knives), Omnihedron, Hunter (Diamonds/Knives), Red Joker, Hunter (Clouds/Hearts), Watcher, Traveller (Clouds/Hearts)]]
- move: play Crone
  chance: [[Watcher, Omnihedron, Hunter (Clouds/Hearts), Crone, Traveller (Clouds/Hearts), Traveller (Diamonds/Knives), Red Joker, Hunter (Diamonds/Knives), Darkness]]
- discard 7 of Clouds
- take discard
- match 7 of Diamonds with 7 of Clouds
- done
- take discard
- match 0 of Diamonds with 0 of Knives
- draw
- play Blue Joker with Ace of Knives
- done
- draw
- move: match Beast of Hearts with Beast of Knives
  expect: {turn: Di, to_move: Di, winner: null, phase: act, ending: null, round: 5, moves: 1, draw: [4 of Diamonds, King of Clouds, 4 of Knives, King of Knives, 11 of Diamonds, Jack of Hearts, 3 of Clouds, Beast of Diamonds, 11 of Clouds, 11 of Knives, 8 of Knives, Queen of Diamonds, Queen of Hearts, Beast of Clouds, Jack of Diamonds, 10 of Knives, 9 of Diamonds, King of Diamonds, Ace of Clouds, 11 of Hearts, Jack of Clouds, 7 of Knives, 10 of Hearts, 5 of Clouds, Jack of Knives], discard: [5 of Diamonds, 2 of Knives, 6 of Diamonds, 7 of Hearts], discard_top: 5 of Diamonds, stock: [Watcher, Omnihedron, Hunter (Clouds/Hearts), Crone, Traveller (Clouds/Hearts), Traveller (Diamonds/Knives), Red Joker, Hunter (Diamonds/Knives), Darkness], out: [], Ann.table: [], Ann.hand: [King of Hearts], Ann.specials: [], Ann.pairs: [[6 of Hearts, 6 of Knives], [9 of Clouds, 9 of Knives], [2 of Diamonds, 2 of Hearts], [Ace of Hearts, Ace of Diamonds]], Bo.table: [8 of Hearts, 2 of Clouds, 4 of Clouds], Bo.hand: [3 of Knives], Bo.specials: [], Bo.pairs: [[5 of Hearts, 5 of Knives], [10 of Diamonds, 10 of Clouds], [8 of Diamonds, Wheel], [7 of Diamonds, 7 of Clouds]], Cy.table: [6 of Clouds], Cy.hand: [8 of Clouds], Cy.specials: [], Cy.pairs: [[0 of Hearts, 0 of Clouds], [3 of Hearts, 3 of Diamonds], [Queen of Clouds, Queen of Knives], [0 of Diamonds, 0 of Knives], [Ace of Knives, Blue Joker]], Di.table: [4 of Hearts], Di.hand: [9 of Hearts], Di.specials: [], Di.pairs: [[Beast of Hearts, Beast of Knives]], Ann.age: 34, Bo.age: 61, Cy.age: 5, Di.age: 45, Ann.pure_pairs: 4, Bo.pure_pairs: 3, Cy.pure_pairs: 4, Di.pure_pairs: 1}
branches:
- step: 0
  moves:
  - move: play Crone
    chance: [[Crone, Watcher, Darkness, Red Joker, Traveller (Clouds/Hearts), Traveller (Diamonds/Knives), Hunter (Diamonds/Knives)]]
    name: robbery
- step: 19
  moves:
  - done
