skills:
  s:
    {startup: 1, active: 2, recovery: 2, cost: {m: 1}, cooldown: 9, charges: 2, tags: [k], select: {order: lowest_hp},
     timeline: [{type: projectile, frame: 1, projectile: p, count: 2, spread: 30, offset: [0, 1, 0]},
       {type: summon, frame: 2, character: h, duration: 1s, when: chance(0.2)}, {type: grab, frame: 2, break_button: x, break_window: 2},
       {type: throw, frame: 4, reaction: {duration: 5, distance: 2}, hit: {damage: 1}},
       {type: modifier, from: 1, to: 3, attribute: hp, percent: 10}, {type: armor, frame: 1, tags: [k]},
       {type: hit, from: 2, to: 3, every: 1, damage: 2, crit: {chance: 0.5}, pushback: {distance: 1}, shape: {kind: sector, radius: 2, angle: 90}}]}
buffs:
  b: {duration: 20, period: 5, damage: source.z, absorb: 3, stacking: independent, max_stacks: 3, control: root,
      modifiers: [{attribute: z, multiply: 2}], triggers: [{on: end, do: [{type: cooldown, skill: s}, {type: cast, skill: s}]}]}
projectiles:
  p: {path: homing, speed: 20, turn_rate: 200, pierce: 1, bounce_range: 5, clash: 1, hit: {damage: travelled, effects: [{type: buff, buff: b}]},
      triggers: [{on: end, do: [{type: area, area: {shape: {kind: ring, inner: 1, radius: 3}, duration: 9, period: 3, hit_on: [enter, period], hit: {hitstun: 2}}}]}]}
characters:
  h: {attributes: {hp: 90, z: self.hp / 90}, resources: {m: {max: 9, regen: 2}}, skills: [s], reaction_time: 3, facing: target,
      triggers: [{on: struck, cooldown: 2, do: [{type: heal, amount: event.amount, select: {from: all, count: 2, chain: true}}]}],
      policy: [{cast: s}, {guard: true, when: target.using("k")}, {move: toward_target}]}
scenarios:
  a:
    rules: {damage: raw / (1 + target.z), hitstun: raw - target.combo_hits, input_buffer: 2, timeout: most_hp}
    arena: {objects: [{id: o, position: [1, 0, 1], character: {attributes: {hp: 5}, object: {pushable: true, carryable: true}}}]}
    actors: [{id: a, character: h}, {id: b, character: h, position: [0, 0, 2]}]
