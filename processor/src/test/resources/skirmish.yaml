name: skirmish
version: "1"
aggregation: unreal
attributes:
  Health: {base: 100, min: 0, max: 100, signalAtMin: Event.Death}
  Speed: {base: 600}
  Damage: {drains: [Health]}
effects:
  Hit:
    modifiers:
      - {attribute: Damage, op: AddBase, magnitude: 10}
  Burn:
    duration: 3
    period: 1
    grantTags: [State.Burning]
    modifiers:
      - {attribute: Damage, op: AddBase, magnitude: 1}
  Slow:
    duration: 4
    modifiers:
      - {attribute: Speed, op: MultiplyAdditive, magnitude: 0.5}
  Drip:
    duration: infinite
    period: 0.01
    modifiers:
      - {attribute: Speed, op: AddBase, magnitude: 1}
  Boost:
    duration: infinite
    modifiers:
      - {attribute: Speed, op: AddBase, magnitude: 1}
  Follow:
    duration: infinite
    modifiers:
      - {attribute: Speed, op: AddBase, magnitude: {attribute: Speed, from: source}}
