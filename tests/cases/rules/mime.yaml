# What the ticks tell a renderer that has no clips.
a swing winds up to each strike, and recovers after the last:
  skill:
    frames: 40
    timeline:
      - {type: hit, from: 11, to: 14, shape: {kind: sector, radius: 1, angle: 90}}
      - {type: hit, from: 13, to: 13, shape: {kind: sphere, radius: 0.1}}
      - {type: hit, from: 19, to: 20, reaction: {kind: fly, height: 1, duration: 8, get_up_time: 10}}
  ticks:
    5: {a: {swing: {stage: wind_up, progress: 0.5, strike: 1, form: sweep}}}
    13: {a: {swing: {stage: strike, progress: 0.75, strike: 1}}}
    15: {a: {swing: {stage: wind_up, progress: 0.25, strike: 2, form: lift}}, b: {progress: null}}
    22: {b: {progress: 0.5}}
    30: {a: {swing: {stage: recovery, progress: 0.5, strike: 2}}, b: {state: get_up, progress: 0.4}}

a blow all round is a spin, which fills its loop:
  skill:
    frames: 30
    timeline:
      - {type: loop, from: 5, to: 14, duration: 100}
      - {type: hit, from: 9, to: 10, shape: {kind: ring, inner: 0.1, radius: 0.2}}
  ticks:
    2: {a: {swing: {stage: wind_up, progress: 0.5, form: spin}}}
    6: {a: {swing: {stage: strike, progress: 0.2}}}
    13: {a: {swing: {stage: strike, progress: 0.9}}}
    15: {a: {swing: {stage: strike, progress: 0.1, strike: 1}}}

a box that is longer than it is wide is a thrust, and a knockdown is a chop:
  skill:
    frames: 30
    timeline:
      - {type: hit, frame: 5, shape: {kind: box, size: [0.1, 0.1, 0.5]}}
      - {type: hit, frame: 15, reaction: {kind: down, duration: 3}, shape: {kind: sector, radius: 0.2, angle: 360}}
  ticks: {2: {a: {swing: {form: thrust}}}, 9: {a: {swing: {form: chop}}}}

a skill that does not strike has no swing:
  skill: [{type: move, from: 1, to: 9, distance: -1}]
  ticks: {5: {a: {swing: null}}}
