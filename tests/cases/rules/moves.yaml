# Walking, walls, bodies and a skill's moves. A body's radius is 0.4 m.
common:
  anchors: [&wall {solids: [{kind: box, min: [-20, 0, 3], max: [20, 10, 4]}]}]
  actors: {b: [0, 0, -50]}

a stick longer than 1 is no faster, and a shorter one is slower:
  inputs: [0 a stick 3 4, 60 a stick 0 0, 0 b stick 0.5 0, 60 b stick 0 0]
  end: {a: {position: [3, 0, 4]}, b: {position: [2.5, 0, -50]}}

walking stops short of a wall:
  arena: *wall
  inputs: [0 a stick 0 1]
  end: {a: {position: [0, 0, 2.59]}}

walking slides along a wall:
  arena: *wall
  inputs: [0 a stick 0.6 0.8, 120 a stick 0 0]
  end: {a: {position: [6, 0, 2.59]}}

a corner holds a walker:
  arena: {solids: [{kind: box, min: [-20, 0, 3], max: [20, 10, 4]}, {kind: box, min: [2, 0, -20], max: [3, 10, 20]}]}
  inputs: [0 a stick 1 1]
  end: {a: {position: [1.59, 0, 2.59]}}

a far wall does not lengthen a step:
  arena: *wall
  inputs: [0 a stick 0 1, 12 a stick 0 0]
  end: {a: {position: [0, 0, 1]}}

an arena may be named:
  arenas: {yard: *wall}
  arena: yard
  inputs: [0 a stick 0 1]
  end: {a: {position: [0, 0, 2.59]}}

overlapping bodies are pushed apart by equal shares:
  actors: {b: [0, 0, 0.4]}
  end: {a: {position: [0, 0, -0.2]}, b: {position: [0, 0, 0.6]}}

a body is never pushed into a wall:
  arena: *wall
  actors: {a: [0, 0, 2.59], b: [0, 0, 2.2]}
  end: {a: {position: [0, 0, 2.59]}, b: {position: [0, 0, 1.79]}}

without body_collision bodies overlap:
  rules: {body_collision: false}
  actors: {b: [0, 0, 0.4]}
  end: {a: {position: [0, 0, 0]}, b: {position: [0, 0, 0.4]}}

two who walk into each other stop in the middle:
  actors: {a: [0, 0, -3], b: [0, 0, 3]}
  inputs: [0 a stick 0 1, 0 b stick 0 -1]
  end: {a: {position: [0, 0, -0.4]}, b: {position: [0, 0, 0.4]}}

the dead are in nobody's way:
  actors: {c: [0, 0, 2]}
  skill: [{type: damage, amount: 1000}, {type: move, from: 3, to: 8, distance: 5}]
  end: {a: {position: [0, 0, 5]}, c: {position: [0, 0, 2]}}

a move covers its distance evenly, one tick behind its frames:
  skill: [{type: move, mode: continuous, direction: facing, from: 3, to: 6, distance: 8}]
  events:
    move_start .tick .mode .position .end: [[2, continuous, [0, 0, 0], [0, 0, 8]]]
    move_end .tick .position: [[6, [0, 0, 8]]]
  ticks: {2: {a: {position: [0, 0, 0]}}, 3: {a: {position: [0, 0, 2]}}, 6: {a: {position: [0, 0, 8]}}}

a move on the last frame is finished as the skill ends:
  skills: {s: [{type: move, from: 9, to: 10, distance: 2}], next: {}}
  inputs: [0 a cast s, 10 a cast next]
  end: {a: {position: [0, 0, 2]}}

a move that the clock jumps over covers its distance:
  skill: {speed: 50, timeline: [{type: move, from: 3, to: 6, distance: self.attack / 10}]}
  end: {a: {position: [0, 0, 10]}}

an interrupted move stops:
  skills: {s: [{type: move, from: 1, to: 10, distance: 10}], jab: [{type: hit, hitstun: 5}]}
  inputs: [0 a cast s, 4 b cast jab]
  events: {move_end .tick .position: [[4, [0, 0, 4]]]}
  end: {a: {position: [0, 0, 4]}}

moves add up:
  actors: {b: [-50, 0, 0]}
  skill: [{type: move, from: 1, to: 8, distance: 4}, {type: move, from: 1, to: 4, direction: away_from_target, distance: 3}]
  end: {a: {position: [3, 0, 4], yaw: 0}}

a move goes by the stick, read once:
  skill: [{type: move, from: 1, to: 10, direction: stick, distance: 5}]
  inputs: [0 a stick 0.3 0.4, 0 a cast s, 3 a stick 0 0]
  end: {a: {position: [3, 0, 4]}}

with no stick a move goes the way the actor faces:
  skill: [{type: move, from: 1, to: 10, direction: stick, distance: 5}]
  end: {a: {position: [0, 0, 5]}}

a move goes by the camera, the aim or the target:
  skill:
    - {type: move, from: 1, to: 2, direction: toward_target, distance: 1}
    - {type: move, from: 4, to: 5, direction: camera, distance: 2}
    - {type: move, from: 7, to: 8, direction: aim, distance: 4}
  inputs: [0 a camera 90, 0 a aim 2 0 30, 0 a cast s]
  end: {a: {position: [2, 0, 3]}}

a dash slides along a wall:
  arena: *wall
  skill: [{type: move, from: 1, to: 2, direction: stick, distance: 10}]
  inputs: [0 a stick 0.6 0.8, 0 a cast s, 3 a stick 0 0]
  end: {a: {position: [6, 0, 2.59]}}

a dash stops on touching a body, an ally's too:
  actors: {c: {position: [0, 0, 5], team: a}}
  skill: [{type: move, from: 1, to: 2, distance: 30}]
  end: {a: {position: [0, 0, 4.2]}, c: {position: [0, 0, 5]}}

a dash may leave a body that it touches:
  actors: {b: [0, 0, -0.8]}
  skill: [{type: move, from: 1, to: 2, distance: 3}]
  end: {a: {position: [0, 0, 3]}}

through_bodies passes them:
  actors: {b: [0, 0, 5]}
  skill: [{type: move, from: 1, to: 10, distance: 10, through_bodies: true}]
  end: {a: {position: [0, 0, 10]}, b: {position: [0, 0, 5]}}

push carries a body along:
  actors: {b: [0, 0, 2]}
  skill: [{type: move, from: 1, to: 5, distance: 10, push: true}]
  end: {a: {position: [0, 0, 10]}, b: {position: [0, 0, 10.8]}}

push stops when the body meets a wall:
  arena: *wall
  actors: {b: [0, 0, 1]}
  skill: [{type: move, from: 1, to: 5, distance: 10, push: true}]
  end: {a: {position: [0, 0, 1.79]}, b: {position: [0, 0, 2.59]}}

track bends a move toward the target:
  actors: {b: [30, 0, 40]}
  skill: [{type: move, from: 1, to: 10, distance: 5, track: true}]
  end: {a: {position: [3, 0, 4]}}

track bends by so many degrees a second:
  # A degree a tick for 10 ticks of 1 m: the sines of 1 to 10 degrees add up to 0.957.
  actors: {b: [500, 0, 0]}
  skill: [{type: move, from: 1, to: 10, distance: 10, track: 60}]
  end: {a: {position: [{between: [0.78, 0.96]}, 0, {between: [9.94, 9.96]}]}}

a blink faces the way it went, and passes bodies:
  actors: {b: [3, 0, 0]}
  skill: [{type: move, frame: 3, mode: instant, direction: toward_target, distance: 6}]
  events: {move_start .tick .mode .end: [[2, instant, [6, 0, 0]]]}
  end: {a: {position: [6, 0, 0], yaw: 90}}

a blink without through_walls stops at the first:
  arena: *wall
  skill: [{type: move, mode: instant, distance: 6, through_walls: false}]
  end: {a: {position: [0, 0, 2.59]}}

overshoot takes a blink to the first place that fits:
  arena: *wall
  skill: [{type: move, mode: instant, distance: 3.8, overshoot: 1}]
  end: {a: {position: [0, 0, {between: [4.4, 4.411]}]}}

without overshoot a blink into a wall lands before it:
  arena: *wall
  skill: [{type: move, mode: instant, distance: 4.3}]
  end: {a: {position: [0, 0, 2.59]}}

a blink lands before the wall in its way, not before one that it cleared:
  arena: {solids: [{kind: box, min: [-20, 0, 2], max: [20, 10, 2.5]}, {kind: box, min: [-20, 0, 6], max: [20, 10, 20]}]}
  skill: [{type: move, mode: instant, distance: 8}]
  end: {a: {position: [0, 0, 5.59]}}

a blink snaps up to a ledge and down from it:
  arena: {solids: [{kind: box, min: [-20, 0, 3], max: [20, 1.9, 9]}]}
  skill: [{type: move, mode: instant, distance: 6}, {type: move, frame: 5, mode: instant, distance: 6}]
  ticks: {0: {a: {position: [0, 1.9, 6]}}, 4: {a: {position: [0, 0, 12]}}}

a blink does not land on a cliff far overhead:
  arena: {solids: [{kind: box, min: [-20, 0, 3], max: [20, 2.1, 9]}]}
  skill: [{type: move, mode: instant, distance: 6}]
  end: {a: {position: [0, 0, 2.59]}}

snap sets that limit:
  arena: {solids: [{kind: box, min: [-20, 0, 3], max: [20, 5, 9]}]}
  skill: [{type: move, mode: instant, distance: 6, snap: 5}]
  end: {a: {position: [0, 5, 6]}}

a blink snaps to a slope:
  arena: {solids: [{kind: ramp, min: [-5, 0, 2], max: [5, 2, 10], rises: +z}]}
  skill: [{type: move, mode: instant, distance: 6}]
  ticks: {0: {a: {position: [0, 1, 6]}}}

a blink off a high cliff fails:
  arena: {solids: [{kind: box, min: [-2, 0, -2], max: [2, 5, 2]}]}
  actors: {a: [0, 5, 0]}
  skill: [{type: move, mode: instant, distance: 6}]
  events: {move_failed .tick .position: [[0, [0, 5, 0]]]}

a blink does not fit under a low roof:
  arena: {solids: [{kind: box, min: [-20, 1.5, 3], max: [20, 9, 9]}]}
  skill: [{type: move, mode: instant, distance: 6}]
  end: {a: {position: [0, 0, {between: [2.59, 2.62]}]}}
