name: Haste at the moment of application sets the period
rules:
  aggregation: unreal
  attributes: {Haste: {base: 2}, Health: {base: 100}}
  effects:
    Slow: {modifiers: [{attribute: Haste, op: Override, magnitude: 1}]}
    Burn:
      duration: 10
      period: {formula: 1 / source.Haste}
      executeOnApplication: false
      requireOngoing: {none: [State.Wet]}
      stacking: {period: keep, scale: false}
      modifiers: [{attribute: Health, op: AddBase, magnitude: -1}]
steps:
  - {t: 0, type: spawn, actor: a}
  - {type: apply, effect: Burn, target: a, source: a}
  - {type: apply, effect: Slow, target: a}
  - {t: 1, type: expect, actor: a, base: {Health: 98}}
  - {t: 1.1, type: tag, actor: a, add: [State.Wet]}
  - {t: 2.1, type: tag, actor: a, remove: [State.Wet]}
  - {t: 2.5, type: expect, actor: a, base: {Health: 97}}
  # The tick at 3 stands, and the next is at 4.
  - {type: apply, effect: Burn, target: a, source: a}
  - {t: 3.9, type: expect, actor: a, base: {Health: 96}}
  - {t: 4, type: expect, actor: a, base: {Health: 95}}
---
name: A tiny period is a millisecond, and one that is not positive gives no ticks
rules:
  aggregation: unreal
  effects:
    Pulse: {duration: infinite, period: {formula: 1 / level}, stacking: {period: keep}}
steps:
  - {t: 0, type: spawn, actor: a}
  - {type: apply, effect: Pulse, target: a, level: 1e30}
  - {t: 0.01, type: expect, actor: a, executions: {Pulse: 11}}
  - {type: apply, effect: Pulse, target: a, level: -1}
  - {t: 1, type: apply, effect: Pulse, target: a, level: 0}
  - {t: 2, type: expect, actor: a, executions: {Pulse: 11}, findings: {not-finite: 1, loop: 0}}
  - {type: apply, effect: Pulse, target: a, level: 1}
  - {t: 3, type: expect, actor: a, executions: {Pulse: 13}}
---
name: Reported ticks are held to the computed period
rules:
  aggregation: unreal
  curves: {Pace: {keys: {1: 4, 3: 2}}}
  effects:
    Pulse: {duration: infinite, period: {curve: Pace}, executeOnApplication: false}
start: {timers: reported}
steps:
  - {t: 0, type: spawn, actor: a}
  - {type: apply, effect: Pulse, target: a, level: 2}
  - {t: 3, type: period, target: a, effect: Pulse}
  - {type: expect, findings: {early-tick: 0, late-tick: 0}}
  - {t: 5, type: period, target: a, effect: Pulse}
  - {type: expect, findings: {early-tick: 1}}
---
name: The newest application's maximum limits the time left
rules:
  aggregation: unreal
  effects:
    Bleed: {duration: 4, maxDuration: {setByCaller: Data.Most, default: 9}, stacking: {duration: extend}}
    Graze: {extends: Bleed, maxDuration: 3}
steps:
  - {t: 0, type: spawn, actor: a}
  - {type: apply, effect: Graze, target: a}
  - {type: apply, effect: Bleed, target: a}
  - {type: apply, effect: Bleed, target: a}
  - {type: expect, actor: a, remaining: {Bleed: 8, Graze: 3}}
  - {t: 1, type: apply, effect: Bleed, target: a}
  - {type: expect, actor: a, remaining: {Bleed: 9}}
  - {type: apply, effect: Bleed, target: a, setByCaller: {Data.Most: 0}}
  - {type: expect, actor: a, remaining: {Bleed: 13}}
  - {type: apply, effect: Bleed, target: a, setByCaller: {Data.Most: 2}}
  - {type: expect, actor: a, remaining: {Bleed: 2}}
---
name: A live effect takes a new level or value, and keeps its timers
rules:
  aggregation: unreal
  setByCaller: {Data.Armor: {max: 50}}
  attributes: {Armor: {}, Power: {base: 10}, Health: {base: 100}}
  effects:
    Aura:
      duration: {formula: 10 * level}
      modifiers:
        - {attribute: Armor, op: AddBase, magnitude: {formula: "setByCaller('Data.Armor') / level"}}
        - {attribute: Power, op: AddBase, magnitude: {formula: target.Power * level}}
    Burn: {duration: infinite, period: 1, modifiers: [{attribute: Health, op: AddBase, magnitude: {formula: -level}}]}
steps:
  - {t: 0, type: spawn, actor: a}
  - {type: apply, effect: Aura, target: a, setByCaller: {Data.Armor: 12}}
  - {type: apply, effect: Burn, target: a}
  - {t: 0.5, type: adjust, target: a, effect: Aura, level: 3}
  - {type: adjust, target: a, effect: Burn, level: 5}
  - {t: 1, type: expect, actor: a, current: {Armor: 4, Power: 20, Health: 94}, remaining: {Aura: 9}}
  - {type: adjust, target: a, effect: Aura, setByCaller: {data.armor: 60}, remaining: 2}
  - {type: expect, actor: a, current: {Armor: 20}, remaining: {Aura: 2}, findings: {out-of-range: 1}}
  - {type: adjust, target: a, effect: Aura, level: 0}
  - {type: expect, actor: a, current: {Armor: 0}, findings: {not-finite: 1}}
  - {type: adjust, target: a, effect: Burn, level: 1, remaining: 2, refused: not-active}
