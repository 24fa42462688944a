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

a skill that does not strike has no swing:
  skill: [{type: move, from: 1, to: 9, distance: -1}]
  ticks: {5: {a: {swing: null}}}
