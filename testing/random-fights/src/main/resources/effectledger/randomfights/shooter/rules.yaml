# What the shooter's designers would write down. The game itself never reads this file.
name: shooter
aggregation: unreal
gameChanges: [respawn]

attributes:
  Health: {min: 0, max: MaxHealth, signalAtMin: Event.Death}
  MaxHealth: {}
  Shield: {min: 0}
  Armor: {min: 0}
  Power: {}
  Speed: {}
  Energy: {min: 0, max: 100}
  Ammo: {min: 0}
  Damage: {drains: [Shield, Health]}
  Healing: {fills: [Health]}

executions:
  Bullet:
    let:
      spread: 0.9 + 0.2 * random()
      crit: "random() < 0.2 ? 2 : 1"
    outputs:
      - {attribute: Damage, value: source.Power * 0.6 * spread * crit * 100 / (100 + target.Armor)}
  Blast:
    outputs:
      - {attribute: Damage, value: (20 + snapshot(source.Power)) * 100 / (100 + target.Armor)}

abilities:
  Fire: {require: {none: [State.Dead, State.Stunned]}, cost: SpendAmmo}
  Reload: {require: {none: [State.Dead, State.Stunned]}, cooldown: ReloadCooldown}
  Rocket: {require: {none: [State.Dead, State.Stunned]}, cost: SpendEnergy, cooldown: RocketCooldown}
  Bash: {require: {none: [State.Dead, State.Stunned]}, cost: SpendEnergy, cooldown: BashCooldown}
  Barrier: {require: {none: [State.Dead, State.Stunned]}, cost: SpendEnergy, cooldown: BarrierCooldown}
  Overdrive: {require: {none: [State.Dead, State.Stunned]}, cost: SpendEnergy, cooldown: OverdriveCooldown}
  Mend: {require: {none: [State.Dead, State.Stunned]}, cost: SpendEnergy, cooldown: MendCooldown}

effects:
  Bullet:
    requireToApply: {none: [State.Dead]}
    needsAbility: {ability: Fire, within: 0.5}
    executions: [Bullet]
  Blast:
    requireToApply: {none: [State.Dead]}
    needsAbility: {ability: Rocket, within: 4}
    executions: [Blast]
    onApply: [Burn]
  Mend:
    modifiers: [{attribute: Healing, op: AddBase, magnitude: {attribute: MaxHealth, coefficient: 0.35}}]
  Reload:
    modifiers: [{attribute: Ammo, op: Override, magnitude: 12}]
  SpendAmmo:
    modifiers: [{attribute: Ammo, op: AddBase, magnitude: -1}]
  SpendEnergy:
    modifiers: [{attribute: Energy, op: AddBase, magnitude: -15}]

  Recharge:
    duration: infinite
    period: 2
    executeOnApplication: false
    requireOngoing: {none: [State.Dead, State.Stunned]}
    modifiers: [{attribute: Energy, op: AddBase, magnitude: 9.7}]
  Burn:
    duration: 6
    period: 1
    executeOnApplication: false
    stacking: {by: source, limit: 3, period: keep}
    grantTags: [State.Burning]
    removeWhen: [State.Dead]
    modifiers: [{attribute: Damage, op: AddBase, magnitude: 2.3}]
  Shred:
    duration: 2.5
    stacking: {by: target, limit: 4, expiry: removeOne}
    modifiers: [{attribute: Armor, op: AddBase, magnitude: -7.1}]
  Stun:
    duration: 1.5
    grantTags: [State.Stunned]
    modifiers: [{attribute: Speed, op: MultiplyCompound, magnitude: 0.1}]
  Barrier:
    duration: 5
    absorb: {attribute: Damage, amount: 45}
  Overdrive:
    duration: 4
    modifiers:
      - {attribute: Power, op: MultiplyAdditive, magnitude: 1.3}
      - {attribute: Speed, op: MultiplyAdditive, magnitude: 1.15}

  ReloadCooldown: {duration: 2, grantTags: [Cooldown.Reload]}
  RocketCooldown: {duration: 5, grantTags: [Cooldown.Rocket]}
  BashCooldown: {duration: 14, grantTags: [Cooldown.Bash]}
  BarrierCooldown: {duration: 16, grantTags: [Cooldown.Barrier]}
  OverdriveCooldown: {duration: 15, grantTags: [Cooldown.Overdrive]}
  MendCooldown: {duration: 20, grantTags: [Cooldown.Mend]}
