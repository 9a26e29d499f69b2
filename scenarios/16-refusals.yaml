name: Whatever the match or the rules do not have is refused by name, and changes nothing
rules:
  aggregation: unreal
  attributes: {A: {}}
  abilities: {Cast: {}}
  effects:
    Hit: {modifiers: [{attribute: A, op: AddBase, magnitude: 1}]}
steps:
  - {t: 0, type: spawn, actor: x, abilities: [Cast]}
  - {type: spawn, actor: x, refused: duplicate-actor}
  - {type: spawn, actor: y, archetype: Ghost, refused: unknown-archetype}
  - {type: apply, effect: Hit, target: y, refused: unknown-actor}
  - {type: apply, effect: Hit, target: X, refused: unknown-actor}
  - {type: apply, effect: Hit, source: y, target: x, refused: unknown-actor}
  - {type: apply, effect: Miss, target: x, refused: unknown-effect}
  - {type: apply, spec: none, target: x, refused: unknown-spec}
  - {type: makeSpec, spec: s, effect: Miss, refused: unknown-effect}
  - {type: makeSpec, spec: s, effect: Hit, source: y, refused: unknown-actor}
  - {type: remove, target: x, effect: Miss, refused: unknown-effect}
  - {type: remove, target: x, effect: Hit, refused: not-active}
  - {type: adjust, target: x, handle: h, remaining: 1, refused: not-active}
  - {type: tag, actor: y, add: [T], refused: unknown-actor}
  - {type: activate, actor: x, ability: Fly, refused: unknown-ability}
  - {type: activate, actor: y, ability: Cast, refused: unknown-actor}
  - {type: observe, actor: x, attribute: Luck, value: 1, refused: unknown-attribute}
  - {type: expect, actor: x, base: {A: 0}}
---
name: Immunity is judged before tags, tags before chance, and chance before overflow
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Ward: {duration: infinite, immuneTo: [Poisoned]}
    Venom:
      duration: infinite
      grantTags: [Poisoned]
      removeWhen: [Cured]
      chance: 0.5
      stacking: {limit: 1, overflow: {deny: true, clear: true, effects: [Burst]}}
      onApply: [Applied]
      onRemove: [Removed]
    Burst: {}
    Applied: {}
    Removed: {}
steps:
  - {t: 0, type: spawn, actor: x, tags: [Cured]}
  - {type: apply, effect: Ward, target: x}
  - {type: apply, effect: Venom, target: x, rolls: [0.9], refused: immune}
  - {type: remove, target: x, effect: Ward}
  - {type: apply, effect: Venom, target: x, rolls: [0.9], refused: tags}
  - {type: tag, actor: x, remove: [Cured, Cured]}
  - {type: apply, effect: Venom, target: x, rolls: [0.1]}
  - {type: apply, effect: Venom, target: x, rolls: [0.9], refused: chance}
  - {type: apply, effect: Venom, target: x, rolls: [0.1], refused: overflow}
  - {type: expect, actor: x, stacks: {Venom: 0}, executions: {Burst: 1, Applied: 1, Removed: 1}}
---
name: Selectors combine; remove takes all that fit, and adjust only the oldest
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Hex: {duration: 9, tags: [Curse.Hex], grantTags: [Weak]}
    Jinx: {duration: 9, tags: [Curse.Jinx]}
steps:
  - {t: 0, type: spawn, actor: a}
  - {type: spawn, actor: x}
  - {type: apply, effect: Hex, source: a, target: x}
  - {type: apply, effect: Hex, source: a, target: x}
  - {type: apply, effect: Hex, source: x, target: x}
  - {type: apply, effect: Jinx, source: a, target: x}
  - {type: adjust, target: x, matching: [Curse], remaining: 1}
  - {t: 1, type: expect, actor: x, stacks: {Hex: 2, Jinx: 1}}
  - {type: remove, target: x, matching: [Curse, Weak], source: a}
  - {type: expect, actor: x, stacks: {Hex: 1, Jinx: 1}}
  - {type: adjust, target: x, effect: Jinx, remaining: 0}
  - {type: expect, actor: x, stacks: {Jinx: 0}}
