name: the game's values, effects and hits are recorded with no rules
start: {authority: game, health: [Shield, Health]}
steps:
  - {t: 0, type: spawn, actor: orc, attributes: {Health: 100, Shield: 20, Speed: 600}}
  - t: 1
    type: apply
    effect: GE_Slow
    target: orc
    handle: "7"
    duration: 2
    grantTags: [State.Slowed]
    modifiers: [{attribute: Speed, op: MultiplyAdditive, magnitude: 0.5}]
    changes: [{attribute: Speed, current: 300}]
  - t: 2
    type: apply
    effect: GE_Shot
    target: orc
    writes: [{attribute: Damage, magnitude: 50}]
    changes: [{attribute: Shield, base: 0}, {attribute: Health, base: 70}]
  - {type: expect, actor: orc, base: {Speed: 600, Health: 70}, current: {Speed: 300, Shield: 0, Health: 70}}
  - {type: expect, actor: orc, remaining: {GE_Slow: 1}, tags: {State: 1}, taken: {damage: 50, overkill: 0}}
  - {t: 3.02, type: expire, target: orc, handle: "7", changes: [{attribute: Speed, current: 600}]}
  - {type: expect, actor: orc, current: {Speed: 600}, stacks: {GE_Slow: 0}, tags: {State: 0}}
---
name: the ledger runs no timer and no clamp, and finds nothing overdue
start: {authority: game}
steps:
  - {type: spawn, actor: orc, attributes: {Health: 100}}
  - {type: apply, effect: Burn, target: orc, handle: b, duration: 2, period: 1}
  - {type: apply, effect: Aura, target: orc, handle: a, duration: -1, period: 0}
  - {type: set, actor: orc, changes: [{attribute: Health, base: 5000}]}
  - {t: 60, type: expect, actor: orc, stacks: {Burn: 1, Aura: 1}, executions: {Burn: 0}, current: {Health: 5000}}
  - {type: expect, findings: {overdue: 0}}
---
name: an attribute exists from its first value, in any letter case
start: {authority: game}
steps:
  - {type: spawn, actor: orc}
  - {type: set, actor: orc, changes: [{attribute: Rage, current: 5}, {attribute: health, base: 40}]}
  - {type: expect, actor: orc, base: {Rage: 5}, current: {Rage: 5, Health: 40}, taken: {healing: 0}}
  - {type: apply, effect: Shot, target: orc, changes: [{attribute: HEALTH, base: 30}, {attribute: rage, base: 9}]}
  - {type: expect, actor: orc, current: {Rage: 9, Health: 30}, taken: {damage: 10}}
---
name: what damage leaves over is overkill, and what healing leaves over is overheal
start: {authority: game}
steps:
  - {type: spawn, actor: orc, attributes: {Health: 90}}
  - {type: apply, effect: Mend, target: orc, healing: 25, changes: [{attribute: Health, base: 100}]}
  - {type: apply, effect: Axe, target: orc, damage: 150, absorbed: 20, changes: [{attribute: Health, base: 0}]}
  - {type: expect, actor: orc, taken: {healing: 25, overheal: 15, damage: 150, absorbed: 20, overkill: 30}}
---
name: with no damage given, a hit is what health and shields took
start: {authority: game}
steps:
  - {type: spawn, actor: orc, attributes: {Health: 100}}
  - {type: apply, effect: Axe, target: orc, absorbed: 20, changes: [{attribute: Health, base: 70}]}
  - {type: apply, effect: Axe, target: orc, absorbedBy: [{effect: Ward, source: priest, amount: 5}]}
  - {type: expect, actor: orc, taken: {damage: 55, absorbed: 25, overkill: 0}}
---
name: the game's own rounding is not overkill
start: {authority: game}
steps:
  - {type: spawn, actor: orc, attributes: {Health: 10000}}
  - {type: apply, effect: Axe, target: orc, damage: 33.3, changes: [{attribute: Health, base: 9966.7}]}
  - {type: expect, actor: orc, taken: {damage: 33.3, overkill: 0}}
---
name: only an instant effect or a tick is a hit, and only by the sum of the Bases
start: {authority: game, health: [Shield, Health]}
steps:
  - {type: spawn, actor: orc, attributes: {Health: 100, Shield: 0}}
  - {type: set, actor: orc, changes: [{attribute: Health, base: 90}]}
  - {type: apply, effect: Curse, target: orc, handle: c, changes: [{attribute: Health, base: 80}]}
  - {type: apply, effect: Dread, target: orc, changes: [{attribute: Health, current: 60}]}
  - {type: apply, effect: Pact, target: orc, changes: [{attribute: Health, base: 50}, {attribute: Shield, base: 30}]}
  - {type: expect, actor: orc, taken: {damage: 0, healing: 0}}
  - {type: period, target: orc, handle: c, changes: [{attribute: Shield, base: 26}]}
  - {type: expect, actor: orc, taken: {damage: 4}, executions: {Curse: 1}}
---
name: lifesteal names another actor, and a dead caster's arrow still lands
start: {authority: game}
steps:
  - {type: spawn, actor: orc, attributes: {Health: 100}}
  - {type: spawn, actor: vampire, attributes: {Health: 50}}
  - type: apply
    effect: Bite
    source: vampire
    target: orc
    damage: 30
    changes: [{attribute: Health, base: 70}, {attribute: Health, base: 60, actor: vampire}]
  - {type: expect, actor: vampire, current: {Health: 60}, taken: {healing: 10, damage: 0}}
  - {type: despawn, actor: vampire}
  - type: apply
    effect: Bite
    source: vampire
    target: orc
    changes: [{attribute: Health, base: 40}, {attribute: Health, base: 70, actor: vampire}]
  - {type: expect, actor: orc, current: {Health: 40}, taken: {damage: 60}}
---
name: an actor dies each time the last of its health falls to nothing
start: {authority: game, health: [Shield, Health]}
steps:
  - {type: spawn, actor: orc, attributes: {Health: 10, Shield: 5}}
  - {type: apply, effect: Axe, target: orc, changes: [{attribute: Shield, base: 0}]}
  - {type: expect, actor: orc, signals: {Event.Death: 0}}
  - {type: apply, effect: Axe, target: orc, changes: [{attribute: Health, base: 0}]}
  - {type: apply, effect: Axe, target: orc, changes: [{attribute: Health, base: -5}]}
  - {type: expect, actor: orc, signals: {Event.Death: 1}}
  - {type: set, actor: orc, reason: respawn, changes: [{attribute: Health, base: 10}]}
  - {type: set, actor: orc, reason: lava, changes: [{attribute: Health, base: 0}]}
  - {type: expect, actor: orc, signals: {Event.Death: 2}}
---
name: with reported deaths only a signal is one
start: {authority: game, deaths: reported}
steps:
  - {type: spawn, actor: orc, attributes: {Health: 10}}
  - {type: apply, effect: Axe, target: orc, changes: [{attribute: Health, base: 0}]}
  - {type: expect, actor: orc, signals: {Event.Death: 0}}
  - {type: signal, actor: orc, signal: Event.Death, effect: Axe}
  - {type: expect, actor: orc, signals: {Event.Death: 1}}
---
name: a live handle is a further application, which keeps what it leaves out
start: {authority: game}
steps:
  - {t: 0, type: spawn, actor: orc}
  - {type: apply, effect: Bleed, target: orc, handle: b, duration: 4, grantTags: [Bleeding]}
  - {t: 1, type: apply, effect: bleed, target: orc, handle: b, stackCount: 2}
  - {type: expect, actor: orc, stacks: {Bleed: 2}, remaining: {Bleed: 3}, tags: {Bleeding: 1}}
  - {t: 2, type: apply, effect: Bleed, target: orc, handle: b, stackCount: 3, duration: 4}
  - {type: expect, actor: orc, stacks: {Bleed: 3}, remaining: {Bleed: 4}}
  - {type: apply, effect: Bleed, target: orc, handle: b, stacks: 2, duration: 4, remaining: 8}
  - {type: expect, actor: orc, stacks: {Bleed: 5}, remaining: {Bleed: 8}}
  - {t: 10, type: expire, target: orc, handle: b, stackCount: 4, remaining: 4}
  - {type: remove, target: orc, matching: [bleeding], stacks: 1}
  - {type: expect, actor: orc, stacks: {Bleed: 3}, remaining: {Bleed: 4}}
  - {type: remove, target: orc, effect: BLEED}
  - {type: expect, actor: orc, stacks: {Bleed: 0}, tags: {Bleeding: 0}}
---
name: a handle that comes back for another effect ends the one that had it
start: {authority: game}
steps:
  - {type: spawn, actor: orc}
  - {type: apply, effect: Slow, target: orc, handle: "1"}
  - {type: apply, effect: Haste, target: orc, handle: "1"}
  - {type: expect, actor: orc, stacks: {Slow: 0, Haste: 1}}
---
name: adjust changes only what it gives
start: {authority: game}
steps:
  - {t: 0, type: spawn, actor: orc, attributes: {Speed: 600}}
  - {type: apply, effect: Haste, target: orc, handle: h, duration: 5, grantTags: [Fast]}
  - {t: 1, type: adjust, target: orc, handle: h, inhibited: true, changes: [{attribute: Speed, current: 500}]}
  - {type: expect, actor: orc, tags: {Fast: 0}, remaining: {Haste: 4}, current: {Speed: 500}}
  - {type: adjust, target: orc, handle: h, duration: 8}
  - {type: expect, actor: orc, tags: {Fast: 0}, remaining: {Haste: 7}}
  - {type: adjust, target: orc, handle: h, inhibited: false, stackCount: 2, remaining: 1}
  - {type: expect, actor: orc, tags: {Fast: 1}, remaining: {Haste: 1}, stacks: {Haste: 2}}
---
name: a held spec is applied under its own name
start: {authority: game}
steps:
  - {type: spawn, actor: orc}
  - {type: makeSpec, spec: bolt, effect: Chill, grantTags: [Cold]}
  - {type: apply, spec: bolt, target: orc, handle: c, duration: 3}
  - {type: expect, actor: orc, remaining: {Chill: 3}, tags: {Cold: 1}}
---
name: a refused command keeps its changes, and is no hit
start: {authority: game}
steps:
  - {type: spawn, actor: orc, attributes: {Health: 100}}
  - {type: period, target: orc, handle: lost, changes: [{attribute: Health, base: 90}], refused: not-active}
  - {type: spawn, actor: orc, changes: [{attribute: Mana, base: 7}], refused: duplicate-actor}
  - {type: expect, actor: orc, current: {Health: 90, Mana: 7}, taken: {damage: 0}}
  - {type: apply, effect: Bite, target: ghost, changes: [{attribute: Health, base: 0, actor: orc}], refused: unknown-actor}
  - {type: expect, actor: orc, current: {Health: 0}, signals: {Event.Death: 1}}
---
name: any ability may be used, and an observation changes nothing
start: {authority: game}
steps:
  - {type: spawn, actor: orc, attributes: {Health: 100}}
  - {type: activate, actor: orc, ability: NeverGranted}
  - {type: observe, actor: orc, attribute: Health, value: 5, adopt: true}
  - {type: observe, actor: orc, attribute: NeverSent, value: 5}
  - {type: expect, actor: orc, current: {Health: 100}, findings: {illegal-ability: 0}}
