name: A fireball hits for 80 and burns for 30
rules: ../examples/arena/rules.yaml
steps:
  - {t: 0, type: spawn, actor: mage, archetype: Mage}
  - {type: spawn, actor: ranger, archetype: Ranger}
  - {type: activate, actor: mage, ability: Fireball, targets: [ranger]}
  - {type: expect, actor: ranger, current: {Health: 320}, tags: {State.Burning: 1}}
  - {t: 1, type: activate, actor: mage, ability: Fireball, targets: [ranger], refused: cooldown}
  - {t: 3, type: expect, actor: ranger, current: {Health: 290}, executions: {Burn: 3}, stacks: {Burn: 0}}
