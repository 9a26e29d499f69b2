name: After a late tick the timer may keep its phase or start afresh, and is then held to its choice
start: {timers: reported}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Regen: {duration: infinite, period: 1, executeOnApplication: false}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Regen, target: x, handle: keeps}
  - {type: apply, effect: Regen, target: x, handle: afresh}
  - {t: 1.25, type: period, target: x, handle: keeps}
  - {type: period, target: x, handle: afresh}
  - {t: 2, type: period, target: x, handle: keeps}
  - {t: 2.25, type: period, target: x, handle: afresh}
  - {type: expect, findings: {late-tick: 2, early-tick: 0}}
  - {t: 3, type: period, target: x, handle: afresh}
  - {type: expect, findings: {late-tick: 2, early-tick: 1}}
  - {t: 3.25, type: period, target: x, handle: keeps}
  - {type: expect, findings: {late-tick: 3, early-tick: 1}}
---
name: A late timer may catch up, and earns no tick more
start: {timers: reported}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Fast: {duration: infinite, period: 0.1, executeOnApplication: false}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Fast, target: x}
  - {t: 0.35, type: period, target: x, effect: Fast}
  - {type: period, target: x, effect: Fast}
  - {type: period, target: x, effect: Fast}
  - {t: 0.4, type: period, target: x, effect: Fast}
  - {t: 0.5, type: period, target: x, effect: Fast}
  - {type: period, target: x, effect: Fast}
  - {type: expect, findings: {late-tick: 1, early-tick: 0}}
  - {type: period, target: x, effect: Fast}
  - {type: expect, findings: {late-tick: 1, early-tick: 1}}
---
name: One tick that fell due just before its effect resumed is on time, and may be left out
start: {timers: reported}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Regen: {duration: infinite, period: 1, executeOnApplication: false, requireOngoing: {none: [Combat]}}
steps:
  - {t: 0, type: spawn, actor: sends, tags: [Combat]}
  - {type: spawn, actor: skips, tags: [Combat]}
  - {type: spawn, actor: later, tags: [Combat]}
  - {type: spawn, actor: hoards, tags: [Combat]}
  - {type: apply, effect: Regen, target: sends}
  - {type: apply, effect: Regen, target: skips}
  - {type: apply, effect: Regen, target: later}
  - {type: apply, effect: Regen, target: hoards}
  - {t: 3.1, type: tag, actor: sends, remove: [Combat]}
  - {type: tag, actor: skips, remove: [Combat]}
  - {type: tag, actor: hoards, remove: [Combat]}
  - {type: period, target: sends, effect: Regen}
  - {type: expect, findings: {early-tick: 0}}
  - {type: period, target: sends, effect: Regen}
  - {type: expect, findings: {early-tick: 1}}
  - {t: 3.100001, type: tag, actor: later, remove: [Combat]}
  - {type: period, target: later, effect: Regen}
  - {t: 3.5, type: period, target: hoards, effect: Regen}
  - {t: 4, type: period, target: skips, effect: Regen}
  - {type: expect, findings: {early-tick: 3, late-tick: 0}}
---
name: What fell due within a long frame is not late, and the schedule stands
start: {timers: reported, followUps: reported}
rules:
  aggregation: unreal
  attributes: {Mana: {base: 100}}
  abilities: {Cast: {cost: Cost}}
  effects:
    Cost: {modifiers: [{attribute: Mana, op: AddBase, magnitude: -10}]}
    Bolt: {needsAbility: {ability: Cast, within: 0.1}}
    Regen: {duration: infinite, period: 1, executeOnApplication: false}
    Buff: {duration: 1}
steps:
  - {t: 0, type: spawn, actor: x, abilities: [Cast]}
  - {type: apply, effect: Regen, target: x}
  - {type: apply, effect: Buff, target: x}
  - {t: 0.99, type: activate, actor: x, ability: Cast}
  - {t: 3.5, type: advance, frame: 2.51}
  - {t: 3.516, type: advance, frame: 0.016}
  - {type: apply, effect: Cost, target: x}
  - {type: apply, effect: Bolt, source: x, target: x}
  - {type: period, target: x, effect: Regen}
  - {type: period, target: x, effect: Regen}
  - {type: period, target: x, effect: Regen}
  - {type: expire, target: x, effect: Buff}
  - {t: 4, type: period, target: x, effect: Regen}
  - {type: expect, findings: {late-tick: 0, early-tick: 0, overdue: 0, skipped-cost: 0, unbacked-effect: 0}}
---
name: A frame excuses nothing that was late before it, or that does not come at its end
start: {timers: reported}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Buff: {duration: 1}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Buff, target: x}
  - {t: 0.3, type: apply, effect: Buff, target: x}
  - {t: 1.5, type: advance, frame: 0.25}
  - {t: 1.6, type: expect, findings: {overdue: 1}}
  - {t: 1.600001, type: expect, findings: {overdue: 2}}
---
name: Claiming long frames neither keeps a buff nor dodges ticks
start: {timers: reported}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Buff: {duration: 1}
    Poison: {duration: infinite, period: 0.25, executeOnApplication: false}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Buff, target: x}
  - {type: apply, effect: Poison, target: x}
  - {t: 0.8, type: advance, frame: 100}
  - {type: period, target: x, effect: Poison}
  - {t: 1.6, type: advance, frame: 100}
  - {type: period, target: x, effect: Poison}
  - {t: 2.4, type: advance, frame: 100}
  - {type: period, target: x, effect: Poison}
  - {type: expect, findings: {overdue: 1, late-tick: 1}}
---
name: A long frame does not let an ability be used again before its cooldown is reported
start: {timers: reported, followUps: reported}
rules:
  aggregation: unreal
  attributes: {A: {}}
  abilities: {Blink: {cooldown: Wait}}
  effects:
    Wait: {duration: 60, grantTags: [Cooldown.Blink]}
steps:
  - {t: 0, type: spawn, actor: x, abilities: [Blink]}
  - {type: activate, actor: x, ability: Blink}
  - {t: 9, type: advance, frame: 9}
  - {type: activate, actor: x, ability: Blink, refused: cooldown}
---
name: A cooldown is cut short by an adjust, a remove or a duration, beyond the tolerance
start: {timers: reported, followUps: reported}
rules:
  aggregation: unreal
  attributes: {Haste: {base: 2}}
  abilities: {Blink: {cooldown: Wait}}
  effects:
    Wait: {duration: {formula: "20 / target.Haste"}, grantTags: [Cooldown.Blink], requireToApply: {none: [Dead]}}
    Buff: {duration: 10}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: spawn, actor: dead, tags: [Dead]}
  - {type: apply, effect: Wait, target: x, handle: a, duration: 9.9}
  - {type: apply, effect: Wait, target: dead, duration: 1, refused: tags}
  - {type: apply, effect: Buff, target: x, duration: 5}
  - {type: adjust, target: x, effect: Buff, remaining: 1}
  - {type: remove, target: x, effect: Buff}
  - {type: adjust, target: x, handle: a, remaining: 12}
  - {type: expect, findings: {cut-short: 0}}
  - {type: apply, effect: Wait, target: x, handle: b, duration: 9.8}
  - {type: expect, findings: {cut-short: 1}}
  - {type: adjust, target: x, handle: a, remaining: 5}
  - {type: expect, findings: {cut-short: 2}}
  - {t: 4.9, type: remove, target: x, handle: a}
  - {type: remove, target: x, handle: b}
  - {type: expect, actor: x, stacks: {Wait: 0}, findings: {cut-short: 3}}
---
name: Cuts within the tolerance add up
start: {timers: reported}
rules:
  aggregation: unreal
  attributes: {A: {}}
  abilities: {Blink: {cooldown: Wait}}
  effects:
    Wait: {duration: 10, grantTags: [Cooldown.Blink]}
steps:
  - {t: 0, type: spawn, actor: x, abilities: [Blink]}
  - {type: activate, actor: x, ability: Blink}
  - {type: adjust, target: x, effect: Wait, remaining: 9.95}
  - {type: adjust, target: x, effect: Wait, remaining: 9.9}
  - {type: expect, findings: {cut-short: 0}}
  - {type: adjust, target: x, effect: Wait, remaining: 9.85}
  - {type: expect, findings: {cut-short: 1}}
---
name: Where the ledger runs the timers, the game may shorten a cooldown
rules:
  aggregation: unreal
  attributes: {A: {}}
  abilities: {Blink: {cooldown: Wait}}
  effects:
    Wait: {duration: 10, grantTags: [Cooldown.Blink]}
steps:
  - {t: 0, type: spawn, actor: x, abilities: [Blink]}
  - {type: activate, actor: x, ability: Blink}
  - {type: remove, target: x, effect: Wait}
  - {type: expect, findings: {cut-short: 0}}
---
name: With reported follow-ups an apply has won its chance, unless its roll was sent
start: {followUps: reported}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Rare: {chance: 0.000001}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Rare, target: x}
  - {type: apply, effect: Rare, target: x, rolls: [0.5], refused: chance}
  - {type: expect, actor: x, executions: {Rare: 1}}
---
name: An unknown name is found once, and a spawn or a grant goes on without it
rules:
  aggregation: unreal
  attributes: {Health: {base: 100}}
  abilities: {Fire: {}, Dash: {}}
steps:
  - {t: 0, type: spawn, actor: x, attributes: {Health: 70, Luck: 1}, abilities: [Emote, Dash]}
  - {type: expect, actor: x, base: {Health: 70}, findings: {unknown-name: 2}}
  - {type: grant, actor: x, add: [Fire, Taunt, EMOTE], remove: [taunt]}
  - {type: activate, actor: x, ability: Fire}
  - {type: activate, actor: x, ability: Dash}
  - {type: activate, actor: x, ability: Emote, refused: unknown-ability}
  - {type: expect, findings: {unknown-name: 3, illegal-ability: 0}}
  - {type: apply, effect: Frost, target: x, refused: unknown-effect}
  - {type: remove, effect: frost, target: x, refused: unknown-effect}
  - {type: spawn, actor: y, archetype: Troll, refused: unknown-archetype}
  - {type: observe, actor: x, attribute: Rage, value: 1, refused: unknown-attribute}
  - {type: tag, actor: nobody, add: [A], refused: unknown-actor}
  - {type: expect, findings: {unknown-name: 6}}
---
name: A death by an adopted observation goes to the last hit on that attribute at that instant
rules:
  aggregation: unreal
  attributes:
    Health: {base: 100, min: 0, signalAtMin: Event.Death, onMin: [{effect: Bounty, to: source}]}
    Gold: {}
    Damage: {drains: [Health]}
  effects:
    Hit: {modifiers: [{attribute: Damage, op: AddBase, magnitude: 10}]}
    Steal: {modifiers: [{attribute: Gold, op: AddBase, magnitude: -1}]}
    Heal: {modifiers: [{attribute: Health, op: AddBase, magnitude: 1}]}
    Bounty: {modifiers: [{attribute: Gold, op: AddBase, magnitude: 5}]}
steps:
  - {t: 0, type: spawn, actor: killer}
  - {type: spawn, actor: other}
  - {type: spawn, actor: shot}
  - {type: spawn, actor: fell}
  - {t: 1, type: apply, effect: Hit, source: other, target: shot}
  - {type: apply, effect: Hit, source: killer, target: shot}
  - {type: apply, effect: Steal, source: other, target: shot}
  - {type: apply, effect: Heal, source: other, target: shot}
  - {type: apply, effect: Hit, source: other, target: fell}
  - {type: observe, actor: shot, attribute: Health, value: 0, adopt: true}
  - {t: 1.000001, type: observe, actor: fell, attribute: Health, value: 0, adopt: true}
  - {type: expect, actor: killer, base: {Gold: 5}}
  - {type: expect, actor: other, base: {Gold: 0}}
