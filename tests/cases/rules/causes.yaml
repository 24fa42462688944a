# Events name the cast, and damage the hit, that caused them.

a shot keeps its cast when a later one has begun:
  actors: {b: [0, 0, 10]}
  skills:
    shoot: [{type: projectile, projectile: {speed: 20, range: 30, hit: {damage: 5}}}]
    shout: [{type: sound, name: roar}]
  inputs: [0 a cast shoot, 12 a cast shout, 15 b cast shout]
  events:
    skill_start .actor .cast: [[a, 1], [a, 2], [b, 3]]
    sound .cast: [2, 3]
    projectile_start|hit|damage|projectile_end .cast: [1, 1, 1, 1]

a pulse names the cast that last applied its buff:
  buffs: {burn: {duration: 50, period: 20, damage: 1}}
  skill: [{type: hit, effects: [{type: buff, buff: burn}]}]
  inputs: [0 a cast s, 30 a cast s]
  events:
    buff_start|buff_refresh .cast: [1, 2]
    damage .tick .cast .hit: [[20, 1, null], [40, 2, null], [60, 2, null], [80, 2, null]]

an area and a pushback keep their cast:
  areas: {pool: {shape: {kind: sphere, radius: 3}, duration: 20, hit_on: expire, hit: {damage: 1, pushback: {distance: 1, duration: 20}}}}
  skills: {pour: [{type: area, area: pool}], wait: []}
  inputs: [0 a cast wait, 12 a cast pour, 25 a cast wait]
  events:
    area_start|area_end|hit|damage|move_start|move_end .cast: {count: 6, each: 2}

each victim's damage names its own hit:
  actors: {c: [0, 0, -2]}
  skill:
    - {type: hit, damage: 5, shape: {kind: sphere, radius: 3}}
    - {type: hit, damage: 9}
    - {type: damage, frame: 2, amount: 1}
  events:
    hit .hit .target: [[1, b], [2, b], [3, c]]
    damage .hit .target .amount: [[1, b, 5], [2, b, 9], [3, c, 5], [null, b, 1]]

a passive's damage has no cast:
  actors: {b: {character: thorny}}
  characters: {thorny: {attributes: {hp: 100}, triggers: [{on: struck, do: [{type: damage, who: target, amount: 2}]}]}}
  skill: [{type: hit, damage: 5}]
  events:
    damage .actor .cast: [[a, 1], [b, null]]
