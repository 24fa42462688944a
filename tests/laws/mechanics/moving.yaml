dash:
  does: "{<run>}"
  shows: {type: move_start, mode: continuous}
charge:
  does: "{<run>, push: true, track: <0..200>}"
  shows: {type: move_start, mode: continuous}
slip:
  does: "{<run>, through_bodies: true}"
  shows: {type: move_start, mode: continuous}
blink:
  does: "{type: move, <beat>, mode: instant, direction: <way>, distance: <1.0..6>, overshoot: <0..1>, through_walls: <flag>}"
  shows: {type: move_start, mode: instant}
leap:
  does: "{type: hold, frame: 11, fall: {speed: <2..9>, forward: <0..3>, acceleration: <0..20>, until_height: 0.1}}"
  with: >-
    {skill: {clip: leap, root_motion: true},
     clips: {leap: {frames: 3, root: [[0, 0, 0], [<-0.5..0.5>, 1, 1], [0, <1.0..2>, 2], [0, 1, <2.0..4>]], root_yaw: [0, 0, <-30..30>, 0]}}}
  shows: {type: hold_end}
walk:
  with: "{fight: {inputs: [<stroll>, {tick: 800ms, actor: e, press: sprint}]}}"
  shows: {type: state, state: run}
tumble:
  with: >-
    {fight: {inputs: [<stroll>, {tick: 300ms, actor: e, press: jump}, {tick: 800ms, actor: b, press: roll},
                      {tick: 800ms, actor: c, press: jump}, {tick: 200ms, actor: d, press: crouch}]}}
  shows: {type: state, state: jump}
chase:
  with: >-
    {fighter: {facing: target, think_every: 100ms, reaction_time: <0..2>00ms, policy: [
      {cast: <skill>, when: 'time > 0.35s and 1.55s > time and 1.5 > distance'},
      {move: toward_target, when: 'time > 0.35s and 1.55s > time'}]}}
  shows: {type: skill_start, cause: policy}
