# Projectiles and areas. At 60 m/s a projectile covers a metre a tick. The skill s fires p from a
# metre above the feet, and `lay` spawns the area z.
common:
  anchors: [&ball {kind: sphere, radius: 3, offset: [0, 1, 0]}]
  actors: {b: [0, 0, 10]}
  projectiles: {p: {speed: 60, hit: {damage: 1}}}
  areas: {z: {shape: *ball, hit: {damage: 1}}}
  skills:
    s: [{type: projectile, projectile: p, offset: [0, 1, 0]}]
    lay: [{type: area, area: z}]

a projectile first moves on the tick after it spawns:
  events:
    projectile_start .tick .actor .skill .projectile .position: [[0, a, s, p, [0, 1, 0]]]
    damage .tick .cause .skill: [[10, projectile, s]]
    projectile_end .tick .reason .position: [[10, hit, [0, 1, 9.6]]]
  ticks:
    0: {projectiles: [{actor: a, projectile: p, position: [0, 1, 0]}]}
    1: {projectiles: [{position: [0, 1, 1]}]}
    11: {projectiles: []}

a projectile's fps is its own:
  projectiles: {p: {fps: 20, hit: {hitstun: 5}}}
  events: {stun_end: [25]}

its radius widens it:
  actors: {b: [0.89, 0, 10], c: [-0.91, 0, 5]}
  projectiles: {p: {radius: 0.5}}
  events: {hit .target: [b]}

it ends at its range:
  projectiles: {p: {range: 9.5}}
  events: {hit: [], projectile_end .tick .reason .position: [[10, range, [0, 1, 9.5]]]}

its range is 100 by default:
  actors: {b: [0, 0, -10]}
  events: {projectile_end .tick .position: [[100, [0, 1, 100]]]}

it flies the way its owner faces, from a local offset:
  actors: {a: {yaw: 90}}
  skills: {s: [{type: projectile, projectile: p, offset: [1, 2, 3], yaw: 90}]}
  events: {projectile_start .position: [[3, 2, -1]]}
  ticks: {5: {projectiles: [{position: [3, 2, -6]}]}}

it may fly toward the target or the aim:
  actors: {b: [10, 0, 0], c: [-12, 0, 0]}
  skills:
    s:
      - {type: projectile, projectile: p, offset: [0, 1, 0], direction: toward_target}
      - {type: projectile, projectile: p, offset: [0, 1, 0], direction: aim}
  inputs: [0 a aim -3 0 0, 0 a cast s]
  events: {hit .tick .target: [[10, b], [12, c]]}

it may start at the target or the aim:
  projectiles: {p: {path: line}}
  skills:
    s:
      - {type: projectile, projectile: p, at: target, offset: [0, 5, 0]}
      - {type: projectile, projectile: p, at: aim, offset: [0, 5, 0]}
      - {type: projectile, projectile: p, who: target, at: self, offset: [0, 5, 0]}
  inputs: [0 a aim 3 0 4, 0 a cast s]
  events: {projectile_start .position: [[0, 5, 10], [3, 5, 4], [0, 5, 0]]}

it passes allies:
  actors: {c: {position: [0, 0, 5], team: a}}
  events: {hit .target: [b]}

it meets victims in order of distance, at any speed:
  actors: {c: [0, 0, 5], d: [0, 0, 7]}
  projectiles: {p: {speed: 100000, pierce: 1}}
  end: {b: {hp: 1000}, c: {hp: 999}, d: {hp: 999}}

a slow one pierces each victim once:
  actors: {c: [0, 0, 5]}
  projectiles: {p: {speed: 6, pierce: 5, range: 20}}
  events: {hit .target: [c, b], projectile_end .reason: [range]}

every lets it hit the same victim again:
  # It is inside the body from 9.6 m to 10.4 m: ticks 10 to 13 at 0.25 m a tick from 7.2 m.
  skills: {s: [{type: projectile, projectile: p, offset: [0, 1, 7.2]}]}
  projectiles: {p: {speed: 15, pierce: 9, hit: {every: 2}}}
  events: {hit: [10, 12]}

no speed takes it through a wall:
  arena: {solids: [{kind: box, min: [-5, 0, 5], max: [5, 5, 5.01]}]}
  actors: {c: [0, 0, 3]}
  projectiles: {p: {speed: 100000, pierce: 5}}
  events: {hit .target: [c], projectile_end .tick .reason: [[1, wall]]}

it flies over a low wall:
  arena: {solids: [{kind: box, min: [-5, 0, 5], max: [5, 0.9, 6]}]}
  events: {hit: [10]}

through_walls passes them:
  arena: {solids: [{kind: box, min: [-5, 0, 5], max: [5, 5, 6]}]}
  projectiles: {p: {through_walls: true}}
  events: {hit: [10]}

it passes an invulnerable actor and is not used up:
  actors: {c: [0, 0, 5]}
  skills: {dodge: [{type: invulnerable, from: 1, to: 10}]}
  inputs: [0 a cast s, 0 c cast dodge]
  events: {hit .target: [b], evade .target: [c]}

it strikes the part in its way:
  fighter:
    hurtboxes:
      - {part: head, shape: {kind: sphere, radius: 0.2, offset: [0, 1, 0]}, multiplier: 3}
      - {part: legs, shape: {kind: sphere, radius: 0.3, offset: [0, 0.3, 0]}}
  events: {hit .part: [head], damage .amount: [3]}

a parabola flies over one and lands on another:
  actors: {c: [0, 0, 5]}
  projectiles: {p: {path: parabola, range: 10, height: 4}}
  events: {hit .target: [b]}

a parabola comes down at its range:
  actors: {b: [0, 0, -10]}
  skills: {s: [{type: projectile, projectile: p, offset: [0, 0, 0]}]}
  projectiles: {p: {path: parabola, range: 10, height: 4}}
  events: {projectile_end .position: [[0, 0, 10]]}

a polyline follows its local points and ends with them:
  actors: {a: {yaw: 90}, b: [0, 0, -20]}
  projectiles: {p: {path: polyline, points: [[0, 0, 3], [4, 0, 3]]}}
  events: {projectile_end .tick .position: [[7, [3, 1, -4]]]}
  ticks: {2: {projectiles: [{position: [2, 1, 0]}]}, 5: {projectiles: [{position: [3, 1, -2]}]}}

a fast polyline does not cut its corner:
  actors: {b: [0, 0, 5], c: [2.5, 0, 2.5]}
  projectiles: {p: {path: polyline, speed: 6000, pierce: 3, points: [[0, 0, 5], [5, 0, 5]]}}
  events: {hit .target: [b]}

range is measured along the path:
  projectiles: {p: {path: polyline, range: 5, points: [[0, 0, 3], [4, 0, 3]]}}
  events: {projectile_end .position: [[2, 1, 3]]}

a homing projectile turns at once by default:
  actors: {b: [0, 0, -10]}
  projectiles: {p: {path: homing}}
  events: {hit: [10]}

a homing projectile follows a target that walks:
  projectiles: {p: {path: homing, speed: 10}}
  inputs: [0 a cast s, 0 b stick 1 0]
  events: {hit .target: [b]}

a slow turn_rate misses:
  actors: {b: [10, 0, 0]}
  projectiles: {p: {path: homing, turn_rate: 10, range: 30}}
  events: {hit: [], projectile_end .tick .reason: [[30, range]]}

a homing projectile flies on to where a dead target last stood:
  actors: {c: [0, 0, -50]}
  projectiles: {p: {path: homing}}
  skills: {s: [{type: projectile, projectile: p, offset: [0, 0.9, 0]}, {type: damage, frame: 3, amount: 1000}]}
  events:
    hit: []
    projectile_end: [{tick: {between: [10, 11]}, position: [0, {between: [0, 1.8]}, 10]}]

only_target passes everyone else:
  actors: {c: [0, 0, 5]}
  projectiles: {p: {path: homing, only_target: true}}
  inputs: [0 a target b, 0 a cast s]
  events: {hit .target: [b]}

bounce_range goes on to the nearest new victim while pierce lasts:
  actors: {c: [3, 0, 10], d: [3, 0, 14], e: [3, 0, 18]}
  projectiles: {p: {bounce_range: 5, pierce: 2, hit: {damage: 10 * event.order}}}
  events: {damage .target .amount: [[b, 10], [c, 20], [d, 30]]}

bounce_range has a reach:
  actors: {c: [6, 0, 10]}
  projectiles: {p: {bounce_range: 5, pierce: 2}}
  events: {hit .target: [b]}

count fans projectiles over spread:
  actors: {c: [10, 0, 0], d: [-10, 0, 0]}
  skills: {s: [{type: projectile, projectile: p, offset: [0, 1, 0], count: 3, spread: 180}]}
  end: {b: {hp: 999}, c: {hp: 999}, d: {hp: 999}}

each of a fan is independent:
  actors: {b: [0, 0, 1]}
  skills: {s: [{type: projectile, projectile: p, offset: [0, 1, 0], count: 5, spread: 10}]}
  end: {b: {hp: 995}}

a volley hits a victim once for each cast:
  actors: {b: [0, 0, 1]}
  projectiles: {p: {volley: true}}
  skills: {s: [{type: projectile, projectile: p, offset: [0, 1, 0], count: 5, spread: 10}]}
  inputs: [0 a cast s, 10 a cast s]
  events: {damage: [1, 11]}

equal projectiles clash and both end:
  projectiles: {p: {clash: 1, radius: 0.2, speed: 120}}
  inputs: [0 a cast s, 0 b cast s]
  events: {hit: [], projectile_end .tick .reason: [[3, clash], [3, clash]]}

the stronger of a clash flies on:
  projectiles: {p: {clash: 1, radius: 0.2}, q: {speed: 60, radius: 0.2, clash: 2, hit: {damage: 1}}}
  skills: {big: [{type: projectile, projectile: q, offset: [0, 1, 0]}]}
  inputs: [0 a cast s, 0 b cast big]
  events: {hit .target: [a], projectile_end reason=clash .actor: [a]}

projectiles without clash pass each other:
  projectiles: {p: {radius: 0.2}}
  inputs: [0 a cast s, 0 b cast s]
  events: {hit: [10, 10]}

travelled is the way so far:
  projectiles: {p: {hit: {damage: travelled * 10}}}
  events: {damage .amount: [96]}

a dead owner's projectile and area run on and are credited to it:
  actors: {c: [0, 0, 50]}
  areas: {z: {shape: {radius: 12}, duration: 20, hit_on: expire, hit: {damage: 5}}}
  skills:
    s: [{type: projectile, projectile: p, offset: [0, 1, 0]}, {type: area, area: z}]
    slay: [{type: damage, amount: 1000}]
  inputs: [0 a cast s, 1 b cast slay]
  events: {damage actor=a: [10, 20]}
  end: {a: {hp: 0, damage_dealt: 6}}

an area hits as it spawns, and without a duration ends then:
  actors: {b: [0, 0, 3]}
  inputs: [5 a cast lay]
  events:
    area_start .tick .actor .skill .area .position: [[5, a, lay, z, [0, 0, 0]]]
    damage .tick .cause: [[5, area]]
    area_end: [5]

an area that hits on spawn spares who comes later:
  areas: {z: {duration: 200, hit_on: spawn}}
  inputs: [0 a cast lay, 0 b stick 0 -1]
  events: {hit: [], area_end: [200]}
  ticks: {100: {areas: [{actor: a, area: z, shape: {kind: sphere, radius: 3, center: [0, 1, 0]}}]}}

an area hits on each entry:
  # From 4 m, 8 steps reach 3.4 m. It walks out from tick 12 and comes back from tick 24.
  actors: {b: [0, 0, 4]}
  areas: {z: {duration: 200, hit_on: enter}}
  inputs: [0 a cast lay, 0 b stick 0 -1, 12 b stick 0 1, 24 b stick 0 -1, 36 b stick 0 0]
  events: {hit: [7, 31]}

one who stands in a new area has entered it:
  actors: {b: [0, 0, 2]}
  areas: {z: {duration: 200, hit_on: enter}}
  inputs: [0 a cast lay]
  events: {hit: [0]}

an area hits on exit:
  actors: {b: [0, 0, 3]}
  areas: {z: {duration: 200, hit_on: exit}}
  inputs: [0 a cast lay, 10 b stick 0 1]
  events: {hit: [14]}

an area hits as it expires:
  actors: {b: [0, 0, 3]}
  areas: {z: {duration: 30, hit_on: expire}}
  inputs: [0 a cast lay]
  events: {hit: [30], area_end: [30]}

hit_on may be a list:
  actors: {b: [0, 0, 3]}
  areas: {z: {duration: 25, period: 10, hit_on: [spawn, period, expire]}}
  inputs: [0 a cast lay]
  events: {hit: [0, 10, 20, 25]}

an area stays where it spawned:
  actors: {b: [0, 0, 8]}
  areas: {z: {duration: 80, hit_on: expire}}
  inputs: [0 a cast lay, 10 a stick 0 1, 70 a stick 0 0]
  events: {hit: []}

an area follows its owner:
  actors: {b: [0, 0, 8]}
  areas: {z: {duration: 80, hit_on: expire, follow: true}}
  inputs: [0 a cast lay, 10 a stick 0 1, 70 a stick 0 0]
  events: {hit: [80], area_end .position: [[0, 0, 5]]}

an area spawns at an offset, the target or the aim:
  skills:
    s:
      - {type: area, frame: 1, area: z, offset: [1, 0, 2]}
      - {type: area, frame: 2, area: z, at: target}
      - {type: area, frame: 3, area: z, at: aim}
      - {type: area, frame: 4, area: z, who: target}
      - {type: area, frame: 5, area: z, who: target, at: self}
  inputs: [0 a aim -7 0 3, 0 a cast s]
  events:
    area_start .actor .position: [[a, [1, 0, 2]], [a, [0, 0, 10]], [a, [-7, 0, 3]], [a, [0, 0, 10]], [a, [0, 0, 0]]]

yaw and direction turn an area:
  actors: {b: [5, 0, 0], c: [-6, 0, 0]}
  areas: {z: {shape: {kind: box, radius: null, size: [1, 2, 8], offset: [0, 1, 4]}}}
  skills: {s: [{type: area, area: z, yaw: -90}, {type: area, frame: 2, area: z, direction: toward_target}]}
  events: {hit .tick .target: [[0, c], [1, b]]}

an area may heal allies:
  actors: {c: {position: [2, 0, 0], team: a}, b: [0, 0, 2]}
  areas: {z: {hit: {damage: null, targets: allies, effects: [{type: heal, amount: 5}]}}}
  inputs: [0 a cast lay]
  events: {heal .target .amount: [[c, 5]]}
