name: A recorded match's ticks and expiries are held to the rules' schedule
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects: {Burn: {duration: 5, period: 1, executeOnApplication: false}, Stun: {duration: 1}}
steps:
  - {type: spawn, actor: x}
  - {type: apply, effect: Burn, target: x, handle: b, duration: 5, period: 1}
  - {type: apply, effect: Stun, target: x, handle: s, duration: 1}
  - {type: apply, effect: Undeclared, target: x, handle: u, duration: 1}
  - {t: 0.5, type: period, target: x, handle: b}
  - {t: 1.5, type: period, target: x, handle: b}
  - {t: 3, type: period, target: x, handle: b}
  - {t: 3.2, type: expire, target: x, handle: b}
  - {t: 9, type: expire, target: x, handle: s}
  - {type: expect, findings: {all: 4, early-tick: 1, late-tick: 1, early-expiry: 1, overdue: 1}}
---
name: What fell due in a long frame is not late
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects: {Stun: {duration: 1}, Burn: {duration: infinite, period: 1, executeOnApplication: false}}
steps:
  - {type: spawn, actor: x}
  - {type: apply, effect: Stun, target: x, handle: s, duration: 1}
  - {type: apply, effect: Burn, target: x, handle: b}
  - {t: 0.98, type: advance}
  - {t: 1.3, type: advance, frame: 0.32}
  - {type: period, target: x, handle: b}
  - {type: expire, target: x, handle: s}
  - {type: expect, findings: {all: 0}}
---
name: Ticks go on from where the rules resume them
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects: {Regen: {duration: infinite, period: 1, executeOnApplication: false, onResume: reset, requireOngoing: {none: [Hurt]}}}
steps:
  - {type: spawn, actor: x}
  - {type: apply, effect: Regen, target: x, handle: r}
  - {t: 0.5, type: tag, actor: x, add: [Hurt]}
  - {type: adjust, target: x, handle: r, inhibited: true}
  - {t: 3.5, type: tag, actor: x, remove: [Hurt]}
  - {type: adjust, target: x, handle: r, inhibited: false}
  - {t: 4, type: period, target: x, handle: r}
  - {t: 5, type: period, target: x, handle: r}
  - {type: expect, findings: {all: 1, early-tick: 1}}
---
name: An activation is checked for its grant, cooldown and cost, and not for what blocks it
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Mana: {}}
  effects:
    Cost: {modifiers: [{attribute: Mana, op: AddBase, magnitude: -30}]}
    Cooldown: {duration: 2, grantTags: [Cooldown.Bolt]}
    Bolt: {needsAbility: {ability: Cast, within: 1}}
  abilities: {Cast: {cost: Cost, cooldown: Cooldown, require: {none: [Stunned]}}, Fly: {}}
steps:
  - {type: spawn, actor: x, attributes: {Mana: 70}, abilities: [cast], tags: [Stunned]}
  - {type: activate, actor: x, ability: Cast}
  - {type: apply, effect: Cost, target: x, changes: [{attribute: Mana, base: 40}]}
  - {type: apply, effect: Cooldown, target: x, handle: c, duration: 2}
  - {t: 0.5, type: apply, effect: Bolt, source: x, target: x}
  - {type: activate, actor: x, ability: Undeclared}
  - {t: 1, type: expect, findings: {all: 0}}
  - {type: activate, actor: x, ability: Cast}
  - {type: activate, actor: x, ability: Fly}
  - {t: 2, type: expire, target: x, handle: c}
  - {t: 3, type: apply, effect: Bolt, source: x, target: x}
  - {type: expect, findings: {all: 3, illegal-ability: 2, unbacked-effect: 1}}
  - {type: activate, actor: x, ability: Cast}
  - {type: apply, effect: Cost, target: x, changes: [{attribute: Mana, base: 10}]}
  - {t: 4, type: activate, actor: x, ability: Cast}
  - {t: 9, type: expect, findings: {all: 5, illegal-ability: 3, skipped-cost: 1}}
---
name: A cost or a cooldown that game code works out is not owed
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Mana: {}}
  effects:
    Cost: {modifiers: [{attribute: Mana, op: AddBase, magnitude: {reported: true}}]}
    Cooldown: {duration: {reported: true}, grantTags: [Cooldown.Bolt]}
  abilities: {Cast: {cost: Cost, cooldown: Cooldown}}
steps:
  - {type: spawn, actor: x, attributes: {Mana: 0}, abilities: [Cast]}
  - {type: activate, actor: x, ability: Cast}
  - {t: 9, type: expect, findings: {all: 0}}
---
name: Cost and cooldown may come just before their activation, as Unreal tells of them
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {Mana: {}}
  effects:
    Cost: {modifiers: [{attribute: Mana, op: AddBase, magnitude: -30}]}
    Cooldown: {duration: 2, grantTags: [Cooldown.Bolt]}
  abilities: {Cast: {cost: Cost, cooldown: Cooldown}}
steps:
  - {type: spawn, actor: x, attributes: {Mana: 30}, abilities: [Cast]}
  - {type: apply, effect: Cooldown, target: x, handle: "1", duration: 2}
  - {type: apply, effect: Cost, target: x, changes: [{attribute: Mana, base: 0}]}
  - {type: activate, actor: x, ability: Cast}
  - {t: 1, type: expect, findings: {all: 0}}
  - {type: apply, effect: Cooldown, target: x, handle: "2", duration: 2}
  - {type: apply, effect: Cost, target: x, changes: [{attribute: Mana, base: -30}]}
  - {type: activate, actor: x, ability: Cast}
  - {t: 1.5, type: expect, findings: {all: 1, illegal-ability: 1}}
---
name: A cooldown that is shortened is cut short, unless it is adjustable or the rules remove it
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Cooldown: {duration: 10, grantTags: [Cooldown.Bolt]}
    Reload: {duration: 10, grantTags: [Reloading], adjustable: true}
    Reset: {removeEffects: [Cooldown]}
  abilities: {Cast: {cooldown: Cooldown}, Shoot: {cooldown: Reload}}
steps:
  - {type: spawn, actor: x}
  - {type: apply, effect: Reload, target: x, handle: r, duration: 4}
  - {type: adjust, target: x, handle: r, remaining: 1}
  - {type: remove, target: x, handle: r}
  - {type: apply, effect: Cooldown, target: x, handle: "0", duration: 10}
  - {type: apply, effect: Reset, target: x}
  - {type: remove, target: x, handle: "0"}
  - {type: expect, findings: {all: 0}}
  - {type: apply, effect: Cooldown, target: x, handle: "1", duration: 4}
  - {type: apply, effect: Cooldown, target: x, handle: "2", duration: 10}
  - {type: apply, effect: Cooldown, target: x, handle: "3", duration: 10}
  - {t: 1, type: adjust, target: x, handle: "2", remaining: 3}
  - {type: remove, target: x, handle: "3"}
  - {t: 4, type: expire, target: x, handle: "1"}
  - {type: expire, target: x, handle: "2"}
  - {t: 20, type: expect, findings: {all: 3, cut-short: 3}}
---
name: A SetByCaller value is held to its range
start: {authority: game}
rules:
  aggregation: unreal
  setByCaller: {Data.Damage: {max: 50}}
  attributes: {Health: {}}
  effects: {Hit: {modifiers: [{attribute: Health, op: AddBase, magnitude: {formula: "-setByCaller('Data.Damage')"}}]}}
steps:
  - {type: spawn, actor: x, attributes: {Health: 100}}
  - {type: apply, effect: Hit, target: x, setByCaller: {Data.Damage: 60}, changes: [{attribute: Health, base: 40}]}
  - {type: expect, findings: {all: 1, out-of-range: 1}}
---
name: A stack that keeps its period does not learn its schedule from a further application
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects: {Burn: {duration: 5, period: 1, executeOnApplication: false, stacking: {by: target, period: keep}}}
steps:
  - {type: sync, actor: x, effects: [{effect: Burn, handle: b, remaining: 3, period: 1}]}
  - {t: 0.3, type: apply, effect: Burn, target: x, handle: b, duration: 5, stackCount: 2}
  - {t: 0.5, type: period, target: x, handle: b}
  - {t: 1.5, type: period, target: x, handle: b}
  - {type: expect, findings: {all: 0}}
---
name: A schedule that is learnt from a tick may be a frame earlier than that
start: {authority: game}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects: {Regen: {duration: infinite, period: 1, requireOngoing: {none: [Hurt]}}}
steps:
  - {type: sync, actor: x, effects: [{effect: Regen, handle: r, period: 1}]}
  - {t: 1.04, type: period, target: x, handle: r}
  - {t: 1.5, type: tag, actor: x, add: [Hurt]}
  - {type: adjust, target: x, handle: r, inhibited: true}
  - {t: 2.02, type: tag, actor: x, remove: [Hurt]}
  - {type: adjust, target: x, handle: r, inhibited: false}
  - {t: 3.03, type: period, target: x, handle: r}
  - {type: expect, findings: {all: 0}}
