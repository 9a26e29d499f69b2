name: A projectile keeps its snapshots and tags, follows live reads, and can hit until its lifetime ends
rules:
  aggregation: unreal
  attributes: {Power: {base: 10}, Frozen: {}, Live: {}, Raging: {}}
  effects:
    Might: {duration: infinite, grantTags: [Rage], modifiers: [{attribute: Power, op: AddBase, magnitude: 5}]}
    Arrow:
      modifiers:
        - {attribute: Frozen, op: AddBase, magnitude: {attribute: Power, from: source, snapshot: true}}
        - {attribute: Live, op: AddBase, magnitude: {attribute: Power, from: source}}
        - {attribute: Raging, op: AddBase, magnitude: {formula: "hasTag(source, 'Rage') * level * setByCaller('Data.X')"}}
steps:
  - {t: 0, type: spawn, actor: archer}
  - {type: spawn, actor: x}
  - {type: apply, effect: Might, target: archer}
  - {type: makeSpec, spec: arrow, effect: Arrow, source: archer, level: 2, setByCaller: {Data.X: 3}, lifetime: 2}
  - {type: remove, target: archer, effect: Might}
  - {t: 1, type: apply, spec: arrow, target: x}
  - {type: expect, actor: x, base: {Frozen: 15, Live: 10, Raging: 6}}
  - {type: apply, spec: Arrow, target: x, refused: unknown-spec}
  - {t: 2, type: apply, spec: arrow, target: x}
  - {t: 2.000001, type: apply, spec: arrow, target: x, refused: unknown-spec}
  - {type: expect, actor: x, executions: {Arrow: 2}}
---
name: A spec lasts a minute by default, and outlives its source with the source's last values
rules:
  aggregation: unreal
  attributes: {Power: {base: 10}, Frozen: {}, Live: {}}
  effects:
    Train: {modifiers: [{attribute: Power, op: AddBase, magnitude: 7}]}
    Mine:
      modifiers:
        - {attribute: Frozen, op: AddBase, magnitude: {attribute: Power, from: source, snapshot: true}}
        - {attribute: Live, op: AddBase, magnitude: {attribute: Power, from: source}}
steps:
  - {t: 0, type: spawn, actor: sapper}
  - {type: spawn, actor: x}
  - {type: makeSpec, spec: mine, effect: Mine, source: sapper}
  - {type: apply, effect: Train, target: sapper}
  - {type: despawn, actor: sapper}
  - {t: 60, type: apply, spec: mine, target: x}
  - {type: expect, actor: x, base: {Frozen: 10, Live: 17}}
  - {t: 60.000001, type: apply, spec: mine, target: x, refused: unknown-spec}
---
name: A frozen bonus is judged against whom the spec finally hits
rules:
  aggregation: unreal
  attributes: {Power: {base: 10, max: 25}, Taken: {}}
  effects:
    Holy: {duration: 1, modifiers: [{attribute: Power, op: MultiplyAdditive, magnitude: 3, when: {target: [Undead]}}]}
    Bolt: {modifiers: [{attribute: Taken, op: AddBase, magnitude: {attribute: Power, from: source, snapshot: true}}]}
steps:
  - {t: 0, type: spawn, actor: cleric}
  - {type: spawn, actor: ghoul}
  - {type: spawn, actor: wolf}
  - {type: apply, effect: Holy, target: cleric}
  - {type: makeSpec, spec: bolt, effect: Bolt, source: cleric}
  - {t: 2, type: tag, actor: ghoul, add: [Undead]}
  - {type: apply, spec: bolt, target: ghoul}
  - {type: apply, spec: bolt, target: wolf}
  - {type: expect, actor: ghoul, base: {Taken: 25}}
  - {type: expect, actor: wolf, base: {Taken: 10}}
---
name: A snapshot keeps the target tags of its application, and a live read does not
rules:
  aggregation: unreal
  attributes: {Power: {base: 10}, Frozen: {}, Live: {}}
  effects:
    Holy: {duration: infinite, modifiers: [{attribute: Power, op: AddBase, magnitude: 5, when: {target: [Undead]}}]}
    Dot:
      duration: 1
      period: 1
      executeOnApplication: false
      modifiers:
        - {attribute: Frozen, op: Override, magnitude: {attribute: Power, from: source, snapshot: true}}
        - {attribute: Live, op: Override, magnitude: {attribute: Power, from: source}}
steps:
  - {t: 0, type: spawn, actor: cleric}
  - {type: spawn, actor: x, tags: [Undead]}
  - {type: apply, effect: Holy, target: cleric}
  - {type: apply, effect: Dot, source: cleric, target: x}
  - {type: tag, actor: x, remove: [Undead]}
  - {t: 1, type: expect, actor: x, base: {Frozen: 15, Live: 10}}
---
name: A spec carries its own duration and granted tags, and each application its stacks and handle
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Net: {duration: 1, stacking: {limit: 3}, grantTags: [Slowed]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: makeSpec, spec: net, effect: Net, duration: 4, grantTags: [Rooted]}
  - {t: 1, type: apply, spec: net, target: x, stacks: 9, handle: first}
  - {type: expect, actor: x, stacks: {Net: 3}, remaining: {Net: 4}, tags: {Slowed: 1, Rooted: 1}}
  - {t: 2, type: apply, effect: Net, target: x, handle: second}
  - {type: expect, actor: x, remaining: {Net: 1}, tags: {Slowed: 1, Rooted: 0}}
  - {type: remove, target: x, handle: second, refused: not-active}
  - {type: remove, target: x, handle: first, stacks: 1}
  - {t: 2.5, type: expect, actor: x, stacks: {Net: 2}, remaining: {Net: 0.5}}
---
name: A follow-up's spec is made in its turn, with the parent's source, level, values and tags
rules:
  aggregation: unreal
  attributes: {Power: {base: 10}, Seen: {}, Echo: {}}
  effects:
    Parent: {tags: [OfParent], onApply: [{effect: Grow, to: source}, Child]}
    Grow: {modifiers: [{attribute: Power, op: AddBase, magnitude: 1}]}
    Child:
      modifiers:
        - {attribute: Seen, op: Override, magnitude: {attribute: Power, from: source, snapshot: true}}
        - {attribute: Echo, op: Override, magnitude: {formula: "level * 1000 + setByCaller('Data.X') * 100 + hasTag(source, 'Crit') * 10 + hasTag(source, 'OfParent')"}}
steps:
  - {t: 0, type: spawn, actor: caster}
  - {type: spawn, actor: x}
  - {type: apply, effect: Parent, source: caster, target: x, level: 3, setByCaller: {data.x: 2}, tags: [Crit]}
  - {type: expect, actor: x, base: {Seen: 11, Echo: 3210}}
---
name: Follow-ups run first in, first out, and their conditions are judged as they are queued
rules:
  aggregation: unreal
  attributes: {Order: {}}
  effects:
    Root: {onApply: [One, Two, {effect: Never, when: {target: [Marked]}}]}
    One: {onApply: [Three, Mark], modifiers: [{attribute: Order, op: Override, magnitude: {formula: target.Order * 10 + 1}}]}
    Two: {modifiers: [{attribute: Order, op: Override, magnitude: {formula: target.Order * 10 + 2}}]}
    Three: {modifiers: [{attribute: Order, op: Override, magnitude: {formula: target.Order * 10 + 3}}]}
    Mark: {duration: 5, grantTags: [Marked]}
    Never: {}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Root, target: x}
  - {type: expect, actor: x, base: {Order: 123}, executions: {Never: 0}}
---
name: Immunity to a source looks at the tags that the spec captured
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Sanctuary: {duration: infinite, immuneToSource: [Team.Red]}
    Arrow: {}
steps:
  - {t: 0, type: spawn, actor: archer, tags: [Team.Red]}
  - {type: spawn, actor: x}
  - {type: apply, effect: Sanctuary, target: x}
  - {type: makeSpec, spec: early, effect: Arrow, source: archer}
  - {type: tag, actor: archer, remove: [Team.Red]}
  - {type: apply, spec: early, target: x, refused: immune}
  - {type: apply, effect: Arrow, source: archer, target: x}
  - {type: apply, effect: Arrow, source: archer, target: x, tags: [Team.Red.Turret], refused: immune}
