# Hurtboxes on bones. b faces a from 1.5 m, and can be hit only on its head, a ball of 0.2 m.
common:
  anchors:
    - &head {part: head, shape: {kind: sphere, bone: head, radius: 0.2}}
    - &high {type: hit, frame: 20, damage: 1, shape: {kind: sphere, radius: 0.1, offset: [0, 1.6, 1.5]}}
    - &low {type: hit, frame: 20, damage: 2, shape: {kind: sphere, radius: 0.1, offset: [0, 0.6, 1.5]}}
  clips:
    stand: {frames: 1, bones: {head: [{time: 0, position: [0, 1.6, 0]}]}}
    bow: {frames: 1, bones: {head: [{time: 0, position: [0, 0.6, 0]}]}}
    nod: {fps: 60, frames: 100, bones: {head: [{time: 0, position: [0, 1.6, 0]}, {time: 100, position: [0, 0.6, 0]}]}}
  fighter: {hurtboxes: [*head], clips: {idle: stand}}

a hurtbox is where its state's clip has the bone:
  fighter: {clips: {idle: stand, crouch: bow}}
  skill: {frames: 30, timeline: [*high, *low]}
  inputs: [0 a cast s, 0 b press crouch]
  events: {damage .amount: [2]}
  ticks: {5: {b: {hurtboxes: [{part: head, shape: {bone: head, offset: [0, 0.6, 0], rotation: [0, 0, 0, 1]}}]}}}

a state with no clip has the first pose of idle:
  fighter: {clips: {idle: nod}}
  skill: {frames: 99, timeline: [{type: hit, frame: 90, shape: {kind: sphere, radius: 0.1, offset: [0, 1.6, 1.5]}}]}
  inputs: [0 a cast s, 0 b press crouch]
  events: {hit: [89]}

a head that nods into an open hitbox is hit, though nothing else moves:
  fighter: {clips: {idle: nod}}
  skill: {frames: 99, timeline: [{type: hit, from: 1, to: 99, shape: {kind: sphere, radius: 0.105, offset: [0, 0.6, 1.5]}}]}
  events: {hit: [70]}

a head that nods into an area enters it:
  fighter: {clips: {idle: nod}}
  skill: [{type: area, offset: [0, 0.6, 1.5], area: {shape: {kind: sphere, radius: 0.105}, duration: 90, hit_on: enter, hit: {damage: 1}}}]
  events: {hit: [70]}

a skill's clip moves a hurtbox at once, whatever its blend:
  skills: {s: {frames: 30, timeline: [*high, *low]}, duck: {frames: 60, clip: bow, blend_in: 50}}
  inputs: [0 a cast s, 18 b cast duck]
  events: {damage .amount: [2]}

a phase with no clip leaves a hurtbox to the state's:
  skills:
    s: {frames: 30, timeline: [*high, *low]}
    duck: {frames: null, phases: [{name: down, frames: 10, clip: bow}, {name: up, frames: 30}]}
  inputs: [0 a cast s, 0 b cast duck]
  events: {damage .amount: [1]}

an upper-body clip moves the bones that it has, and leaves the others to the legs' clip:
  clips:
    stand: {bones: {foot: [{time: 0, position: [0.2, 0, 0]}]}}
  fighter: {hurtboxes: [*head, {part: foot, shape: {kind: sphere, bone: foot, radius: 0.1}}]}
  skill: {clip: bow, layer: upper}
  ticks: {3: {a: {hurtboxes: [{shape: {offset: [0, 0.6, 0]}}, {shape: {offset: [0.2, 0, 0]}}]}}}

a flinch moves a hurtbox:
  fighter: {clips: {idle: stand, flinch: bow}}
  skill: {frames: 30, timeline: [{type: hit, frame: 1, hitstun: 40}, *high, *low]}
  events: {damage amount=1: [], damage amount=2: [19]}

a window's hurtbox follows its skill's clip:
  fighter: {hurtboxes: null, clips: null}
  skills:
    s: {frames: 30, timeline: [*high, *low]}
    duck: {frames: 60, clip: bow, timeline: [{type: hurtbox, from: 1, to: 60, shape: {kind: sphere, bone: head, radius: 0.2}}]}
  inputs: [0 a cast s, 0 b cast duck]
  events: {damage .amount: [2]}

# The tail leans 45° to b's right, which is −x, from 5 m behind b.
a shot meets a tilted hurtbox far from its body:
  clips: {stand: {bones: {tail: [{time: 0, position: [0, 0, -5], rotation: [0, 0, -45]}]}}}
  fighter: {hurtboxes: [{part: tail, shape: {kind: capsule, bone: tail, radius: 0.1, height: 4.2, offset: [0, 2, 0]}}]}
  projectiles: {dart: {speed: 60, range: 20, radius: 0, hit: {damage: 1}}}
  skill:
    - {type: projectile, frame: 1, projectile: dart, offset: [-2, 2, 0]}
    - {type: projectile, frame: 2, projectile: dart, offset: [2, 2, 0]}
    - {type: projectile, frame: 3, projectile: dart, offset: [-2, 1, 0]}
  events: {hit .tick .part .point: [[7, tail, [-2, 2, 6.4]]]}

a sector meets a tilted box by its corner:
  clips: {stand: {bones: {head: [{time: 0, position: [0, 1, 0], rotation: [0, 45, 0]}]}}}
  fighter: {hurtboxes: [{shape: {kind: box, bone: head, size: [1, 1, 1]}}]}
  skill:
    - {type: hit, frame: 1, damage: 1, shape: {kind: sector, angle: 90, radius: 0.78}}
    - {type: hit, frame: 2, damage: 2, shape: {kind: sector, angle: 90, radius: 0.8}}
  events: {damage .amount: [2]}
