format: 2
game: auction
title: Sealed bids, typed and edited
seed: 3
rules:
  coins: 12
  bonus: 2
turn: Ann
phase: bidding
round: 1
to_move: Bo
players:
- name: Ann
  gallery: []
  coins: 9
  taste: portrait
  score: 3
  sealed: bid 4
- name: Bo
  gallery: []
  coins: 12
  taste: still life
- name: Cy
  gallery: []
  coins: 12
  taste: still life
draw: [Harbour at Dusk, Obvious Forgery, The High Pass, Obvious Forgery, The Tax Collector, Harbour at Dusk, Girl with a Goose, Tulips in Silver, Three Pears, Girl with a Goose, Three Pears, Flooded Meadow, Lute and Lobster]
sale: The Old Queen
unsold: []
out: []
pinned: {draw: 0}
counts: {rolls: 12, shuffles: 0, turns: 1, decisions: 0, decided: [0, 0, 0]}
moves:
- move: bid 5
  reached: {to_move: Cy, counts: {rolls: 12, shuffles: 0, turns: 1, decisions: 1, decided: [0, 1, 0]}, Bo.sealed: bid 5}
- move: bid 2
  reached: {round: 2, to_move: Ann, draw: [{kept: 12}], sale: Harbour at Dusk, counts: {rolls: 12, shuffles: 0, turns: 2, decisions: 2, decided: [0, 1, 1]}, Bo.gallery: [The Old Queen], Bo.coins: 7, Bo.score: 6, Ann.sealed: null, Bo.sealed: null}
  note: Bo buys it.
- move: bid 1
  reached: {to_move: Bo, counts: {rolls: 12, shuffles: 0, turns: 2, decisions: 3, decided: [1, 1, 1]}, Ann.sealed: bid 1}
- edit: Cy has now sealed "bid 7".
  set:
    players:
    - name: Ann
      gallery: []
      coins: 9
      taste: portrait
      score: 3
      sealed: bid 1
    - name: Bo
      gallery: [The Old Queen]
      coins: 7
      taste: still life
      score: 6
    - name: Cy
      gallery: []
      coins: 12
      taste: still life
      sealed: bid 7
  expect: {Bo.coins: 7, Bo.score: 6, to_move: Bo}
deck:
- {name: Harbour at Dusk, kind: lot, count: 2, text: '', source: '', school: landscape, points: 3, reserve: 0}
- {name: Flooded Meadow, kind: lot, count: 1, text: '', source: '', school: landscape, points: 4, reserve: 1}
- {name: The High Pass, kind: lot, count: 1, text: The pride of any hallway., source: '', school: landscape, points: 6, reserve: 3}
- {name: Girl with a Goose, kind: lot, count: 2, text: '', source: '', school: portrait, points: 3, reserve: 0}
- {name: The Tax Collector, kind: lot, count: 1, text: '', source: '', school: portrait, points: 4, reserve: 1}
- {name: The Old Queen, kind: lot, count: 1, text: She never sat for another., source: '', school: portrait, points: 6, reserve: 3}
- {name: Three Pears, kind: lot, count: 2, text: '', source: '', school: still life, points: 3, reserve: 0}
- {name: Lute and Lobster, kind: lot, count: 1, text: '', source: '', school: still life, points: 4, reserve: 1}
- {name: Tulips in Silver, kind: lot, count: 1, text: Worth more than the house., source: '', school: still life, points: 6, reserve: 3}
- {name: Obvious Forgery, kind: lot, count: 2, text: The paint is still wet., source: '', school: portrait, points: -2, reserve: 0}
