# What skirmish.cpp is meant to do. The game does not read this file: `ledger audit` holds its matches against it.
name: skirmish
aggregation: unreal
gameChanges: [respawn]

attributes:
  Health: {base: 100, min: 0, max: 100}
  Mana: {base: 100, min: 0, max: 100}
  Speed: {base: 600}
  Damage: {drains: [Health]}

abilities:
  Fireball: {cost: FireballCost, cooldown: FireballCooldown}

effects:
  Shot:
    requireToApply: {none: [State.Dead]}
    modifiers: [{attribute: Damage, op: AddBase, magnitude: 12}]
  Fireball:
    requireToApply: {none: [State.Dead]}
    modifiers: [{attribute: Damage, op: AddBase, magnitude: 20}]
    onApply: [Burn]
  Burn:
    requireToApply: {none: [State.Dead]}
    removeWhen: [State.Dead]
    duration: 3
    period: 1
    executeOnApplication: false
    stacking: {limit: 3, period: keep}
    modifiers: [{attribute: Damage, op: AddBase, magnitude: 3}]
  Chill:
    requireToApply: {none: [State.Dead]}
    removeWhen: [State.Dead]
    duration: 1.5
    stacking: {limit: 3, expiry: removeOne}
    grantTags: [State.Chilled]
    modifiers: [{attribute: Speed, op: AddBase, magnitude: -100}]
  Meditation:
    requireOngoing: {none: [State.Chilled]}
    duration: infinite
    period: 1
    executeOnApplication: false
    modifiers: [{attribute: Mana, op: AddBase, magnitude: {formula: 8 * level}}]
  Rank:
    duration: infinite
    modifiers: [{attribute: Speed, op: AddBase, magnitude: {formula: 5 * level}}]
  Bounty:
    modifiers: [{attribute: Mana, op: AddBase, magnitude: 25}]
  FireballCost:
    modifiers: [{attribute: Mana, op: AddBase, magnitude: -30}]
  FireballCooldown:
    duration: 2
    grantTags: [Cooldown.Fireball]
