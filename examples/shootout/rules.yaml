# Rules for part of the game. They only check what it recorded, and what they leave out goes unchecked.
name: shootout
version: "1.0"
aggregation: unreal

attributes:
  Health: {min: 0, max: 100}
  Shield: {min: 0}
  Speed: {}
  Damage: {drains: [Shield, Health]}

effects:
  Rifle:
    modifiers: [{attribute: Damage, op: AddBase, magnitude: 20}]
  Net:
    duration: 3
    tags: [Debuff]
    modifiers: [{attribute: Speed, op: MultiplyAdditive, magnitude: 0.5}]
