# The rules that the client examples play under.
name: duel
aggregation: unreal
attributes:
  Health: {base: 100, min: 0, max: 100, signalAtMin: Event.Death}
  Damage: {drains: [Health]}
effects:
  Strike:
    modifiers:
      - {attribute: Damage, op: AddBase, magnitude: {setByCaller: Data.Damage}}
  Bleed:
    duration: 3
    period: 1
    grantTags: [State.Bleeding]
    modifiers:
      - {attribute: Damage, op: AddBase, magnitude: 4}
