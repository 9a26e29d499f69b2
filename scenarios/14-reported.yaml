name: A tick on time keeps the schedule, and one that is off restarts it
start: {timers: reported}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Tick: {duration: infinite, period: 1, executeOnApplication: false, modifiers: [{attribute: A, op: AddBase, magnitude: 1}]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Tick, target: x}
  - {t: 1.1, type: period, target: x, effect: Tick}
  - {t: 1.9, type: period, target: x, effect: Tick}
  - {type: expect, findings: {early-tick: 0, late-tick: 0}}
  - {t: 3.100001, type: period, target: x, effect: Tick}
  - {t: 4.2, type: period, target: x, effect: Tick}
  - {type: expect, findings: {early-tick: 0, late-tick: 1}}
  - {t: 5, type: period, target: x, effect: Tick}
  - {t: 6, type: period, target: x, effect: Tick}
  - {type: expect, actor: x, base: {A: 6}, findings: {early-tick: 1, late-tick: 1}}
  - {t: 60, type: expect, actor: x, base: {A: 6}, findings: {overdue: 0, late-tick: 1}}
---
name: Expiring with a tick overdue is a late tick, unless the instance is inhibited
start: {timers: reported}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Burn: {duration: 2.5, period: 1, executeOnApplication: false, requireOngoing: {none: [Wet]}, onExpire: [Ash]}
    Ash: {}
steps:
  - {t: 0, type: spawn, actor: dry}
  - {type: spawn, actor: wet, tags: [Wet]}
  - {type: apply, effect: Burn, target: dry}
  - {type: apply, effect: Burn, target: wet}
  - {t: 1, type: period, target: dry, effect: Burn}
  - {type: period, target: wet, effect: Burn, refused: inhibited}
  - {t: 2.5, type: expire, target: wet, effect: Burn}
  - {type: expect, findings: {late-tick: 0}}
  - {type: expire, target: dry, effect: Burn}
  - {type: expect, actor: dry, executions: {Burn: 1, Ash: 1}, findings: {late-tick: 1, early-expiry: 0, overdue: 0}}
  - {type: period, target: dry, effect: Burn, refused: not-active}
  - {type: expire, target: dry, effect: Burn, refused: not-active}
---
name: Overdue is raised once for each run, past the match's own tolerance
start: {timers: reported, tolerance: 0.5}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Charge: {duration: 2, stacking: {expiry: removeOne}}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Charge, target: x, stacks: 3}
  - {t: 2.5, type: expect, findings: {overdue: 0}}
  - {t: 2.500001, type: expect, findings: {overdue: 1}}
  - {t: 3, type: expire, target: x, effect: Charge}
  - {type: expect, actor: x, stacks: {Charge: 2}, findings: {overdue: 1}}
  - {t: 9, type: advance}
  - {t: 10, type: expect, actor: x, stacks: {Charge: 2}, findings: {overdue: 2, early-expiry: 0}}
---
name: An expiry within the tolerance is on time, and adjust moves the end
start: {timers: reported}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Stun: {duration: 2}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Stun, target: x, handle: a}
  - {type: apply, effect: Stun, target: x, handle: b}
  - {type: apply, effect: Stun, target: x, handle: c}
  - {t: 0.5, type: adjust, target: x, handle: c, remaining: 0.5}
  - {t: 1, type: expire, target: x, handle: c}
  - {t: 1.899999, type: expire, target: x, effect: Stun}
  - {type: expect, findings: {early-expiry: 1}}
  - {t: 1.9, type: expire, target: x, handle: b}
  - {t: 9, type: expect, actor: x, stacks: {Stun: 0}, findings: {early-expiry: 1, overdue: 0}}
---
name: A further application and a resumption move the schedule that ticks are checked against
start: {timers: reported}
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Tick: {duration: infinite, period: 1, onResume: reset, stacking: {by: target}, requireOngoing: {none: [Off]}, modifiers: [{attribute: A, op: AddBase, magnitude: 1}]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Tick, target: x}
  - {type: period, target: x, effect: Tick}
  - {t: 0.5, type: apply, effect: Tick, target: x}
  - {type: period, target: x, effect: Tick}
  - {t: 1.5, type: period, target: x, effect: Tick}
  - {t: 2, type: tag, actor: x, add: [Off]}
  - {t: 7.2, type: tag, actor: x, remove: [Off]}
  - {t: 8.2, type: period, target: x, effect: Tick}
  - {type: expect, actor: x, base: {A: 7}, findings: {early-tick: 0, late-tick: 0}}
---
name: The ledger keeps its own timers, and takes only unscheduled ticks from the game
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Drip: {duration: 2, period: reported, modifiers: [{attribute: A, op: AddBase, magnitude: {formula: "setByCaller('Data.X') + setByCaller('Data.Y')"}}]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Drip, target: x, setByCaller: {Data.X: 1, Data.Y: 10}}
  - {type: period, target: x, effect: Drip, setByCaller: {Data.X: 100}}
  - {type: period, target: x, effect: Drip}
  - {type: expire, target: x, effect: Drip, refused: not-reported}
  - {t: 2, type: period, target: x, effect: Drip, refused: not-active}
  - {type: expect, actor: x, base: {A: 121}, findings: {early-tick: 0, late-tick: 0}}
---
name: With reported follow-ups the ledger queues only executeOn, onMin and onPassed
start: {followUps: reported}
rules:
  aggregation: unreal
  attributes: {Health: {base: 10, min: 0, onMin: [Died]}, Damage: {drains: [Health], onPassed: [Passed]}}
  archetypes: {Hero: {abilities: [Cast], effects: [Theirs]}}
  abilities: {Cast: {self: [Theirs], target: [Theirs]}}
  executions:
    Blast: {outputs: [{attribute: Damage, value: 10}], effects: [{effect: Theirs}]}
  effects:
    Bomb:
      duration: 1
      stacking: {limit: 1, overflow: {effects: [Theirs]}}
      executeOn: [end]
      executions: [Blast]
      onApply: [Theirs]
      onExpire: [Theirs]
      onEnd: [Theirs]
    Theirs: {}
    Died: {}
    Passed: {}
steps:
  - {t: 0, type: spawn, actor: x, archetype: Hero}
  - {type: activate, actor: x, ability: Cast, targets: [x]}
  - {type: apply, effect: Bomb, target: x}
  - {type: apply, effect: Bomb, target: x}
  - {t: 2, type: expect, actor: x, executions: {Theirs: 0, Bomb: 1, Died: 1, Passed: 1}, findings: {skipped-cost: 0}}
---
name: A cost must be paid by the caster, within the tolerance
start: {followUps: reported}
rules:
  aggregation: unreal
  attributes: {Mana: {base: 100}}
  abilities: {Cast: {cost: Cost}}
  effects:
    Cost: {modifiers: [{attribute: Mana, op: AddBase, magnitude: -10}]}
steps:
  - {t: 0, type: spawn, actor: x, abilities: [Cast]}
  - {type: spawn, actor: other}
  - {type: activate, actor: x, ability: Cast}
  - {t: 0.1, type: apply, effect: Cost, target: x}
  - {t: 1, type: activate, actor: x, ability: Cast}
  - {type: activate, actor: x, ability: Cast}
  - {type: apply, effect: Cost, source: x, target: x}
  - {type: apply, effect: Cost, source: x, target: other}
  - {t: 1.1, type: expect, findings: {skipped-cost: 0}}
  - {t: 1.100001, type: expect, findings: {skipped-cost: 1}}
  - {t: 9, type: expect, actor: x, base: {Mana: 80}, findings: {skipped-cost: 1}}
