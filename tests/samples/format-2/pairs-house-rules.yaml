format: 2
game: pairs
title: An award and a special that are written in Python
seed: 4
rules:
  ranks: 16
  colours: red_blue
  specials: {Magpie: 1}
  table_size: 5
  discard_pick: top
  reshuffle: true
  table_pairs: true
  must_match: true
  redraw_from: either
  ending: at_once
  round_limit: 100
  award: reddest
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
stock: [Magpie, Crone, Traveller (Clouds/Hearts), Hunter (Diamonds/Knives), Omnihedron, Watcher, Traveller (Diamonds/Knives), Wheel, Hunter (Clouds/Hearts), Blue Joker, Darkness, Red Joker]
out: []
pinned: {draw: 0, stock: 0}
counts: {rolls: 79, shuffles: 0, turns: 1, decisions: 0, decided: [0, 0, 0]}
moves:
- move: draw
  reached: {phase: act, draw: [{kept: 45}], counts: {rolls: 79, shuffles: 0, turns: 1, decisions: 1, decided: [1, 0, 0]}, Ann.hand: [9K, QH]}
- move: match Queen of Hearts with Queen of Clouds
  reached: {counts: {rolls: 79, shuffles: 0, turns: 1, decisions: 2, decided: [2, 0, 0]}, Ann.table: [0D, 10K, 6D, 4K], Ann.hand: [9K], Ann.pairs: [[QH, QC]]}
- move: done
  reached: {turn: Bo, phase: draw, counts: {rolls: 79, shuffles: 0, turns: 2, decisions: 3, decided: [3, 0, 0]}}
- move: draw
  reached: {phase: act, draw: [{kept: 44}], counts: {rolls: 79, shuffles: 0, turns: 2, decisions: 4, decided: [3, 1, 0]}, Bo.hand: [11H, 2K]}
- move: discard 2 of Knives
  reached: {turn: Cy, phase: draw, discard: [2K], counts: {rolls: 79, shuffles: 0, turns: 3, decisions: 5, decided: [3, 2, 0]}, Bo.hand: [11H]}
- move: take discard
  reached: {phase: act, discard: [], counts: {rolls: 79, shuffles: 0, turns: 3, decisions: 6, decided: [3, 2, 1]}, Cy.hand: [3D, {card: 2K, seen_by: [Ann, Bo]}]}
- move: match 2 of Hearts with 2 of Knives
  reached: {counts: {rolls: 79, shuffles: 0, turns: 3, decisions: 7, decided: [3, 2, 2]}, Cy.table: [7D, 8H, 5C, JH], Cy.hand: [3D], Cy.pairs: [[2H, 2K]]}
- move: done
  reached: {turn: Ann, phase: draw, round: 2, stock: [{kept: 11}], counts: {rolls: 79, shuffles: 0, turns: 4, decisions: 8, decided: [3, 2, 3]}, Cy.specials: [Magpie]}
- move: draw
  reached: {phase: act, draw: [{kept: 43}], counts: {rolls: 79, shuffles: 0, turns: 4, decisions: 9, decided: [4, 2, 3]}, Ann.hand: [9K, AD]}
- move: discard Ace of Diamonds
  reached: {turn: Bo, phase: draw, discard: [AD], counts: {rolls: 79, shuffles: 0, turns: 5, decisions: 10, decided: [5, 2, 3]}, Ann.hand: [9K]}
- move: draw
  reached: {phase: act, draw: [{kept: 42}], counts: {rolls: 79, shuffles: 0, turns: 5, decisions: 11, decided: [5, 3, 3]}, Bo.hand: [11H, KD]}
- move: match King of Diamonds with King of Clouds
  reached: {counts: {rolls: 79, shuffles: 0, turns: 5, decisions: 12, decided: [5, 4, 3]}, Bo.table: [{kept: 4}], Bo.hand: [11H], Bo.pairs: [[KD, KC]]}
- move: done
  reached: {turn: Cy, phase: draw, counts: {rolls: 79, shuffles: 0, turns: 6, decisions: 13, decided: [5, 5, 3]}}
- move: draw
  reached: {phase: act, draw: [{kept: 41}], counts: {rolls: 79, shuffles: 0, turns: 6, decisions: 14, decided: [5, 5, 4]}, Cy.hand: [3D, 5D]}
  name: main
  note: Round two.
  expect: {round: 2, turn: Cy}
branches:
- step: 13
  moves:
  - edit: Bo.pairs now holds 4 random cards.
    set:
      players:
      - name: Ann
        table: [0D, 10K, 6D, 4K]
        hand: [9K]
        specials: []
        pairs: [[QH, QC]]
        lot: 0
      - name: Bo
        table: [JK, QK, 3H, 6H]
        hand: [11H]
        specials: []
        pairs: [[KK, KH], [7H, 7K]]
        lot: 1
      - name: Cy
        table: [7D, 8H, 5C, JH]
        hand: [3D]
        specials: [Magpie]
        pairs: [[2H, 2K]]
        lot: 2
      draw: [11K, 2D, 4D, QD, 4H, 9D, 0H, 4C, 6K, 0C, 3C, 2C, 5H, 3K, 10H, JD, BC, 6C, AC, BD, KC, AK, 10D, 7C, 8C, 8D, AH, 0K, 8K, 11C, 9H, BH, JC, 5D, 5K, 10C, 11D, BK, 9C, KD]
      stock: [Hunter (Clouds/Hearts), Wheel, Traveller (Diamonds/Knives), Blue Joker, Darkness, Crone, Omnihedron, Red Joker, Hunter (Diamonds/Knives), Traveller (Clouds/Hearts), Watcher]
      counts: {rolls: 133, shuffles: 0, turns: 6, decisions: 13, decided: [5, 5, 3]}
  - trigger: play Magpie on Bo
    player: Ann
    pay: true
    chance: [[Watcher, Darkness, Omnihedron, Red Joker, Traveller (Diamonds/Knives), Hunter (Diamonds/Knives), Crone, Hunter (Clouds/Hearts), Traveller (Clouds/Hearts), Blue Joker, Magpie, Wheel]]
    reached: {draw: [{kept: 39}], stock: [Watcher, Darkness, Omnihedron, Red Joker, Traveller (Diamonds/Knives), Hunter (Diamonds/Knives), Crone, Hunter (Clouds/Hearts), Traveller (Clouds/Hearts), Blue Joker, {card: Magpie, lost: {Ann: 1, Bo: 1, Cy: 1}}, Wheel], counts: {rolls: 145, shuffles: 1, turns: 6, decisions: 14, decided: [6, 5, 3]}, Ann.table: [0D, 10K, 6D, 4K, 11K], Ann.pairs: [[QH, QC], [KK, KH]], Bo.pairs: [[7H, 7K]], Cy.specials: []}
    name: magpie
