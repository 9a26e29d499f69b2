name: An execution computes all its formulas before it writes, and runs after the modifiers
rules:
  aggregation: unreal
  attributes: {A: {base: 1}, B: {}, C: {}}
  executions:
    First:
      let: {twice: target.A * 2, more: twice + 1}
      outputs: [{attribute: A, value: more}, {attribute: B, value: target.A}]
    Second:
      outputs: [{attribute: C, value: target.A}]
  effects:
    Go: {modifiers: [{attribute: A, op: AddBase, magnitude: 9}], executions: [First, Second]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Go, target: x}
  - {type: expect, actor: x, base: {A: 31, B: 10, C: 31}, executions: {Go: 1}}
---
name: Modifiers are all computed first, then written in order, and clamped after each
rules:
  aggregation: unreal
  attributes: {A: {base: 10, max: 15}, B: {}}
  effects:
    Go:
      modifiers:
        - {attribute: A, op: AddBase, magnitude: 100}
        - {attribute: A, op: AddBase, magnitude: -1}
        - {attribute: B, op: AddBase, magnitude: {attribute: A}}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Go, target: x}
  - {type: expect, actor: x, base: {A: 14, B: 10}}
---
name: Every op can be an output, and a division by almost nothing is skipped
rules:
  aggregation: summed
  attributes: {A: {base: 8}, B: {base: 8}, C: {base: 8}, D: {base: 8}, E: {base: 8}, F: {base: 8}}
  executions:
    Ops:
      outputs:
        - {attribute: A, op: MultiplyAdditive, value: 1.5}
        - {attribute: B, op: DivideAdditive, value: 4}
        - {attribute: C, op: MultiplyCompound, value: 3}
        - {attribute: D, op: AddFinal, value: 1}
        - {attribute: E, op: Override, value: -2}
        - {attribute: F, op: DivideAdditive, value: 0.000000001}
  effects:
    Go: {executions: [Ops]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Go, target: x}
  - {type: expect, actor: x, base: {A: 12, B: 2, C: 24, D: 9, E: -2, F: 8}}
---
name: Outputs are scaled for stacks, unless the stack says not
rules:
  aggregation: unreal
  attributes: {Sum: {}, Product: {base: 1}, Count: {}}
  executions:
    Tick:
      outputs:
        - {attribute: Sum, value: 10}
        - {attribute: Product, op: MultiplyCompound, value: 2}
        - {attribute: Count, op: Override, value: stacks}
  effects:
    Scaled: {duration: 1, period: 1, executeOnApplication: false, stacking: {by: target}, executions: [Tick]}
    Flat: {extends: Scaled, stacking: {scale: false}}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: spawn, actor: y}
  - {type: apply, effect: Scaled, target: x, stacks: 3}
  - {type: apply, effect: Flat, target: y, stacks: 3}
  - {t: 1, type: expect, actor: x, base: {Sum: 30, Product: 8, Count: 3}}
  - {type: expect, actor: y, base: {Sum: 10, Product: 2, Count: 3}}
---
name: Formulas follow Java's precedence, and true is 1
rules:
  aggregation: unreal
  curves: {Ramp: {keys: {1: 10, 5: 50}}}
  attributes: {A: {}, B: {}, C: {}, D: {}, E: {}, F: {}, G: {}, H: {}, I: {}}
  executions:
    Sums:
      outputs:
        - {attribute: A, value: "2 + 3 * 4 - 10 / 5 / 2 - -1"}
        - {attribute: B, value: "1 || 0 && 0"}
        - {attribute: C, value: "!7 + (2 < 3 == 1) + (5 && 9) + (2 >= 2) + (2 != 2)"}
        - {attribute: D, value: "0 ? 1 : 0 ? 2 : 3"}
        - {attribute: E, value: "round(2.5) * 100 + round(-2.5) * 10 + floor(-0.5) + ceil(0.25) + abs(-4)"}
        - {attribute: F, value: "pow(2, 10) + sqrt(81) + clamp(7, 0, 5) + min(1, 2) + max(1, 2)"}
        - {attribute: G, value: "curve('Ramp', level) + curve('Ramp', 99) + stacks"}
        - {attribute: H, value: "isSelf"}
        - {attribute: I, value: "16777216 + 1 + 1"}
  effects:
    Go: {executions: [Sums]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Go, source: x, target: x, level: 2}
  - {type: expect, actor: x, base: {A: 14, B: 1, C: 3, D: 3, E: 284, F: 1041, G: 71, H: 1, I: 16777216}}
---
name: A branch not taken draws nothing and misses nothing
rules:
  aggregation: unreal
  attributes: {A: {}, B: {}}
  executions:
    Lazy:
      outputs:
        - {attribute: A, value: "(0 && random()) + (1 || random()) + (1 ? 0 : setByCaller('Data.Absent') + random())"}
        - {attribute: B, value: "random()"}
  effects:
    Go: {executions: [Lazy]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Go, target: x, rolls: [0.25, 0.5, 0.75]}
  - {type: expect, actor: x, base: {A: 1, B: 0.25}, findings: {missing-set-by-caller: 0}}
---
name: Rolls serve the command, then its follow-ups, then the timers after it
rules:
  aggregation: unreal
  attributes: {First: {}, Second: {}, Third: {}}
  effects:
    Open: {onApply: [Ticking, Next], modifiers: [{attribute: First, op: Override, magnitude: {formula: random()}}]}
    Next: {modifiers: [{attribute: Second, op: Override, magnitude: {formula: random()}}]}
    Ticking: {duration: 1, period: 5, modifiers: [{attribute: Third, op: Override, magnitude: {formula: random()}}]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Open, target: x, rolls: [0.125, 0.25, 0.5]}
  - {type: expect, actor: x, base: {First: 0.125, Second: 0.25, Third: 0.5}}
---
name: A certain chance draws nothing, and a draw must be below the chance
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Sure: {chance: 1, modifiers: [{attribute: A, op: Override, magnitude: {formula: random()}}]}
    Half: {chance: 0.5}
    Never: {chance: 0}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Sure, target: x, rolls: [0.75, 0.25]}
  - {type: apply, effect: Half, target: x, rolls: [0.5], refused: chance}
  - {type: apply, effect: Half, target: x, rolls: [0.49]}
  - {type: apply, effect: Never, target: x, rolls: [0], refused: chance}
  - {type: expect, actor: x, base: {A: 0.75}, executions: {Half: 1, Never: 0}}
---
name: Formulas read Base, snapshots, tags and counts of effects
rules:
  aggregation: unreal
  attributes: {Power: {base: 10}, Live: {}, Base: {}, Frozen: {}, Curses: {}, Tags: {}}
  executions:
    Read:
      outputs:
        - {attribute: Live, op: Override, value: source.Power}
        - {attribute: Base, op: Override, value: base(source.Power)}
        - {attribute: Frozen, op: Override, value: snapshot(source.Power)}
        - {attribute: Curses, op: Override, value: "countEffects(target, 'Curse')"}
        - {attribute: Tags, op: Override, value: "hasTag(source, 'Hero') + 2 * hasTag(source, 'Spell') + 4 * hasTag(source, 'Crit') + 8 * hasTag(source, 'Late') + 16 * hasTag(target, 'Late')"}
  effects:
    Probe: {duration: 1, period: 1, executeOnApplication: false, tags: [Spell.Arcane], executions: [Read]}
    Might: {duration: infinite, modifiers: [{attribute: Power, op: AddBase, magnitude: 5}]}
    Hex: {duration: infinite, tags: [Curse.Hex], stacking: {by: target}}
    Dormant: {duration: infinite, grantTags: [Curse.Dormant], requireOngoing: [Night]}
steps:
  - {t: 0, type: spawn, actor: caster, tags: [Hero]}
  - {type: spawn, actor: x}
  - {type: apply, effect: Might, target: caster}
  - {type: apply, effect: Probe, source: caster, target: x, tags: [Crit]}
  - {type: apply, effect: Might, target: caster}
  - {type: apply, effect: Hex, target: x, stacks: 4}
  - {type: apply, effect: Dormant, target: x}
  - {type: tag, actor: caster, add: [Late]}
  - {type: tag, actor: x, add: [Late]}
  - {t: 1, type: expect, actor: x, base: {Live: 20, Base: 10, Frozen: 15, Curses: 2, Tags: 23}}
---
name: With no source, source reads give 0 and what is aimed at the source is dropped
rules:
  aggregation: unreal
  attributes: {Power: {base: 10}, A: {}}
  executions:
    Read:
      outputs: [{attribute: A, value: source.Power + snapshot(source.Power) + isSelf + 1}, {attribute: A, value: 50, to: source}]
      effects: [{effect: Mark, to: source}]
  effects:
    Go: {executions: [Read]}
    Mark: {duration: 5}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Go, target: x}
  - {type: expect, actor: x, base: {A: 1}, stacks: {Mark: 0}}
---
name: An execution's condition is judged before its outputs are written
rules:
  aggregation: unreal
  attributes: {Health: {base: 100}}
  executions:
    Strike:
      outputs: [{attribute: Health, value: -60}]
      effects: [{effect: Finisher, if: target.Health < 50}]
  effects:
    Strike: {executions: [Strike]}
    Finisher: {}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Strike, target: x}
  - {type: expect, actor: x, executions: {Finisher: 0}}
  - {type: apply, effect: Strike, target: x}
  - {type: expect, actor: x, executions: {Finisher: 1}}
---
name: An executed modifier's condition is judged at each tick
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Shock: {duration: 3, period: 1, modifiers: [{attribute: A, op: AddBase, magnitude: 1, when: {target: [Wet]}}]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Shock, target: x}
  - {t: 0.5, type: tag, actor: x, add: [Wet]}
  - {t: 2.5, type: tag, actor: x, remove: [Wet]}
  - {t: 3, type: expect, actor: x, base: {A: 2}, executions: {Shock: 4}}
---
name: The amount written to a meta attribute is the op executed on 0
rules:
  aggregation: unreal
  attributes: {Health: {base: 100}, Damage: {drains: [Health]}, Healing: {fills: [Health]}}
  effects:
    Negative: {modifiers: [{attribute: Damage, op: AddBase, magnitude: -5}]}
    Times: {modifiers: [{attribute: Damage, op: MultiplyCompound, magnitude: 5}]}
    Set: {modifiers: [{attribute: Damage, op: Override, magnitude: 130}]}
    Heal: {modifiers: [{attribute: Healing, op: AddFinal, magnitude: 1000}]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Negative, target: x}
  - {type: apply, effect: Times, target: x}
  - {type: expect, actor: x, base: {Health: 100}}
  - {type: apply, effect: Set, target: x}
  - {type: expect, actor: x, base: {Health: -30}, current: {Damage: 0}}
  - {type: apply, effect: Heal, target: x}
  - {type: expect, actor: x, base: {Health: 970}}
---
name: A drain skips what the actor lacks, and never spends a temporary bonus
rules:
  aggregation: unreal
  attributes: {Shield: {base: 30, min: 0, set: Tech}, Health: {base: 50, min: 0, signalAtMin: Event.Death}, Damage: {drains: [Shield, Health]}}
  archetypes: {Beast: {sets: []}}
  effects:
    Vigor: {duration: 5, modifiers: [{attribute: Health, op: AddBase, magnitude: 20}]}
    Hit: {modifiers: [{attribute: Damage, op: AddBase, magnitude: 60}]}
steps:
  - {t: 0, type: spawn, actor: x, archetype: Beast}
  - {type: apply, effect: Vigor, target: x}
  - {type: apply, effect: Hit, target: x}
  - {type: expect, actor: x, base: {Health: 0}, current: {Health: 20}, signals: {Event.Death: 0}}
  - {t: 5, type: expect, actor: x, current: {Health: 0}, signals: {Event.Death: 1}}
---
name: A pool is not scaled, is refilled, rests while inhibited, and ends as a removal
rules:
  aggregation: unreal
  attributes: {Health: {base: 100, min: 0}, Passed: {}, Damage: {drains: [Health], onPassed: [Count]}}
  effects:
    Ward:
      duration: 10
      stacking: {by: target}
      requireOngoing: {none: [Cursed]}
      absorb: {attribute: Damage, amount: {setByCaller: Data.Size}}
      onRemove: [Shatter]
      onExpire: [Fade]
    Hit: {modifiers: [{attribute: Damage, op: AddBase, magnitude: 10}]}
    Count: {modifiers: [{attribute: Passed, op: AddBase, magnitude: {setByCaller: Data.Amount}}]}
    Shatter: {}
    Fade: {}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Ward, target: x, setByCaller: {Data.Size: 50}}
  - {type: apply, effect: Hit, target: x}
  - {type: expect, actor: x, base: {Health: 100}, executions: {Count: 0}}
  - {type: apply, effect: Ward, target: x, setByCaller: {Data.Size: 4}}
  - {type: tag, actor: x, add: [Cursed]}
  - {type: apply, effect: Hit, target: x}
  - {type: expect, actor: x, base: {Health: 90, Passed: 10}, stacks: {Ward: 2}}
  - {type: tag, actor: x, remove: [Cursed]}
  - {type: apply, effect: Hit, target: x}
  - {type: expect, actor: x, base: {Health: 84, Passed: 16}, stacks: {Ward: 0}, executions: {Shatter: 1, Fade: 0}}
---
name: What passed is queued ahead of what the fall to the minimum queues
rules:
  aggregation: unreal
  attributes: {Health: {base: 5, min: 0, onMin: [Second]}, Order: {}, Damage: {drains: [Health], onPassed: [First]}}
  effects:
    Hit: {onApply: [Third], modifiers: [{attribute: Damage, op: AddBase, magnitude: 10}]}
    First: {modifiers: [{attribute: Order, op: Override, magnitude: {formula: target.Order * 10 + 1}}]}
    Second: {modifiers: [{attribute: Order, op: Override, magnitude: {formula: target.Order * 10 + 2}}]}
    Third: {modifiers: [{attribute: Order, op: Override, magnitude: {formula: target.Order * 10 + 3}}]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Hit, target: x}
  - {type: expect, actor: x, base: {Order: 123}}
---
name: An execution finishes though its own instance ends on the way
rules:
  aggregation: unreal
  attributes: {Health: {base: 100}, After: {}, Damage: {drains: [Health]}}
  effects:
    SelfEating:
      duration: 9
      period: 1
      absorb: {attribute: Damage, amount: 4}
      cues: [Cue.Eat]
      modifiers: [{attribute: Damage, op: AddBase, magnitude: 10}, {attribute: After, op: AddBase, magnitude: 1}]
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: SelfEating, target: x}
  - {t: 5, type: expect, actor: x, base: {Health: 94, After: 1}, stacks: {SelfEating: 0}, cues: {Cue.Eat: {added: 1, executed: 1, removed: 1}}}
---
name: executeOn goes first, has one stack and no cues, and is never refused
rules:
  aggregation: unreal
  attributes: {Order: {}}
  executions:
    One: {outputs: [{attribute: Order, op: Override, value: target.Order * 10 + stacks}]}
  effects:
    Bomb:
      duration: 2
      stacking: {by: target}
      requireToApply: {none: [Armed]}
      grantTags: [Armed]
      executeOn: [apply, end]
      executions: [One]
      cues: [Cue.Bomb]
      onApply: [Two]
      onRemove: [Two]
    Two: {modifiers: [{attribute: Order, op: Override, magnitude: {formula: target.Order * 10 + 2}}]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Bomb, target: x, stacks: 5}
  - {type: remove, target: x, effect: Bomb}
  - {type: expect, actor: x, base: {Order: 1212}, executions: {Bomb: 2}, cues: {Cue.Bomb: {added: 1, executed: 0, removed: 1}}}
