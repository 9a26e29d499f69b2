# yaml-language-server: $schema=../../editor/scenario.schema.json
name: Each further ward gives less armor
rules: rules.yaml
steps:
  - {t: 0, type: spawn, actor: monk}
  - {t: 0, type: apply, effect: Warded, target: monk}
  - {t: 0, type: apply, effect: Ward, target: monk}
  - {t: 1, type: apply, effect: Ward, target: monk}
  - {t: 2, type: apply, effect: Ward, target: monk}
  - {t: 2, type: expect, actor: monk, current: {Armor: 11}}
  - {t: 10, type: expect, actor: monk, current: {Armor: 9}}
---
name: Pellets meet armor one by one, and only a full hit staggers
rules: rules.yaml
steps:
  - {t: 0, type: spawn, actor: hunter}
  - {t: 0, type: spawn, actor: boar, attributes: {Armor: 15}}
  - t: 1
    type: apply
    effect: Shotgun
    source: hunter
    target: boar
    setByCaller: {Data.Accuracy: 0.5}
    rolls: [0.1, 0.9, 0.4, 0.7]
  - {t: 1, type: expect, actor: boar, current: {Health: 90}, tags: {State.Staggered: 0}}
  - {t: 2, type: apply, effect: Shotgun, source: hunter, target: boar}
  - {t: 2, type: expect, actor: boar, current: {Health: 70}, tags: {State.Staggered: 1}}
