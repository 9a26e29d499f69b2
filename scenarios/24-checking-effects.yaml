name: An honest hit, slow and burn give no finding
start: {authority: game, health: [Shield, Health]}
rules:
  aggregation: unreal
  attributes:
    Health: {base: 100, min: 0, max: MaxHealth}
    MaxHealth: {base: 100}
    Shield: {min: 0}
    Speed: {base: 600}
    Damage: {drains: [Shield, Health]}
  effects:
    Shot: {modifiers: [{attribute: Damage, op: AddBase, magnitude: 50}]}
    Slow: {duration: 2, modifiers: [{attribute: Speed, op: MultiplyAdditive, magnitude: 0.5}]}
    Burn: {duration: 2, period: 1, modifiers: [{attribute: Damage, op: AddBase, magnitude: 5}]}
steps:
  - {type: spawn, actor: orc, attributes: {health: 100, Shield: 20, Speed: 600}}
  - {t: 1, type: apply, effect: slow, target: orc, handle: s, duration: 2, modifiers: [{attribute: Speed, op: MultiplyAdditive, magnitude: 0.5}], changes: [{attribute: Speed, current: 300}]}
  - {t: 2, type: apply, effect: Shot, target: orc, writes: [{attribute: Damage, magnitude: 50}], damage: 50, changes: [{attribute: Shield, base: 0}, {attribute: Health, base: 70}]}
  - {t: 3.02, type: expire, target: orc, handle: s, changes: [{attribute: Speed, current: 600}]}
  - {t: 4, type: apply, effect: Burn, target: orc, handle: b, duration: 2, period: 1, changes: []}
  - {t: 4.03, type: period, target: orc, handle: b, writes: [{attribute: Damage, magnitude: 5}], changes: [{attribute: Health, base: 65}]}
  - {t: 5.01, type: period, target: orc, handle: b, changes: [{attribute: Health, base: 60}]}
  - {t: 6.04, type: period, target: orc, handle: b, writes: [{attribute: Damage, magnitude: 5.0005}], changes: [{attribute: Health, base: 55}]}
  - {type: expire, target: orc, handle: b, changes: []}
  - {t: 20, type: expect, findings: {all: 0}}
---
name: A wrong write is one finding, and the game's word then stands
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Health: {base: 100, min: 0}, Mana: {base: 50}, Damage: {drains: [Health]}}
  effects:
    Shot: {modifiers: [{attribute: Damage, op: AddBase, magnitude: 10}]}
steps:
  - {type: spawn, actor: orc, attributes: {Health: 100, Mana: 50}}
  - {type: apply, effect: Shot, target: orc, writes: [{attribute: Damage, magnitude: 30}], changes: [{attribute: Health, base: 65}]}
  - {type: expect, actor: orc, base: {Health: 65}, findings: {all: 1, wrong-magnitude: 1}}
  - {type: apply, effect: Shot, target: orc, writes: [{attribute: Damage, magnitude: 10}], changes: [{attribute: Health, base: 55}]}
  - {type: expect, findings: {all: 1}}
  # Missing, extra, just too far, and a total that is not the write.
  - {type: apply, effect: Shot, target: orc, writes: [], changes: []}
  - {type: apply, effect: Shot, target: orc, writes: [{attribute: Damage, magnitude: 10}, {attribute: Mana, magnitude: -5}], changes: [{attribute: Health, base: 45}, {attribute: Mana, base: 45}]}
  - {type: apply, effect: Shot, target: orc, writes: [{attribute: Damage, magnitude: 10.002}], changes: [{attribute: Health, base: 35}]}
  - {type: apply, effect: Shot, target: orc, writes: [{attribute: Damage, magnitude: 10}], damage: 99, changes: [{attribute: Health, base: 25}]}
  - {type: expect, findings: {all: 5, wrong-magnitude: 5}}
---
name: One AddBase may stand for all the writes to an attribute
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Gold: {}, Vault: {}}
  effects:
    Interest: {modifiers: [{attribute: Gold, op: AddBase, magnitude: 10}, {attribute: Gold, op: MultiplyAdditive, magnitude: 2}]}
    Hoard: {modifiers: [{attribute: Vault, op: AddBase, magnitude: 4000000}]}
steps:
  - {type: spawn, actor: x, attributes: {Gold: 5, Vault: 0}}
  - {type: apply, effect: Interest, target: x, writes: [{attribute: Gold, magnitude: 25}], changes: [{attribute: Gold, base: 30}]}
  - {type: apply, effect: Interest, target: x, writes: [{attribute: Gold, magnitude: 10}, {attribute: Gold, op: MultiplyAdditive, magnitude: 2}], changes: [{attribute: Gold, base: 80}]}
  - {type: apply, effect: Hoard, target: x, writes: [{attribute: Vault, magnitude: 4000003}], changes: [{attribute: Vault, base: 4000003}]}
  - {type: expect, findings: {all: 0}}
  - {type: apply, effect: Interest, target: x, writes: [{attribute: Gold, magnitude: 12}], changes: [{attribute: Gold, base: 92}]}
  - {type: apply, effect: Hoard, target: x, writes: [{attribute: Vault, magnitude: 4000005}], changes: [{attribute: Vault, base: 8000008}]}
  - {type: expect, findings: {all: 2, wrong-magnitude: 2}}
---
name: Lifesteal is a write to the source, and is checked there
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Health: {base: 100}}
  executions:
    Drain: {outputs: [{attribute: Health, value: -20}, {attribute: Health, value: 5, to: source}]}
  effects: {Bite: {executions: [Drain]}}
steps:
  - {type: spawn, actor: bat, attributes: {Health: 50}}
  - {type: spawn, actor: elf, attributes: {Health: 100}}
  - {type: apply, effect: Bite, source: bat, target: elf, writes: [{attribute: Health, magnitude: -20}, {attribute: Health, magnitude: 5, actor: bat}], changes: [{attribute: Health, base: 80}, {attribute: Health, base: 55, actor: bat}]}
  - {type: expect, findings: {all: 0}}
  - {type: apply, effect: Bite, source: bat, target: elf, writes: [{attribute: Health, magnitude: -20}, {attribute: Health, magnitude: 5, actor: bat}], changes: [{attribute: Health, base: 60}, {attribute: Health, base: 75, actor: bat}]}
  - {type: expect, findings: {all: 1, mismatch: 1}}
---
name: An effect that the rules would have refused is illegal, and nothing else
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Health: {base: 100}}
  effects:
    Ward: {duration: infinite, immuneTo: [Fire]}
    Scorch: {tags: [Fire], modifiers: [{attribute: Health, op: AddBase, magnitude: -10}]}
    Stun: {duration: 1, requireToApply: {none: [Boss]}}
    Proc: {chance: 0.01}
steps:
  - {type: spawn, actor: x, attributes: {Health: 100}, tags: [Boss]}
  - {type: apply, effect: Proc, target: x}
  - {type: apply, effect: Proc, target: x, rolls: [0.005]}
  - {type: apply, effect: Ward, target: x, handle: w}
  - {type: expect, findings: {all: 0}}
  - {type: apply, effect: Scorch, target: x, writes: [{attribute: Health, magnitude: -40}], changes: [{attribute: Health, base: 1}]}
  - {type: apply, effect: Stun, target: x, handle: s, duration: 9}
  - {type: apply, effect: Proc, target: x, rolls: [0.5]}
  - {t: 9, type: expire, target: x, handle: s}
  - {type: expect, findings: {all: 3, illegal-effect: 3}}
---
name: A wrong modifier is one finding, whichever number the game goes on with
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Power: {base: 10}, Health: {base: 100}}
  effects:
    Rage: {duration: infinite, modifiers: [{attribute: Power, op: AddBase, magnitude: 5}]}
    Hit: {modifiers: [{attribute: Health, op: AddBase, magnitude: {attribute: Power, from: source, snapshot: true, coefficient: -1}}], flight: 0}
steps:
  - {type: spawn, actor: a, attributes: {Power: 10, Health: 100}}
  - {type: spawn, actor: b, attributes: {Power: 10, Health: 100}}
  - {type: apply, effect: Rage, target: a, handle: "1", modifiers: [{attribute: Power, magnitude: 20}], changes: [{attribute: Power, current: 30}]}
  - {type: apply, effect: Hit, source: a, target: b, writes: [{attribute: Health, magnitude: -30}], changes: [{attribute: Health, base: 70}]}
  - {type: apply, effect: Rage, target: b, handle: "1", modifiers: [{attribute: Power, magnitude: 20}], changes: [{attribute: Power, current: 15}]}
  - {type: apply, effect: Hit, source: b, target: a, writes: [{attribute: Health, magnitude: -15}], changes: [{attribute: Health, base: 85}]}
  - {type: apply, effect: Rage, target: b, handle: "2", modifiers: [{attribute: Power, magnitude: 5}], changes: [{attribute: Power, current: 20}]}
  - {type: remove, target: b, handle: "1", changes: [{attribute: Power, current: 15}]}
  - {type: expect, findings: {all: 2, wrong-magnitude: 2}}
  # One that is missing, and one that is extra.
  - {type: apply, effect: Rage, target: b, handle: "3", modifiers: [], changes: []}
  - {type: apply, effect: Rage, target: b, handle: "4", modifiers: [{attribute: Power, magnitude: 5}, {attribute: Health, magnitude: 9}], changes: [{attribute: Power, current: 20}, {attribute: Health, current: 79}]}
  - {type: expect, findings: {all: 4, wrong-magnitude: 4}}
---
name: A wrong duration is one finding, whichever end the game keeps to
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects: {Stun: {duration: 2}, Slap: {}}
steps:
  - {type: spawn, actor: x}
  - {type: apply, effect: Stun, target: x, handle: long, duration: 4}
  - {type: apply, effect: Stun, target: x, handle: longSaid, duration: 4}
  - {type: apply, effect: Stun, target: x, handle: shortSaid, duration: 1}
  - {type: apply, effect: Stun, target: x, handle: endless}
  - {type: apply, effect: Stun, target: x}
  - {type: apply, effect: Slap, target: x, handle: slap, duration: 3}
  - {t: 2, type: expire, target: x, handle: longSaid}
  - {type: expire, target: x, handle: shortSaid}
  - {t: 3, type: expire, target: x, handle: slap}
  - {t: 4, type: expire, target: x, handle: long}
  - {t: 9, type: expect, findings: {all: 6, wrong-duration: 6}}
---
name: A wrong period is one finding, and not one for each tick
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects: {Burn: {duration: 1, period: 1}}
steps:
  - {type: spawn, actor: x}
  - {type: apply, effect: Burn, target: x, handle: b, duration: 1, period: 0.5}
  - {type: period, target: x, handle: b}
  - {t: 0.5, type: period, target: x, handle: b}
  - {t: 1, type: period, target: x, handle: b}
  - {type: expire, target: x, handle: b}
  - {type: expect, findings: {all: 1, wrong-duration: 1}}
---
name: A further application may give its own duration or the time that is left
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects: {Mark: {duration: 4, stacking: {duration: extend}}}
steps:
  - {type: spawn, actor: x}
  - {type: apply, effect: Mark, target: x, handle: m, duration: 4}
  - {t: 1, type: apply, effect: Mark, target: x, handle: m, duration: 4, stackCount: 2}
  - {t: 2, type: apply, effect: Mark, target: x, handle: m, duration: 10, stackCount: 3}
  - {t: 12, type: expect, findings: {all: 0}}
  - {t: 12.2, type: expect, findings: {all: 1, overdue: 1}}
---
name: Stacks are held to the rules, at an application, an adjustment and an expiry
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Health: {base: 100}}
  effects:
    Bleed:
      duration: 2
      period: reported
      stacking: {limit: 3, expiry: removeOne}
      modifiers: [{attribute: Health, op: AddBase, magnitude: -1}]
steps:
  - {type: spawn, actor: x, attributes: {Health: 100}}
  - {type: spawn, actor: y, attributes: {Health: 100}}
  - {type: apply, effect: Bleed, target: x, handle: b, duration: 2, stackCount: 3}
  - {type: period, target: x, handle: b, writes: [{attribute: Health, magnitude: -3}], changes: [{attribute: Health, base: 97}]}
  - {t: 2, type: expire, target: x, handle: b, stackCount: 2, remaining: 2}
  - {type: expect, findings: {all: 1, wrong-stacks: 1}}
  - {t: 4, type: expire, target: x, handle: b}
  - {type: expect, findings: {all: 2, wrong-stacks: 2}}
  # Only the count was wrong here, and the game goes on from the right one.
  - {type: apply, effect: Bleed, target: y, handle: b, duration: 2, stackCount: 3}
  - {type: period, target: y, handle: b, writes: [{attribute: Health, magnitude: -1}], changes: [{attribute: Health, base: 99}]}
  - {type: apply, effect: Bleed, target: y, handle: b, duration: 2, stackCount: 2}
  - {type: expect, findings: {all: 3, wrong-stacks: 3}}
  - {type: adjust, target: y, handle: b, stackCount: 3}
  - {type: apply, effect: Bleed, target: y, handle: second, duration: 2}
  - {type: expect, findings: {all: 5, wrong-stacks: 5}}
---
name: Inhibition follows the tags, and its values may come with the tag or with the adjustment
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Speed: {base: 600}}
  effects:
    Sprint: {duration: infinite, requireOngoing: {none: [Stunned]}, modifiers: [{attribute: Speed, op: AddBase, magnitude: 100}]}
    Regen: {duration: infinite, period: reported, requireOngoing: {none: [Stunned]}}
steps:
  - {type: spawn, actor: x, attributes: {Speed: 600}}
  - {type: apply, effect: Sprint, target: x, handle: s, changes: [{attribute: Speed, current: 700}]}
  - {type: apply, effect: Regen, target: x, handle: r}
  - {type: tag, actor: x, add: [Stunned], changes: []}
  - {type: adjust, target: x, handle: s, inhibited: true, changes: [{attribute: Speed, current: 600}]}
  - {type: tag, actor: x, remove: [Stunned], changes: [{attribute: Speed, current: 700}]}
  - {type: adjust, target: x, handle: s, inhibited: false, changes: []}
  - {type: tag, actor: x, add: [Stunned], changes: [{attribute: Speed, current: 600}]}
  - {type: adjust, target: x, handle: s, inhibited: true, changes: []}
  - {type: expect, findings: {all: 0}}
  - {type: adjust, target: x, handle: s, inhibited: false, changes: [{attribute: Speed, current: 700}]}
  - {type: apply, effect: Sprint, target: x, handle: t, changes: [{attribute: Speed, current: 800}]}
  - {type: period, target: x, handle: r}
  - {type: period, target: x, handle: r}
  - {type: expect, findings: {all: 3, wrong-inhibition: 3}}
---
name: An undeclared effect that does not list its tags may grant the one that explains a command
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Health: {base: 100}}
  effects:
    Shock: {requireToApply: {all: [Wet], none: [Grounded]}}
    Sprint: {duration: infinite, requireOngoing: {none: [Stunned]}}
steps:
  - {type: spawn, actor: untold}
  - {type: apply, effect: Sprint, target: untold, handle: s}
  - {type: apply, effect: Wave, target: untold, handle: w, modifiers: []}
  - {type: adjust, target: untold, handle: s, inhibited: true}
  - {type: apply, effect: Shock, target: untold}
  - {type: remove, target: untold, handle: w}
  - {type: adjust, target: untold, handle: s, inhibited: false}
  - {type: expect, findings: {all: 0}}
  # No further tag undoes one that is held.
  - {type: spawn, actor: barred, tags: [Grounded, Stunned]}
  - {type: apply, effect: Wave, target: barred, handle: w, modifiers: []}
  - {type: apply, effect: Shock, target: barred}
  - {type: apply, effect: Sprint, target: barred, handle: s, inhibited: false}
  - {type: expect, findings: {all: 2, illegal-effect: 1, wrong-inhibition: 1}}
  - {type: spawn, actor: told}
  - {type: apply, effect: Wave, target: told, handle: w, modifiers: [], grantTags: []}
  - {type: apply, effect: Shock, target: told}
  - {type: apply, effect: Sprint, target: told, handle: s, inhibited: true}
  - {type: expect, findings: {all: 4, illegal-effect: 2, wrong-inhibition: 2}}
---
name: An adjustment's modifiers must be those of its new level
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Armor: {}}
  effects: {Guard: {duration: infinite, modifiers: [{attribute: Armor, op: AddBase, magnitude: {formula: level * 10}}]}}
steps:
  - {type: spawn, actor: x, attributes: {Armor: 0}}
  - {type: apply, effect: Guard, target: x, handle: g, modifiers: [{attribute: Armor, magnitude: 10}], changes: [{attribute: Armor, current: 10}]}
  - {type: adjust, target: x, handle: g, level: 2, modifiers: [{attribute: Armor, magnitude: 20}], changes: [{attribute: Armor, current: 20}]}
  - {type: adjust, target: x, handle: g, level: 3, changes: [{attribute: Armor, current: 30}]}
  - {type: expect, findings: {all: 0}}
  - {type: adjust, target: x, handle: g, modifiers: [{attribute: Armor, magnitude: 90}], changes: [{attribute: Armor, current: 90}]}
  - {type: expect, findings: {all: 1, wrong-magnitude: 1}}
---
name: What a lasting effect executes as it ends comes as an application with no handle
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Health: {base: 100}}
  executions: {Blast: {outputs: [{attribute: Health, value: -30}]}}
  effects: {Bomb: {duration: 1, executeOn: [end], executions: [Blast]}}
steps:
  - {type: spawn, actor: x, attributes: {Health: 100}}
  - {type: apply, effect: Bomb, target: x, handle: b, duration: 1}
  - {t: 1, type: expire, target: x, handle: b}
  - {type: apply, effect: Bomb, target: x, writes: [{attribute: Health, magnitude: -30}], changes: [{attribute: Health, base: 70}]}
  - {type: expect, findings: {all: 0}}
  - {type: apply, effect: Bomb, target: x, writes: [{attribute: Health, magnitude: -60}], changes: [{attribute: Health, base: 10}]}
  - {type: expect, findings: {all: 1, wrong-magnitude: 1}}
