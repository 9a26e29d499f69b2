name: Changes that are not what the writes give are a mismatch, and so is a hit that changes nothing
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Health: {base: 100, min: 0}, Mana: {}, Damage: {drains: [Health]}}
  effects: {Shot: {modifiers: [{attribute: Damage, op: AddBase, magnitude: 30}]}}
steps:
  - {type: spawn, actor: x, attributes: {Health: 100, Mana: 0}}
  - {type: apply, effect: Shot, target: x, writes: [{attribute: Damage, magnitude: 30}], changes: [{attribute: Health, base: 90}]}
  - {type: apply, effect: Shot, target: x, writes: [{attribute: Damage, magnitude: 30}], changes: []}
  - {type: apply, effect: Shot, target: x, changes: [{attribute: Health, base: 60}, {attribute: Mana, base: 50}]}
  - {type: expect, findings: {all: 3, mismatch: 3}}
  # Shields that the rules do not have, then a clamp.
  - {type: apply, effect: Shot, target: x, writes: [{attribute: Damage, magnitude: 30}], absorbed: 25, changes: [{attribute: Health, base: 55}]}
  - {type: apply, effect: Shot, target: x, changes: [{attribute: Health, base: 25}]}
  - {type: apply, effect: Shot, target: x, damage: 30, changes: [{attribute: Health, base: 0}]}
  - {type: expect, findings: {all: 3}}
---
name: After a mismatch of a Current, it is not judged until it has agreed once
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Speed: {base: 600}}
  effects: {Haste: {duration: infinite, modifiers: [{attribute: Speed, op: AddBase, magnitude: 50}]}}
steps:
  - {type: spawn, actor: x, attributes: {Speed: 600}}
  - {type: apply, effect: Haste, target: x, handle: "1", modifiers: [{attribute: Speed, magnitude: 50}], changes: [{attribute: Speed, current: 900}]}
  - {type: apply, effect: Haste, target: x, handle: "2", changes: [{attribute: Speed, current: 950}]}
  - {type: set, actor: x, changes: [{attribute: Speed, current: 990}]}
  - {type: expect, findings: {all: 1, mismatch: 1}}
  - {type: remove, target: x, handle: "1", changes: [{attribute: Speed, current: 650}]}
  - {type: remove, target: x, handle: "2", changes: []}
  - {type: expect, findings: {all: 2, mismatch: 2}}
---
name: A set is what the rules give at that moment, or has a reason that they list
start: {authority: game}
rules:
  aggregation: unreal
  gameChanges: [respawn]
  attributes: {Health: {base: 100, max: 100}, Power: {base: 10}, Armor: {}}
  effects:
    Aura: {duration: infinite, modifiers: [{attribute: Armor, op: AddBase, magnitude: {attribute: Power, from: source}}]}
    Train: {modifiers: [{attribute: Power, op: AddBase, magnitude: 5}]}
    Cut: {modifiers: [{attribute: Health, op: AddBase, magnitude: -10}]}
steps:
  - {type: spawn, actor: priest, attributes: {Power: 10}}
  - {type: spawn, actor: x, attributes: {Health: 0, Armor: 0}}
  - {type: set, actor: x, reason: Respawn, changes: [{attribute: Health, base: 100}]}
  - {type: apply, effect: Aura, source: priest, target: x, handle: a, changes: [{attribute: Armor, current: 10}]}
  - {type: apply, effect: Train, target: priest, changes: [{attribute: Power, base: 15}]}
  - {type: set, actor: x, changes: [{attribute: Armor, current: 15}]}
  - {type: apply, effect: Train, target: priest, changes: [{attribute: Power, base: 20}, {attribute: Armor, current: 20, actor: x}]}
  - {type: expect, findings: {all: 0}}
  - {type: apply, effect: Train, target: priest, changes: [{attribute: Power, base: 25}]}
  - {type: set, actor: x, changes: [{attribute: Armor, current: 99}]}
  - {type: set, actor: x, reason: cheat, changes: [{attribute: Health, base: 500}]}
  - {type: apply, effect: Cut, target: x, changes: [{attribute: Health, base: 490}]}
  - {type: expect, findings: {all: 2, mismatch: 2}}
---
name: An aura keeps its last value when its caster despawns, even if another takes the id
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Power: {}, Armor: {}}
  effects:
    Aura: {duration: infinite, modifiers: [{attribute: Armor, op: AddBase, magnitude: {attribute: Power, from: source}}]}
steps:
  - {type: spawn, actor: priest, attributes: {Power: 10}}
  - {type: spawn, actor: x, attributes: {Armor: 0}}
  - {type: apply, effect: Aura, source: priest, target: x, handle: a, changes: [{attribute: Armor, current: 10}]}
  - {type: despawn, actor: priest}
  - {type: spawn, actor: priest, attributes: {Power: 50}}
  - {type: set, actor: x, changes: [{attribute: Armor, current: 10}]}
  - {type: expect, findings: {all: 0}}
  - {type: set, actor: x, changes: [{attribute: Armor, current: 50}]}
  - {type: expect, findings: {all: 1, mismatch: 1}}
---
name: A maximum that moves takes its attribute with it
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Health: {max: MaxHealth, keepRatio: true}, MaxHealth: {}}
  effects: {Fortify: {duration: infinite, modifiers: [{attribute: MaxHealth, op: AddBase, magnitude: 100}]}}
steps:
  - {type: spawn, actor: x, attributes: {Health: 50, MaxHealth: 100}}
  - {type: apply, effect: Fortify, target: x, handle: f, changes: [{attribute: MaxHealth, current: 200}, {attribute: Health, base: 100}]}
  - {type: expect, findings: {all: 0}}
  - {type: remove, target: x, handle: f, changes: [{attribute: MaxHealth, current: 100}]}
  - {type: expect, findings: {all: 1, mismatch: 1}}
---
name: An absorb pool is followed from hit to hit
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Health: {base: 100, min: 0}, Damage: {drains: [Health]}}
  effects:
    Bubble: {duration: infinite, absorb: {attribute: Damage, amount: 50}}
    Shot: {modifiers: [{attribute: Damage, op: AddBase, magnitude: 30}]}
steps:
  - {type: spawn, actor: x, attributes: {Health: 100}}
  - {type: apply, effect: Bubble, target: x, handle: b}
  - {type: apply, effect: Shot, target: x, absorbed: 30, changes: []}
  - {type: apply, effect: Shot, target: x, writes: [{attribute: Damage, magnitude: 30}], absorbed: 20, changes: [{attribute: Health, base: 90}]}
  - {type: expect, findings: {all: 0}}
  - {type: apply, effect: Shot, target: x, changes: []}
  - {type: expect, findings: {all: 1, mismatch: 1}}
---
name: An attribute that the game never reported has its declared Base
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Health: {base: 100}, Power: {base: 10}, Speed: {base: 600}}
  archetypes: {Ogre: {attributes: {Power: 25}}}
  effects:
    Hit: {modifiers: [{attribute: Health, op: AddBase, magnitude: {attribute: Power, from: source, coefficient: -1}}]}
    Rage: {duration: infinite, modifiers: [{attribute: Power, op: AddBase, magnitude: 5}]}
    Slow: {duration: infinite, modifiers: [{attribute: Speed, op: MultiplyAdditive, magnitude: 0.5}]}
steps:
  - {type: spawn, actor: a}
  - {type: spawn, actor: ogre, archetype: Ogre}
  - {type: spawn, actor: x}
  - {type: apply, effect: Hit, source: a, target: x, changes: [{attribute: Health, base: 90}]}
  - {type: apply, effect: Rage, target: ogre, handle: r, changes: []}
  - {type: apply, effect: Hit, source: ogre, target: x, changes: [{attribute: Health, base: 60}]}
  - {type: apply, effect: Slow, target: x, handle: s, changes: [{attribute: Speed, current: 300}]}
  - {type: remove, target: x, handle: s, changes: [{attribute: Speed, current: 600}]}
  - {type: expect, findings: {all: 0}}
  - {type: apply, effect: Hit, source: a, target: a, changes: [{attribute: Health, base: 95}]}
  - {type: expect, findings: {all: 1, mismatch: 1}}
---
name: Changes that are left out are unknown, and the rules' are assumed until the next report
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Health: {}, Armor: {}}
  effects:
    Hit: {modifiers: [{attribute: Health, op: AddBase, magnitude: {formula: target.Armor - 20}}]}
    Guard: {duration: infinite, modifiers: [{attribute: Armor, op: AddBase, magnitude: 5}]}
steps:
  - {type: spawn, actor: x, attributes: {Health: 100, Armor: 0}}
  - {type: apply, effect: Hit, target: x, writes: [{attribute: Health, magnitude: -20}]}
  - {type: apply, effect: Guard, target: x, handle: g}
  - {type: apply, effect: Hit, target: x, writes: [{attribute: Health, magnitude: -15}], changes: [{attribute: Health, base: 65}]}
  - {type: apply, effect: Hit, target: x}
  - {type: expect, findings: {all: 0}}
  - {type: apply, effect: Hit, target: x, changes: [{attribute: Health, base: 50}]}
  - {type: expect, findings: {all: 1, mismatch: 1}}
---
name: An observation only checks, and a client that stays wrong is one finding
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Health: {}, Mana: {base: 30}}
steps:
  - {type: spawn, actor: x, attributes: {Health: 70, Luck: 1}}
  - {type: observe, actor: x, attribute: Health, value: 70}
  - {type: observe, actor: x, attribute: Mana, value: 30}
  - {type: observe, actor: x, attribute: Luck, value: 9}
  - {type: observe, actor: x, attribute: Health, value: 100, adopt: true}
  - {type: observe, actor: x, attribute: Health, value: 100}
  - {type: expect, actor: x, base: {Health: 70}, findings: {all: 1, mismatch: 1}}
  - {type: observe, actor: x, attribute: Health, value: 70.4, tolerance: 0.5}
  - {type: observe, actor: x, attribute: Health, value: 71}
  - {type: expect, findings: {all: 2, mismatch: 2}}
---
name: A sync that follows no gap is judged as a set is
start: {authority: game}
rules:
  aggregation: unreal
  gameChanges: [checkpoint]
  attributes: {Health: {}, Speed: {}}
  effects: {Haste: {duration: infinite, modifiers: [{attribute: Speed, op: AddBase, magnitude: 50}]}}
steps:
  - {type: sync, actor: x, changes: [{attribute: Health, base: 40}, {attribute: Speed, base: 600}]}
  - {type: sync, actor: x, changes: [{attribute: Health, base: 40}, {attribute: Speed, base: 600}], effects: []}
  - {type: sync, actor: x, reason: checkpoint, changes: [{attribute: Health, base: 70}]}
  - {type: expect, findings: {all: 0}}
  - {type: sync, actor: x, changes: [{attribute: Health, base: 100}]}
  - {type: sync, actor: x, changes: [{attribute: Speed, current: 650}], effects: [{effect: Haste, handle: h, modifiers: [{attribute: Speed, magnitude: 50}]}]}
  - {type: remove, target: x, handle: h, changes: [{attribute: Speed, current: 600}]}
  - {type: expect, findings: {all: 2, mismatch: 2}}
---
name: An actor may despawn under its own aura
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Power: {}, Armor: {}}
  effects: {Aura: {duration: infinite, modifiers: [{attribute: Armor, op: AddBase, magnitude: {attribute: Power, from: source}}]}}
steps:
  - {type: spawn, actor: x, attributes: {Power: 5, Armor: 0}}
  - {type: apply, effect: Aura, source: x, target: x, handle: a, changes: [{attribute: Armor, current: 5}]}
  - {type: despawn, actor: x}
  - {type: expect, findings: {all: 0}}
