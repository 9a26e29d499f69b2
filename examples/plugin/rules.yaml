# yaml-language-server: $schema=../../editor/rules.schema.json
name: armory
aggregation: unreal

attributes:
  Health: {base: 100, min: 0}
  Power: {base: 20}
  Spirit: {base: 6}
  Armor: {}
  Damage: {drains: [Health]}

executions:
  Blast: {calculation: Buckshot}

effects:
  Shotgun: {executions: [Blast]}
  Stagger: {duration: 1, grantTags: [State.Staggered]}
  Ward: {duration: 10, tags: [Buff.Ward]}
  Warded:
    duration: infinite
    modifiers:
      - {attribute: Armor, op: AddBase, magnitude: {calculation: LayeredWards}}
