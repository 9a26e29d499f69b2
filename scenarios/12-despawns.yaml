name: An aura keeps its caster's last value, and does not follow a newcomer with the same id
rules:
  aggregation: unreal
  attributes: {Power: {base: 10}, Armor: {}, Heat: {}}
  effects:
    Aura: {duration: infinite, modifiers: [{attribute: Armor, op: AddBase, magnitude: {attribute: Power, from: source}}]}
    Glow: {duration: 1, period: 1, executeOnApplication: false, modifiers: [{attribute: Heat, op: AddBase, magnitude: {formula: source.Power}}]}
    Might: {duration: infinite, modifiers: [{attribute: Power, op: AddBase, magnitude: 5}]}
steps:
  - {t: 0, type: spawn, actor: totem}
  - {type: spawn, actor: x}
  - {type: apply, effect: Aura, source: totem, target: x}
  - {type: apply, effect: Glow, source: totem, target: x}
  - {type: apply, effect: Might, target: totem}
  - {type: despawn, actor: totem}
  - {type: expect, actor: x, current: {Armor: 15}}
  - {type: spawn, actor: totem, attributes: {Power: 99}}
  - {type: expect, actor: totem, stacks: {Might: 0}, current: {Power: 99}}
  - {t: 1, type: expect, actor: x, current: {Armor: 15, Heat: 15}}
---
name: A despawn takes instances away with no follow-ups and no more ticks
rules:
  aggregation: unreal
  attributes: {A: {}}
  executions: {Pay: {outputs: [{attribute: A, value: 1, to: source}]}}
  effects:
    Leech: {duration: 5, period: 1, executions: [Pay], onEnd: [{effect: Reward, to: source}], onRemove: [{effect: Reward, to: source}]}
    Bomb: {duration: 5, executeOn: [end], executions: [Pay]}
    Reward: {}
steps:
  - {t: 0, type: spawn, actor: caster}
  - {type: spawn, actor: x}
  - {type: apply, effect: Leech, source: caster, target: x}
  - {type: apply, effect: Bomb, source: caster, target: x}
  - {t: 1, type: despawn, actor: x}
  - {t: 9, type: expect, actor: caster, base: {A: 2}, executions: {Reward: 0}}
  - {type: despawn, actor: x, refused: unknown-actor}
---
name: What is aimed at a source that is gone is dropped, and the rest goes on
rules:
  aggregation: unreal
  attributes: {A: {}}
  executions: {Pay: {outputs: [{attribute: A, value: 1, to: source}, {attribute: A, value: -1}]}}
  effects:
    Leech: {duration: 2, period: 1, executions: [Pay], onExpire: [{effect: Mark, to: source}, Mark]}
    Mark: {duration: infinite}
steps:
  - {t: 0, type: spawn, actor: caster}
  - {type: spawn, actor: x}
  - {type: apply, effect: Leech, source: caster, target: x}
  - {type: despawn, actor: caster}
  - {t: 2, type: expect, actor: x, base: {A: -3}, stacks: {Mark: 1}}
  - {type: remove, target: x, source: caster}
  - {type: expect, actor: x, stacks: {Mark: 0}}
---
name: A spawn layers its Bases, clamps with no signal, and is the source of its own effects
rules:
  aggregation: unreal
  attributes:
    Health: {base: 100, min: 0, max: MaxHealth, keepRatio: true, signalAtMin: Event.Death, onMin: [Dead]}
    MaxHealth: {base: 100}
    Rank: {}
  archetypes:
    Imp: {attributes: {Health: 80, MaxHealth: 50}, tags: [Demon], effects: [Born]}
  effects:
    Born: {modifiers: [{attribute: Rank, op: AddBase, magnitude: {formula: level * 10 + isSelf}}]}
    Dead: {duration: infinite}
steps:
  - {t: 0, type: spawn, actor: a, archetype: imp, level: 4, tags: [Demon]}
  - {type: expect, actor: a, base: {Health: 50, Rank: 41}, tags: {Demon: 2}}
  - {type: spawn, actor: b, archetype: Imp, attributes: {health: -5}}
  - {type: expect, actor: b, base: {Health: 0, Rank: 11}, signals: {Event.Death: 0}, stacks: {Dead: 0}}
---
name: The end of a match leaves its state as it stands
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Buff: {duration: 5, onEnd: [After], cues: [Cue.Buff], modifiers: [{attribute: A, op: AddBase, magnitude: 1}]}
    After: {}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Buff, target: x}
  - {t: 2, type: end}
  - {type: expect, actor: x, current: {A: 1}, remaining: {Buff: 3}, executions: {After: 0}, cues: {Cue.Buff: {removed: 0}}}
---
name: A despawn freezes only the held specs that still follow that source
rules:
  aggregation: unreal
  attributes: {Power: {}, Heat: {}}
  effects:
    Bolt: {modifiers: [{attribute: Heat, op: Override, magnitude: {attribute: Power, from: source}}]}
    Train: {modifiers: [{attribute: Power, op: AddBase, magnitude: 1}]}
steps:
  - {t: 0, type: spawn, actor: a, attributes: {Power: 10}}
  - {type: spawn, actor: b, attributes: {Power: 20}}
  - {type: makeSpec, spec: kept, effect: Bolt, source: a}
  - {type: makeSpec, spec: replaced, effect: Bolt, source: a}
  - {type: makeSpec, spec: replaced, effect: Bolt, source: b}
  - {type: makeSpec, spec: brief, effect: Bolt, source: a, lifetime: 1}
  - {t: 2, type: makeSpec, spec: brief, effect: Bolt, source: b}
  - {type: despawn, actor: a}
  - {type: spawn, actor: a, attributes: {Power: 99}}
  - {type: despawn, actor: a}
  - {type: apply, effect: Train, target: b}
  - {type: apply, spec: replaced, target: b}
  - {type: expect, actor: b, base: {Heat: 21}}
  - {type: apply, spec: kept, target: b}
  - {type: expect, actor: b, base: {Heat: 10}}
  - {type: apply, spec: brief, target: b}
  - {type: expect, actor: b, base: {Heat: 21}}
