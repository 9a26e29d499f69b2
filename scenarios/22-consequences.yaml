name: A follow-up has a level and values of its own
rules:
  aggregation: unreal
  attributes: {Power: {base: 10}, Level: {}, X: {}, Y: {}}
  executions:
    Strike:
      let: {dealt: source.Power * 3}
      effects: [{effect: Note, setByCaller: {Data.X: dealt / 2}}]
  effects:
    Note:
      modifiers:
        - {attribute: Level, op: Override, magnitude: {formula: level}}
        - {attribute: X, op: Override, magnitude: {setByCaller: Data.X}}
        - {attribute: Y, op: Override, magnitude: {setByCaller: Data.Y, default: 0}}
    Bomb:
      duration: 1
      stacking: {}
      onExpire: [{effect: Note, level: level + 1, setByCaller: {Data.X: stacks * source.Power}}]
    Hit: {executions: [Strike]}
    Broken: {onApply: [{effect: Note, level: 1 / 0}]}
steps:
  - {t: 0, type: spawn, actor: a, attributes: {Power: 20}}
  - {type: spawn, actor: b}
  - {type: apply, effect: Bomb, target: b, source: a, level: 4, stacks: 3, setByCaller: {data.x: 1, Data.Y: 7}}
  - {t: 1, type: expect, actor: b, base: {Level: 5, X: 60, Y: 7}}
  - {type: apply, effect: Hit, target: b, source: a, level: 2}
  - {type: expect, actor: b, base: {Level: 2, X: 30, Y: 0}}
  - {type: apply, effect: Broken, target: b, level: 9, setByCaller: {Data.X: 1}}
  - {type: expect, actor: b, base: {Level: 9}, findings: {not-finite: 1}}
---
name: Reaching the maximum queues onMax, once for each rise
rules:
  aggregation: unreal
  attributes:
    MaxRage: {base: 100}
    Rage: {base: 100, max: MaxRage, onMax: [Roar]}
  effects:
    Roar: {}
    Gain: {modifiers: [{attribute: Rage, op: AddBase, magnitude: {formula: level}}]}
    Narrow: {duration: 1, modifiers: [{attribute: MaxRage, op: AddBase, magnitude: -50}]}
steps:
  - {t: 0, type: spawn, actor: a}
  - {type: apply, effect: Gain, target: a, level: 5}
  - {type: apply, effect: Gain, target: a, level: -30}
  - {type: expect, actor: a, executions: {Roar: 0}}
  - {type: apply, effect: Gain, target: a, level: 40}
  - {type: apply, effect: Gain, target: a, level: 40}
  - {type: expect, actor: a, current: {Rage: 100}, executions: {Roar: 1}}
  - {type: apply, effect: Gain, target: a, level: -30}
  - {type: apply, effect: Narrow, target: a}
  - {type: expect, actor: a, current: {Rage: 50}, executions: {Roar: 2}}
---
name: A loop through onMax and a stack count is cut off
rules:
  aggregation: unreal
  attributes:
    Heat: {max: 1, onMax: [Vent]}
  effects:
    Gauge:
      duration: infinite
      modifiers: [{attribute: Heat, op: AddBase, magnitude: {formula: "stacksOf(target, 'Ember')"}}]
    Ember: {duration: infinite, tags: [Hot], stacking: {}}
    Vent: {removeEffects: [Hot], onApply: [Ember]}
steps:
  - {t: 0, type: spawn, actor: a}
  - {type: apply, effect: Gauge, target: a}
  - {type: apply, effect: Ember, target: a}
  - {type: expect, actor: a, executions: {Vent: 500}, findings: {loop: 1}}
---
name: A cleanse picks by source tags, alone or with own tags
rules:
  aggregation: unreal
  effects:
    Curse: {duration: infinite, tags: [Debuff]}
    Gift: {duration: infinite}
    Purify: {removeEffects: [Debuff], removeBySource: [Race.Undead]}
    Exorcise: {removeBySource: [Race.Undead]}
steps:
  - {t: 0, type: spawn, actor: a}
  - {type: spawn, actor: lich, tags: [Race.Undead]}
  - {type: apply, effect: Curse, target: a, source: lich}
  - {type: apply, effect: Curse, target: a, source: a}
  - {type: apply, effect: Gift, target: a, source: lich}
  - {type: despawn, actor: lich}
  - {type: apply, effect: Purify, target: a}
  - {type: expect, actor: a, stacks: {Curse: 1, Gift: 1}}
  - {type: apply, effect: Exorcise, target: a}
  - {type: expect, actor: a, stacks: {Curse: 1, Gift: 0}}
