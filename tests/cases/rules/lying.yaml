# One who lies is a low target. b is 1.8 m tall, so it lies 0.45 m high, from tick 3 to tick 62.
common:
  anchors:
    - &floor {type: hit, frame: 1, reaction: {kind: down, duration: 3, down_time: 60}}
    - &high {type: hit, frame: 20, damage: 50, shape: {kind: sphere, radius: 0.2, offset: [0, 1.6, 1.5]}}

a thrust at head height passes over one who lies:
  skill: {frames: 30, timeline: [*floor, *high]}
  end: {b: {hp: 1000}}

a quarter of its height can still be hit:
  skill:
    frames: 30
    timeline:
      - *floor
      - {type: hit, frame: 10, damage: 1, shape: {kind: sphere, radius: 0.2, offset: [0, 0.66, 1.5]}}
      - {type: hit, frame: 20, damage: 50, shape: {kind: sphere, radius: 0.2, offset: [0, 0.64, 1.5]}}
  events: {damage amount=1: [], damage amount=50: [19]}
  ticks: {10: {b: {hurtboxes: [{part: body, shape: {kind: ring, radius: 0.4, height: 0.45}}]}}}

one who is still falling over is tall:
  skill: {frames: 30, timeline: [*floor, {type: hit, frame: 3, damage: 50, shape: {kind: sphere, radius: 0.2, offset: [0, 1.6, 1.5]}}]}
  end: {b: {hp: 950}}

an open hitbox at head height meets one who stands up into it:
  skill: {frames: 90, timeline: [*floor, {type: hit, from: 20, to: 90, damage: 50, shape: {kind: sphere, radius: 0.2, offset: [0, 1.6, 1.5]}}]}
  events: {damage amount=50: [63]}

a character's own hurtboxes lie down too:
  fighter: {hurtboxes: [{part: head, multiplier: 2, shape: {kind: sphere, radius: 0.2, offset: [0, 1.6, 0]}}]}
  skill: {frames: 30, timeline: [*floor, *high]}
  end: {b: {hp: 1000}}

lying_hurtboxes take the disc's place:
  fighter: {lying_hurtboxes: [{part: belly, multiplier: 2, shape: {kind: sphere, radius: 1, offset: [0, 1, 0]}}]}
  skill: {frames: 30, timeline: [*floor, *high]}
  events: {hit tick=19 .part: [belly]}
  end: {b: {hp: 900}}

a level shot flies over one who lies, and a homing one comes down to it:
  actors: {b: [0, 0, 6]}
  projectiles:
    level: {speed: 30, hit: {damage: 1}}
    seeker: {path: homing, speed: 30, hit: {damage: 50}}
  skill:
    frames: 30
    timeline:
      - *floor
      - {type: projectile, frame: 5, projectile: level, offset: [0, 1.2, 0]}
      - {type: projectile, frame: 5, projectile: seeker, offset: [0, 1.2, 0]}
  end: {b: {hp: 950}}
