name: stakes
aggregation: unreal
attributes:
  Health: {base: 100, min: 0, signalAtMin: Event.Death}
  Mana: {base: 100}
  Speed: {base: 600}
  Damage: {drains: [Health]}
  Mending: {fills: [Health]}
abilities:
  Cast: {cost: Cost, cooldown: Wait, require: {none: [Silenced]}}
  Reset: {cooldown: Refundable}
effects:
  Cost: {modifiers: [{attribute: Mana, op: AddBase, magnitude: -10}]}
  Wait: {duration: 5, grantTags: [Cooldown.Cast]}
  Refundable: {duration: 5, grantTags: [Cooldown.Reset], adjustable: true}
  Hit: {modifiers: [{attribute: Damage, op: AddBase, magnitude: 10}]}
  Heal: {modifiers: [{attribute: Mending, op: AddBase, magnitude: 10}]}
  Burn: {duration: 5, period: 1, executeOnApplication: false, modifiers: [{attribute: Damage, op: AddBase, magnitude: 5}]}
  Renew: {duration: 5, period: 1, executeOnApplication: false, modifiers: [{attribute: Health, op: AddBase, magnitude: 5}]}
  Silence: {duration: 5, grantTags: [Silenced]}
  Stun: {duration: 5}
  Net: {duration: 5, tags: [Debuff], modifiers: [{attribute: Speed, op: MultiplyAdditive, magnitude: 0.5}]}
  Glow: {duration: 5}
