# A small arena game: a ranger and a mage, a wind zone, and not much health.
name: arena
version: "1.0"
aggregation: unreal

setByCaller:
  Data.Damage: {min: 0, max: 120}
  Data.HeadshotMultiplier: {min: 1, max: 2}

attributes:
  Health: {min: 0, max: MaxHealth, hideFromModifiers: true, signalAtMin: Event.Death, onMin: [Dead]}
  MaxHealth: {min: 1}
  Shield: {min: 0}
  Armor: {min: 0}
  AttackPower: {}
  SpellPower: {}
  Mana: {min: 0, max: 100}
  Speed: {base: 600, min: 0, max: 700, penalties: worst}
  Damage: {drains: [Shield, Health]}
  Healing: {fills: [Health]}

archetypes:
  Ranger:
    attributes: {Health: 400, MaxHealth: 400, Armor: 20, AttackPower: 30}
    abilities: [Focus]
  Mage:
    attributes: {Health: 350, MaxHealth: 350, Shield: 50, Armor: 10, SpellPower: 20, Mana: 100}
    abilities: [Fireball, Frost, Mend, Regenerate, Empower]

executions:
  WeaponDamage:
    let:
      raw: (setByCaller('Data.Damage') + source.AttackPower) * setByCaller('Data.HeadshotMultiplier', 1)
      dealt: max(0, raw - target.Armor)
    outputs:
      - {attribute: Damage, value: dealt}

abilities:
  Fireball: {require: {none: [State.Dead]}, cost: SpellCost, cooldown: FireballCooldown, target: [Fireball]}
  Frost: {require: {none: [State.Dead]}, cost: SpellCost, target: [Slow]}
  Mend: {require: {none: [State.Dead]}, cost: SpellCost, self: [Mend]}
  Regenerate: {require: {none: [State.Dead, State.Regenerating]}, self: [Regeneration]}
  Empower: {require: {none: [State.Dead, State.Empowered]}, self: [Empowered]}
  Focus: {require: {none: [State.Dead, State.Focused]}, self: [Focused]}

effects:
  Shot:
    tags: [Damage.Weapon]
    executions: [WeaponDamage]

  Fireball:
    tags: [Damage.Fire]
    modifiers:
      - {attribute: Damage, op: AddBase, magnitude: {attribute: SpellPower, from: source, postAdd: 60}}
    onApply: [Burn]
  Burn:
    tags: [Damage.Fire]
    duration: 3
    period: 1
    executeOnApplication: false
    stacking: {by: source, limit: 3, period: keep}
    grantTags: [State.Burning]
    removeWhen: [State.Dead]
    modifiers:
      - {attribute: Damage, op: AddBase, magnitude: 10}

  # A slow changes Current while it lasts. The wind ticks, so it changes Base for good.
  Slow:
    duration: 4
    grantTags: [State.Slowed]
    modifiers:
      - {attribute: Speed, op: MultiplyAdditive, magnitude: 0.5}
  WindZone:
    duration: infinite
    period: 1
    executeOnApplication: false
    modifiers:
      - {attribute: Speed, op: AddBase, magnitude: 10}

  Mend:
    requireToApply: {none: [State.Dead]}
    modifiers:
      - {attribute: Healing, op: AddBase, magnitude: {attribute: SpellPower, from: source, postAdd: 60}}
  Regeneration:
    duration: 4
    period: 1
    executeOnApplication: false
    grantTags: [State.Regenerating]
    removeWhen: [State.Dead]
    modifiers:
      - {attribute: Healing, op: AddBase, magnitude: 10}

  Empowered:
    duration: 3
    grantTags: [State.Empowered]
    modifiers:
      - {attribute: SpellPower, op: MultiplyAdditive, magnitude: 1.5}
  Focused:
    duration: 5
    grantTags: [State.Focused]
    modifiers:
      - {attribute: AttackPower, op: MultiplyAdditive, magnitude: 1.5}

  SpellCost:
    modifiers:
      - {attribute: Mana, op: AddBase, magnitude: -30}
  FireballCooldown:
    duration: 4
    grantTags: [Cooldown.Fireball]
  Dead:
    duration: infinite
    grantTags: [State.Dead]
