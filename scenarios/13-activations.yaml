name: An activation is refused for the first of grant, cooldown, cost and block that fails
rules:
  aggregation: unreal
  attributes: {Mana: {base: 0}}
  abilities:
    Blink: {require: {none: [Rooted]}, cost: Cost, cooldown: Cooldown}
  effects:
    Cost: {modifiers: [{attribute: Mana, op: AddBase, magnitude: -10}]}
    Cooldown: {duration: 4, grantTags: [Cooldown.Blink, Cooldown.Global]}
    Clarity: {duration: infinite, modifiers: [{attribute: Mana, op: AddBase, magnitude: 10}]}
steps:
  - {t: 0, type: spawn, actor: x, tags: [Rooted, Cooldown.Global.Long]}
  - {type: activate, actor: x, ability: Blink, refused: not-granted}
  - {type: grant, actor: x, add: [blink]}
  - {type: activate, actor: x, ability: Blink, refused: cooldown}
  - {type: tag, actor: x, remove: [Cooldown.Global.Long]}
  - {type: activate, actor: x, ability: Blink, refused: cost}
  - {type: apply, effect: Clarity, target: x}
  - {type: activate, actor: x, ability: Blink, refused: blocked}
  - {type: tag, actor: x, remove: [Rooted]}
  - {type: activate, actor: x, ability: BLINK}
  - {type: expect, actor: x, base: {Mana: -10}, current: {Mana: 0}, tags: {Cooldown: 2}, findings: {illegal-ability: 4}}
  - {t: 9, type: grant, actor: x, remove: [Blink]}
  - {type: activate, actor: x, ability: Blink, refused: not-granted}
---
name: Cost, cooldown, self and each target come in turn, with the command's level and values
rules:
  aggregation: unreal
  attributes: {Mana: {base: 100}, Casts: {}, Seen: {}}
  abilities:
    Chain: {cost: Cost, cooldown: Cooldown, self: [Note], target: [Zap]}
  executions:
    Zap: {outputs: [{attribute: Seen, value: source.Casts}, {attribute: Casts, value: 1, to: source}]}
  effects:
    Cost: {modifiers: [{attribute: Mana, op: AddBase, magnitude: {formula: "-level * setByCaller('Data.Price')"}}]}
    Cooldown: {duration: {formula: level}, grantTags: [Cooldown.Chain]}
    Note: {modifiers: [{attribute: Casts, op: Override, magnitude: {formula: "target.Mana + 100 * hasTag(target, 'Cooldown')"}}]}
    Zap: {executions: [Zap]}
steps:
  - {t: 0, type: spawn, actor: mage, abilities: [Chain]}
  - {type: spawn, actor: a}
  - {type: spawn, actor: b}
  - {type: activate, actor: mage, ability: Chain, level: 3, setByCaller: {Data.Price: 40}, refused: cost}
  - {type: activate, actor: mage, ability: Chain, level: 2, setByCaller: {Data.Price: 40}, targets: [b, a]}
  - {type: expect, actor: mage, base: {Mana: 20, Casts: 122}, remaining: {Cooldown: 2}}
  - {type: expect, actor: b, base: {Seen: 120}}
  - {type: expect, actor: a, base: {Seen: 121}}
---
name: An inhibited instance neither grants nor blocks abilities, nor gives immunity
rules:
  aggregation: unreal
  attributes: {A: {}}
  abilities:
    Howl: {tags: [Ability.Voice]}
    Sing: {tags: [Ability.Voice.Song]}
  effects:
    Wolf: {duration: infinite, requireOngoing: [Night], grantAbilities: [Howl], blockAbilities: [Ability.Voice.Song], immuneTo: [Charm]}
    Lullaby: {tags: [Charm]}
steps:
  - {t: 0, type: spawn, actor: x, abilities: [Sing]}
  - {type: apply, effect: Wolf, target: x}
  - {type: activate, actor: x, ability: Howl, refused: not-granted}
  - {type: activate, actor: x, ability: Sing}
  - {type: apply, effect: Lullaby, target: x}
  - {type: tag, actor: x, add: [Night]}
  - {type: activate, actor: x, ability: Howl}
  - {type: activate, actor: x, ability: Sing, refused: blocked}
  - {type: apply, effect: Lullaby, target: x, refused: immune}
---
name: An effect is backed only by its own source's accepted activation, for so long
rules:
  aggregation: unreal
  attributes: {A: {}}
  abilities:
    Shoot: {}
  effects:
    Bullet: {needsAbility: {ability: Shoot, within: 1}}
steps:
  - {t: 0, type: spawn, actor: gunner, abilities: [Shoot]}
  - {type: spawn, actor: x}
  - {type: activate, actor: gunner, ability: Shoot}
  - {type: activate, actor: x, ability: Shoot, refused: not-granted}
  - {t: 1, type: apply, effect: Bullet, source: gunner, target: x}
  - {type: makeSpec, spec: slow, effect: Bullet, source: gunner}
  - {type: expect, findings: {unbacked-effect: 0}}
  - {type: apply, effect: Bullet, source: x, target: x}
  - {type: apply, effect: Bullet, target: x}
  - {type: expect, findings: {unbacked-effect: 2}}
  - {t: 1.000001, type: makeSpec, spec: late, effect: Bullet, source: gunner}
  - {t: 5, type: apply, spec: slow, target: x}
  - {type: expect, actor: x, executions: {Bullet: 4}, findings: {unbacked-effect: 3}}
---
name: Cues are added on a start or a resumption, and removed on an inhibition or an uninhibited end
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Glow: {duration: 5, stacking: {duration: keep}, requireOngoing: [Night], cues: [Cue.Glow]}
    Flash: {cues: [Cue.Flash, Cue.Bang]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Glow, target: x}
  - {type: expect, actor: x, cues: {Cue.Glow: {added: 0, removed: 0}}}
  - {type: tag, actor: x, add: [Night]}
  - {type: apply, effect: Glow, target: x}
  - {type: remove, target: x, effect: Glow, stacks: 1}
  - {type: expect, actor: x, cues: {Cue.Glow: {added: 1, executed: 0, removed: 0}}}
  - {type: tag, actor: x, remove: [Night]}
  - {t: 5, type: apply, effect: Flash, target: x}
  - {type: expect, actor: x, stacks: {Glow: 0}, cues: {Cue.Glow: {added: 1, removed: 1}, Cue.Flash: {added: 0, executed: 1}, Cue.Bang: {executed: 1}}}
