name: sample
version: "1"
aggregation: unreal
tags: [State.Burning, State.Wet, Debuff.Fire, Ability.Spell, Race.Undead, Data.Bonus]
gameChanges: [respawn]
curves:
  Ramp: {keys: {1: 20, 5: 60}, interpolation: constant}
  Swell: {keys: {1: {value: 2, leave: 1, interpolation: cubic}, 5: {value: 6, arrive: 0.5}}}
setByCaller:
  Data.Damage: {min: 0, max: 500}
attributes:
  Health: {base: 100, min: 0, max: MaxHealth, keepRatio: true, signalAtMin: Event.Death, onMin: [Dead], onMax: [Douse], hideFromModifiers: true}
  MaxHealth: {base: 100, set: Vitals}
  Shield: {min: 0, clamp: current}
  Power: {penalties: worst, reported: true}
  Damage: {drains: [Shield, Health], onPassed: [{effect: Singe, to: source, when: {target: [State.Burning]}}]}
  Healing: {fills: [Health]}
archetypes:
  Mage: {sets: [Vitals], attributes: {Power: 5}, tags: [Race.Undead], abilities: [Fireball], effects: [Ward]}
executions:
  Blast:
    let:
      raw: source.Power * curve('Ramp', level) + variable('Data.Bonus') % 7 + passedIn('Debuff') * stacksOf(source, 'Burn')
    outputs: [{attribute: Healing, op: AddBase, value: raw, to: source}]
    effects: [{effect: Burn, if: raw > 5, level: 2, setByCaller: {Data.Damage: raw}, to: target, when: {source: [Debuff]}}]
  Native: {reported: true}
effects:
  Burn:
    duration: 4.1
    period: 0.1
    executeOnApplication: false
    onResume: reset
    tags: [Debuff.Fire]
    grantTags: [State.Burning]
    requireToApply: {none: [Race.Undead]}
    removeWhen: {any: [State.Wet, {all: [Race, Ability]}]}
    chance: 0.5
    cues: [Cue.Burn]
    stacking: {by: source, limit: 3, duration: extend, period: keep, expiry: removeOne, scale: false, overflow: {effects: [Dead], deny: true, clear: true}}
    modifiers:
      - {attribute: Damage, op: AddBase, magnitude: {setByCaller: Data.Damage, default: 1}}
  Scorch: {extends: Burn, stacking: {limit: 9}, cues: null}
  Singe: {extends: Burn, duration: instant, needsAbility: {ability: Fireball, within: 2}}
  Ward:
    duration: {value: 2, curve: Ramp}
    absorb: {attribute: Damage, amount: {formula: "random() * 10", preAdd: 1}}
    executions: [Blast]
    executeOn: [apply, end]
    requireOngoing: {none: [State.Wet]}
    immuneTo: [Debuff]
    immuneToSource: [Race.Undead]
    grantAbilities: [Fireball]
    modifiers:
      - attribute: Power
        op: MultiplyCompound
        channel: 1
        when: {target: [Race.Undead]}
        magnitude: {attribute: Power, from: source, snapshot: true, use: channel, channel: 0, sourceFilter: [Race], targetFilter: [State], curve: Ramp, coefficient: {curve: Ramp}, postAdd: 1}
  Douse: {removeEffects: [Debuff.Fire], removeBySource: [Race.Undead], removeStacks: 1, onApply: [Soaked]}
  Soaked: {duration: 3, grantTags: [State.Wet], onExpire: [Douse], onRemove: [Douse], onEnd: [Ward]}
  Dead: {duration: infinite, period: reported, blockAbilities: [Ability]}
  Coded: {reported: true, flight: 8, adjustable: true, duration: {reported: true}, period: 1, executions: [Native]}
  Storm:
    duration: 3
    maxDuration: 9
    period: {curve: Swell}
    onEnd: [{effect: Burn, level: level + 1, setByCaller: {Data.Damage: stacks}}]
    executions:
      - execution: Blast
        passedInTags: [Debuff.Fire]
        effects: [Soaked]
        modifiers:
          - {attribute: Power, from: source, op: AddBase, magnitude: 2, channel: 1, when: {target: [State.Wet]}}
          - {variable: Data.Bonus, op: AddBase, magnitude: 3}
abilities:
  Fireball: {tags: [Ability.Spell], require: {none: [State.Wet]}, cost: Douse, cooldown: Soaked, self: [Ward], target: [Burn]}
