- name: Café
  kind: hoarder
  count: 2
  text: |-
    Gain 2 red
    Pay 1 red: Draw 1
  source: ''
  flavour: Open late.
  Artist: Zoë
- name: Toll
  kind: action
  count: 3
  text: Help yourself to three blue.
  cost: 1 red
  logic: Gain 3 blue
- name: Dance
  kind: action
  count: 1
  text: Everyone dances.
  logic: manual
