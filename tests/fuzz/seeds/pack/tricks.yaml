skills:
  s:
    {frames: 9, aimed: true, range: 5, cancelable: true,
     timeline: [{type: projectile, frame: 1, projectile: p, direction: aim},
       {type: projectile, frame: 2, projectile: {path: parabola, speed: 9, range: 3, height: 1, radius: 0.5, hit: {damage: 1}}},
       {type: area, frame: 2, at: aim, area: r}, {type: dismiss, frame: 8, area: r}, {type: teleport, frame: 9, at: target},
       {type: invulnerable, from: 1, to: 2}, {type: hurtbox, from: 3, to: 4, shape: {kind: capsule, radius: 1, height: 3, axis: z}},
       {type: trigger, from: 1, to: 9, on: evade, do: [{type: buff, buff: b, stacks: 2}]},
       {type: hit, frame: 5, chip: 1, blockstun: 3, block_pushback: {distance: 1}, reaction: {kind: rise, height: 1, duration: 4}},
       {type: remove_buff, frame: 7, tags: [k], only_mine: true}, {type: sound, frame: 1, name: n}]}
buffs:
  b: {tags: [k], duration: 9, stacking: stack, group: g, immune: [k], control: [stun, silence], modifiers: [{attribute: move_speed, set: 1}],
      triggers: [{on: start, do: [{type: resource, resource: m, amount: -1, as_source: true}]}]}
projectiles:
  p: {path: polyline, points: [[1, 1, 1], [0, 1, 4]], speed: 30, radius: 1, volley: true, hit: {every: 2, hitstop: 1, filter: not target.stunned}}
areas:
  r: {shape: {kind: box, size: [2, 2, 2]}, duration: 30, follow: true, hit_on: [spawn, exit, expire], hit: {targets: all, max_targets: 1, damage: 4}}
characters:
  h: {attributes: {hp: 30, fly_speed: 2}, resources: {m: {max: 3}}, skills: [s], hurtboxes: [{shape: {kind: sphere, radius: 1}, multiplier: 2}],
      triggers: [{on: death, do: [{type: damage, amount: 9, select: {within: 9}}]}]}
scenarios:
  a:
    arena: {objects: [{id: o, position: [0, 0, 1], character: {attributes: {hp: 5}, object: {solid: false},
      triggers: [{on: touch, do: [{type: hit, reaction: {kind: down, duration: 3, down_time: 5}}]}]}}]}
    actors: [{id: a, character: h, policy: [{cast: s}]}, {id: b, character: h, position: [0, 0, 3], yaw: 180}]
    inputs: [{tick: 0, actor: b, guard: true}, {tick: 1, actor: a, aim: [0, 0, 3]}, {tick: 20, actor: b, cast: s},
      {tick: 50, actor: b, press: fly}, {tick: 51, actor: b, stick: [0, -1]}, {tick: 70, actor: b, release: fly},
      {tick: 90, actor: b, press: crouch}, {tick: 99, actor: b, camera: 90}, {tick: 99, actor: b, target: o}]
