# Bodies have a radius of 0.4 m, and run 5 m a second. `a` walks toward `b`, which stands 10 m off, and
# pokes it from within 1 m. The straight walk of 9 m takes 108 ticks.
common:
  duration: 400
  skills:
    poke: {range: 1, cooldown: 100s, timeline: [{type: hit, damage: 10}]}
  actors:
    a: {policy: [{cast: poke}, {move: toward_target}]}
    b: {position: [0, 0, 10], attributes: {mass: 1000}}

two who have a thin wall between them step round it and fight:
  arena: {solids: [{kind: box, min: [-0.1, 0, 3.5], max: [0.1, 3, 6.5]}]}
  actors: {b: {policy: [{cast: poke}, {move: toward_target}]}}
  events: {damage .target: {count: 2}, warning: []}

a giant reaches a small target that hugs a wall:
  # Its centre stays 1 m from the wall, and the straight line to `b` comes that near after 3 m.
  characters: &giant {giant: {attributes: {hp: 1}, radius: 1, skills: [poke]}}
  skills: &long {poke: {range: 1.5, cooldown: 100s, timeline: [{type: hit, damage: 10}]}}
  arena: {solids: [{kind: box, min: [1.2, 0, -5], max: [2, 3, 15]}]}
  actors: {a: {character: giant}, b: {position: [0.78, 0, 10]}}
  events: {damage .target: [b], warning: []}

a giant reaches a small target in a corner:
  characters: *giant
  skills: *long
  arena: {solids: [{kind: box, min: [1.2, 0, -5], max: [2, 3, 15]}, {kind: box, min: [-9, 0, 10.42], max: [2, 3, 11]}]}
  actors: {a: {character: giant}, b: {position: [0.78, 0, 10]}}
  events: {damage .target: [b], warning: []}

a walker takes the shorter way round a wall:
  # By the end at x = 2 the way is 10.2 m, and by that at x = -8 it is 18.6 m.
  arena: {solids: [{kind: box, min: [-8, 0, 4.9], max: [2, 3, 5.1]}]}
  ticks: {66: {a: {position: [{between: [2.3, 2.7]}, 0, {between: [4.5, 5.2]}]}}}
  events: {damage .tick: [{between: [121, 126]}]}

a slow player takes the same way:
  arena: {solids: [{kind: box, min: [-8, 0, 4.9], max: [2, 3, 5.1]}]}
  actors: {a: {think_every: 500ms}}
  ticks: {66: {a: {position: [{between: [2.3, 2.7]}, 0, {between: [4.5, 5.2]}]}}}

without find_path a walker stays at the wall:
  arena: {solids: [{kind: box, min: [-8, 0, 4.9], max: [2, 3, 5.1]}]}
  actors: {a: {policy: [{cast: poke}, {move: toward_target, find_path: false}]}}
  events: {damage: [], warning: []}
  end: {a: {position: [0, 0, 4.49]}}

a walker finds its way to a point:
  arena: {solids: [{kind: box, min: [-8, 0, 2], max: [2, 3, 3]}]}
  actors: {a: {policy: [{move: aim, aim: [0, 0, 6]}]}}
  end: {a: {position: [{between: [-0.1, 0.1]}, 0, {between: [5.9, 6.1]}]}}

a walker goes round by a ramp to a platform:
  arena:
    solids:
      - {kind: box, min: [-2, 0, 8], max: [2, 2, 12]}
      - {kind: ramp, rises: -x, min: [2, 0, 9], max: [8, 2, 11]}
  actors: {b: {position: [0, 2, 10]}}
  events: {damage .target: [b], warning: []}

a small body takes a gap that a large one goes round:
  # The gap is 1 m wide. The way round either end is 21 m.
  characters: {ogre: {radius: 0.55, attributes: {hp: 10}}}
  arena:
    solids:
      - {kind: box, min: [-9, 0, 4.9], max: [-0.5, 3, 5.1]}
      - {kind: box, min: [0.5, 0, 4.9], max: [8, 3, 5.1]}
  actors: {c: {character: ogre, team: a, position: [0, 0, -2], policy: [{move: toward_target}]}}
  ticks: {132: {c: {position: [{between: [8, 8.8]}, 0, {between: [4, 5.5]}]}}}
  events: {damage .tick: [{between: [108, 109]}]}

a buff that lets a walker vault opens a short cut:
  # The way round is over 40 m.
  buffs: {nimble: {modifiers: [{attribute: vault_height, add: 1.2}]}}
  skill: [{type: buff, buff: nimble}]
  arena: {solids: [{kind: box, min: [-20, 0, 4.9], max: [21, 1, 5.1]}]}
  inputs: [20 a cast s]
  events: {damage .tick: [{between: [120, 200]}]}

a walker keeps to a bridge over a void:
  arena:
    ground: false
    solids:
      - {kind: box, min: [-1, -1, -1], max: [5, 0, 1]}
      - {kind: box, min: [4, -1, 1], max: [5, 0, 9]}
      - {kind: box, min: [-1, -1, 9], max: [5, 0, 11]}
  events: {damage .target: [b], state state=fall: []}

a walker on a wall drops to a target at its foot:
  arena: {solids: [{kind: box, min: [-2, 0, -2], max: [2, 4, 2]}]}
  actors: {a: {position: [0, 4, 0]}, b: {position: [0, 0, 2.42]}}
  events: {damage .target: [b]}

a walker goes round a row of fixed objects:
  characters: {urn: {object: {}, radius: 1, attributes: {hp: 10}}}
  actors:
    c: {character: urn, position: [-2, 0, 4]}
    d: {character: urn, position: [0, 0, 5]}
    e: {character: urn, position: [2.1, 0, 4]}
  events: {damage .target: [b]}

a target that no path reaches is named:
  arena: {solids: [{kind: box, min: [-2, 0, 8], max: [2, 3, 12]}]}
  actors: {b: {position: [0, 3, 9]}}
  events: {warning .code .actor .target .goal: [[no_path, a, b, [0, 3, 9]]]}
  end: {a: {position: [0, 0, {between: [7.5, 7.6]}]}}

one who has no way goes on to its next entry:
  skills: {jeer: {cooldown: 100s}}
  arena: {solids: [{kind: box, min: [-2, 0, 8], max: [2, 3, 12]}]}
  actors: {a: {policy: [{move: toward_target}, {cast: jeer}]}, b: {position: [0, 3, 9]}}
  events: {skill_start .tick: [{between: [90, 95]}]}

a retreat gets out of a corner:
  # `b` stands 4.2 m from where a straight retreat ends.
  arena:
    solids:
      - {kind: box, min: [-3, 0, -3], max: [30, 3, -2]}
      - {kind: box, min: [-3, 0, -3], max: [-2, 3, 30]}
  actors: {a: {policy: [{move: away_from_target}]}, b: {position: [1.5, 0, 1.4]}}
  duration: 120
  end: {a: {position: [{between: [-1.6, -1]}, 0, {between: [4, 9]}]}}

a fighter who faces its target backs into the corner:
  fighter: {facing: target}
  arena:
    solids:
      - {kind: box, min: [-3, 0, -3], max: [30, 3, -2]}
      - {kind: box, min: [-3, 0, -3], max: [-2, 3, 30]}
  actors: {a: {policy: [{move: away_from_target}]}, b: {position: [1.5, 0, 1.4]}}
  duration: 120
  end: {a: {position: [-1.59, 0, -1.59]}}

with find_path such a fighter gets out:
  fighter: {facing: target}
  arena:
    solids:
      - {kind: box, min: [-3, 0, -3], max: [30, 3, -2]}
      - {kind: box, min: [-3, 0, -3], max: [-2, 3, 30]}
  actors: {a: {policy: [{move: away_from_target, find_path: true}]}, b: {position: [1.5, 0, 1.4]}}
  duration: 120
  end: {a: {position: [{between: [-1.6, -1]}, 0, {between: [4, 9]}]}}

a strafe that a wall stops is passed over:
  arena: {solids: [{kind: box, min: [-2, 0, -20], max: [-1, 3, 20]}]}
  actors: {a: {policy: [{move: strafe_left}, {move: strafe_right}]}}
  duration: 6
  end: {a: {position: [{between: [0.49, 0.5]}, 0, {between: [0, 0.02]}]}}

a walker steps round an ally who stands in its way:
  # Shoving it all the way would take 170 ticks.
  actors: {c: {team: a, position: [0, 0, 3]}}
  events: {damage .tick: [{between: [109, 125]}]}
  end: {c: {position: [{between: [-0.1, 0.1]}, 0, {between: [3, 3.2]}]}}

a walker takes another way when a heavy body fills a door:
  arena:
    solids:
      - {kind: box, min: [-4, 0, 4], max: [-0.5, 3, 6]}
      - {kind: box, min: [0.5, 0, 4], max: [3, 3, 6]}
  actors: {c: {team: a, position: [0, 0, 5], attributes: {mass: 100}}}
  events: {damage .target: [b], warning: []}
  end: {c: {position: [0, 0, {between: [5, 5.1]}]}}

an archer walks until it has a clear shot:
  projectiles: {arrow: {speed: 60, range: 30, radius: 0.1, hit: {damage: 7}}}
  skills: {shoot: {range: 20, cooldown: 100s, timeline: [{type: projectile, projectile: arrow, offset: [0, 1, 0], direction: toward_target}]}}
  arena: {solids: [{kind: box, min: [-8, 0, 4.9], max: [2, 3, 5.1]}]}
  actors: {a: {policy: [{cast: shoot}, {move: toward_target}]}}
  events: {skill_start skill=shoot .tick: [{between: [55, 72]}], damage .amount: [7]}

in_sight is false behind a wall and true over a low one:
  skills: {seen: {cooldown: 100s}, unseen: {cooldown: 100s}}
  arena:
    solids:
      - {kind: box, min: [-1, 0, 4], max: [1, 3, 5]}
      - {kind: box, min: [-1, 0, 14], max: [1, 1, 15]}
  actors:
    a: {policy: [{cast: seen, when: in_sight}, {cast: unseen, when: not in_sight}]}
    c: {team: a, position: [0, 0, 20], policy: [{cast: seen, when: in_sight}, {cast: unseen, when: not in_sight}]}
  events: {skill_start .actor .skill: [[a, unseen], [c, seen]]}

a vault gets onto a top that slopes away:
  # The edge is 1 m high, and the top falls by 0.2 m within the body's radius.
  arena: {solids: [{kind: ramp, rises: -z, min: [-20, 0, 2], max: [20, 1, 4]}]}
  actors: {a: {policy: [], attributes: {vault_height: 1.2}}}
  inputs: [0 a stick 0 1]
  duration: 90
  events: {state state=vault .actor: [a]}
  end: {a: {position: [0, 0, {between: [5, 7]}]}}

a walker slips between two corners that it only just passes:
  # The corners are 0.834 m apart, and the way round is over 60 m.
  arena:
    solids:
      - {kind: box, min: [-30, 0, 4], max: [1, 3, 5]}
      - {kind: box, min: [1.59, 0, 5.59], max: [30, 3, 6.59]}
  events: {damage .tick: [{between: [109, 150]}]}

a fighter who is near enough but walled off goes round:
  skills: {sweep: {cooldown: 100s, timeline: [{type: hit, damage: 10, shape: {kind: sphere, radius: 2.5}}]}}
  arena: {solids: [{kind: box, min: [-2, 0, 0.7], max: [3, 3, 1.3]}]}
  actors:
    a: {policy: [{cast: sweep, when: distance < 2.8}, {move: toward_target, when: distance > 2.3}]}
    b: {position: [0, 0, 2]}
  events: {damage .target: [b]}

a fighter under a ledge takes the ramp to a target on its edge:
  skills: {thrust: {cooldown: 100s, timeline: [{type: hit, damage: 10, shape: {kind: box, size: [1, 1, 3], offset: [0, 1, 1.5]}}]}}
  arena:
    solids:
      - {kind: box, min: [-2, 0, 0.5], max: [2, 2, 4]}
      - {kind: ramp, rises: -x, min: [2, 0, 2], max: [8, 2, 4]}
  actors:
    a: {policy: [{cast: thrust, when: distance < 2.8}, {move: toward_target, when: distance > 2.3}]}
    b: {position: [0, 2, 0.8]}
  events: {damage .target: [b]}

a strafe that a wall has turned back goes on round the other way:
  # The circle's radius is 3 m. It meets the wall after about 1 s, and is as far out on the other side 1.7 s later.
  arena: {solids: [{kind: box, min: [-9, 0, 4], max: [9, 3, 5]}]}
  actors: {a: {policy: [{move: strafe_left}, {move: strafe_right}]}, b: {position: [0, 0, 3]}}
  duration: 165
  end: {a: {position: [{between: [2.5, 3]}, 0, {between: [1.5, 3.6]}]}}

one who has no way gives its next walk a second, and is still named:
  # It gets to the wall on tick 91, and has walked 4 m back by tick 139.
  arena: {solids: [{kind: box, min: [-2, 0, 8], max: [2, 3, 12]}]}
  actors:
    a: {policy: [{move: toward_target}, {move: aim, aim: [0, 0, -9]}]}
    b: {position: [0, 3, 9]}
  ticks: {139: {a: {position: [0, 0, {between: [3.5, 3.7]}]}}}
  events: {warning .code: [no_path]}

a swimmer leaves the water by a ladder:
  arena:
    solids: [{kind: box, min: [-2, 0, 8], max: [2, 5, 12], climbable: true}]
    water: [{min: [-9, 0, -9], max: [9, 3, 19]}]
  actors: {b: {position: [0, 5, 10]}}
  duration: 600
  events: {damage .target: [b], warning: []}

a walker crosses a gap over a void that is a little wider than its radius:
  arena:
    ground: false
    solids: [{kind: box, min: [-2, -1, -2], max: [2, 0, 4]}, {kind: box, min: [-2, -1, 4.5], max: [2, 0, 12]}]
  events: {damage .target: [b], state state=fall: []}

it stops on firm ground before a gap that is nearly as wide as its body:
  arena:
    ground: false
    solids: [{kind: box, min: [-2, -1, -2], max: [2, 0, 4]}, {kind: box, min: [-2, -1, 4.75], max: [2, 0, 12]}]
  events: {warning .code: [no_path], state state=fall: []}
  end: {a: {position: [0, 0, {between: [4, 4.2]}]}}

it prefers a bridge nearby to teetering over a drop:
  # The way by the bridge is 11 m, and its middle is 2 m to the side.
  arena:
    solids:
      - {kind: box, min: [-4, 0, -2], max: [4, 3, 4.7]}
      - {kind: box, min: [-4, 0, 5.3], max: [4, 3, 12]}
      - {kind: box, min: [2, 2.5, 4.7], max: [4, 3, 5.3]}
  actors: {a: {position: [0, 3, 0]}, b: {position: [0, 3, 10]}}
  ticks: {64: {a: {position: [{between: [1.7, 3.2]}, 3, {between: [3.5, 5.5]}]}}}
  events: {damage .target: [b]}

it walks up the edge of a hill that is too steep across:
  # The hill rises by 11 degrees along its side at x = 0, and by 63 degrees away from that side.
  arena:
    solids: [{kind: heightfield, min: [0, 0, 1], max: [2, 6, 11], heights: [[0, 4], [2, 6]]}]
  actors: {a: {position: [-3, 0, 0]}, b: {position: [-0.1, 1.8, 10]}}
  events: {damage .target: [b], warning: []}

an archer on a platform comes down to shoot level:
  projectiles: {arrow: {speed: 60, range: 30, radius: 0.1, hit: {damage: 7}}}
  skills: {shoot: {range: 20, cooldown: 100s, timeline: [{type: projectile, projectile: arrow, offset: [0, 1, 0]}]}}
  arena: {solids: [{kind: box, min: [-2, 0, -2], max: [2, 3, 0.2]}]}
  actors: {a: {position: [0, 3, 0], policy: [{cast: shoot}, {move: toward_target}]}}
  events: {damage .amount: [7]}

an archer who shoots the way it faces waits for the last bend:
  # It sees its target over the fence all along.
  projectiles: {arrow: {speed: 60, range: 30, radius: 0.1, hit: {damage: 7}}}
  skills: {shoot: {range: 9.5, cooldown: 100s, timeline: [{type: projectile, projectile: arrow, offset: [0, 1.5, 0]}]}}
  fighter: {attributes: {vault_height: 0}}
  arena: {solids: [{kind: box, min: [-8, 0, 4.9], max: [2, 1, 5.1]}]}
  actors: {a: {policy: [{cast: shoot}, {move: toward_target}]}}
  events: {damage .amount: [7]}

one who has no way to a far target sets out once a way round opens:
  # `b` steps off the far side of a wide block, 13 m from `a`. The way round is about 42 m, which take 8.4 s.
  duration: 900
  arena: {solids: [{kind: box, min: [-14, 0, 1], max: [14, 3, 14]}]}
  actors: {b: {position: [0, 3, 13.5]}}
  inputs: [60 b stick 0 1, 84 b stick 0 0]
  events: {damage .target: [b]}
