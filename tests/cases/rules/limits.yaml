# No pack can hang a tick or grow without bound, and each limit is reported once. The figures are
# those of docs/limits.md for two actors.
common:
  duration: 20
  anchors: [&ball {kind: sphere, radius: 9}]

buffs:
  buffs: {x: {stacking: independent}}
  skill: [{type: loop, from: 1, to: 1, times: 400}, {type: buff, buff: x}]
  duration: 500
  events: {buff_start: {count: 384}, warning .tick .code: [[384, buff_limit]]}

projectiles:
  skill: [{type: projectile, count: 1000, offset: [0, 5, 0], projectile: {speed: 1}}]
  events: {projectile_start: {count: 320}, warning .code: [projectile_limit]}

projectiles that split for ever:
  projectiles: {p: {speed: 60, range: 1, triggers: [{on: end, do: [{type: projectile, projectile: p, count: 2}]}]}}
  skill: [{type: projectile, projectile: p, offset: [0, 5, 0]}]
  events: {projectile_start: [0, 1, 1], warning: []}

areas:
  skill: [{type: loop, from: 1, to: 1, times: 200}, {type: area, area: {shape: *ball, duration: 60s}}]
  duration: 300
  events: {area_start: {count: 160}, warning .code: [area_limit]}

summons that summon:
  characters:
    imp: {attributes: {hp: 1}, skills: [s], policy: [{cast: s}]}
  skill: {frames: 1, timeline: [{type: summon, character: imp, offset: [0, 0, -1]}]}
  events: {summon: {count: 66}, warning .code: [summon_limit]}

a skill that casts itself:
  skill: [{type: cast, skill: s}]
  events: {skill_start: {count: 17}, warning .code: [cast_limit]}

passes on one tick:
  skill: {speed: 1000, timeline: [{type: loop, from: 1, to: 1, times: 1000000}]}
  events: {loop tick=1: {count: 64}, warning .code: [pass_limit]}

a period of nothing:
  buffs: {x: {duration: 2, period: self.attack - 100, damage: 1}}
  skill: [{type: buff, buff: x}]
  events: {damage: {count: 32}, warning .code: [period_limit]}

a long chain of triggers:
  # Each of 13 bearers passes the blow to the next.
  fighter: {triggers: [{on: struck, do: [{type: hit, damage: 1, select: {filter: target.hp == 1000}}]}]}
  actors: {c: [0, 0, 3], d: [0, 0, 4], e: [0, 0, 5], f: [0, 0, 6], g: [0, 0, 7], h: [0, 0, 8], i: [0, 0, 9],
           j: [0, 0, 10], k: [0, 0, 11], l: [0, 0, 12], m: [0, 0, 13], n: [0, 0, 14], o: [0, 0, 15]}
  skill: [{type: hit, damage: 1}]
  events: {damage: {count: 13}, warning .code: [chain_limit]}

effects on one tick:
  fighter: {triggers: [{on: struck, do: [{type: hit, shape: *ball}]}]}
  actors: {c: [0, 0, 3], d: [0, 0, 4], e: [0, 0, 5], f: [0, 0, 6], g: [0, 0, 7], h: [0, 0, 8]}
  skill: [{type: hit, shape: *ball}]
  events: {hit: {count: 1280}, warning .code: [effect_limit]}

waiting input:
  rules: {input_buffer: 100}
  skill: {frames: 100}
  inputs: [0 a cast s, 1 a cast s, 1 a cast s, 1 a cast s, 1 a cast s, 1 a cast s, 1 a cast s, 1 a cast s, 1 a cast s,
           1 a cast s, 1 a cast s, 1 a cast s, 1 a cast s, 1 a cast s, 1 a cast s, 1 a cast s, 1 a cast s, 2 a cast s]
  events: {warning .tick .code: [[2, input_limit]]}

events on one tick:
  fighter:
    triggers:
      - on: struck
        do: [{type: hit, shape: *ball}, &cue {type: sound, name: x}, *cue, *cue, *cue, *cue, *cue, *cue, *cue, *cue,
             *cue, *cue, *cue, *cue]
  actors: {c: [0, 0, 3], d: [0, 0, 4], e: [0, 0, 5], f: [0, 0, 6], g: [0, 0, 7], h: [0, 0, 8]}
  skill: [{type: hit, shape: *ball}]
  events: {warning code=event_limit: [0]}

remembered victims:
  # 272 areas with 8 victims each fill the room for 1024 + 128 x 9, and the projectiles need more.
  actors: {c: [0, 0, 3], d: [0, 0, 4], e: [0, 0, 5], f: [0, 0, 6], g: [0, 0, 7], h: [0, 0, 8], i: [3, 0, 0]}
  duration: 300
  skill:
    - {type: loop, from: 1, to: 1, times: 272}
    - {type: area, area: {shape: *ball, duration: 60s, hit_on: exit, hit: {}}}
    - {type: projectile, offset: [0, 1, 1.5], projectile: {speed: 0.01, pierce: 9, hit: {}}}
  events: {warning .code: [victim_limit]}

an actor placed in a solid:
  arena: {solids: [{kind: box, min: [-1, 0, -1], max: [1, 2, 1]}]}
  events: {warning .tick .code: [[0, buried]]}
  end: {a: {position: [0, 2, 0]}}
