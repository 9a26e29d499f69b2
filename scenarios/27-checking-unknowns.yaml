name: What the rules do not declare is never a finding, and what reads it is still checked
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Health: {}, Power: {}}
  effects:
    Rage: {duration: infinite, modifiers: [{attribute: Power, op: AddBase, magnitude: 5}]}
    Hit: {modifiers: [{attribute: Health, op: AddBase, magnitude: {attribute: Power, from: source, snapshot: true, coefficient: -1}}], flight: 0}
steps:
  - {type: spawn, actor: a, attributes: {Power: 10}}
  - {type: spawn, actor: x, attributes: {Health: 200, Luck: 1}}
  - {type: apply, effect: Trap, target: x, writes: [{attribute: Health, magnitude: -1}], changes: [{attribute: Health, base: 150}]}
  - {type: set, actor: x, changes: [{attribute: Luck, base: 7}]}
  - {type: apply, effect: MadeAtRunTime, target: a, handle: m, modifiers: [{attribute: Power, op: MultiplyAdditive, magnitude: 2}], changes: [{attribute: Power, current: 20}]}
  - {type: apply, effect: Rage, target: a, handle: r, changes: [{attribute: Power, current: 30}]}
  - {type: apply, effect: Hit, source: a, target: x, writes: [{attribute: Health, magnitude: -30}, {attribute: Luck, magnitude: 1}], changes: [{attribute: Health, base: 120}, {attribute: Luck, base: 8}]}
  - {type: expect, findings: {all: 0}}
  - {type: apply, effect: Hit, source: a, target: x, writes: [{attribute: Health, magnitude: -40}], changes: [{attribute: Health, base: 80}]}
  - {type: remove, target: a, handle: m, changes: [{attribute: Power, current: 15}]}
  - {type: remove, target: a, handle: r, changes: []}
  - {type: expect, findings: {all: 2, wrong-magnitude: 1, mismatch: 1}}
---
name: An undeclared effect that does not list its modifiers may modify any Current, and its tags count
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Speed: {}}
  effects:
    Haste: {duration: infinite, modifiers: [{attribute: Speed, op: AddBase, magnitude: 50}]}
    Stun: {requireToApply: {none: [Unstoppable]}}
steps:
  - {type: spawn, actor: x, attributes: {Speed: 0}}
  - {type: apply, effect: Mystery, target: x, handle: m, grantTags: [Unstoppable], changes: []}
  - {type: apply, effect: Haste, target: x, handle: h, changes: [{attribute: Speed, current: 100}]}
  - {type: expect, findings: {all: 0}}
  - {type: apply, effect: Stun, target: x}
  - {type: expect, findings: {all: 1, illegal-effect: 1}}
---
name: Rules as imported from Unreal leave values to the game, and still check writes and modifiers
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Health: {reported: true}, Damage: {reported: true}, Speed: {reported: true}, Power: {reported: true}}
  executions: {DamageExecution: {reported: true}}
  effects:
    Shot: {modifiers: [{attribute: Damage, op: AddBase, magnitude: {attribute: Power, from: source, snapshot: true}}]}
    Blast: {executions: [DamageExecution]}
    Slow:
      duration: {reported: true}
      modifiers:
        - {attribute: Speed, op: MultiplyAdditive, magnitude: 0.5}
        - {attribute: Power, op: AddBase, magnitude: {reported: true}}
    Scripted: {reported: true, duration: 1}
steps:
  - {type: spawn, actor: x, attributes: {Health: 100, Damage: 0, Speed: 200, Power: 30}}
  - {type: apply, effect: Shot, source: x, target: x, writes: [{attribute: Damage, magnitude: 30}], damage: 24, changes: [{attribute: Health, base: 76}]}
  - {type: apply, effect: Blast, target: x, writes: [{attribute: Damage, magnitude: 11}], changes: [{attribute: Health, base: 65}]}
  - {type: apply, effect: Slow, target: x, handle: s, duration: 7, modifiers: [{attribute: Speed, op: MultiplyAdditive, magnitude: 0.5}, {attribute: Power, magnitude: -8}], changes: [{attribute: Speed, current: 150}, {attribute: Power, current: 25}]}
  - {type: apply, effect: Scripted, target: x, handle: c, duration: 3, modifiers: []}
  - {type: set, actor: x, changes: [{attribute: Health, base: 100}]}
  - {t: 6, type: apply, effect: Shot, source: x, target: x, writes: [{attribute: Damage, magnitude: 25}], changes: [{attribute: Health, base: 80}]}
  - {t: 7, type: expire, target: x, handle: s, changes: [{attribute: Speed, current: 200}, {attribute: Power, current: 30}]}
  - {t: 20, type: expect, findings: {all: 0}}
  - {type: apply, effect: Shot, source: x, target: x, writes: [{attribute: Damage, magnitude: 60}], changes: [{attribute: Health, base: 32}]}
  - {type: apply, effect: Slow, target: x, handle: s, duration: 7, modifiers: [{attribute: Speed, op: MultiplyAdditive, magnitude: 0.9}, {attribute: Power, magnitude: 0}]}
  - {type: expect, findings: {all: 2, wrong-magnitude: 2}}
---
name: The changes of an execution that is game code are still held to its own writes
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Health: {min: 0}, Damage: {drains: [Health]}}
  executions: {Code: {reported: true}}
  effects: {Blast: {executions: [Code]}}
steps:
  - {type: spawn, actor: x, attributes: {Health: 100}}
  - {type: apply, effect: Blast, target: x, writes: [{attribute: Damage, magnitude: 11}], changes: [{attribute: Health, base: 89}]}
  - {type: apply, effect: Blast, target: x, changes: [{attribute: Health, base: 50}]}
  - {type: expect, findings: {all: 0}}
  - {type: apply, effect: Blast, target: x, writes: [{attribute: Damage, magnitude: 11}], changes: [{attribute: Health, base: 49}]}
  - {type: expect, findings: {all: 1, mismatch: 1}}
---
name: With no rolls, a draw is held to the least and the most that it could give
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Score: {}}
  executions:
    Shot: {outputs: [{attribute: Score, value: "(random() < 0.2 ? 2 : 1) * (90 + 20 * random())"}]}
    Table:
      let: {roll: random()}
      outputs: [{attribute: Score, value: "roll < 0.1 ? 0 : roll < 0.11 ? 300 : 100"}]
  effects:
    Shot: {executions: [Shot]}
    Swing: {executions: [Table]}
    Daze: {duration: {formula: 1 + random()}}
steps:
  - {type: spawn, actor: x, attributes: {Score: 0}}
  - {type: apply, effect: Shot, target: x, writes: [{attribute: Score, magnitude: 90}]}
  - {type: apply, effect: Shot, target: x, writes: [{attribute: Score, magnitude: 220}]}
  - {type: apply, effect: Shot, target: x, rolls: [0.1, 0.5], writes: [{attribute: Score, magnitude: 200}]}
  - {type: apply, effect: Swing, target: x, writes: [{attribute: Score, magnitude: 300}], changes: [{attribute: Score, base: 810}]}
  - {type: apply, effect: Daze, target: x, handle: "1", duration: 1.9}
  - {type: expect, findings: {all: 0}}
  - {type: apply, effect: Shot, target: x, writes: [{attribute: Score, magnitude: 89}]}
  - {type: apply, effect: Shot, target: x, writes: [{attribute: Score, magnitude: 221}]}
  - {type: apply, effect: Shot, target: x, rolls: [0.9], writes: [{attribute: Score, magnitude: 200}]}
  - {type: apply, effect: Shot, target: x, rolls: [0.1, 0.5], writes: [{attribute: Score, magnitude: 190}]}
  - {type: apply, effect: Swing, target: x, writes: [{attribute: Score, magnitude: 301}]}
  - {type: apply, effect: Daze, target: x, handle: "2", duration: 2.5}
  - {type: expect, findings: {all: 6, wrong-magnitude: 5, wrong-duration: 1}}
---
name: A spec may have been made at any moment of its flight, unless makeSpec said when
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Power: {}, Score: {}}
  effects:
    Rage: {duration: infinite, grantTags: [Enraged], modifiers: [{attribute: Power, op: AddBase, magnitude: 5}]}
    Arrow: {modifiers: [{attribute: Score, op: AddBase, magnitude: {formula: "snapshot(source.Power) * (hasTag(source, 'Enraged') ? 2 : 1)"}}]}
    Dart: {extends: Arrow, flight: 1}
steps:
  - {type: spawn, actor: a, attributes: {Power: 10}}
  - {type: spawn, actor: x, attributes: {Score: 0}}
  - {type: apply, effect: Rage, target: a, handle: r, changes: [{attribute: Power, current: 15}]}
  - {type: makeSpec, spec: early, effect: Arrow, source: a}
  - {t: 1, type: remove, target: a, handle: r, changes: [{attribute: Power, current: 10}]}
  - {t: 6, type: apply, effect: Arrow, source: a, target: x, writes: [{attribute: Score, magnitude: 30}]}
  - {type: apply, effect: Arrow, source: a, target: x, writes: [{attribute: Score, magnitude: 10}]}
  - {type: expect, findings: {all: 0}}
  # It never had that Power without the tag, and a dart does not fly so long.
  - {type: apply, effect: Arrow, source: a, target: x, writes: [{attribute: Score, magnitude: 15}]}
  - {type: apply, effect: Dart, source: a, target: x, writes: [{attribute: Score, magnitude: 30}]}
  - {t: 6.1, type: apply, effect: Arrow, source: a, target: x, writes: [{attribute: Score, magnitude: 30}]}
  - {type: expect, findings: {all: 3, wrong-magnitude: 3}}
  - {t: 20, type: apply, spec: early, target: x, writes: [{attribute: Score, magnitude: 30}]}
  - {type: expect, findings: {all: 3}}
  - {type: apply, spec: early, target: x, writes: [{attribute: Score, magnitude: 10}]}
  - {type: expect, findings: {all: 4, wrong-magnitude: 4}}
---
name: The ticks of a poison that was in flight keep its snapshot, long after the flight
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Power: {}, Score: {}}
  effects:
    Rage: {duration: infinite, modifiers: [{attribute: Power, op: AddBase, magnitude: 5}]}
    Poison: {duration: infinite, period: reported, modifiers: [{attribute: Score, op: AddBase, magnitude: {attribute: Power, from: source, snapshot: true}}]}
steps:
  - {type: spawn, actor: a, attributes: {Power: 10}}
  - {type: spawn, actor: x, attributes: {Score: 0}}
  - {type: apply, effect: Rage, target: a, handle: r, changes: [{attribute: Power, current: 15}]}
  - {t: 1, type: remove, target: a, handle: r, changes: [{attribute: Power, current: 10}]}
  - {t: 2, type: apply, effect: Poison, source: a, target: x, handle: p}
  - {t: 3, type: despawn, actor: a}
  - {t: 30, type: period, target: x, handle: p, writes: [{attribute: Score, magnitude: 15}]}
  - {type: expect, findings: {all: 0}}
  - {type: period, target: x, handle: p, writes: [{attribute: Score, magnitude: 16}]}
  - {type: expect, findings: {all: 1, wrong-magnitude: 1}}
---
name: A value that was not sent, or a source that is gone, is no ground for a finding
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Power: {}, Score: {}}
  effects:
    Sent: {modifiers: [{attribute: Score, op: AddBase, magnitude: {setByCaller: Data.Amount}}]}
    Arrow: {modifiers: [{attribute: Score, op: AddBase, magnitude: {attribute: Power, from: source, snapshot: true}}]}
steps:
  - {type: spawn, actor: x, attributes: {Score: 0}}
  - {type: apply, effect: Sent, target: x, writes: [{attribute: Score, magnitude: 7}], changes: [{attribute: Score, base: 7}]}
  - {type: apply, effect: Arrow, source: dead, target: x, changes: [{attribute: Score, base: 20}]}
  - {type: expect, findings: {all: 0}}
---
name: A lost expire is one finding, whether the game goes on with the instance or without it
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Health: {}, Power: {}}
  effects:
    Rage: {duration: 1, modifiers: [{attribute: Power, op: AddBase, magnitude: -10}]}
    Punch: {modifiers: [{attribute: Health, op: AddBase, magnitude: {attribute: Power, from: source}}]}
    Ward: {duration: 1, immuneTo: [Fire]}
    Flame: {tags: [Fire]}
    Cooldown: {duration: 1, grantTags: [Cooldown.Dash]}
  abilities: {Dash: {cooldown: Cooldown}}
steps:
  - {type: spawn, actor: x, attributes: {Power: -10}, abilities: [Dash]}
  - {type: spawn, actor: y, attributes: {Health: 100}}
  - {type: apply, effect: Rage, target: x, handle: r, duration: 1, changes: [{attribute: Power, current: -20}]}
  - {type: apply, effect: Ward, target: y, handle: w, duration: 1}
  - {type: activate, actor: x, ability: Dash}
  - {type: apply, effect: Cooldown, target: x, handle: c, duration: 1}
  - {t: 2, type: apply, effect: Punch, source: x, target: y, changes: [{attribute: Health, base: 80}]}
  - {t: 5, type: apply, effect: Punch, source: x, target: y, changes: [{attribute: Health, base: 70}]}
  - {type: observe, actor: x, attribute: Power, value: -10}
  - {type: apply, effect: Flame, target: y}
  - {type: activate, actor: x, ability: Dash}
  - {type: apply, effect: Cooldown, target: x, handle: d, duration: 1}
  - {type: expect, findings: {all: 3, overdue: 3}}
  - {type: apply, effect: Punch, source: x, target: y, changes: [{attribute: Health, base: 55}]}
  - {type: activate, actor: x, ability: Dash}
  - {type: expect, findings: {all: 5, mismatch: 1, illegal-ability: 1}}
---
name: With no writes, the changes are held to a flight's snapshots and to the range of a draw
start: {authority: game}
rules:
  aggregation: unreal
  gameChanges: [training]
  attributes: {Health: {}, Power: {}, Damage: {drains: [Health]}}
  effects:
    Arrow: {modifiers: [{attribute: Damage, op: AddBase, magnitude: {attribute: Power, from: source, snapshot: true}}]}
    Axe: {modifiers: [{attribute: Damage, op: AddBase, magnitude: {formula: 10 + 10 * random()}}]}
steps:
  - {type: spawn, actor: x, attributes: {Power: 20}}
  - {type: spawn, actor: y, attributes: {Health: 100}}
  - {t: 1, type: set, actor: x, reason: training, changes: [{attribute: Power, base: 10}]}
  - {t: 2, type: apply, effect: Arrow, source: x, target: y, changes: [{attribute: Health, base: 80}]}
  - {type: apply, effect: Axe, source: x, target: y, changes: [{attribute: Health, base: 60}]}
  - {type: expect, findings: {all: 0}}
  - {type: apply, effect: Arrow, source: x, target: y, changes: [{attribute: Health, base: 45}]}
  - {type: apply, effect: Axe, source: x, target: y, changes: [{attribute: Health, base: 24}]}
  - {type: expect, findings: {all: 2, mismatch: 2}}
---
name: An actor whose abilities were never listed may have any
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Mana: {}}
  effects: {Cost: {modifiers: [{attribute: Mana, op: AddBase, magnitude: -30}]}}
  abilities: {Dash: {}, Bolt: {cost: Cost}}
steps:
  - {type: spawn, actor: x, attributes: {Mana: 0}}
  - {type: activate, actor: x, ability: Dash}
  - {type: expect, findings: {all: 0}}
  - {type: activate, actor: x, ability: Bolt}
  - {type: expect, findings: {all: 1, illegal-ability: 1}}
  - {type: grant, actor: x, remove: [Dash]}
  - {type: activate, actor: x, ability: Dash}
  - {type: expect, findings: {all: 2, illegal-ability: 2}}
---
name: A hit with no changes, or a synced effect with no time left, is held against no later command
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Health: {}}
  effects: {Shot: {modifiers: [{attribute: Health, op: AddBase, magnitude: -10}]}, Stun: {duration: 2}}
steps:
  - {type: sync, actor: x, attributes: {Health: 100}, effects: [{effect: Stun, handle: a}, {effect: Stun, handle: b, duration: 2}]}
  - {type: apply, effect: Undeclared, target: x, damage: 30}
  - {type: apply, effect: Shot, target: x, changes: [{attribute: Health, base: 60}]}
  - {t: 1, type: expire, target: x, handle: a}
  - {type: expire, target: x, handle: b}
  - {type: expect, findings: {all: 0}}
  - {type: apply, effect: Shot, target: x, changes: [{attribute: Health, base: 60}]}
  - {type: expect, findings: {all: 1, mismatch: 1}}
