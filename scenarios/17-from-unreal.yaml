# A match that the ledger decides, in the order and with the frame jitter of an Unreal dedicated server's reports.
name: A fight as an Unreal server reports it gives no finding
start: {timers: reported, followUps: reported}
rules:
  aggregation: unreal
  setByCaller: {Data.Damage: {min: 0, max: 50}}
  attributes:
    Health: {base: 100, min: 0, max: MaxHealth, signalAtMin: Event.Death}
    MaxHealth: {base: 100}
    Mana: {base: 100, min: 0}
    MoveSpeed: {base: 600}
    SpellPower: {}
    Damage: {drains: [Health]}
  archetypes:
    Hero: {effects: [GE_StartingStats]}
  abilities:
    GA_Fireball: {tags: [Ability.Spell], cost: GE_FireballCost, cooldown: GE_FireballCooldown}
  executions:
    SpellDamage: {outputs: [{attribute: Damage, value: "setByCaller('Data.Damage') + snapshot(source.SpellPower)"}]}
  effects:
    GE_StartingStats: {modifiers: [{attribute: SpellPower, op: AddBase, magnitude: 10}]}
    GE_FireballCost: {modifiers: [{attribute: Mana, op: AddBase, magnitude: -25}]}
    GE_FireballCooldown: {duration: 3, grantTags: [Cooldown.Fireball]}
    GE_Fireball: {needsAbility: {ability: GA_Fireball, within: 0.5}, executions: [SpellDamage], onApply: [GE_Burn]}
    GE_Burn:
      duration: 2
      period: 1
      grantTags: [State.Burning]
      onExpire: [GE_Scorched]
      modifiers: [{attribute: Damage, op: AddBase, magnitude: 5}]
    GE_Scorched:
      duration: 5
      requireOngoing: {none: [State.Mounted]}
      modifiers: [{attribute: MoveSpeed, op: MultiplyAdditive, magnitude: 0.7}]
steps:
  # InitAbilityActorInfo, GiveAbility and the starting effects.
  - {t: 0, type: spawn, actor: mage, player: "76561190000000001", archetype: Hero}
  - {type: grant, actor: mage, add: [GA_Fireball]}
  - {type: apply, effect: GE_StartingStats, source: mage, target: mage}
  - {type: spawn, actor: minion}
  # CommitAbility took its seq on entry, so it comes before the cooldown and the cost that it applies.
  - {t: 1.016, type: activate, actor: mage, ability: GA_Fireball}
  - {type: apply, effect: GE_FireballCooldown, source: mage, target: mage, handle: "1"}
  - {type: apply, effect: GE_FireballCost, source: mage, target: mage}
  - {type: observe, actor: mage, attribute: Mana, value: 75, base: 75, adopt: true}
  # The projectile carries a spec. Its hit applies the burn from inside, which comes second.
  - {t: 1.25, type: makeSpec, spec: projectile-1, effect: GE_Fireball, source: mage, ability: GA_Fireball, setByCaller: {Data.Damage: 30}}
  - {t: 2.1, type: apply, spec: projectile-1, target: minion}
  - {type: apply, effect: GE_Burn, source: mage, target: minion, handle: "2"}
  - {type: observe, actor: minion, attribute: Health, value: 60, base: 60, adopt: true}
  # Timers fire on the first frame after they are due, the tick on application too.
  - {t: 2.133, type: period, target: minion, handle: "2"}
  - {t: 3.117, type: period, target: minion, handle: "2"}
  - {t: 4.033, type: expire, target: mage, handle: "1"}
  - {t: 4.117, type: period, target: minion, handle: "2"}
  - {type: expire, target: minion, handle: "2"}
  - {type: apply, effect: GE_Scorched, source: mage, target: minion, handle: "3"}
  - {type: observe, actor: minion, attribute: Health, value: 45, base: 45, adopt: true}
  - {type: observe, actor: minion, attribute: MoveSpeed, value: 420, base: 600, adopt: true}
  # A loose tag is sent. The inhibition that it causes is not.
  - {t: 5, type: tag, actor: minion, add: [State.Mounted]}
  - {type: observe, actor: minion, attribute: MoveSpeed, value: 600, base: 600, adopt: true}
  - {t: 6, type: remove, target: minion, handle: "3"}
  - {type: expect, actor: mage, current: {SpellPower: 10, Mana: 75}, tags: {Cooldown: 0}}
  - t: 20
    type: expect
    actor: minion
    current: {Health: 45, MoveSpeed: 600}
    executions: {GE_Fireball: 1, GE_Burn: 3}
    findings:
      {cycle: 0, early-expiry: 0, early-tick: 0, gap: 0, illegal-ability: 0, late-tick: 0, loop: 0, mismatch: 0,
       missing-set-by-caller: 0, not-finite: 0, out-of-range: 0, overdue: 0, skipped-cost: 0, time-reversed: 0,
       unbacked-effect: 0}
