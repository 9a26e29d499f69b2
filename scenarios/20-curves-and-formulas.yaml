name: A cubic curve follows its tangents, and each key says how the curve leaves it
rules:
  aggregation: unreal
  curves:
    Swell:
      interpolation: cubic
      keys:
        0: {value: 0, leave: 6}
        4: {value: 16, arrive: 3, leave: 99, interpolation: linear}
        6: {value: 20, interpolation: constant}
        8: 30
        12: 62
  attributes: {A: {}}
  effects:
    Set: {modifiers: [{attribute: A, op: Override, magnitude: {curve: Swell}}]}
steps:
  - {t: 0, type: spawn, actor: a}
  # The Bézier through 0, 8, 12 and 16.
  - {type: apply, effect: Set, target: a, level: 1}
  - {type: expect, actor: a, base: {A: 5.3125}}
  - {type: apply, effect: Set, target: a, level: 2}
  - {type: expect, actor: a, base: {A: 9.5}}
  - {type: apply, effect: Set, target: a, level: 5}
  - {type: expect, actor: a, base: {A: 18}}
  - {type: apply, effect: Set, target: a, level: 7}
  - {type: expect, actor: a, base: {A: 20}}
  # Flat at both ends: 30 + 32 * (3/16 - 2/64).
  - {type: apply, effect: Set, target: a, level: 9}
  - {type: expect, actor: a, base: {A: 35}}
  - {type: apply, effect: Set, target: a, level: 50}
  - {type: expect, actor: a, base: {A: 62}}
---
name: Remainders, exponentials and logarithms
rules:
  aggregation: unreal
  attributes: {A: {}, B: {}, C: {}, D: {}, E: {base: 1}}
  executions:
    Sums:
      outputs:
        - {attribute: A, value: 1 + 2 * 7 % 4}
        - {attribute: B, value: -7.5 % 2}
        - {attribute: C, value: exp(1)}
        - {attribute: D, value: log(10)}
        - {attribute: E, value: log(0)}
        - {attribute: E, value: 1 % 0}
  effects: {Run: {executions: [Sums]}}
steps:
  - {t: 0, type: spawn, actor: a}
  - {type: apply, effect: Run, target: a}
  - {type: expect, actor: a, base: {A: 3, B: -1.5, C: 2.7182817, D: 2.3025851, E: 1}, findings: {not-finite: 2}}
---
name: A lasting modifier follows another effect's stacks, and a hit can count its source's
rules:
  aggregation: unreal
  attributes: {Speed: {base: 100}, Health: {base: 100}}
  effects:
    Frostbitten:
      duration: infinite
      modifiers: [{attribute: Speed, op: AddBase, magnitude: {formula: "-10 * stacksOf(target, 'Chill')"}}]
    Chill: {duration: 2, stacking: {by: source, expiry: removeOne}}
    Finisher: {modifiers: [{attribute: Health, op: AddBase, magnitude: {formula: "-5 * STACKSOF(Source, 'chill')"}}]}
steps:
  - {t: 0, type: spawn, actor: a}
  - {type: spawn, actor: b}
  - {type: apply, effect: Frostbitten, target: a}
  - {type: apply, effect: Chill, target: a, source: a}
  - {type: apply, effect: Chill, target: a, source: b, stacks: 2}
  - {type: expect, actor: a, current: {Speed: 70}}
  - {type: apply, effect: Finisher, target: b, source: a}
  - {type: apply, effect: Finisher, target: b}
  - {type: expect, actor: b, current: {Health: 85}}
  - {t: 2, type: expect, actor: a, current: {Speed: 90}}
  - {t: 4, type: expect, actor: a, current: {Speed: 100}}
---
name: Tag filters pick the modifiers that a read counts, live, frozen and after a despawn
rules:
  aggregation: unreal
  attributes: {Power: {base: 10}, All: {}, Holy: {}, Wet: {}, Frozen: {}}
  effects:
    Blessing: {duration: 5, tags: [Buff.Holy], modifiers: [{attribute: Power, op: AddBase, magnitude: 1}]}
    Potion: {duration: infinite, modifiers: [{attribute: Power, op: AddBase, magnitude: 100}]}
    Link:
      duration: infinite
      modifiers:
        - {attribute: All, op: AddBase, magnitude: {attribute: Power, from: source}}
        - {attribute: Holy, op: AddBase, magnitude: {attribute: Power, from: source, sourceFilter: [Buff]}}
        - {attribute: Wet, op: AddBase, magnitude: {attribute: Power, from: source, targetFilter: [State.Wet]}}
    Bolt:
      modifiers:
        - {attribute: Frozen, op: AddBase, magnitude: {attribute: Power, from: source, snapshot: true, sourceFilter: [Buff]}}
steps:
  - {t: 0, type: spawn, actor: a}
  - {type: spawn, actor: b}
  - {type: apply, effect: Link, target: b, source: a}
  - {type: apply, effect: Blessing, target: a}
  - {type: tag, actor: a, add: [State.Wet]}
  - {type: apply, effect: Potion, target: a}
  - {type: tag, actor: a, remove: [State.Wet]}
  - {type: makeSpec, spec: bolt, effect: Bolt, source: a}
  - {type: expect, actor: b, current: {All: 111, Holy: 11, Wet: 110}}
  - {t: 5, type: apply, spec: bolt, target: b}
  - {type: expect, actor: b, current: {All: 110, Holy: 10, Wet: 110, Frozen: 11}}
  - {type: despawn, actor: a}
  - {type: adjust, target: b, effect: Link, level: 2}
  - {type: expect, actor: b, current: {All: 110, Holy: 10, Wet: 110}}
---
name: Calculation modifiers and passed-in tags count in one use of an execution only
rules:
  aggregation: unreal
  attributes: {Health: {base: 1000}, Power: {base: 10}, Armor: {base: 4}, Damage: {drains: [Health]}}
  executions:
    Strike:
      let:
        armor: "passedIn('Damage') ? 0 : target.Armor"
      outputs:
        - {attribute: Damage, value: "source.Power + snapshot(source.Damage) + variable('Data.Bonus') - armor"}
  effects:
    Might: {duration: infinite, modifiers: [{attribute: Power, op: MultiplyAdditive, magnitude: 2}]}
    Stagger: {duration: 1}
    Heavy:
      executions:
        - execution: Strike
          passedInTags: [Damage.Piercing]
          effects: [Stagger]
          modifiers:
            - {attribute: Power, from: source, op: AddBase, magnitude: 5}
            - {attribute: Power, op: AddBase, magnitude: 500}
            - {attribute: Damage, from: source, op: AddBase, magnitude: {setByCaller: Data.Damage}}
            - {variable: Data.Bonus, op: AddBase, magnitude: 3}
            - {variable: Data.Bonus, op: MultiplyAdditive, magnitude: 2, when: {target: [State.Wet]}}
        - Strike
    Coded: {executions: [{execution: Strike, modifiers: [{variable: Data.Bonus, op: AddBase, magnitude: {reported: true}}]}]}
steps:
  - {t: 0, type: spawn, actor: a}
  - {type: spawn, actor: b}
  - {type: apply, effect: Might, target: a}
  # (10 + 5) * 2 + 100 + 3, and then 20 - 4.
  - {type: apply, effect: Heavy, target: b, source: a, setByCaller: {Data.Damage: 100}}
  - {type: expect, actor: b, current: {Health: 851}, stacks: {Stagger: 1}}
  - {type: expect, actor: a, current: {Power: 20}}
  # With no source: 5 + 100 + 6, and then nothing.
  - {type: tag, actor: b, add: [State.Wet]}
  - {type: apply, effect: Heavy, target: b, setByCaller: {Data.Damage: 100}}
  - {type: expect, actor: b, current: {Health: 740}}
  - {type: apply, effect: Coded, target: b, source: a}
  - {type: expect, actor: b, current: {Health: 740}, findings: {needs-game: 1}}
