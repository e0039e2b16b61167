game: hoarders
title: The holding variant opens with a draft
notes: The author's text starts in the middle of this variant, so the draft is our ruling (H20).
rules: {holding: true, holding_size: 2}
players: [Ann, Bo, Cy]
moves:
  - pick Artificer
  - pick Assassin
  - move: pick Leprechaun
    note: The order reverses, so Cy picks again.
    expect: {to_move: Cy, Cy.hand: 0}
  - pick Merchant
  - pick Oracle
  - {move: pick Prospector, note: "The rest are shuffled into the deck, and hands of five are dealt."}
expect: {phase: draw, turn: Ann, Ann.holding: [Artificer, Prospector], Ann.hand: 5}
