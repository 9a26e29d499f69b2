# The main workload's game: 20 attributes, and about 15 effects on each player.
name: skirmish
aggregation: unreal
attributes:
  Health: {base: 5000, min: 0, max: MaxHealth, signalAtMin: Event.Death}
  MaxHealth: {base: 5000}
  Shield: {base: 200, min: 0}
  Mana: {base: 100, min: 0, max: MaxMana}
  MaxMana: {base: 100}
  Strength: {base: 40}
  Agility: {base: 30}
  Intellect: {base: 30}
  AttackPower: {base: 50}
  SpellPower: {base: 50}
  Armor: {base: 20}
  Resistance: {base: 10}
  CritChance: {base: 0.1}
  CritPower: {base: 1.5}
  Haste: {base: 1}
  Speed: {base: 600, penalties: worst}
  Leadership: {base: 10}
  Morale: {}
  Damage: {drains: [Shield, Health]}
  Healing: {fills: [Health]}
archetypes:
  Player: {effects: [Helm, Chest, Boots, Gloves, Ring, Amulet, Sword, Training, Study]}
executions:
  Weapon:
    let:
      raw: setByCaller('Data.Damage') + source.AttackPower
      critical: random() < source.CritChance
    outputs: [{attribute: Damage, value: "max(0, raw * (critical ? source.CritPower : 1) - target.Armor)"}]
effects:
  Helm: {duration: infinite, modifiers: [{attribute: Armor, op: AddBase, magnitude: 5}]}
  Chest: {duration: infinite, modifiers: [{attribute: MaxHealth, op: MultiplyAdditive, magnitude: 1.1}]}
  Boots: {duration: infinite, modifiers: [{attribute: Speed, op: AddBase, magnitude: 30}]}
  Gloves: {duration: infinite, modifiers: [{attribute: Haste, op: MultiplyAdditive, magnitude: 1.05}]}
  Ring: {duration: infinite, modifiers: [{attribute: CritChance, op: AddBase, magnitude: 0.05}]}
  Amulet: {duration: infinite, modifiers: [{attribute: Resistance, op: AddBase, magnitude: 8}]}
  Sword: {duration: infinite, modifiers: [{attribute: AttackPower, op: AddBase, magnitude: 25}]}
  Training:
    duration: infinite
    modifiers: [{attribute: AttackPower, op: AddBase, magnitude: {attribute: Strength, coefficient: 0.5}}]
  Study:
    duration: infinite
    modifiers: [{attribute: SpellPower, op: AddBase, magnitude: {attribute: Intellect, coefficient: 0.5}}]
  Aura:
    duration: infinite
    modifiers: [{attribute: Morale, op: AddBase, magnitude: {attribute: Leadership, from: source}}]
  Shot: {executions: [Weapon]}
  Mend: {modifiers: [{attribute: Healing, op: AddBase, magnitude: {attribute: SpellPower, from: source, coefficient: 14}}]}
  Burn:
    duration: 5
    period: 1
    stacking: {by: source, limit: 3}
    grantTags: [State.Burning]
    modifiers:
      - {attribute: Damage, op: AddBase, magnitude: {attribute: SpellPower, from: source, snapshot: true, coefficient: 0.2}}
  Rage:
    duration: 10
    stacking: {limit: 5}
    modifiers: [{attribute: Strength, op: AddBase, magnitude: 4}]
  Rally:
    duration: 20
    grantTags: [State.Rallied]
    modifiers: [{attribute: Leadership, op: MultiplyAdditive, magnitude: 1.2}]
