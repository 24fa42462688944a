# Bodies pass through nothing, and are neither stuck nor set free, by accident.
# Two bodies touch at 0.8 m, and a body stops 0.41 m from a wall.
common:
  buffs: {rooted: {control: root}, snared: {control: root, duration: 20}}
  anchors:
    - &wall {solids: [{kind: box, min: [-20, 0, 3], max: [20, 10, 3.1]}]}
    - &low_roof {solids: [{kind: box, min: [-20, 2.1, -20], max: [20, 2.2, 20]}]}
    - &pool {ground: false, solids: [{kind: box, min: [-9, -5, -9], max: [9, -4, 9]}],
             water: [{min: [-9, -4, -9], max: [9, 0, 9]}]}
    - &dash {fps: 30, frames: 14, timeline: [{type: move, from: 1, to: 12, distance: 10}]}
    - &flash [{type: move, from: 1, to: 1, distance: 10}]
    - &ram [{type: move, from: 1, to: 1, distance: 10, push: true}]
    - &snare [{type: buff, buff: rooted}]
    - &sweep [{type: hit, reaction: {kind: down, duration: 5, down_time: 60, get_up_time: 20}}]
    - &poke [{type: hit, reaction: {kind: back, distance: 0.3, duration: 5}}]
    - &shove [{type: hit, pushback: {distance: 1, duration: 4}}]
    - &pet {attributes: {hp: 10}}

two dashes meet in the middle at 30 ticks a second:
  tick_rate: 30
  actors: {b: [0, 0, 6.65]}
  skill: *dash
  inputs: [0 a cast s, 0 b cast s]
  end: &met {a: {position: [0, 0, 2.925]}, b: {position: [0, 0, 3.725]}}

two dashes meet in the middle at 7 ticks a second:
  tick_rate: 7
  actors: {b: [0, 0, 6.65]}
  skill: *dash
  inputs: [0 a cast s, 0 b cast s]
  end: *met

two dashes that push stop each other:
  actors: {b: [0, 0, 6.65]}
  skill: *ram
  inputs: [0 a cast s, 0 b cast s]
  end: *met

the faster of two dashes covers more of the gap:
  # The gap of 6 m is shared 10 to 5.
  actors: {b: [0, 0, 6.8]}
  skills: {fast: *flash, slow: [{type: move, from: 1, to: 1, distance: 5}]}
  inputs: [0 a cast fast, 0 b cast slow]
  end: {a: {position: [0, 0, 4]}, b: {position: [0, 0, 4.8]}}

two dashes that cross stop where they touch:
  # Each is then 0.8 / √2 from the crossing.
  actors: {b: {position: [5, 0, 5], yaw: -90}}
  skill: *flash
  inputs: [0 a cast s, 0 b cast s]
  end: {a: {position: [0, 0, 4.434]}, b: {position: [0.566, 0, 5]}}

a dash is not stopped by a body that has left in time:
  actors: {b: {position: [0, 0, 5], yaw: 90}}
  skill: *flash
  inputs: [0 a cast s, 0 b cast s]
  end: {a: {position: [0, 0, 10]}, b: {position: [10, 0, 5]}}

a dash is not stopped by a dash that a third body has stopped:
  actors: {b: {position: [5, 0, 5], yaw: -90}, c: [3, 0, 5]}
  skill: *flash
  inputs: [0 a cast s, 0 b cast s]
  end: {a: {position: [0, 0, 10]}, b: {position: [3.8, 0, 5]}}

a dash that catches up follows, and does not slow the one ahead:
  actors: {b: {position: [0, 0, 2], yaw: 0}}
  skills: {fast: *flash, slow: [{type: move, from: 1, to: 1, distance: 5}]}
  inputs: [0 a cast fast, 0 b cast slow]
  end: {a: {position: [0, 0, 6.2]}, b: {position: [0, 0, 7]}}

a dash stops at a walker who steps into its way:
  # On tick 1 the walker goes from x 1 to 0, and the dash from z 0 to 10. They touch when
  # (1 - t)² + (5 - 10t)² = 0.64, at t = 0.443.
  tick_rate: 5
  actors: {b: [1, 0, 5]}
  skill: *flash
  inputs: [0 a cast s, 1 b stick -1 0, 2 b stick 0 0]
  end: {a: {position: [{between: [-0.1, 0.1]}, 0, {between: [4.2, 4.43]}]}}

a dash that slides along a wall stops at a body there:
  arena: *wall
  actors: {a: {yaw: 45}, b: [6, 0, 2.59]}
  skill: *flash
  end: {a: {position: [5.2, 0, 2.59]}, b: {position: [6, 0, 2.59]}}

a dash stops at a body that blinks into its way:
  actors: {b: {position: [5, 0, 5], yaw: -90}}
  skills: {s: *flash, blink: [{type: move, mode: instant, distance: 5}]}
  inputs: [0 a cast s, 1 b cast blink]
  end: {a: {position: [0, 0, 4.2]}}

a blink across a dash's way does not stop it:
  actors: {b: {position: [5, 0, 5], yaw: -90}}
  skills: {s: *flash, blink: [{type: move, mode: instant, distance: 10}]}
  inputs: [0 a cast s, 1 b cast blink]
  end: {a: {position: [0, 0, 10]}, b: {position: [-5, 0, 5]}}

a dash through bodies is no body to the dash that it meets:
  actors: {b: [0, 0, 6]}
  skills: {s: *flash, ghost: [{type: move, from: 1, to: 1, distance: 10, through_bodies: true}]}
  inputs: [0 a cast s, 0 b cast ghost]
  end: {a: {position: [0, 0, 10]}, b: {position: [0, 0, -4]}}

a tracking move bends to neither side with its target straight behind:
  actors: {b: [-3, 0, -4]}
  skill: [{type: move, from: 1, to: 10, direction: away_from_target, distance: 5, track: 360}]
  end: {a: {position: [3, 0, 4]}}

a push carries a row of bodies in their order, up to a wall:
  arena: {solids: [{kind: box, min: [-20, 0, 8], max: [20, 10, 9]}]}
  actors: {c: [0, 0, 4]}
  skill: *ram
  end: {a: {position: [0, 0, 5.99]}, b: {position: [0, 0, 6.79]}, c: {position: [0, 0, 7.59]}}

a fast knock back does not pass a bystander:
  # The victim sinks 0.6 m into the bystander, and each gives way by half of that.
  actors: {c: [0, 0, 5]}
  skill: [{type: hit, reaction: {kind: back, distance: 10, duration: 1}}]
  end: {b: {position: [0, 0, 4.5]}, c: {position: [0, 0, 5.3]}}

without body_collision a knock back passes a bystander:
  rules: {body_collision: false}
  actors: {c: [0, 0, 5]}
  skill: [{type: hit, reaction: {kind: back, distance: 10, duration: 1}}]
  end: {b: {position: [0, 0, 11.5]}, c: {position: [0, 0, 5]}}

two walkers do not pass each other at 5 ticks a second:
  tick_rate: 5
  duration: 20
  inputs: [0 a stick 0 1, 0 b stick 0 -1]
  end: {a: {position: [0, 0, 0.35]}, b: {position: [0, 0, 1.15]}}

an attacker that a wall moves back does not pass the body behind it:
  arena: *wall
  actors: {a: [0, 0, 1.5], b: [0, 0, 2.59], c: [0, 0, -1]}
  skill: [{type: hit, pushback: {distance: 10, duration: 1}}]
  end: {a: {position: [0, 0, -0.5]}, c: {position: [0, 0, -1.3]}}

a blink in the air does not snap onto the roof above:
  # The jump's top is 2.15 m up, so the roof's top is nearer than the floor.
  arena: {solids: [{kind: box, min: [-50, 4, -50], max: [50, 4.1, 50]}]}
  fighter: {attributes: {jump_height: 2.15}}
  actors: {b: [0, 0, 9]}
  skills:
    near: [{type: move, mode: instant, distance: 3, through_walls: false}]
    far: [{type: move, mode: instant, distance: 3, snap: 3}]
  inputs: [0 a press jump, 0 b press jump, 39 a cast near, 39 b cast far]
  events: {move_failed .actor: [a]}
  end: {a: {position: [0, 0, 0]}, b: {position: [0, 0, 6]}}

a blink does not snap down through a floor:
  # The slab's top is out of reach above, and the ground is within reach below it.
  arena: {solids: [{kind: box, min: [-1, 0, -1], max: [1, 2, 1]}, {kind: box, min: [-9, 1.9, 3], max: [9, 5, 9]}]}
  actors: {a: [0, 2, 0], b: [20, 0, 0]}
  skill: [{type: move, mode: instant, distance: 5}]
  end: {a: {position: [0, 0, 2.59]}}

a blink that walls stop does not pass through a steep hill:
  arena: {solids: [{kind: ramp, min: [-9, 0, 3], max: [9, 9, 4], rises: +z}]}
  actors: {b: [20, 0, 0]}
  skill: [{type: move, mode: instant, distance: 8, through_walls: false}]
  end: {a: {position: [0, 0, {between: [2.9, 3]}]}}

a ramp that is shorter than a stride stops a dash and an offset:
  arena: {solids: [{kind: ramp, min: [-9, 0, 3.02], max: [9, 5, 3.04], rises: +z}]}
  actors: {b: {position: [5, 0, 0], yaw: 0}}
  skills: {s: *flash, port: [{type: teleport, at: self, offset: [0, 0, 6]}]}
  inputs: [0 a cast s, 0 b cast port]
  end: {a: {position: [0, 0, {between: [2.9, 3.02]}]}, b: {position: [5, 0, {between: [2.9, 3.02]}]}}

a steep slope is no step up onto the wall beside it:
  arena:
    solids:
      - {kind: ramp, min: [-5, 0, 0], max: [5, 9, 3], rises: +z}
      - {kind: box, min: [-5, 0, -3], max: [5, 2.5, 0]}
  actors: {a: [0, 1.5, 0.5], b: [20, 0, 20]}
  inputs: [50 a stick 0 -1]
  end: {a: {position: [0, 1.23, 0.41]}}

a blink that walls stop follows a ramp, and meets the wall on top:
  arena:
    solids:
      - {kind: ramp, min: [-9, 0, 1], max: [9, 2, 5], rises: +z}
      - {kind: box, min: [-9, 0, 5], max: [9, 2, 20]}
      - {kind: box, min: [-9, 2, 7], max: [9, 9, 7.1]}
  actors: {b: [20, 0, 0]}
  skill: [{type: move, mode: instant, distance: 10, through_walls: false}]
  end: {a: {position: [0, 2, 6.59]}}

an offset does not put a teleport or a summon through a wall:
  arena: *wall
  characters: {pet: *pet}
  skill: [{type: teleport, at: target, offset: [0, 0, 4]}, {type: summon, character: pet, offset: [6, 0, 6]}]
  events: {summon .position: [[2.59, 0, 2.59]], warning: []}
  end: {a: {position: [0, 0, 2.59]}}

an offset does not lead over a low wall:
  arena: {solids: [{kind: box, min: [-20, 0, 3], max: [20, 1, 3.1]}]}
  skill: [{type: teleport, at: self, offset: [0, 0, 6]}]
  end: {a: {position: [0, 0, 2.59]}}

an offset can end on a ledge:
  arena: {solids: [{kind: box, min: [-20, 0, 3], max: [20, 1, 9]}]}
  skill: [{type: teleport, at: self, offset: [0, 0, 6]}]
  end: {a: {position: [0, 1, 6]}}

an offset that goes up first clears a wall:
  arena: {solids: [{kind: box, min: [-20, 0, 3], max: [20, 3, 3.1]}]}
  skill: [{type: teleport, at: self, offset: [0, 4, 6]}]
  end: {a: {position: [0, 0, 6]}}

an offset does not put a teleport or a summon on the roof:
  arena: *low_roof
  characters: {pet: *pet}
  skill: [{type: teleport, at: self, offset: [4, 3, 0]}, {type: summon, character: pet, offset: [-4, 1, 0]}]
  events: {summon .position: [[-4, 0.29, 0]], warning: []}
  end: {a: {position: [4, 0, 0]}}

a teleport to a crouching actor stops outside its low roof:
  arena: {solids: [{kind: box, min: [-20, 1.2, 3], max: [20, 1.3, 20]}]}
  skill: [{type: teleport, at: target}]
  inputs: [0 b press crouch, 0 b stick 0 1, 120 b stick 0 0, 130 a cast s]
  end: {a: {position: [0, 0, 2.59]}}

a wide summon steps aside from the wall that its summoner stands at:
  arena: *wall
  characters: {ox: {attributes: {hp: 10}, radius: 1}}
  actors: {a: [0, 0, 2.59], b: [20, 0, 0]}
  skill: [{type: summon, character: ox, offset: [3, 0, 0]}]
  events: {summon .position: [[3, 0, 1.99]]}

a summon that is too tall for the room does not appear:
  arena: *low_roof
  characters: {giant: {attributes: {hp: 10}, height: 3}}
  skill: [{type: summon, character: giant, offset: [3, 0, 0]}]
  events: {summon: [], warning .code: [no_room]}

at the bottom of a V an actor can jump and walk out:
  arena:
    solids:
      - {kind: ramp, min: [-5, 0, 0], max: [5, 6, 3], rises: +z}
      - {kind: ramp, min: [-5, 0, -3], max: [5, 6, 0], rises: -z}
  actors: {a: [0, 2, 1], b: [20, 0, 20]}
  inputs: [100 a press jump, 200 a stick 1 0, 290 a stick 0 0]
  events: {state actor=a state=jump: [100]}
  end: {a: {position: [7.5, 0, {between: [-0.07, 0.07]}]}}

between a slope and a wall an actor can jump and walk out:
  tick_rate: 20
  arena:
    solids:
      - {kind: ramp, min: [-5, 0, 0], max: [5, 6, 3], rises: +z}
      - {kind: box, min: [-5, 0, -1], max: [5, 9, 0]}
  actors: {a: [0, 4, 2], b: [20, 0, 20]}
  inputs: [100 a press jump, 200 a stick 1 0, 215 a stick 0 0]
  events: {state actor=a state=jump: [100]}
  ticks: {99: {a: {position: [0, 0.82, 0.41], state: idle}}}
  end: {a: {position: [3.75, 0.82, 0.41]}}

a slide ends at a fixed object, and does not pass through it:
  arena: {solids: [{kind: ramp, min: [-5, 0, 0], max: [5, 6, 3], rises: +z}]}
  characters: {post: {attributes: {hp: 10}, object: {}, height: 5}}
  actors: {a: [0, 4, 2], b: [20, 0, 20], c: {character: post, position: [0, 0, -0.3]}}
  inputs: []
  ticks: {299: {a: {position: [0, 1, 0.5], state: idle}}}

an actor that slides onto another in a V can jump:
  arena:
    solids:
      - {kind: ramp, min: [-5, 0, 0], max: [5, 3.6, 3], rises: +z}
      - {kind: ramp, min: [-5, 0, -3], max: [5, 3.6, 0], rises: -z}
  actors: {a: [0, 2.4, 2], b: [0, 0, 0]}
  inputs: [100 a press jump]
  events: {state actor=a state=jump: [100]}

an actor that grows under a roof does not step onto it:
  arena: {solids: [{kind: box, min: [-20, 1.2, 3], max: [20, 1.3, 20]}]}
  buffs: {tall: {modifiers: [{attribute: crouch_height_factor, set: 1}]}}
  skill: [{type: buff, who: target, buff: tall}]
  inputs: [0 b press crouch, 0 b stick 0 1, 120 a cast s]
  ticks: {130: {b: {position: [0, 0, {between: [5, 7]}]}}}

a launch that meets a ceiling drops at once:
  # It has risen 0.29 m on tick 2, and falls that far in 0.243 s, or 15 ticks. The whole arc would
  # have covered 2 m in 108 ticks.
  arena: *low_roof
  skill: [{type: hit, reaction: {kind: fly, height: 4, distance: 2}}]
  events: {land: [{tick: {between: [17, 18]}}], stun_end: [{tick: {between: [18, 19]}}]}
  end: {b: {position: [0, 0, {between: [1.8, 1.85]}]}}

a lift that meets a ceiling drops at once:
  # It rises 0.1 m a tick, and so meets the roof on tick 3.
  arena: *low_roof
  skill: [{type: hit, reaction: {kind: rise, height: 10, duration: 100, down_time: 10}}]
  events: {land: [18], stun_end: [28]}

root motion slides along a ceiling, and the actor lands:
  arena: *low_roof
  actors: {b: [20, 0, 0]}
  skill: {frames: 20, root_motion: true, timeline: [], clip: {frames: 2, root: [[0, 0, 0], [0, 2, 2], [0, 2, 4]]}}
  ticks: {10: {a: {position: [0, 0.29, 2]}}}
  end: {a: {position: [0, 0, 4]}}

an actor does not start a vault that a roof would stop:
  arena: {solids: [{kind: box, min: [-9, 0, 3], max: [9, 1, 9]}, {kind: box, min: [-9, 2.1, -9], max: [9, 3, 2.6]}]}
  fighter: {attributes: {vault_height: 1.2}}
  actors: {b: [20, 0, 0]}
  inputs: [0 a stick 0 1]
  events: {state actor=a .state: [run]}
  end: {a: {position: [0, 0, 2.59]}}

a launch ends in the air for an actor that has no weight:
  fighter: {attributes: {gravity: 0}}
  skill: [{type: hit, reaction: {kind: rise, height: 2, duration: 20, down_time: 50}}]
  events: {stun_end: [21]}

a plunge ends where the actor floats:
  # It floats at y -1.26, which is 2.26 m down and 67.8 ticks after tick 1.
  arena: *pool
  actors: {a: [0, 1, 0], b: [5, -1.26, 5]}
  skill: [{type: hold, fall: {speed: 2, until_height: 0.3}}]
  events: {hold_end: [69], move_end .mode: [fall], skill_end .reason: [finished], move_update: []}
  end: {a: {position: [0, -1.26, 0]}}

an actor that cannot swim plunges to the bottom:
  arena: *pool
  fighter: {attributes: {swim_speed: 0}}
  actors: {a: [0, 1, 0], b: [5, -4, 5]}
  skill: [{type: hold, fall: {speed: 6, until_height: 0.25}}]
  events: {hold_end: [49]}

a knockdown in water ends with its flight:
  arena: *pool
  actors: {a: [0, -1.26, 0], b: [0, -1.26, 1.5]}
  skill: *sweep
  events: {stun_end: [6]}

an actor that wades is knocked down as on land:
  arena: {water: [{min: [-9, 0, -9], max: [9, 1, 9]}]}
  skill: *sweep
  events: {stun_end: [85]}

a knock back slides a lying victim and does not get it up:
  skills: {sweep: *sweep, poke: *poke}
  inputs: [0 a cast sweep, 15 a cast poke]
  events: {stun_end: [85], state actor=b .tick .state: [[0, down], [65, get_up], [85, idle]]}
  end: {b: {position: [0, 0, 1.8]}}

a knock back does not end a launch:
  skills: {launch: [{type: hit, reaction: {kind: fly, height: 2, duration: 40, down_time: 10}}], poke: *poke}
  inputs: [0 a cast launch, 15 a cast poke]
  events: {land: [40], stun_end: [50]}
  end: {b: {position: [0, 0, 1.8]}}

a knock back that outlasts a knockdown stuns for its own duration:
  skills: {sweep: *sweep, poke: [{type: hit, reaction: {kind: back, distance: 1, duration: 100}}]}
  inputs: [0 a cast sweep, 15 a cast poke]
  events: {stun_end: [115]}

a short launch leaves a lying victim the rest of its lying and its get-up:
  # It has lain for 10 of its 60 ticks, and lands again on tick 25.
  skills: {sweep: *sweep, flip: [{type: hit, reaction: {kind: fly, height: 0.2, duration: 10}}]}
  inputs: [0 a cast sweep, 15 a cast flip]
  events: {stun_end: [95]}

a knockdown beats a longer knock back of the same tick, whoever deals it:
  actors: {b: [0, 0, 1.5], c: [0, 0, 3], d: [9, 0, 0], e: [9, 0, 1.5], f: [9, 0, 3]}
  skills: {sweep: *sweep, poke: [{type: hit, reaction: {kind: back, distance: 0.1, duration: 30}}]}
  inputs: [0 a cast sweep, 0 c cast poke, 0 d cast poke, 0 f cast sweep]
  events: {stun_end .tick .actor: [[85, b], [85, e]]}

of two knockdowns on one tick the longest lying and get-up count:
  actors: {b: [0, 0, 1.5], c: [0, 0, 3], d: [9, 0, 0], e: [9, 0, 1.5], f: [9, 0, 3]}
  skills: {sweep: *sweep, trip: [{type: hit, reaction: {kind: down, duration: 10, get_up_time: 30}}]}
  inputs: [0 a cast sweep, 0 c cast trip, 0 d cast trip, 0 f cast sweep]
  events: {stun_end .tick .actor: [[100, b], [100, e]]}

a walker does not move a rooted actor:
  skill: *snare
  inputs: [0 b cast s, 2 a stick 0 1]
  end: {a: {position: [0, 0, 0.7]}, b: {position: [0, 0, 1.5]}}

a push does not move a rooted actor, even through another body:
  actors: {c: [0, 0, 5]}
  skills: {snare: *snare, ram: *ram}
  inputs: [0 c cast snare, 2 a cast ram]
  end: {a: {position: [0, 0, 3.4]}, b: {position: [0, 0, 4.2]}, c: {position: [0, 0, 5]}}

a body that arrives on a rooted actor gives way alone:
  skills: {snare: *snare, blink: [{type: move, mode: instant, distance: 1.4}]}
  inputs: [0 b cast snare, 2 a cast blink]
  end: {a: {position: [0, 0, 0.7]}, b: {position: [0, 0, 1.5]}}

a rooted actor is knocked back, but not through another rooted one:
  actors: {c: [0, 0, 3]}
  skills: {snare: *snare, knock: [{type: hit, reaction: {kind: back, distance: 5, duration: 50}}]}
  inputs: [0 b cast snare, 0 c cast snare, 2 a cast knock]
  end: {b: {position: [0, 0, 2.2]}, c: {position: [0, 0, 3]}}

a root ends a roll, and the roll does not go on afterward:
  # The roll covers 0.1 m on each of the ticks 0 to 9.
  actors: {b: {yaw: 0}}
  skill: [{type: buff, who: target, buff: snared}]
  inputs: [0 b press roll, 9 a cast s]
  end: {b: {position: [0, 0, 2.5]}}

a root drops an actor out of its vault:
  # The vault starts on tick 13, and would reach the ledge on tick 28.
  arena: {solids: [{kind: box, min: [-9, 0, 3], max: [9, 1, 9]}]}
  fighter: {attributes: {vault_height: 1.2}}
  skill: [{type: buff, who: target, buff: rooted}]
  inputs: [0 b stick 0 1, 20 a cast s]
  ticks: {19: {b: {state: vault}}}
  end: {b: {position: [0, 0, 2.59]}}

a root takes a jump's level speed:
  skill: [{type: buff, who: target, buff: rooted}]
  inputs: [0 b stick 0 1, 0 b press jump, 11 a cast s]
  end: {b: {position: [0, 0, 2.5]}}

a swimmer does not move a rooted swimmer:
  arena: *pool
  actors: {a: [0, -1.26, 0], b: [0, -1.26, 1.5]}
  skill: *snare
  inputs: [0 b cast s, 2 a stick 0 1]
  end: {a: {position: [0, -1.26, 0.7]}, b: {position: [0, -1.26, 1.5]}}

a wall moves each of two attackers back by its own pushback:
  arena: *wall
  actors: {a: {position: [-0.45, 0, 1.7], team: x}, c: {position: [0.45, 0, 1.7], yaw: 0, team: x}, b: [0, 0, 2.59]}
  skill: *shove
  inputs: [0 a cast s, 0 c cast s]
  end: {a: {position: [-0.45, 0, 0.7]}, c: {position: [0.45, 0, 0.7]}, b: {position: [0, 0, 2.59]}}

an area's pushback neither adds to what the attacker gets back nor cancels it:
  # The wall stops 3 m of the 4 m, and so three quarters of the hit's 1 m.
  arena: *wall
  actors: {b: [0, 0, 1.59]}
  skill:
    - {type: hit, pushback: {distance: 1, duration: 4}}
    - {type: area, area: {shape: {kind: sphere, radius: 3}, duration: 1, hit_on: spawn, hit: {pushback: {distance: 3, duration: 8}}}}
  end: {a: {position: [0, 0, -0.75]}, b: {position: [0, 0, 2.59]}}

a victim that a third actor knocks out of a hold is released:
  actors: {c: {position: [0, 0, 3], yaw: 180}}
  skills: {seize: [{type: grab, duration: 100}], knock: *poke}
  inputs: [0 a cast seize, 10 c cast knock]
  events: {grab_end .tick .reason: [[10, released]]}

a victim that its holder knocks away is thrown:
  skills: {seize: [{type: grab, duration: 100}], knock: *poke}
  inputs: [0 a cast seize, 10 a cast knock]
  events: {grab_end .tick .reason: [[10, thrown]]}

a pushed body does not pass through one who dashes across its way:
  # In one tick a would push b 10 m along z, while c dashes 10 m along x. b and c reach the crossing
  # together. They touch when each is 0.8 / sqrt(2) m short of it, and b gets no farther than it.
  actors: {b: [0, 0, 0.8], c: {position: [-5, 0, 5.8], yaw: 90}}
  skills: {ram: *ram, flash: *flash}
  inputs: [0 a cast ram, 0 c cast flash]
  end: {b: {position: [0, 0, {between: [5.2, 5.8]}]}, c: {position: [5, 0, 5.8]}}

a summon that a dead summon's buff makes goes back to the first summoner:
  # The pet lives for 5 ticks, and its curse on b ends on tick 20.
  buffs: {curse: {duration: 20, triggers: [{on: end, do: [{type: summon, as_source: true, character: heir, offset: [0, 0, -2]}]}]}}
  characters:
    pet: {attributes: {hp: 10}, triggers: [{on: start, do: [{type: buff, who: target, select: {}, buff: curse}]}]}
    heir: {attributes: {hp: 10}, policy: [{move: away_from_target}]}
  skill: [{type: summon, character: pet, offset: [2, 0, 0], duration: 5}]
  events: {summon .tick .actor .target: [[0, a, a/1], [20, a/1, a/2]]}

a pop-up does not cut a knockdown short:
  skills:
    floor: [{type: hit, reaction: {kind: down, duration: 120}}]
    pop: [{type: hit, reaction: {kind: fly, height: 0.05, duration: 10}}]
  inputs: [0 a cast floor, 12 a cast pop]
  events: {stun_end: [120]}

a short knockdown does not cut a long one short, nor add to it:
  skills:
    floor: [{type: hit, reaction: {kind: down, duration: 120, down_time: 30, get_up_time: 10}}]
    trip: [{type: hit, reaction: {kind: down, duration: 20}}]
  inputs: [0 a cast floor, 12 a cast trip, 24 a cast trip]
  events: {stun_end: [160]}

of two hooks on a lying victim the longer counts, when it comes first:
  actors: &hookers {b: [0, 0, 12], c: {position: [3, 0, 0], yaw: 0, team: x}, a: {team: x}}
  skills: &hooks
    floor: *sweep
    long: [{type: hit, reaction: {distance: -3, duration: 15}}]
    short: [{type: hit, reaction: {distance: -5, duration: 10}}]
  inputs: [0 a cast floor, 12 a cast long, 12 c cast short]
  end: {b: {position: [0, 0, 9]}}

of two hooks on a lying victim the longer counts, when it comes second:
  actors: *hookers
  skills: *hooks
  inputs: [0 a cast floor, 12 a cast short, 12 c cast long]
  end: {b: {position: [0, 0, 9]}}

two equal hooks on a lying victim pull it once, and a later one pulls again:
  actors: *hookers
  skills: *hooks
  inputs: [0 a cast floor, 12 a cast long, 12 c cast long, 40 a cast long]
  end: {b: {position: [0, 0, 6]}}

a held body comes along on a blink through a pillar:
  arena: &pillar {solids: [{kind: box, min: [-1, 0, 4], max: [1, 3, 5]}]}
  skill: [{type: grab, offset: [0, 0, 1], duration: 100}, {type: move, mode: instant, frame: 5, distance: 15}]
  events: {grab_end .tick .reason: [[100, released]]}
  end: {a: {position: [0, 0, 15]}, b: {position: [0, 0, 16]}}

a held body that a pillar keeps back is released:
  # b sticks at 3.59. Its holder walks 0.1 m a tick, and 1.5 + 0.8 m from b is at 5.33, which its
  # 54th step passes.
  arena: {solids: [{kind: box, min: [1, 0, 4], max: [3, 3, 5]}]}
  fighter: {attributes: {move_speed: 6}}
  actors: {b: [1.5, 0, 0]}
  skill: [{type: grab, duration: 200}]
  inputs: [0 a cast s, 20 a stick 0 1]
  events: {grab_end .tick .reason: [[73, released]]}
  end: {b: {position: [1.5, 0, 3.59]}}

a lying victim that is pushed into a pool floats and is free:
  arena: &full_pool
    ground: false
    solids: [{kind: box, min: [-9, -4, -9], max: [9, 0, 3]}, {kind: box, min: [-9, -4, 3], max: [9, -3, 12]}]
    water: [{min: [-9, -3, 3], max: [9, 0, 12]}]
  skills:
    floor: [{type: hit, reaction: {kind: down, duration: 3, down_time: 180, get_up_time: 9}}]
    shove: [{type: hit, pushback: {distance: 3, duration: 2}}]
  inputs: [0 a cast floor, 12 a cast shove]
  # It leaves the bank on tick 14, and falls 1.26 m in about half a second.
  events: {stun_end .tick: [{between: [30, 50]}]}
  end: {b: {position: [0, -1.26, 4.5]}}

a swimmer gets out of a full pool:
  arena: *full_pool
  actors: {b: [3, -1.26, 4]}
  inputs: [0 b stick 0 -1, 70 b stick 0 0]
  end: &ashore {b: {position: [3, 0, {between: [-5, 3]}]}}

a swimmer gets out of a full pool at 10 ticks a second:
  tick_rate: 10
  arena: *full_pool
  actors: {b: [3, -1.26, 4]}
  inputs: [0 b stick 0 -1, 14 b stick 0 0]
  end: *ashore

a swimmer does not get onto a bank that is more than a step above the water:
  arena:
    ground: false
    solids: [{kind: box, min: [-9, -4, -9], max: [9, 0.35, 3]}]
    water: [{min: [-9, -3, 3], max: [9, 0, 12]}]
  actors: {a: [0, 0.35, 0], b: [3, -1.26, 4]}
  inputs: [0 b stick 0 -1]
  end: {b: {position: [3, -1.26, 3.41]}}

a blink from the bank or in the water ends afloat:
  arena: *full_pool
  actors: {b: {position: [3, -1.26, 4], yaw: 0}}
  skill: &hop [{type: move, mode: instant, distance: 5}]
  inputs: [10 a cast s, 10 b cast s]
  ticks: {10: &afloat {a: {position: [0, -1.26, 5]}, b: {position: [3, -1.26, 9]}}}
  end: *afloat

a blink finds no place in deep water for one who cannot swim:
  arena: *full_pool
  fighter: {attributes: {swim_speed: 0}}
  actors: {b: [3, 0, 0]}
  skill: *hop
  events: {move_failed: [0]}

a teleport to a swimmer ends afloat:
  arena: *full_pool
  actors: {b: {position: [0, -1.26, 6], yaw: 0}}
  skill: [{type: teleport, at: target, offset: [0, 0, 2]}]
  inputs: [10 a cast s]
  ticks: {11: {a: {position: [0, -1.26, 8]}}}

a bomb pushes the way its bearer faces, and shocks away from its bearer:
  actors: {b: {position: [0, 0, 10], yaw: 90}, c: {position: [0, 0, 12], team: y}}
  buffs:
    ticking:
      duration: 20
      triggers:
        - on: end
          do:
            - {type: hit, as_source: true, shape: {kind: sphere, radius: 3},
               pushback: {distance: 1, duration: 4}, reaction: {style: shock, distance: 2, duration: 4}}
  skill: [{type: buff, who: target, buff: ticking}]
  end: {b: {position: [3, 0, 10]}, c: {position: [1, 0, 14]}}

a shot that its owner outruns still meets the body that the owner pushes:
  actors: {b: [0, 0, 0.8]}
  skill:
    - {type: move, from: 1, to: 8, distance: 16, push: true}
    - {type: projectile, frame: 3, offset: [0, 1, 1], projectile: {speed: 10, hit: {damage: 5}}}
  events: {damage .tick .amount: [[3, 5]]}

two pushes that cancel each other carry nobody who stands behind:
  skill: *ram
  actors: {b: [0, 0, 2], c: {team: b, position: [0, 0, 4]}}
  inputs: [0 a cast s, 0 b cast s]
  end: {a: {position: [0, 0, 0.6]}, b: {position: [0, 0, 1.4]}, c: {position: [0, 0, 4]}}

a push that meets a wall and a body at once carries the body along the wall:
  # At 30 degrees to the wall, 2 m of dash are 1.732 m along it.
  arena: {solids: [{kind: box, min: [0.41, 0, -9], max: [2, 3, 9]}]}
  actors: {a: {yaw: 30}, b: {position: [0, 0, 0.8]}}
  skill: [{type: move, from: 1, to: 8, distance: 2, push: true}]
  end: {a: {position: [0, 0, 1.732]}, b: {position: [0, 0, 2.532]}}

bodies that are all but on one spot part, whichever way their rounding lies:
  actors:
    a: {position: [0, 0, 0], yaw: 0}
    b: {position: [0, 0, 0.00000001], yaw: 180}
    c: {position: [9, 0, 0], yaw: 0}
    d: {position: [9, 0, -0.00000001], yaw: 180}
  skill: [{type: teleport, at: self}]
  inputs: [0 a cast s, 0 c cast s]
  duration: 10
  end:
    a: {position: [0, 0, -0.4]}
    b: {position: [0, 0, 0.4]}
    c: {position: [9, 0, -0.4]}
    d: {position: [9, 0, 0.4]}
