# Clips: who drives whom, root motion, and what the stream tells a renderer to play.
common:
  actors: {b: [0, 0, -50]}
  clips:
    step: {fps: 30, frames: 4, root: [[0, 0, 0], [0, 0, 0.5], [0, 0, 1.5], [0, 0, 2], [0, 0, 2]]}
    stand: {fps: 30, frames: 30}
    stride: {fps: 30, frames: 15}

under drive action the clip gives fps, length and markers:
  clips: {swing: {fps: 20, frames: 6, events: [{frame: 2, name: sk}, {frame: 5, name: bs}]}}
  skill: {fps: null, drive: action, clip: swing, timeline: [{type: particle, frame: sk, name: x}]}
  inputs: [0 a cast s, 20 a cast s, 21 a stick 1 0]
  events:
    marker .tick .name: [[3, sk], [12, free], [23, sk]]
    particle: [3, 23]
    skill_end .tick .reason: [[18, finished], [32, cancelled]]

a clip may be inline:
  skill: {fps: 30, frames: 2, root_motion: true, clip: {frames: 1, root: [[0, 0, 0], [1, 0, 0]]}}
  end: {a: {position: [1, 0, 0]}}

without root_motion a clip moves nobody:
  skill: {clip: step}
  end: {a: {position: [0, 0, 0]}}

root positions are joined by straight lines:
  skill: {fps: 30, frames: 4, clip: step, root_motion: true}
  ticks: {0: {a: {position: [0, 0, 0]}}, 1: {a: {position: [0, 0, 0.25]}}, 3: {a: {position: [0, 0, 1]}}}

under drive skill a clip is stretched over its skill:
  skill: {drive: skill, frames: 40, clip: step, root_motion: true}
  ticks:
    15: {a: {position: [0, 0, 1], clips: [{clip: step, time: 0.05, weight: 1, layer: full}]}}
  end: {a: {position: [0, 0, 2]}}

each phase's clip follows the last:
  skill:
    root_motion: true
    phases: [{name: one, frames: 8, clip: step}, {name: two, frames: 10, clip: stand}, {name: three, frames: 4, clip: step}]
  ticks:
    13: {a: {position: [0, 0, 2], clips: [{clip: stand, time: 0.5}]}}
    21: {a: {clips: [{clip: step, time: 0.1}]}}
  end: {a: {position: [0, 0, 4]}}

root_yaw turns the actor, and the path keeps the clip's axes:
  clips:
    curve: {fps: 30, frames: 2, root: [[0, 0, 0], [0, 0, 1], [1, 0, 1]], root_yaw: [0, 90, 90]}
  skill: {fps: null, drive: action, clip: curve, root_motion: true}
  ticks: {1: {a: {yaw: 45, clips: [{clip: curve, turns_actor: true}]}}}
  end: {a: {position: [1, 0, 1], yaw: 90}}

root motion stops at a wall:
  arena: {solids: [{kind: box, min: [-5, 0, 1], max: [5, 3, 1.05]}]}
  skill: {clip: step, root_motion: true}
  end: {a: {position: [0, 0, 0.59]}}

root motion stops at a body:
  actors: {b: [0, 0, 2]}
  skill: {clip: step, root_motion: true}
  end: {a: {position: [0, 0, 1.2]}, b: {position: [0, 0, 2]}}

gravity is off under root motion that leaves the ground:
  clips: {leap: {fps: 1, frames: 3, root: [[0, 0, 0], [0, 2, 0], [0, 2, 1], [0, 0, 1]]}}
  skill: {fps: null, drive: action, clip: leap, root_motion: true}
  ticks: {90: {a: {position: [0, 2, 0.5], airborne: true}}}
  end: {a: {position: [0, 0, 1]}}

a compensatory move adds extra to each frame of root motion:
  skill:
    fps: 30
    frames: 4
    clip: step
    timeline: [{type: move, mode: compensatory, from: 2, to: 3, extra: 0.25}]
  end: {a: {position: [0, 0, 2]}}

a compensatory move does not double root motion, at any speed:
  skill:
    fps: 30
    frames: 4
    speed: 0.37
    clip: step
    root_motion: true
    timeline: [{type: move, mode: compensatory, from: 2, to: 3, extra: 0.25}]
  end: {a: {position: [0, 0, 2.5]}}

a jump slash from flat ground:
  # Up 2 m and on 1 m by tick 10. Then 0.1 m down and 0.05 m on a tick: below 0.55 m after 15.
  clips:
    slam: {fps: 6, frames: 3, root: [[0, 0, 0], [0, 2, 1], [0, 0, 1], [0, 0, 1]]}
  skill:
    fps: null
    drive: action
    clip: slam
    root_motion: true
    timeline: [{type: hold, frame: 2, fall: {speed: 6, forward: 3, acceleration: 0, until_height: 0.55}}]
  events: {skill_end: [45]}
  ticks: {20: {a: {position: [0, 1, 1.5], frame: 2}}}
  end: {a: {position: [0, 0, 1.75]}}

a jump slash from a cliff holds longer, and lands as well:
  arena: {solids: [{kind: box, min: [-5, 0, -5], max: [5, 6, 0.2]}]}
  actors: {a: [0, 6, 0]}
  clips:
    slam: {fps: 6, frames: 3, root: [[0, 0, 0], [0, 2, 1], [0, 0, 1], [0, 0, 1]]}
  skill:
    fps: null
    drive: action
    clip: slam
    root_motion: true
    timeline: [{type: hold, frame: 2, fall: {speed: 6, forward: 3, acceleration: 0, until_height: 0.55}}]
  events: {skill_end: [105]}
  end: {a: {position: [0, 0, 4.75]}}

a fall speeds up by its acceleration:
  # After a second: 2 m by its speed and 10 m by its acceleration.
  actors: {a: [0, 50, 0]}
  fighter: {attributes: {gravity: 0}}
  skill: [{type: hold, frame: 1, fall: {speed: 2, forward: 0, acceleration: 20, until_height: 0.1}}]
  ticks: {60: {a: {position: [0, 38, 0]}}}

a state's clip plays and loops:
  fighter: {clips: {idle: stand, run: stride}}
  inputs: [100 a stick 1 0]
  ticks:
    75: {a: {clips: [{clip: stand, time: 0.25, weight: 1, layer: full}]}}
    136: {a: {clips: [{clip: stride, time: 0.1, weight: 1}]}}

a skill blends in and out:
  fighter: {clips: {idle: stand}}
  skill: {frames: 40, clip: stride, blend_in: 8, blend_out: 4}
  ticks:
    2: {a: {clips: [{clip: stride, weight: 0.25}, {clip: stand, weight: 0.75}]}}
    20: {a: {clips: [{clip: stride, time: 0.25, weight: 1}]}}
    41: {a: {clips: [{clip: stride, weight: 0.75}, {clip: stand, weight: 0.25}]}}
    44: {a: {clips: [{clip: stand, weight: 1}]}}

an upper skill's clip is laid over the walk:
  fighter: {clips: {run: stride}}
  skill: {frames: 40, clip: stand, layer: upper}
  inputs: [0 a cast s, 0 a stick 1 0]
  ticks:
    10: {a: {clips: [{clip: stand, time: 0.25, weight: 1, layer: upper}, {clip: stride, weight: 1, layer: full}]}}

a clip stands still in a hold and in hitstop:
  skill: {frames: 60, clip: stand, timeline: [{type: hold, frame: 7, max: 10}, {type: hit, frame: 13, hitstop: 10}]}
  ticks: {12: {a: {clips: [{time: 0.1}]}}, 30: {a: {clips: [{time: 0.2}]}}}
