# An upper-body skill keeps its aim while the legs go elsewhere.
common:
  anchors: [&arc {kind: sector, radius: 4, angle: 90}]
  skill: {frames: 30, layer: upper}

a cut that has turned to its target hits it while the legs back away:
  actors: {a: {yaw: 90}}
  skill: {timeline: [{type: turn}, {type: hit, frame: 7, damage: 50, shape: *arc}]}
  inputs: [0 a cast s, 0 a stick 0 -1]
  ticks: {5: {a: {yaw: 0, legs_yaw: 180, position: [0, 0, -0.5]}}, 30: {a: {yaw: 180, legs_yaw: null}}}
  end: {b: {hp: 950}}

a stick that moves mid-swing turns the legs alone:
  skill: {timeline: [{type: hit, frame: 9, damage: 50, shape: *arc}]}
  inputs: [0 a cast s, 2 a stick 1 0, 5 a stick -1 0, 10 a stick 0 0]
  ticks: {3: {a: {yaw: 0, legs_yaw: 90}}, 6: {a: {yaw: 0, legs_yaw: -90}}, 11: {a: {yaw: 0, legs_yaw: null}}}
  end: {b: {hp: 950}}

a shot goes where the skill aims:
  actors: {b: [0, 0, 5]}
  skill: {timeline: [{type: projectile, frame: 5, offset: [0, 1, 0], projectile: {speed: 30, hit: {damage: 7}}}]}
  inputs: [0 a cast s, 0 a stick 0 -1]
  end: {b: {hp: 993}}

a turn toward the stick aims the skill there, once:
  skill: {timeline: [{type: turn, direction: stick}]}
  inputs: [0 a cast s, 0 a stick 1 0, 3 a stick 0 -1]
  ticks: {1: {a: {yaw: 90, legs_yaw: null}}, 4: {a: {yaw: 90, legs_yaw: 180}}}

a roll does not turn the aim:
  inputs: [0 a cast s, 2 a stick 1 0, 2 a press roll, 4 a stick 0 0]
  ticks: {6: {a: {state: roll, yaw: 0, legs_yaw: 90}}}

a hit on the tick on which a fast skill ends still goes where it aimed:
  skill: {frames: 8, speed: 4, timeline: [{type: hit, frame: 8, damage: 50, shape: *arc}]}
  inputs: [0 a cast s, 0 a stick 0 -1]
  end: {b: {hp: 950}}

one who faces its target strafes with its whole body:
  fighter: {facing: target}
  inputs: [0 a cast s, 0 a stick 1 0]
  ticks: {9: {a: {yaw: 0, legs_yaw: null}}}

a hit from where the upper body faces strikes the front:
  skills: {poke: [{type: hit, damage: 1}]}
  inputs: [0 a cast s, 0 a stick 0 -1, 5 b cast poke]
  events: {hit .side: [front]}
