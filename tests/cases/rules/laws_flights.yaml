# How attacks find their victims. A body has a radius of 0.4 and a height of 1.8. `dash` covers 10 m on
# each of the two ticks after its cast. At 60 m/s a projectile covers a metre a tick.
common:
  anchors:
    - &ball {kind: sphere, radius: 1, offset: [0, 1, 0]}
    - &wide {kind: sphere, radius: 5}
    - &dash {type: move, from: 1, to: 2, distance: 20, through_bodies: true}
    - &wall {kind: box, min: [-20, 0, 0.5], max: [20, 10, 0.7]}
    - &across {position: [-5, 0, 5], yaw: 90}
  projectiles: {p: {speed: 60, hit: {damage: 1}}}
  areas: {z: {shape: *ball, duration: 20, hit_on: [enter, exit], hit: {damage: 1}}}
  skills:
    shoot: [{type: projectile, projectile: p, offset: [0, 1, 0]}]
    lay: [{type: area, area: z, offset: [0, 0, 5]}]
    dash: [*dash]
    blink: [{type: move, mode: instant, distance: 10}]

# Shots and moving bodies

a body that dashes through a slow shot is hit, and carries the shot along:
  actors: {b: {position: [0, 0, 5], yaw: 180}}
  projectiles: {p: {speed: 0.06}}
  inputs: [0 a cast shoot, 0 b cast dash]
  events: {hit .tick .target: [[1, b]], projectile_end .reason .position: [[hit, [0, 1, -5.4]]]}

a shot and a dash that cross at one moment meet:
  # Both are at [0, 5] halfway through tick 1.
  actors: {b: *across}
  projectiles: {p: {speed: 600}}
  inputs: [0 a cast shoot, 0 b cast dash]
  events: {hit: [1]}

a shot misses one who reaches its path after it has gone by:
  actors: {b: {position: [-10, 0, 2], yaw: 90}}
  projectiles: {p: {speed: 600}}
  inputs: [0 a cast shoot, 0 b cast dash]
  events: {hit: []}

a shot does not hit a stretch that was travelled before it spawned:
  actors: {b: {position: [-5, 0, 0], yaw: 90}}
  inputs: [0 b cast dash, 1 a cast shoot]
  events: {hit: []}

a blink passes a shot:
  actors: {b: {position: [0, 0, 5], yaw: 180}}
  projectiles: {p: {speed: 0.06}}
  inputs: [0 a cast shoot, 2 b cast blink]
  events: {hit: []}

a dodge is safe on its last step:
  actors: {b: {position: [0, 0, 15], yaw: 180}}
  projectiles: {p: {speed: 0.06}}
  skill: [*dash, {type: invulnerable, from: 1, to: 2}]
  inputs: [0 a cast shoot, 0 b cast s]
  events: {hit: []}

a burst finds the dashing victim of its shot:
  actors: {b: *across}
  projectiles:
    p:
      speed: 600
      triggers: [{on: end, do: [{type: area, area: {shape: {kind: sphere, radius: 0.2}, hit: {damage: 7}}}]}]
  inputs: [0 a cast shoot, 0 b cast dash]
  events: {damage .tick .amount: [[1, 1], [1, 7]]}

# Hitboxes and moving bodies

a hitbox that is carried past a victim hits it:
  actors: {b: [0, 0, 15]}
  skill: [*dash, {type: hit, from: 1, to: 2, shape: *ball}]
  events: {hit: [2]}

a hitbox that is carried past a victim within one slow tick hits it:
  tick_rate: 10
  actors: {b: [0, 0, 15]}
  skill: [*dash, {type: hit, from: 1, to: 2, shape: *ball}]
  events: {hit: [1]}

a carried hitbox comes from where it first touched:
  actors: {b: [0, 0, 5]}
  skill: [*dash, {type: hit, from: 1, to: 2, shape: *ball}]
  inputs: [0 b guard true, 2 a cast s]
  events: {hit .tick .blocked .side: [[3, true, front]]}

a carried hitbox spends max_targets on the first in its way:
  actors: {b: [0, 0, 9], c: [0, 0, 3]}
  skill: [*dash, {type: hit, from: 1, to: 2, shape: *ball, max_targets: 1}]
  events: {hit .target: [c]}

a window misses what its owner passed before it opened:
  actors: {b: [0, 0, 5], c: [0, 0, 15]}
  skill: [*dash, {type: hit, frame: 2, shape: *ball}]
  events: {hit .target: [c]}

a window that opens within a slow tick misses what was passed before:
  tick_rate: 10
  actors: {b: [0, 0, 5], c: [0, 0, 15]}
  skill: [*dash, {type: hit, frame: 2, shape: *ball}]
  events: {hit .target: [c]}

a window that closes in mid-dash hits what its last frame passes:
  actors: {b: [0, 0, 5], c: [0, 0, 15]}
  skill: [*dash, {type: hit, frame: 1, shape: *ball}]
  events: {hit .tick .target: [[1, b]]}

a window that closes within a slow tick misses what is passed after:
  tick_rate: 10
  actors: {b: [0, 0, 5], c: [0, 0, 15], d: [0, 0, 21]}
  skill: [*dash, {type: hit, frame: 1, shape: *ball}]
  events: {hit .tick .target: [[1, b]]}

a victim who dashes through an open hitbox is hit:
  actors: {b: {position: [-5, 0, 1], yaw: 90}}
  skill: [{type: hit, from: 1, to: 5, shape: *ball}]
  inputs: [0 a cast s, 1 b cast dash]
  events: {hit: [2]}

a window misses one who has dashed by as it opens:
  actors: {b: {position: [-5, 0, 1], yaw: 90}}
  skill: [{type: hit, from: 3, to: 5, shape: *ball}]
  inputs: [0 a cast s, 1 b cast dash]
  events: {hit: []}

a hitbox that blinks past a victim misses it:
  actors: {b: [0, 0, 5]}
  skill: [{type: hit, from: 1, to: 5, shape: *ball}, {type: move, frame: 3, mode: instant, distance: 10}]
  events: {hit: []}

a thrown body meets one who dashes through it:
  # b flies from z = 4.5 to 5.5 in 100 ticks.
  actors: {b: [0, 0, 4.5], c: *across}
  skill:
    - {type: grab}
    - {type: throw, frame: 2, reaction: {kind: back, distance: 1, duration: 100}, hit: {damage: 3}}
  inputs: [0 a cast s, 50 c cast dash]
  events: {damage .tick .target: [[51, c]]}

a dash over a trap touches it:
  characters: {trap: {attributes: {hp: 1}, object: {solid: false, breakable: false}}}
  actors: {b: [9, 0, 0], trap: {character: trap, position: [0, 0, 5]}}
  inputs: [0 a cast dash]
  events: {touch .tick .target: [[1, a]]}

a blink over a trap does not touch it:
  characters: {trap: {attributes: {hp: 1}, object: {solid: false, breakable: false}}}
  actors: {b: [9, 0, 0], trap: {character: trap, position: [0, 0, 5]}}
  inputs: [0 a cast blink]
  events: {touch: []}

# The edges of areas

one who crosses an area within a tick enters and leaves it:
  actors: {b: *across}
  inputs: [0 a cast lay, 2 b cast dash]
  events: {hit: [3, 3]}

one who crosses a ring within a tick enters it twice:
  actors: {b: *across}
  areas: {z: {shape: {kind: ring, radius: 3, inner: 2}, hit_on: enter}}
  inputs: [0 a cast lay, 2 b cast dash]
  events: {hit: [3, 3]}

an area that follows a dash is entered and left by those it passes:
  actors: {b: [0, 0, 5]}
  areas: {z: {follow: true}}
  skill: [*dash, {type: area, area: z}]
  events: {hit: [1, 1]}

an area that follows a blink passes nobody:
  actors: {b: [0, 0, 5]}
  areas: {z: {follow: true}}
  skill: [{type: area, area: z}, {type: move, frame: 3, mode: instant, distance: 10}]
  events: {hit: []}

nobody crosses an area before it exists:
  actors: {b: *across}
  inputs: [0 b cast dash, 1 a cast lay]
  events: {hit: []}

one who blinks out of an area has left it:
  actors: {b: {position: [0, 0, 5], yaw: 90}}
  inputs: [0 a cast lay, 5 b cast blink]
  events: {hit: [0, 5]}

one who is teleported out of an area has left it by the next tick:
  actors: {b: [0, 0, 5]}
  skill: [{type: teleport, who: target, at: self, offset: [0, 0, 20]}]
  inputs: [0 a cast lay, 12 a cast s]
  events: {hit: [0, 13]}

one who goes behind a wall has left the area:
  arena: {solids: [{kind: box, min: [1, 0, 1], max: [20, 9, 1.2]}]}
  actors: {b: {position: [0, 0, 2], yaw: 90}}
  areas: {z: {shape: {radius: 9}}}
  skills: {step: [{type: move, frame: 1, distance: 4}]}
  skill: [{type: area, area: z}]
  inputs: [0 a cast s, 3 b cast step]
  events: {hit: [0, 4]}

a stay ends with an exit or with the area's end, and the dead get neither:
  actors: {b: [0, 0, 4], c: {position: [1, 0, 5], yaw: 90}, d: [-1, 0, 5]}
  areas: {z: {hit_on: [exit, expire]}}
  skill: [{type: damage, who: self, amount: 1000}]
  inputs: [0 a cast lay, 2 d cast s, 5 c cast dash]
  events: {hit .tick .target: [[6, c], [20, b]]}

an area outlives the actor that it follows, and ends where that fell:
  actors: {a: {team: x}, b: [0, 0, 10], c: {team: x, position: [20, 0, 0]}}
  areas: {z: {follow: true, hit_on: expire, triggers: [{on: end, do: [{type: sound, name: pop}]}]}}
  skill: [*dash, {type: area, area: z}, {type: damage, frame: 5, who: self, amount: 1000}]
  events: {area_end .tick .position: [[20, [0, 0, 20]]], sound: [20]}

one whose entry has used up max_targets still gets the exit hit:
  actors: {b: {position: [0, 0, 5], yaw: 90}}
  areas: {z: {hit: {max_targets: 1}}}
  inputs: [0 a cast lay, 5 b cast dash]
  events: {hit: [0, 6]}

# Guarding against areas

an area is blocked by facing its owner, wherever its centre lies:
  actors: {b: [0, 0, 4.9]}
  inputs: [0 b guard true, 2 a cast lay]
  events: {hit .blocked: [true]}

an area is not blocked by facing its centre:
  actors: {b: {position: [0, 0, 4.5], yaw: 0}}
  inputs: [0 b guard true, 2 a cast lay]
  events: {hit .blocked: [false]}

a dead owner's area is blocked by facing the area:
  actors: {a: {team: x}, b: {position: [0, 0, 4.5], yaw: 0}, c: {team: x, position: [20, 0, 0]}}
  areas: {z: {hit_on: expire}}
  skill: [{type: area, area: z, offset: [0, 0, 5]}, {type: damage, who: self, amount: 1000}]
  inputs: [0 b guard true, 2 a cast s]
  events: {hit .blocked: [true]}

# Walls

a wall stops a sword:
  arena: {solids: [*wall]}
  skill: [{type: hit, shape: *wide}]
  events: {hit: []}

a hit may go through walls:
  arena: {solids: [*wall]}
  skill: [{type: hit, shape: *wide, through_walls: true}]
  events: {hit: [0]}

a wall stops a hit effect that has a shape, and not one that has none:
  arena: {solids: [*wall]}
  buffs: {x: {triggers: [{on: start, do: [{type: hit, shape: *wide, damage: 1}]}]}}
  skill: [{type: buff, buff: x}, {type: hit, damage: 2}]
  events: {damage .amount: [2]}

a wall of several solids has no seams:
  arena:
    solids:
      - {kind: box, min: [-20, 0, 0.5], max: [0, 0.9, 0.7]}
      - {kind: box, min: [-20, 0.9, 0.5], max: [0, 9, 0.7]}
      - {kind: box, min: [0, 0, 0.5], max: [20, 9, 0.7]}
  skill:
    - {type: hit, shape: *wide}
    - {type: projectile, projectile: p, offset: [0, 1, 0]}
    - {type: projectile, projectile: p, offset: [-0.1, 0.9, 0]}
    - {type: projectile, projectile: p, offset: [0.1, 0, 0]}
  events: {hit: [], projectile_end .reason: [wall, wall, wall]}

a low wall stops neither a sword nor a blast on the ground:
  arena: {solids: [{kind: box, min: [-20, 0, 0.5], max: [20, 1.6, 0.7]}]}
  skill: [{type: hit, shape: *wide}, {type: area, area: {shape: *wide, hit: {}}}]
  events: {hit: [0, 0]}

a pillar hides only one who is wholly behind it:
  arena: {solids: [{kind: box, min: [-0.3, 0, 1], max: [0.3, 9, 1.5]}]}
  actors: {b: [0, 0, 2], c: [0.9, 0, 3]}
  skill: [{type: hit, shape: *wide}]
  events: {hit .target: [c]}

a ramp hides nobody who stands on it:
  arena: {solids: [{kind: ramp, min: [-5, 0, 0], max: [5, 4, 8], rises: +z}]}
  actors: {a: [0, 0.5, 1], b: [0, 2, 4]}
  skill: [{type: hit, shape: *wide}, {type: area, offset: [0, 0, 1], area: {shape: *wide, hit: {}}}]
  events: {hit: [0, 0]}

a floor hides one who is beneath it, even from a wide shot:
  arena: {solids: [{kind: box, min: [-20, 2, -20], max: [20, 2.1, 20]}]}
  actors: {a: [0, 2.1, 0], b: [0, 0, 3]}
  projectiles: {p: {radius: 2, range: 10}}
  skill: [{type: area, area: {shape: *wide, hit: {}}}, {type: projectile, projectile: p, offset: [0, 1, 0]}]
  events: {hit: [], projectile_end .reason: [range]}

a hidden victim is hit when it comes into view:
  # b's body is at x = 2 by tick 4, far out of the pillar's shadow.
  arena: {solids: [{kind: box, min: [-0.3, 0, 1], max: [0.3, 9, 1.5]}]}
  actors: {b: {position: [0, 0, 2], yaw: 90}}
  skills: {step: [{type: move, frame: 1, distance: 2}]}
  skill: [{type: hit, from: 1, to: 8, shape: *wide}]
  inputs: [0 a cast s, 3 b cast step]
  events: {hit: [4]}

a burst on a wall reaches only that side of it:
  arena: {solids: [{kind: box, min: [-20, 0, 3], max: [20, 9, 3.2]}]}
  actors: {b: [0, 0, 4], c: [2, 0, 2.5]}
  projectiles: {p: {triggers: [{on: end, do: [{type: area, area: {shape: *wide, hit: {}}}]}]}}
  inputs: [0 a cast shoot]
  events: {hit .target: [c]}

a beam is hidden from its place, and not from the middle of its shape:
  arena: {solids: [{kind: box, min: [-20, 0, 3], max: [20, 9, 3.2]}]}
  actors: {b: [0, 0, 6], c: [0, 0, 2]}
  skill: [{type: area, area: {shape: {kind: box, size: [1, 1, 10], offset: [0, 1, 5]}, hit: {}}}]
  events: {hit .target: [c]}

# Muzzles

a wall before the muzzle stops the shot:
  arena: {solids: [*wall]}
  actors: {b: [0, 0, 5]}
  skill: [{type: projectile, projectile: p, offset: [0, 1, 1]}]
  events: {hit: [], projectile_end .tick .reason .position: [[1, wall, [0, 1, 0.5]]]}

a roof below the muzzle stops the shot from rising:
  arena: {solids: [{kind: box, min: [-20, 2, -20], max: [20, 2.1, 20]}]}
  actors: {b: [0, 2.1, 5]}
  skill: [{type: projectile, projectile: p, offset: [0, 3, 0]}]
  events: {hit: []}

one who stands before the muzzle is hit:
  skill: [{type: projectile, projectile: p, offset: [0, 1, 3]}]
  events: {hit: [1], projectile_end .position: [[0, 1, 1.1]]}

one who follows a retreating shooter past the muzzle is hit:
  # The shot spawns at z = 0 on tick 1, on which a goes on to -10 and b to -8.5.
  skill:
    - {type: move, from: 1, to: 1, distance: -10}
    - {type: projectile, frame: 2, projectile: p, offset: [0, 1, 0]}
  skills: {chase: [{type: move, from: 1, to: 1, distance: 10}]}
  inputs: [0 a cast s, 0 b cast chase]
  events: {hit: [2]}

a wide shot meets nothing behind its owner:
  arena: {solids: [{kind: box, min: [-20, 0, -0.7], max: [-0.5, 9, -0.5]}]}
  actors: {b: [0, 0, 10], c: [0, 0, -1]}
  projectiles: {p: {radius: 1}}
  skill: [{type: projectile, projectile: p, offset: [0, 1, 2]}]
  events: {hit .target: [b]}

a shot at the target, or from the sky, has no muzzle behind a wall:
  arena: {solids: [*wall, {kind: box, min: [-20, 3, -20], max: [20, 3.2, 0.5]}]}
  actors: {b: [0, 0, 5]}
  projectiles: {p: {path: homing}}
  skill:
    - {type: projectile, projectile: p, at: target, offset: [0, 1, -2]}
    - {type: projectile, projectile: p, offset: [0, 20, 2]}
  events: {projectile_end .reason: [hit, hit]}

a shot that splits beyond its victim does not hit that victim again:
  actors: {b: [0, 0, 5], c: [0, 0, 6]}
  projectiles:
    p: {radius: 0.3, triggers: [{on: end, do: [{type: projectile, projectile: q, offset: [0, 0, 3]}]}]}
    q: {speed: 60, hit: {damage: 2}}
  inputs: [0 a cast shoot]
  events: {damage .target .amount: [[b, 1], [c, 2]]}

a ricochet leaves the wall that its shot has struck:
  arena: {solids: [*wall]}
  projectiles:
    p: {triggers: [{on: end, do: [{type: projectile, projectile: q, yaw: 180, offset: [0, 0.5, -1]}]}]}
    q: {speed: 60, range: 2}
  inputs: [0 a cast shoot]
  events: {projectile_end .reason .position: [[wall, [0, 1, 0.5]], [range, [0, 1.5, -2.5]]]}

# Homing

a homing shot finds a low hurtbox:
  # It heads for [0, 0.45, 6], and meets the box at z = 5 after 5.02 m.
  fighter: {hurtboxes: [{shape: {kind: box, size: [1, 0.6, 2], offset: [0, 0.3, 0]}}]}
  actors: {b: [0, 0, 6]}
  projectiles: {p: {path: homing, only_target: true, speed: 20}}
  inputs: [0 a cast shoot]
  events: {hit: [16]}

a homing shot finds a hurtbox beside the body:
  # b faces -z, so the ball is at [-3, 1, 4], which is 5 m off.
  fighter: {hurtboxes: [{shape: {kind: sphere, radius: 0.5, offset: [3, 1, 0]}}]}
  actors: {b: {position: [0, 0, 4], yaw: 180}}
  projectiles: {p: {path: homing}}
  inputs: [0 a cast shoot]
  events: {hit: [5]}

a homing shot whose muzzle lies beyond its target still comes from the front:
  projectiles: {p: {path: homing}}
  skill: [{type: projectile, projectile: p, offset: [0, 1, 3]}]
  inputs: [0 b guard true, 2 a cast s]
  events: {hit .tick .blocked .side: [[3, true, front]]}

a homing shot flies its curve at a coarse tick rate: &half_circle
  # At 60 m/s and 720 degrees a second it flies a half circle of radius 4.77 m, round the post, to b.
  tick_rate: 10
  actors: {b: [10.5, 0, 0]}
  arena: {solids: [{kind: box, min: [3, 0, 0.5], max: [6, 3, 2.5]}]}
  projectiles: {p: {path: homing, speed: 60, turn_rate: 720}}
  inputs: [0 a cast shoot]
  events: {projectile_end .reason: [hit]}

a homing shot keeps to its circle at a coarse tick rate: &circle
  # At 60 m/s and 90 degrees a second the radius is 38.2 m, and its 20 m of range are 30 degrees.
  tick_rate: 30
  actors: {b: [500, 0, 0]}
  projectiles: {p: {path: homing, speed: 60, turn_rate: 90, range: 20}}
  inputs: [0 a cast shoot]
  events: {projectile_end .position: [[{between: [5.11, 5.13]}, 1, {between: [19.09, 19.11]}]]}

a homing shot keeps to its circle at a fine tick rate:
  <<: *circle
  tick_rate: 240

a homing shot flies the same curve at a fine tick rate:
  <<: *half_circle
  tick_rate: 240

a very fast homing shot does not miss a dash:
  actors: {b: *across}
  projectiles: {p: {path: homing, speed: 5000}}
  inputs: [0 a cast shoot, 0 b cast dash]
  events: {hit: [1]}

an evaded shot flies on, and does not come back:
  actors: {b: [0, 0, 6]}
  projectiles: {p: {path: homing, only_target: true}}
  skill: [{type: invulnerable, from: 1, to: 10}]
  inputs: [0 a cast shoot, 0 b cast s]
  events: {evade: [6], hit: [], projectile_end .tick .reason .position: [[100, range, [0, 1, 100]]]}

a slow shot does not wait inside a dodge:
  projectiles: {p: {speed: 1, radius: 1.2}}
  skill: [{type: invulnerable, from: 1, to: 10}]
  inputs: [0 a cast shoot, 0 b cast s]
  events: {evade: [1], hit: []}

a homing shot does not wait out an immunity:
  actors: {b: [0, 0, 6]}
  projectiles: {p: {path: homing, hit: {tags: [magic]}}}
  buffs: {x: {duration: 20, immune: [magic]}}
  skill: [{type: buff, buff: x}]
  inputs: [0 a cast shoot, 0 b cast s]
  events: {hit: [], projectile_end .reason .position: [[range, [0, 1, 100]]]}

a widening shot turns no faster than its turn_rate:
  # On its first tick it flies a sixth of a metre at each of 2.5, 7.5 and so on to 27.5 degrees.
  actors: {b: [50, 0, 0]}
  projectiles: {p: {path: homing, turn_rate: 1800, range: 10, end_radius: 1}}
  inputs: [0 a cast shoot]
  ticks: {1: {projectiles: [{position: [0.256, 1, 0.955]}]}}

# Clashes and volleys

a clash's figure is spent once on shots that come together:
  actors: {b: [0, 0, 10]}
  projectiles: {p: {clash: 1}}
  skill: [{type: projectile, projectile: p, offset: [0, 1, 0], count: 2}]
  inputs: [0 a cast s, 0 b cast shoot]
  events: {projectile_end .tick .reason: [[5, clash], [5, clash], [10, hit]], hit .target: [b]}

a strong shot clashes with each that it meets within a tick:
  actors: {b: [0, 0, 20]}
  projectiles: {p: {speed: 6000, clash: 2}, q: {speed: 1, clash: 1}}
  skill:
    - {type: projectile, projectile: q, offset: [0, 1, 3]}
    - {type: projectile, projectile: q, offset: [0, 1, 6]}
  inputs: [0 b cast s, 2 a cast shoot]
  events: {projectile_end .tick .reason: [[3, clash], [3, clash], [3, clash]], hit: []}

two arcs clash at their tops within one tick:
  actors: {b: [0, 0, 10]}
  projectiles: {p: {path: parabola, height: 3, range: 10, speed: 6000, radius: 0.05, clash: 1}}
  inputs: [0 a cast shoot, 0 b cast shoot]
  events: {projectile_end .tick .reason: [[1, clash], [1, clash]]}

shots whose muzzles have passed each other clash:
  actors: {b: [0, 0, 3]}
  projectiles: {p: {clash: 1}}
  skill: [{type: projectile, projectile: p, offset: [0, 1, 2]}]
  inputs: [0 a cast s, 0 b cast s]
  events: {projectile_end .reason .position: [[clash, [0, 1, 1.5]], [clash, [0, 1, 1.5]]]}

the pellet that arrives first is the one that hits:
  actors: {b: [0, 0, 5]}
  projectiles: {p: {speed: 600, volley: true}, q: {speed: 1200, volley: true, hit: {damage: 2}}}
  skill:
    - {type: projectile, projectile: p, offset: [0, 1, 0]}
    - {type: projectile, projectile: q, offset: [0, 1, 0]}
  events: {damage .amount: [2]}

of those that a shot touches from the start, the nearest is hit:
  actors: {b: [0, 0, 1.5], c: [1, 0, 0]}
  projectiles: {p: {radius: 2}}
  inputs: [0 a cast shoot]
  events: {hit .target: [c]}
