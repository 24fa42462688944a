# Blinks and teleports over uneven ground. The ramp rises 1 m in 2, toward +z.
common:
  actors: {b: [30, 0, 0]}
  skill: [{type: move, mode: instant, distance: 6}]
  anchors: [&ramp {kind: ramp, min: [-9, 0, 0], max: [9, 10, 20], rises: +z}]

a blink goes its whole distance down a slope:
  arena: {solids: [*ramp]}
  actors: {a: {position: [0, 5, 10], yaw: 180}}
  end: {a: {position: [0, 2, 4]}}

a blink goes its whole distance up a slope:
  arena: {solids: [*ramp]}
  actors: {a: [0, 5, 10]}
  end: {a: {position: [0, 8, 16]}}

a blink follows a heightfield:
  arena: {solids: [{kind: heightfield, min: [-9, 0, 0], max: [9, 5, 8], heights: [[0, 0], [2, 2], [5, 5]]}]}
  end: {a: {position: [0, 3.5, 6]}}

a blink goes up stairs, and back down:
  fighter: {attributes: {step_height: 0.8}}
  arena:
    solids:
      - {kind: box, min: [-2, 0, 1], max: [2, 0.75, 9]}
      - {kind: box, min: [-2, 0, 2], max: [2, 1.5, 9]}
      - {kind: box, min: [-2, 0, 3], max: [2, 2.25, 9]}
      - {kind: box, min: [-2, 0, 4], max: [2, 3, 9]}
  skill: [{type: move, mode: instant, distance: 6}, {type: move, frame: 5, mode: instant, distance: -6}]
  events: {move_start .end: [[0, 3, 6], [0, 0, 0]]}

a blink passes a wall that stands on a slope:
  arena: {solids: [*ramp, {kind: box, min: [-9, 0, 12], max: [9, 20, 13]}]}
  actors: {a: [0, 5, 10]}
  end: {a: {position: [0, 8, 16]}}

a blink does not climb a wall on a slope, but stops short of it:
  arena: {solids: [*ramp, {kind: box, min: [-9, 0, 15.41], max: [9, 11, 20]}]}
  actors: {a: [0, 5, 10]}
  end: {a: {position: [0, 7.5, 15]}}

a blink does not go up a slope that is too steep to walk:
  fighter: {attributes: {max_slope: 20}}
  arena: {solids: [*ramp]}
  actors: {a: [0, 0, -1]}
  events: {move_start .end: [[0, 2, 4]]}

a blink over a pit at the foot of a slope still fails:
  arena: {ground: false, solids: [*ramp, {kind: box, min: [29, -1, -1], max: [31, 0, 1]}]}
  actors: {a: {position: [0, 2, 4], yaw: 180}}
  events: {move_failed: [0]}

a blink off the top of a ramp fails, as off any cliff:
  arena: {solids: [*ramp]}
  actors: {a: [0, 9, 18]}
  events: {move_failed: [0]}

a blink down a beach arrives afloat:
  arena: {solids: [*ramp], water: [{min: [-9, 0, -9], max: [9, 3.76, 8]}]}
  actors: {a: {position: [0, 5, 10], yaw: 180}}
  end: {a: {position: [0, 2.5, 4]}}

a teleport to an aim that lies in the hill arrives on it:
  arena: {solids: [*ramp]}
  actors: {a: [0, 1, 2]}
  skill: [{type: teleport, at: aim}]
  inputs: [0 a aim 0 0 14, 0 a cast s]
  end: {a: {position: [0, 7, 14]}}

a teleport's offset follows a slope both ways:
  arena: {solids: [*ramp]}
  actors: {a: [0, 5, 10]}
  skill: [{type: teleport, at: self, offset: [0, 0, 6]}, {type: teleport, frame: 5, at: self, offset: [0, 0, -12]}]
  events: {move_start .end: [[0, 8, 16], [0, 2, 4]]}

a body on the ridge of a heightfield slides to neither side:
  arena: {solids: [{kind: heightfield, min: [-1, 0, -1], max: [1, 3, 1], heights: [[0, 3, 0], [0, 3, 0]]}]}
  actors: {a: {position: [0, 3, 0]}, b: {position: [0, 0, 9]}}
  inputs: []
  end: {a: {position: [0, 3, 0]}}
