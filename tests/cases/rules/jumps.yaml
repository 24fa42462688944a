# Skills that jump: a move with a height, the `jump` effect, and the jump slash.
common:
  fighter: {attributes: {gravity: 16}}
  actors: {b: [9, 0, 0]}
  anchors:
    - &hop {type: move, from: 1, to: 20, distance: -4, height: 1}
    - &leap {frames: 12, fps: 30, root: [[0, 0, 0], [0, 0.5, 0.5], [0, 1.2, 1], [0, 1.8, 1.5], [0, 2, 2], [0, 1.6, 2.3], [0, 1, 2.6], [0, 0.4, 2.8], [0, 0, 3], [0, 0, 3], [0, 0, 3], [0, 0, 3], [0, 0, 3]]}
    - &blow {type: hit, frame: 9, damage: 50, shape: {kind: sphere, radius: 2.5}}

a hop is an arc over its frames, and the skill goes on:
  skill: {frames: 30, timeline: [*hop]}
  events:
    state .tick .state: [[1, jump], [11, fall], [20, idle]]
    land: [20]
    skill_end .tick .reason: [[30, finished]]
    move_update: []
  ticks: {5: {a: {position: [0, 0.75, -1]}}, 10: {a: {position: [0, 1, -2]}}, 20: {a: {position: [0, 0, -4]}}}

a hop has the same arc at another tick rate and speed:
  tick_rate: 144
  skill: {frames: 30, speed: 2, timeline: [*hop]}
  events: {land: [24]}
  ticks: {12: {a: {position: [0, 1, -2]}}, 24: {a: {position: [0, 0, -4]}}}

a hop stays in the air through a hold and through hitstop:
  skill: {frames: 30, timeline: [*hop, {type: hit, frame: 6, hitstop: 5}, {type: hold, frame: 11, max: 10}]}
  events: {land: [35]}
  ticks: {10: {a: {position: [0, 0.75, -1]}}, 24: {a: {position: [0, 1, -2]}}}

a ceiling flattens a hop, which lands early and slides the rest:
  arena: {solids: [{kind: box, min: [-5, 2.56, -9], max: [5, 3, 5]}]}
  skill: {frames: 30, timeline: [*hop]}
  # It rises 0.75 m, and has lost as much after 10 × √0.75 = 8.7 of its last 10 frames.
  events: {land: [19], move_update: []}
  end: {a: {position: [0, 0, -4]}}

a hop lands early on a ledge:
  arena: {solids: [{kind: box, min: [-5, 0, -9], max: [5, 0.75, -2]}]}
  skill: {frames: 30, timeline: [*hop]}
  events: {land: [15]}
  end: {a: {position: [0, 0.75, -4]}}

a hop off a ledge falls on at the speed that it had:
  arena: {solids: [{kind: box, min: [-5, 0, -1], max: [5, 8, 5]}]}
  actors: {a: [0, 8, 0]}
  skill: {frames: 30, timeline: [*hop]}
  # It ends at 12 m/s, and 12 t + 8 t² is 8 m after half a second.
  events: {land .tick .position: [[50, [0, 0, -4]]]}

a hop that is interrupted on its way up drops:
  skills: {s: {frames: 30, timeline: [*hop]}, jab: [{type: hit, frame: 6, hitstun: 30}]}
  inputs: [0 a cast s, 0 b cast jab]
  # 0.75 m takes 18.4 ticks.
  events: {land .tick .position: [[24, [0, 0, -1]]]}

a rooted actor neither hops nor jumps:
  buffs: {snare: {duration: 99, control: root}}
  skill: {frames: 30, timeline: [{type: buff, buff: snare}, *hop, {type: jump, frame: 25}]}
  events: {state|land: []}
  end: {a: {position: [0, 0, 0]}}

a hop clears a low sweep:
  actors: {b: [0, 0, 1.5]}
  skills: {s: {frames: 30, timeline: [*hop]}, sweep: [{type: hit, frame: 9, damage: 9, shape: {kind: ring, inner: 0, radius: 9, height: 1}}]}
  inputs: [0 a cast s, 0 b cast sweep]
  end: {a: {hp: 1000}}

a jump follows gravity, and a hold waits for its landing:
  skill: [{type: jump, height: 2, distance: -3}, {type: hold, frame: 5, while: self.airborne}]
  events: {state .tick .state: [[0, jump], [{one_of: [30, 31]}, fall], [59, idle]], hold_end: [60], skill_end .reason: [finished]}
  ticks: {29: {a: {position: [0, 2, -1.5]}}}
  end: {a: {position: [0, 0, -3], yaw: 0}}

a jump covers its distance at any tick rate:
  tick_rate: 25
  skill: [{type: jump, height: 1, distance: 3, direction: toward_target}, {type: hold, frame: 5, while: self.airborne}]
  end: {a: {position: [3, 0, 0]}}

a jump without a height takes the actor's:
  fighter: {attributes: {jump_height: 0.5}}
  skill: [{type: jump}]
  ticks: {14: {a: {position: [0, 0.5, 0]}}}

a stunned actor does not jump:
  skill: [{type: hit, hitstun: 20}, {type: jump, frame: 3, who: target}]
  events: {state: []}

the jump slash falls past a lip that its pose is still over:
  arena: {solids: [{kind: box, min: [-3, 0, -3], max: [3, 6, 2.1]}]}
  actors: {a: [0, 6, 0], b: [0, 0, 5]}
  clips: {leap: *leap}
  skill:
    {drive: action, clip: leap, root_motion: true, frames: null, fps: null,
     timeline: [{type: hold, frame: 6, fall: {speed: 4, forward: 2, acceleration: 30, until_height: 1.6}}, *blow]}
  end: {b: {hp: 950}}

a jump slash that comes down on the lip strikes there, and stays:
  arena: {solids: [{kind: box, min: [-3, 0, -3], max: [3, 6, 2.1]}]}
  actors: {a: [0, 6, 0], b: [2, 6, 2]}
  clips: {leap: *leap}
  skill:
    {drive: action, clip: leap, root_motion: true, frames: null, fps: null,
     timeline: [{type: hold, frame: 6, fall: {speed: 4, acceleration: 30, until_height: 1.6}}, *blow]}
  end: {a: {position: [0, 6, {between: [2.48, 2.5]}]}, b: {hp: 950}}

a jump slash can be a hop with a fall at its top:
  arena: {solids: [{kind: box, min: [-3, 0, -3], max: [3, 6, 1.8]}]}
  actors: {a: [0, 6, 0], b: [0, 0, 6]}
  skill:
    frames: 30
    timeline:
      - {type: move, from: 1, to: 20, distance: 4, height: 2}
      - {type: hold, frame: 11, fall: {speed: 6, forward: 2, until_height: 2}}
      - {type: hit, frame: 21, damage: 50, shape: {kind: sphere, radius: 1.5}}
  end: {b: {hp: 950}}
