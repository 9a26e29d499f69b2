name: A reported attribute or effect is ordinary when the ledger decides
rules:
  aggregation: unreal
  gameChanges: [respawn]
  attributes:
    Health: {base: 100, min: 0, reported: true}
  effects:
    Hit: {reported: true, flight: 2, modifiers: [{attribute: Health, op: AddBase, magnitude: -130}]}
steps:
  - {t: 0, type: spawn, actor: a}
  - {type: apply, effect: Hit, target: a}
  - {type: expect, actor: a, current: {Health: 0}, findings: {needs-game: 0}}
---
name: A reported magnitude or execution is left out, and the rest takes effect
rules:
  aggregation: unreal
  attributes: {Health: {base: 100}, Armor: {base: 10}}
  executions:
    Native: {reported: true}
    Known: {outputs: [{attribute: Health, value: -1}]}
  effects:
    Hit:
      executions: [Native, Known]
      modifiers:
        - {attribute: Health, op: Override, magnitude: {reported: true}}
        - {attribute: Health, op: AddBase, magnitude: -20}
    Plate:
      duration: 5
      modifiers:
        - {attribute: Armor, op: MultiplyAdditive, magnitude: {reported: true}}
        - {attribute: Armor, op: AddBase, magnitude: 5}
    Stun: {duration: {reported: true}}
steps:
  - {t: 0, type: spawn, actor: a}
  - {type: apply, effect: Hit, target: a}
  - {type: expect, actor: a, current: {Health: 79}, findings: {needs-game: 2}}
  - {type: apply, effect: Plate, target: a}
  - {type: expect, actor: a, current: {Armor: 15}, findings: {needs-game: 3}}
  - {type: apply, effect: Stun, target: a, duration: 4}
  - {type: expect, actor: a, remaining: {Stun: 4}, findings: {needs-game: 3, not-finite: 0}}
