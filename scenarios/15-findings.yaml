name: A magnitude that is not finite is left out, and an overflow is held at the largest float
rules:
  aggregation: unreal
  attributes: {A: {base: 5}, B: {}, Divisor: {base: 0}, Huge: {base: 3e38}}
  executions: {Root: {outputs: [{attribute: A, value: sqrt(0 - 1)}, {attribute: B, value: 1}]}}
  effects:
    Root: {executions: [Root]}
    Share: {duration: infinite, modifiers: [{attribute: A, op: AddBase, magnitude: {formula: 8 / target.Divisor}}]}
    Two: {duration: 1, modifiers: [{attribute: Divisor, op: Override, magnitude: 2}]}
    Double: {modifiers: [{attribute: Huge, op: MultiplyCompound, magnitude: -2}]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Root, target: x}
  - {type: apply, effect: Share, target: x}
  - {type: expect, actor: x, current: {A: 5, B: 1}, findings: {not-finite: 2}}
  - {type: apply, effect: Two, target: x}
  - {type: expect, actor: x, current: {A: 9}}
  - {t: 1, type: apply, effect: Double, target: x}
  - {type: expect, actor: x, current: {A: 5, Huge: -3.4028235e38}, findings: {not-finite: 2}}
---
name: A duration that is not finite is a tenth of a second, and a computed one is rounded to the microsecond
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Endless: {duration: {formula: 1 / target.A}}
    Third: {duration: {formula: 2 / 3}}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Endless, target: x}
  - {type: apply, effect: Third, target: x}
  - {type: expect, actor: x, remaining: {Endless: 0.1, Third: 0.666667}}
---
name: A missing value is 0, found at each tick but only once for a lasting modifier
rules:
  aggregation: unreal
  attributes: {A: {}, B: {}}
  effects:
    Lasting: {duration: infinite, modifiers: [{attribute: A, op: AddBase, magnitude: {formula: "target.B + setByCaller('Data.X')"}}]}
    Ticking: {duration: 2, period: 1, modifiers: [{attribute: B, op: AddBase, magnitude: {formula: "1 + setByCaller('Data.X')"}}]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Lasting, target: x}
  - {type: expect, findings: {missing-set-by-caller: 1}}
  - {type: apply, effect: Ticking, target: x}
  - {t: 2, type: expect, actor: x, current: {A: 3}, findings: {missing-set-by-caller: 4}}
---
name: A value out of range is used, and found in whichever command sent it
rules:
  aggregation: unreal
  setByCaller: {Data.X: {min: 1, max: 2}}
  attributes: {A: {}}
  abilities: {Cast: {self: [Add, Add]}}
  effects:
    Add: {modifiers: [{attribute: A, op: AddBase, magnitude: {setByCaller: Data.X}}]}
    Drip: {extends: Add, duration: infinite, period: reported}
steps:
  - {t: 0, type: spawn, actor: x, abilities: [Cast]}
  - {type: apply, effect: Add, target: x, setByCaller: {Data.X: 1}}
  - {type: apply, effect: Drip, target: x, setByCaller: {Data.X: 2}}
  - {type: expect, findings: {out-of-range: 0}}
  - {type: apply, effect: Add, target: x, setByCaller: {data.x: 0.5}}
  - {type: period, target: x, effect: Drip, setByCaller: {Data.X: 10}}
  - {type: activate, actor: x, ability: Cast, setByCaller: {Data.X: 100}}
  - {type: makeSpec, spec: s, effect: Add, setByCaller: {Data.X: 1000}}
  - {type: apply, spec: s, target: x}
  - {type: expect, actor: x, base: {A: 1211.5}, findings: {out-of-range: 4}}
---
name: A loop across two actors is frozen where it closes
rules:
  aggregation: unreal
  attributes: {Power: {base: 10}}
  effects:
    Bond: {duration: infinite, modifiers: [{attribute: Power, op: AddBase, magnitude: {attribute: Power, from: source, coefficient: 0.5}}]}
    Train: {modifiers: [{attribute: Power, op: AddBase, magnitude: 10}]}
steps:
  - {t: 0, type: spawn, actor: a}
  - {type: spawn, actor: b}
  - {type: apply, effect: Bond, source: a, target: b}
  - {type: apply, effect: Bond, source: b, target: a}
  - {type: apply, effect: Train, target: b}
  - {type: expect, actor: a, current: {Power: 17.5}, findings: {cycle: 1}}
  - {type: expect, actor: b, current: {Power: 28.75}}
---
name: Follow-ups stop after a thousand
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Echo: {onApply: [Echo], modifiers: [{attribute: A, op: AddBase, magnitude: 1}]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Echo, target: x}
  - {type: expect, actor: x, base: {A: 1001}, findings: {loop: 1}}
---
name: An effect that inhibits itself stops after a hundred changes
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Flicker: {duration: infinite, grantTags: [Lit], requireOngoing: {none: [Lit]}, cues: [Cue.Lit]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Flicker, target: x}
  - {type: expect, actor: x, tags: {Lit: 1}, cues: {Cue.Lit: {added: 51, removed: 50}}, findings: {loop: 1}}
---
name: Ticks at one instant stop after ten thousand, and time goes on
rules:
  aggregation: unreal
  attributes: {A: {}}
  executions:
    Again:
      outputs: [{attribute: A, value: 1}]
      effects: [{effect: Spin, if: target.A < 10000}]
  effects:
    Spin: {duration: 1, period: 1, stacking: {limit: 1}, executions: [Again]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Spin, target: x}
  - {type: expect, actor: x, base: {A: 10000}, findings: {loop: 1}}
  - {t: 1, type: expect, actor: x, base: {A: 10001}, findings: {loop: 1}}
---
name: Fifty thousand timers stop the clock, and the next command carries on
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Hum: {duration: infinite, period: 0.001, executeOnApplication: false, modifiers: [{attribute: A, op: AddBase, magnitude: 1}]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Hum, target: x}
  - {t: 51, type: advance, refused: limit}
  - {type: expect, actor: x, base: {A: 50000}}
  - {t: 51, type: expect, actor: x, base: {A: 51000}, findings: {time-reversed: 0}}
---
name: A command may be dated a day ahead and no more, and a refused one still moves the clock
rules:
  aggregation: unreal
  attributes: {A: {}}
  effects:
    Long: {duration: 100000}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: apply, effect: Long, target: x}
  - {t: 86400.000001, type: advance, refused: limit}
  - {type: expect, actor: x, remaining: {Long: 100000}}
  - {t: 86400, type: despawn, actor: nobody, refused: unknown-actor}
  - {type: expect, actor: x, remaining: {Long: 13600}}
  - {t: -1, type: advance}
  - {type: expect, actor: x, remaining: {Long: 13600}, findings: {time-reversed: 1}}
---
name: An observation within its tolerance is adopted all the same, and one at the minimum is a death
rules:
  aggregation: unreal
  attributes: {Health: {base: 100, min: 0, max: 100, signalAtMin: Event.Death, onMin: [Dead]}, Credit: {}}
  effects:
    Dead: {modifiers: [{attribute: Credit, op: AddBase, magnitude: {formula: 1 + source.Health + isSelf}}]}
steps:
  - {t: 0, type: spawn, actor: x}
  - {type: observe, actor: x, attribute: Health, value: 98, tolerance: 2, adopt: true}
  - {type: expect, actor: x, base: {Health: 98}, findings: {mismatch: 0}}
  - {type: observe, actor: x, attribute: health, value: 500, adopt: true}
  - {type: expect, actor: x, base: {Health: 100}, findings: {mismatch: 1}}
  - {type: observe, actor: x, attribute: Health, value: 0, adopt: true}
  - {type: expect, actor: x, base: {Credit: 1}, signals: {Event.Death: 1}, findings: {mismatch: 2}}
