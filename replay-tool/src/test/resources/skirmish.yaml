name: skirmish
aggregation: unreal
attributes:
  Health: {base: 100, min: 0, max: MaxHealth, signalAtMin: Event.Death}
  MaxHealth: {base: 100}
  Armor: {base: 5}
  Speed: {base: 10, max: 25}
  Damage: {drains: [Health]}
  Healing: {fills: [Health]}
executions:
  Weapon:
    let:
      raw: setByCaller('Data.Damage', 0)
      dealt: max(0, raw - target.Armor)
    outputs:
      - {attribute: Damage, value: dealt}
effects:
  Strike: {executions: [Weapon]}
  Mend:
    modifiers:
      - {attribute: Healing, op: AddBase, magnitude: 20}
  Burn:
    duration: 3
    period: 1
    stacking: {by: target, limit: 3}
    grantTags: [State.Burning]
    modifiers:
      - {attribute: Damage, op: AddBase, magnitude: 2}
  Haste:
    duration: 10
    requireOngoing: {none: [State.Stunned]}
    modifiers:
      - {attribute: Speed, op: MultiplyAdditive, magnitude: 1.5}
  Stun: {duration: 2, grantTags: [State.Stunned]}
  Ward:
    duration: 5
    grantTags: [State.Warded]
    absorb: {attribute: Damage, amount: 10}
  Execute:
    requireToApply: [State.Stunned]
    modifiers:
      - {attribute: Damage, op: AddBase, magnitude: 1}
  Hum: {duration: infinite, period: 0.001}
