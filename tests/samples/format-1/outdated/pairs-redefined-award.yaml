format: 1
game: pairs
title: Played under an award that was then redefined
watch: [Ann.pairs]
seed: 4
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
  award: favourite
  award_every: 1
  award_tie: nobody
  award_shows: all
  award_spends_card: false
  traveller_suits: any
  crone_target: fewest_with_pairs
  watcher: next_turn
turn: Ann
phase: draw
round: 1
players:
- name: Ann
  table: [0D, 10K, 6D, QC, 4K]
  hand: [9K]
  specials: []
  pairs: []
  lot: 0
- name: Bo
  table: [KC, JK, QK, 3H, 6H]
  hand: [11H]
  specials: []
  pairs: []
  lot: 1
- name: Cy
  table: [7D, 8H, 5C, JH, 2H]
  hand: [3D]
  specials: []
  pairs: []
  lot: 2
draw: [QH, 2K, AD, KD, 5D, BK, KH, 5H, 8C, 4H, 7K, 3K, 10D, 4D, 8K, 3C, AH, BC, 11C, 0C, JD, QD, 6K, 10C, 7C, 10H, 11D, 0H, 6C, 4C, BD, 8D, 2D, BH, 9H, AK, JC, 9C, 11K, KK, 9D, 2C, 7H, 0K, AC, 5K]
discard: []
stock: [Crone, Traveller (Clouds/Hearts), Hunter (Diamonds/Knives), Omnihedron, Watcher, Traveller (Diamonds/Knives), Wheel, Hunter (Clouds/Hearts), Blue Joker, Darkness, Red Joker]
out: []
pinned: {draw: 0, stock: 0}
counts: {rolls: 78, shuffles: 0, turns: 1, decisions: 0, decided: [0, 0, 0]}
moves:
- note: At the start.
- draw
- match Queen of Hearts with Queen of Clouds
- done
- draw
- discard 2 of Knives
- take discard
- match 2 of Hearts with 2 of Knives
- done
- draw
- discard Ace of Diamonds
- draw
- match King of Diamonds with King of Clouds
- done
- draw
- match 5 of Diamonds with 5 of Clouds
- move: play Crone
  chance: [[Wheel, Blue Joker, Omnihedron, Watcher, Traveller (Clouds/Hearts), Hunter (Diamonds/Knives), Hunter (Clouds/Hearts), Darkness, Traveller (Diamonds/Knives), Red Joker, Crone]]
- done
- draw
- discard 9 of Knives
- draw
- discard 11 of Hearts
- draw
- play Wheel with Jack of Hearts
- discard 3 of Diamonds
- draw
- discard 8 of Clouds
- draw
- discard 4 of Hearts
- draw
- match 7 of Diamonds with 7 of Knives
- done
- take discard
- match 4 of Hearts with 4 of Knives
- done
- draw
- match 3 of Hearts with 3 of Knives
- done
- take discard
- move: match 8 of Hearts with 8 of Clouds
  name: main
  note: The last step.
branches:
- step: 0
  moves:
  - edit: Ann.age is now 9.
    set:
      players:
      - name: Ann
        table: [0D, 10K, 6D, QC, 4K]
        hand: [9K]
        specials: []
        pairs: []
        age: 9
        lot: 0
      - name: Bo
        table: [KC, JK, QK, 3H, 6H]
        hand: [11H]
        specials: []
        pairs: []
        lot: 1
      - name: Cy
        table: [7D, 8H, 5C, JH, 2H]
        hand: [3D]
        specials: []
        pairs: []
        lot: 2
  - move: draw
    name: early
    note: On an early branch.
- step: 37
  moves:
  - edit: Bo.age is now 40.
    set:
      players:
      - name: Ann
        table: [0D, 10K, 6D]
        hand: [{card: BK, arrived: 1}]
        specials: []
        pairs: [[4H, 4K]]
        lot: 0
      - name: Bo
        table: [JK, QK, 6H]
        hand: [{card: KH, arrived: 1}]
        specials: []
        pairs: [[KD, KC], [3H, 3K]]
        age: 40
        lot: 1
      - name: Cy
        table: [8H]
        hand: [{card: 5H, arrived: 1}]
        specials: []
        pairs: [[2H, 2K], [5D, 5C], [QH, QC], [JH, Wheel], [7D, 7K]]
        lot: 2
      stock: [Blue Joker, Omnihedron, Watcher, Traveller (Clouds/Hearts), Hunter (Diamonds/Knives), Hunter (Clouds/Hearts), Darkness, Traveller (Diamonds/Knives), Red Joker, Crone]
  - move: take discard
    name: late
    note: On a late branch.
