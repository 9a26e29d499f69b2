# Rules for the tests of reports and tables, with numbers that are easy to work out.
name: buffs
version: "7"
aggregation: unreal
attributes:
  Health: {base: 10000, min: 0, max: 10000, signalAtMin: Event.Death}
  Power: {base: 1000}
  Armor: {}
  Speed: {base: 10}
  Damage: {drains: [Health]}
  Healing: {fills: [Health]}
executions:
  Swing:
    outputs: [{attribute: Damage, value: source.Power - target.Armor}]
  Gamble:
    outputs: [{attribute: Damage, value: "source.Power * (random() < 0.5 ? 2 : 1)"}]
  Leech:
    outputs:
      - {attribute: Damage, value: source.Power}
      - {attribute: Healing, value: source.Power / 2, to: source}
abilities:
  Ignite: {target: [Burn, Swing]}
effects:
  Swing: {executions: [Swing]}
  Gamble: {executions: [Gamble]}
  Leech: {executions: [Leech]}
  Strike: {modifiers: [{attribute: Damage, op: AddBase, magnitude: {setByCaller: Data.Amount}}]}
  Mend: {modifiers: [{attribute: Healing, op: AddBase, magnitude: {setByCaller: Data.Amount}}]}
  Burn:
    duration: 3
    period: 1
    executeOnApplication: false
    modifiers: [{attribute: Damage, op: AddBase, magnitude: {attribute: Power, from: source, snapshot: true, coefficient: 0.125}}]
  Ward: {duration: 5, absorb: {attribute: Damage, amount: 300}}
  Hymn: {duration: 10, modifiers: [{attribute: Power, op: MultiplyCompound, magnitude: 1.1}]}
  Rage: {duration: 10, modifiers: [{attribute: Power, op: MultiplyCompound, magnitude: 1.2}]}
  Plate: {duration: 10, modifiers: [{attribute: Armor, op: AddBase, magnitude: 100}]}
  Haste: {duration: 4, requireOngoing: {none: [State.Stunned]}, modifiers: [{attribute: Speed, op: AddBase, magnitude: 5}]}
  Stun: {duration: 1, grantTags: [State.Stunned]}
  Mark: {duration: infinite, stacking: {by: target, limit: 5}}
