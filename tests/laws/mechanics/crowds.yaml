weight:
  with: >-
    {fighter: {attributes: {mass: 'pick(self.strength - 6, 0, 1, 1, 3, 3, 50, 50, 1000)'}},
     fight: {inputs: [<stroll>]}}
  shows: {type: state, state: run}
sidestep:
  does: "{type: move, from: 2, to: <3..9>, direction: stick, distance: <1.0..3>}"
  with: >-
    {fighter: {think_every: 100ms, policy: [
      {cast: <skill>, stick: strafe_left, when: 'time > 0.35s and 0.65s > time'},
      {move: strafe_right, when: 'time > 0.35s and 1.55s > time'}]}}
  shows: {type: move_start, mode: continuous}
