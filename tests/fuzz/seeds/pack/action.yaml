clips:
  c: {frames: 2, root: [[0, 0, 0], [0, 1, 1], [1, 0, 2]], root_yaw: [0, 30, 90], events: [{frame: 1, name: e}]}
skills:
  s:
    {drive: action, clip: c, root_motion: true, blend_in: 1, markers: {cs: 1, bs: 2}, combo: {button: x, late: t},
     timeline: [{type: loop, from: 1, to: 2, times: 2}, {type: move, frame: e, mode: compensatory, extra: 1, push: true},
       {type: hit, frame: e, hitstop: 2, reaction: {kind: fly, style: shock, height: 2, distance: 3, get_up_time: 4}}]}
  t:
    {phases: [{name: p, frames: 6}], buttons: [x], layer: upper,
     timeline: [{type: move, frame: 1, mode: instant, distance: 4, overshoot: 1}, {type: speed, frame: 2, speed: 3},
       {type: hold, frame: 3, max: 9, fall: {speed: 5, forward: 1}}, {type: link, from: 4, to: end, skill: s},
       {type: move, from: 4, to: 6, distance: -2, track: 90}]}
characters:
  h: {attributes: {hp: 50, air_jumps: 1, vault_height: 1}, skills: [s, t], clips: {run: c}, think_every: 9,
      mistake_chance: 0.5, policy: [{cast: s, when: distance < 3}, {press: jump}, {press: x}, {move: toward_target}]}
scenarios:
  a:
    arena:
      solids: [{kind: box, min: [2, 0, -3], max: [3, 1, 3], climbable: true}, {kind: ramp, min: [-4, 0, 0], max: [-1, 2, 4], rises: -x},
        {kind: heightfield, min: [-2, 0, 5], max: [2, 2, 9], heights: [[0, 1], [2, 0]]}]
      water: [{min: [-9, 0, -9], max: [9, 2, -4]}]
    actors: [{id: a, character: h}, {id: b, character: h, position: [1, 0, 3], yaw: 180}]
    inputs: [{tick: 3, actor: a, stick: [1, -1]}, {tick: 1s, actor: b, press: roll}]
    meta: {/scenario/tick_rate: 30, /skills/t/timeline/-: {type: turn, frame: 1}}
