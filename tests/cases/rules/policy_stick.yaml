# `a` faces +z and has `b` 1.5 m before it, so its right is +x.
common:
  duration: 40
  skills:
    blink: {cooldown: 10s, timeline: [{type: move, frame: 5, mode: instant, direction: stick, distance: 4}]}

a retreating policy blinks away from its enemy:
  # The walk of the last entry would turn the stick round before frame 5.
  duration: 8
  actors: {a: {policy: [{cast: blink, stick: away_from_target}, {move: toward_target}]}}
  end: {a: {position: [0, 0, -4]}}

a policy blinks toward its target:
  actors: {a: {yaw: 90, policy: [{cast: blink, stick: toward_target}]}}
  end: {a: {position: [0, 0, 4]}}

a policy blinks to the left:
  actors: {a: {policy: [{cast: blink, stick: strafe_left}]}}
  end: {a: {position: [-4, 0, 0]}}

a policy blinks toward a point:
  actors: {a: {policy: [{cast: blink, stick: aim, aim: [9, 0, 0]}]}}
  end: {a: {position: [4, 0, 0]}}

a policy blinks the way it faces, whatever stick it is given:
  actors: {a: {yaw: 90, policy: [{cast: blink, stick: facing}]}}
  inputs: [0 a stick 0 -1]
  duration: 8
  end: {a: {position: [4, 0, 0]}}

a policy blinks the way of its camera:
  actors: {a: {policy: [{cast: blink, stick: camera}]}}
  inputs: [0 a camera -90]
  end: {a: {position: [-4, 0, 0]}}

a policy keeps the stick that it had for its blink:
  actors: {a: {policy: [{cast: blink, stick: stick}, {move: toward_target}]}}
  inputs: [0 a stick 1 0]
  duration: 8
  end: {a: {position: [4, 0, 0]}}

a policy rolls to the right:
  actors: {a: {policy: [{press: roll, stick: strafe_right, when: time == 0}]}}
  end: {a: {position: [3, 0, 0]}}

a jump keeps its stick until it lands:
  actors: {a: {policy: [{press: jump, stick: away_from_target, when: time == 0}, {move: toward_target}]}}
  duration: 48
  end: {a: {position: [0, {between: [0.1, 1.2]}, -4]}}

the stick is let go at free, and so cancels nothing:
  skills: {blink: {markers: {free: 7}}}
  actors: {a: {policy: [{cast: blink, stick: away_from_target}]}}
  events: {skill_end .tick .reason: [[10, finished]]}

an entry whose stick has no direction is passed over:
  actors: {a: {policy: [{cast: blink, stick: camera}]}}
  events: {skill_start: []}

a strafe circles the target at one distance:
  # Half of a circle of 1.5 m is 4.71 m, which takes 56.5 ticks.
  actors: {a: {policy: [{move: strafe_right}]}}
  duration: 57
  ticks: {27: {a: {position: [1.5, 0, 1.478]}}}
  end: {a: {position: [-0.038, 0, 3]}}

a strafe to the left circles the other way, however seldom the player thinks:
  # Chords of 0.5 m each span 19.19 degrees.
  actors: {a: {think_every: 6, policy: [{move: strafe_left}]}}
  duration: 30
  end: {a: {position: [-1.492, 0, 1.655]}}

a move goes to the left of the line to the target:
  skill: [{type: move, from: 1, to: 5, direction: strafe_left, distance: 2}]
  actors: {a: {yaw: 45}}
  end: {a: {position: [-2, 0, 0]}}

a move goes to the right of the line to the target:
  skill: [{type: move, from: 1, to: 5, direction: strafe_right, distance: 2}]
  actors: {a: {yaw: 45}}
  end: {a: {position: [2, 0, 0]}}

a turn goes sideways:
  skills: {left: [{type: turn, direction: strafe_left}], right: [{type: turn, direction: strafe_right}]}
  inputs: [0 a cast left, 0 b cast right]
  end: {a: {yaw: -90}, b: {yaw: -90}}

shots go sideways:
  skill:
    - {type: projectile, direction: strafe_left, projectile: {speed: 30, range: 2}}
    - {type: projectile, direction: strafe_right, projectile: {speed: 30, range: 3}}
  events: {projectile_end .position: [[-2, 0, 0], [3, 0, 0]]}
