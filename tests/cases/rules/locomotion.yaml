# Gaits, jumps and terrain. With a gravity of 10, a jump of 1.25 m leaves at 5 m/s and lasts 1 s.
common:
  actors: {b: [0, 0, -50]}
  fighter: {attributes: {gravity: 10, jump_height: 1.25}}

each gait has its share of move_speed:
  inputs: [0 a stick 1 0, 0 a press slow_walk, 60 a release slow_walk, 60 a press walk, 120 a release walk,
           180 a press sprint, 240 a stick 0 0]
  events:
    state actor=a .tick .state: [[0, slow_walk], [60, walk], [120, run], [180, sprint], [240, idle]]
  end: {a: {position: [16.25, 0, 0]}}

gaits are attributes:
  fighter: {attributes: {move_speed: 10, slow_walk_factor: 0.1, walk_factor: 0.2, sprint_factor: 4, crouch_factor: 0.8}}
  inputs: [0 a stick 1 0, 0 a press slow_walk, 60 a release slow_walk, 60 a press walk, 120 a release walk,
           120 a press sprint, 180 a release sprint, 180 a press crouch, 240 a stick 0 0]
  end: {a: {position: [51, 0, 0]}}

a policy sprints and jumps:
  actors: {a: {policy: [{press: sprint}, {press: jump, when: time == 100}, {move: away_from_target}]}}
  ticks: {50: {a: {state: sprint}}, 110: {a: {state: dash_jump}}}

a crouch is slow and low:
  # 0.6 of 1.8 m is 1.08 m.
  actors: {b: [0, 0, 1.5]}
  skill: [{type: hit, from: 1, to: 10, damage: 1, shape: {kind: box, size: [9, 1, 9], offset: [0, 1.6, 0]}}]
  inputs: [0 b press crouch, 0 a cast s, 20 b stick 1 0, 80 b stick 0 0, 100 a cast s, 105 b release crouch]
  events: {damage: [105], state actor=b .state: [crouch, crouch_walk, crouch, idle]}
  end: {b: {position: [2, 0, 1.5]}}

a crouch passes under a low roof, and cannot stand up there:
  arena: {solids: [{kind: box, min: [-5, 1, 1], max: [5, 3, 9]}]}
  fighter: {attributes: {crouch_height_factor: 0.5}}
  inputs: [0 a press crouch, 0 a stick 0 1, 90 a stick 0 0, 100 a release crouch]
  ticks: {150: {a: {state: crouch, position: [0, 0, 3]}}}

a roll covers its distance at its speed:
  fighter: {attributes: {roll_distance: 4, roll_speed: 8}}
  inputs: [0 a stick 1 0, 0 a press roll, 1 a stick 0 0]
  events: {state actor=a .tick .state: [[0, roll], [30, idle]]}
  end: {a: {position: [4, 0, 0]}}

a jump reaches its height and lands:
  inputs: [0 a press jump]
  events: {land .tick .speed: [[59, {between: [4.9, 5]}]]}
  ticks: {10: {a: {state: jump}}, 29: {a: {position: [0, 1.25, 0], airborne: true}}}

there is no second jump by default:
  inputs: [0 a press jump, 1 a release jump, 30 a press jump]
  events: {land: [59]}

air_jumps gives a double jump, and no third:
  fighter: {attributes: {air_jumps: 1}}
  inputs: [0 a press jump, 1 a release jump, 30 a press jump, 31 a release jump, 60 a press jump]
  ticks: {40: {a: {state: double_jump}}, 59: {a: {position: [0, 2.5, 0]}}, 89: {a: {position: [0, 1.25, 0]}}}

a jump from a sprint goes farther:
  fighter: {attributes: {dash_jump_factor: 2}}
  inputs: [0 a stick 1 0, 0 a press sprint, 60 a press jump]
  events: {land .position: [[22.5, 0, 0]]}
  ticks: {70: {a: {state: dash_jump}}}

without air_control a jump keeps its way:
  fighter: {attributes: {air_control: 0}}
  inputs: [0 a stick 1 0, 12 a press jump, 13 a stick 0 1]
  events: {land .position: [[6, 0, 0]]}

a roof stops a jump:
  arena: {solids: [{kind: box, min: [-5, 2.3, -5], max: [5, 3, 5]}]}
  inputs: [0 a press jump]
  events: {land: [{tick: {between: [22, 28]}}]}

an actor in the air falls:
  actors: {a: [0, 5, 0]}
  events: {land .tick .speed: [[59, {between: [9.9, 10]}]]}
  ticks: {29: {a: {position: [0, 3.75, 0], state: fall}}}

an actor walks off an edge:
  arena: {solids: [{kind: box, min: [-5, 0, -5], max: [5, 5, 1]}]}
  actors: {a: [0, 5, 0]}
  inputs: [0 a stick 0 1, 120 a stick 0 0]
  events: {state actor=a .state: [run, fall, run, idle]}
  end: {a: {position: [0, 0, 10]}}

it steps up step_height and no more:
  arena: {solids: [{kind: box, min: [-5, 0, 2], max: [5, 0.3, 9]}, {kind: box, min: [-5, 0, 5], max: [5, 0.61, 9]}]}
  inputs: [0 a stick 0 1]
  events: {step_up .height: [0.3]}
  end: {a: {position: [0, 0.3, 4.59]}}

step_height is an attribute:
  arena: {solids: [{kind: box, min: [-5, 0, 2], max: [5, 0.2, 9]}]}
  fighter: {attributes: {step_height: 0.1}}
  inputs: [0 a stick 0 1]
  end: {a: {position: [0, 0, 1.59]}}

it steps down without falling:
  arena: {solids: [{kind: box, min: [-5, 0, -5], max: [5, 0.25, 2]}]}
  actors: {a: [0, 0.25, 0]}
  inputs: [0 a stick 0 1, 60 a stick 0 0]
  events: {land: []}
  end: {a: {position: [0, 0, 5]}}

a modifier window raises step_height:
  arena: {solids: [{kind: box, min: [-5, 0, 2], max: [5, 1, 9]}]}
  skill: [{type: modifier, from: 1, to: 10, attribute: step_height, set: 1}, {type: move, from: 1, to: 8, distance: 4}]
  end: {a: {position: [0, 1, 4]}}

ramps rise the way they say:
  arena:
    solids:
      - {kind: ramp, min: [-1, 0, 3], max: [1, 2, 11], rises: +z}
      - {kind: ramp, min: [-1, 0, -11], max: [1, 2, -3], rises: -z}
      - {kind: ramp, min: [3, 0, -1], max: [11, 2, 1], rises: +x}
      - {kind: ramp, min: [-11, 0, -1], max: [-3, 2, 1], rises: -x}
  actors: {a: [0, 0, 1], b: [0, 0, -1], c: [1, 0, 0], d: [-1, 0, 0]}
  duration: 48
  inputs: [0 a stick 0 1, 0 b stick 0 -1, 0 c stick 1 0, 0 d stick -1 0]
  end: {a: {position: [0, 0.5, 5]}, b: {position: [0, 0.5, -5]}, c: {position: [5, 0.5, 0]}, d: {position: [-5, 0.5, 0]}}

it keeps to the ground down a ramp:
  arena: {solids: [{kind: ramp, min: [-5, 0, -1], max: [5, 5, 9], rises: -z}]}
  actors: {a: [0, 4.5, 0]}
  inputs: [0 a stick 0 1, 60 a stick 0 0]
  events: {land: []}
  end: {a: {position: [0, 2, 5]}}

it cannot walk up a steep slope:
  arena: {solids: [{kind: ramp, min: [-5, 0, 2], max: [5, 8, 6], rises: +z}]}
  inputs: [0 a stick 0 1]
  end: {a: {position: [0, {between: [0, 0.4]}, {between: [1.5, 2.3]}]}}

max_slope lets it:
  arena: {solids: [{kind: ramp, min: [-5, 0, 2], max: [5, 8, 6], rises: +z}]}
  fighter: {attributes: {max_slope: 70}}
  inputs: [0 a stick 0 1, 60 a stick 0 0]
  end: {a: {position: [0, 6, 5]}}

it slides down a steep slope:
  arena: {solids: [{kind: ramp, min: [-5, 0, 2], max: [5, 8, 6], rises: +z}]}
  fighter: {attributes: {slide_speed: 2}}
  actors: {a: [0, 6, 5]}
  ticks: {29: {a: {state: slide, position: [0, {between: [4, 4.07]}, {between: [4, 4.04]}]}}, 299: {a: {state: idle}}}

it follows a heightfield:
  arena:
    solids:
      - {kind: heightfield, min: [-4, 0, 1], max: [4, 2, 9], heights: [[0, 0], [2, 2], [0, 0]]}
  inputs: [0 a stick 0 1, 120 a stick 0 0]
  ticks: {35: {a: {position: [0, 1, 3]}}, 59: {a: {position: [0, 2, 5]}}, 95: {a: {position: [0, 0.5, 8]}}}
  end: {a: {position: [0, 0, 10]}}

it vaults a ledge up to vault_height:
  arena: {solids: [{kind: box, min: [-5, 0, 2], max: [5, 1, 9]}, {kind: box, min: [-5, 0, 5], max: [5, 2.3, 9]}]}
  fighter: {attributes: {vault_height: 1.2, vault_speed: 1}}
  inputs: [0 a stick 0 1]
  ticks: {50: {a: {state: vault, position: [0, {between: [0.48, 0.54]}, 1.59]}}}
  end: {a: {position: [0, 1, 4.59]}}

it climbs a marked solid:
  arena: {solids: [{kind: box, min: [-5, 0, 2], max: [5, 4, 90], climbable: true}]}
  fighter: {attributes: {climb_speed: 3}}
  inputs: [0 a stick 0 1]
  ticks: {79: {a: {state: climb, position: [0, {between: [2.95, 3.05]}, 1.59]}}}
  end: {a: {position: [0, 4, {between: [10, 25]}]}}

it climbs the side of a marked ramp or heightfield:
  arena:
    solids:
      - {kind: ramp, min: [-10, 0, 2], max: [10, 4, 90], rises: +x, climbable: true}
      - {kind: heightfield, min: [20, 0, 2], max: [30, 4, 90], heights: [[3, 3], [3, 3]], climbable: true}
  actors: {b: [25, 0, 0]}
  inputs: [0 a stick 0 1, 0 b stick 0 1]
  end: {a: {position: [0, 2, {between: [10, 25]}]}, b: {position: [25, 3, {between: [10, 25]}]}}

it swims in deep water:
  arena: {water: [{min: [-50, 0, -5], max: [50, 5, 5]}]}
  fighter: {attributes: {swim_speed: 2}}
  actors: {a: [0, 3, 0]}
  inputs: [0 a stick 1 0, 120 a stick 0 0]
  ticks: {60: {a: {state: swim}}}
  end: {a: {position: [4, {between: [3, 5]}, 0]}}

it swims only inside the water's box:
  arena: {water: [{min: [2, 0, -5], max: [4, 5, 5]}]}
  actors: {a: [1.5, 0, 0], b: [3, 0, 0], c: [4.5, 0, 0]}
  ticks: {1: {a: {state: idle}, b: {state: swim}, c: {state: idle}}}

without a swim_speed it walks on the bottom:
  arena: {water: [{min: [-50, 0, -5], max: [50, 5, 5]}]}
  fighter: {attributes: {swim_speed: 0}}
  inputs: [0 a stick 1 0, 60 a stick 0 0]
  end: {a: {position: [5, 0, 0]}}

it flies while it holds fly:
  fighter: {attributes: {fly_speed: 8}}
  actors: {a: [0, 5, 0]}
  inputs: [0 a press fly, 0 a stick 1 0, 60 a stick 0 0, 100 a release fly]
  events: {land: [159]}
  ticks: {99: {a: {state: fly, position: [8, 5, 0]}}}

without ground an actor falls on:
  arena: {ground: false}
  duration: 60
  end: {a: {position: [0, -5, 0]}}

a flier takes off again as its stun ends:
  fighter: {attributes: {fly_speed: 8}}
  skill: [{type: hit, hitstun: 10}]
  inputs: [0 b press fly, 5 a cast s]
  events: {state actor=b .tick .state: [[0, fly], [6, idle], [15, fly]]}

a stunned flier crouches once it stands:
  fighter: {attributes: {fly_speed: 8}}
  skill: [{type: hit, hitstun: 10}]
  inputs: [0 b press fly, 2 b press crouch, 5 a cast s]
  duration: 12
  events: {state actor=b .tick .state: [[0, fly], [6, idle], [7, crouch]]}
