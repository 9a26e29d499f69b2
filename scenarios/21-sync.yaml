name: a sync spawns an actor that joins late
start: {authority: game}
steps:
  - t: 30
    type: sync
    actor: orc
    changes: [{attribute: Speed, base: 600, current: 300}]
    tags: [Angry, angry]
    effects: [{effect: Slow, handle: s, duration: 5, remaining: 2, stackCount: 3, grantTags: [Slowed]}]
  - {type: expect, actor: orc, current: {Speed: 300}, tags: {Angry: 2, Slowed: 1}, stacks: {Slow: 3}, remaining: {Slow: 2}}
---
name: a list that is left out stays, and an empty one clears
start: {authority: game}
steps:
  - {type: spawn, actor: orc, attributes: {Health: 100}, tags: [Angry]}
  - {type: apply, effect: Slow, target: orc, handle: s}
  - {type: sync, actor: orc, changes: [{attribute: Health, base: 40}]}
  - {type: expect, actor: orc, current: {Health: 40}, tags: {Angry: 1}, stacks: {Slow: 1}, taken: {damage: 0}}
  - {type: sync, actor: orc, tags: [], effects: []}
  - {type: expect, actor: orc, current: {Health: 40}, tags: {Angry: 0}, stacks: {Slow: 0}}
---
name: with more, the parts make one list, and nothing goes before the last
start: {authority: game}
steps:
  - {type: spawn, actor: orc, tags: [Old]}
  - {type: apply, effect: Slow, target: orc, handle: s}
  - {type: apply, effect: Stale, target: orc, handle: x}
  - {type: sync, actor: orc, tags: [A], effects: [{effect: Burn, handle: b}], more: true}
  - {type: expect, actor: orc, tags: {Old: 0, A: 1}, stacks: {Slow: 1, Stale: 1, Burn: 1}}
  - {type: sync, actor: orc, effects: [{effect: Slow, handle: s, stackCount: 2}], more: true}
  - {type: sync, actor: orc, tags: [B]}
  - {type: expect, actor: orc, tags: {A: 1, B: 1}, stacks: {Slow: 2, Stale: 0, Burn: 1}}
  - {type: sync, actor: orc, tags: [C]}
  - {type: expect, actor: orc, tags: {A: 0, B: 0, C: 1}}
---
name: where the ledger decides, a set is written to Base and settles
rules:
  aggregation: unreal
  attributes:
    MaxHealth: {base: 100}
    Health: {base: 100, min: 0, max: MaxHealth, keepRatio: true, signalAtMin: Event.Death}
    Speed: {base: 600}
steps:
  - {type: spawn, actor: orc}
  - {type: set, actor: orc, changes: [{attribute: Health, base: 150}, {attribute: MaxHealth, base: 200}]}
  - {type: expect, actor: orc, current: {Health: 150, MaxHealth: 200}}
  - {type: set, actor: orc, changes: [{attribute: Speed, current: 5}, {attribute: Luck, base: 1}]}
  - {type: set, actor: orc, source: lava, changes: [{attribute: Health, base: -20}]}
  - {type: signal, actor: orc, signal: Event.Revived}
  - {type: expect, actor: orc, current: {Health: 0, Speed: 5}, signals: {Event.Death: 1, Event.Revived: 1}}
  - {type: expect, findings: {unknown-name: 1}}
---
name: where the ledger decides, a sync's effects work by the rules, with no follow-ups
rules:
  aggregation: unreal
  attributes:
    Health: {base: 100}
    Speed: {base: 600}
  archetypes:
    Orc: {tags: [Green], effects: [Slow]}
  effects:
    Hurt: {modifiers: [{attribute: Health, op: AddBase, magnitude: -50}]}
    Slow: {duration: 10, onEnd: [Hurt], modifiers: [{attribute: Speed, op: AddBase, magnitude: -100}]}
    Burn: {duration: 10, period: 1, onApply: [Hurt], modifiers: [{attribute: Health, op: AddBase, magnitude: -1}]}
steps:
  - t: 0
    type: sync
    actor: orc
    archetype: Orc
    tags: [Green]
    changes: [{attribute: Health, base: 80}]
    effects: [{effect: Slow, handle: s, remaining: 9}, {effect: Burn, handle: b, remaining: 2.5}]
  - {type: expect, actor: orc, current: {Health: 80, Speed: 500}, tags: {Green: 1}, stacks: {Slow: 1}}
  - {t: 1, type: sync, actor: orc, tags: [], effects: [{effect: Burn, handle: b, remaining: 1.5}]}
  - {t: 20, type: expect, actor: orc, current: {Health: 78, Speed: 600}, tags: {Green: 0}, stacks: {Slow: 0, Burn: 0}}
---
name: where the ledger decides, the game's shields take their part first, and not of a follow-up
rules:
  aggregation: unreal
  attributes:
    Health: {base: 100, min: 0}
    Damage: {drains: [Health]}
  effects:
    Echo: {modifiers: [{attribute: Damage, op: AddBase, magnitude: 10}]}
    Axe: {onApply: [Echo], modifiers: [{attribute: Damage, op: AddBase, magnitude: 50}]}
steps:
  - {type: spawn, actor: orc}
  - {type: apply, effect: Axe, target: orc, absorbed: 20}
  - {type: expect, actor: orc, current: {Health: 60}, taken: {damage: 60, absorbed: 20}}
  - {type: apply, effect: Axe, target: orc, absorbed: 500}
  - {type: expect, actor: orc, current: {Health: 50}, taken: {damage: 120, absorbed: 70}}
---
name: where the ledger decides, the game's own results are refused
rules:
  aggregation: unreal
  attributes:
    Health: {base: 100}
  effects:
    Axe: {modifiers: [{attribute: Health, op: AddBase, magnitude: -10}]}
steps:
  - {type: spawn, actor: orc}
  - {type: apply, effect: Axe, target: orc, changes: [{attribute: Health, base: 1}], refused: not-recorded}
  - {type: expect, actor: orc, current: {Health: 100}}
