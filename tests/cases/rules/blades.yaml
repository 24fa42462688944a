# Hitboxes on bones. The blade's core runs 2 m out from a's middle, and is 0.1 m thick, so it touches
# b, who is 1.5 m away and 0.4 m thick, within asin(0.5 / 1.5) = 19.5° of it. `slash` swings it from
# right to left at 15° a frame, so it comes to b after 4.7 frames and leaves after 7.3.
common:
  anchors:
    - &blade {kind: capsule, bone: sword, axis: z, radius: 0.1, height: 2.2, offset: [0, 0, 1]}
    - &cut {type: hit, from: 1, to: 12, damage: 10, shape: *blade}
    - &still {sword: [{time: 0, position: [0, 1, 0]}]}
  clips:
    slash:
      fps: 60
      frames: 12
      bones:
        sword:
          - {time: 0, position: [0, 1, 0], rotation: [0, 90, 0]}
          - {time: 12, position: [0, 1, 0], rotation: [0, -90, 0]}

a blade hits when its arc comes to the victim:
  skill: {frames: 12, clip: slash, timeline: [*cut]}
  events: {hit: [5]}
  ticks:
    2:
      hitboxes: [{shape: {bone: sword, center: [0.866, 1, 0.5], rotation: [0, 0.5, 0, 0.866]}}]
      a: {bones: [{bone: sword, offset: [0, 1, 0], rotation: [0, 0.5, 0, 0.866]}]}

a tick gives a blade's rotation in the world's axes:
  actors: {a: {yaw: -60}}
  skill: {frames: 12, clip: slash, timeline: [*cut]}
  ticks: {2: {hitboxes: [{shape: {center: [0, 1, 1], rotation: [0, 0, 0, 1]}}]}}

a whole swing within one tick hits:
  skill: {frames: 12, speed: 12, clip: slash, timeline: [*cut]}
  events: {hit: [1]}

a blade goes round its arc and not across it:
  actors: {b: [0, 0, 2.45], c: {position: [1.8, 0, 1.8]}}
  skill: {frames: 12, speed: 12, clip: slash, timeline: [*cut]}
  events: {hit .target: [b]}

a blade hits at the same moment at 240 ticks a second:
  tick_rate: 240
  skill: {frames: 12, clip: slash, timeline: [*cut]}
  events: {hit: [19]}

a window that lies between two ticks sweeps its own frames:
  tick_rate: 5
  actors: {c: {position: [1.3, 0, 0.75]}, d: {position: [-1.3, 0, 0.75]}}
  skill: {frames: 12, clip: slash, timeline: [{type: hit, from: 5, to: 8, damage: 10, shape: *blade}]}
  events: {hit .tick .target: [[1, b]]}

a blade sweeps to the end of its last frame, and no farther:
  skill:
    frames: 12
    clip: slash
    timeline:
      - {type: hit, from: 1, to: 4, damage: 1, shape: *blade}
      - {type: hit, from: 1, to: 5, damage: 2, shape: *blade}
      - {type: hit, from: 8, to: 12, damage: 3, shape: *blade}
      - {type: hit, from: 9, to: 12, damage: 4, shape: *blade}
  events: {damage .tick .amount: [[5, 2], [7, 3]]}
  ticks: {5: {hitboxes: []}}

a cancel on the frame after a blade leaves it the end of its arc:
  skills:
    s: {frames: 12, clip: slash, timeline: [{type: hit, from: 1, to: 5, damage: 2, shape: *blade}, {type: link, from: 6, to: 9, skill: next}]}
    next: [{type: turn, direction: away_from_target}]
  inputs: [0 a cast s, 5 a cast next]
  events: {hit .tick .skill: [[5, s]], skill_start skill=next: [5]}

a blade follows a clip that is stretched over its skill:
  skill: {frames: 24, clip: slash, timeline: [{type: hit, from: 1, to: 24, shape: *blade}]}
  events: {hit: [10]}

a blade follows its phase's clip:
  skill:
    frames: null
    phases: [{name: raise, frames: 10}, {name: cut, frames: 6, clip: slash}, {name: rest, frames: 4}]
    timeline: [{type: hit, during: cut, shape: *blade}]
  events: {hit: [13]}

the jump from one phase's clip to the next is no swing:
  clips:
    right: {frames: 1, bones: {sword: [{time: 0, position: [0, 1, 0], rotation: [0, 60, 0]}]}}
    left: {frames: 1, bones: {sword: [{time: 0, position: [0, 1, 0], rotation: [0, -60, 0]}]}}
  actors: {c: {position: [-1.3, 0, 0.75]}}
  skill: {frames: null, speed: 0.7, phases: [{name: one, frames: 6, clip: right}, {name: two, frames: 6, clip: left}], timeline: [*cut]}
  events: {hit .tick .target: [[9, c]]}

each pass of a loop swings once, and its jump back is no swing:
  skill: {frames: 12, clip: slash, timeline: [*cut, {type: loop, from: 1, to: 12, times: 3}]}
  events: {hit: [5, 17, 29]}

three passes within one tick hit three times:
  skill: {frames: 12, speed: 40, clip: slash, timeline: [*cut, {type: loop, from: 1, to: 12, times: 3}]}
  events: {hit: [1, 1, 1]}

the end of one pass and the start of the next each hit on the same tick:
  skill: {frames: 12, speed: 4.5, clip: slash, timeline: [*cut, {type: loop, from: 5, to: 7, times: 2}]}
  events: {hit: [2, 2]}

a pass that the window's condition refuses has no blade:
  skill:
    frames: 12
    speed: 2
    clip: slash
    timeline: [{type: hit, from: 2, to: 12, shape: *blade, when: time < 0.05s}, {type: loop, from: 1, to: 12, times: 3}]
  events: {hit: [3]}

a hold stops a blade:
  skill: {frames: 12, clip: slash, timeline: [*cut, {type: hold, frame: 3, max: 10}]}
  events: {hit: [15]}

a held blade hits one who walks into it:
  actors: {b: [1.5, 0, 3]}
  fighter: {attributes: {move_speed: 6}}
  skill: {frames: 12, clip: slash, timeline: [*cut, {type: hold, frame: 1, max: 100}]}
  inputs: [0 a cast s, 0 b stick 0 -1]
  events: {hit: [24]}

hitstop stops a blade between two victims:
  actors: {c: {position: [-1.5, 0, 0]}}
  skill: {frames: 12, clip: slash, timeline: [{type: hit, from: 1, to: 12, hitstop: 6, shape: *blade}]}
  events: {hit .tick .target: [[5, b], [17, c]]}

a blade's first victim is the one that it comes to first:
  actors: {c: {position: [1.9, 0, 0.9]}}
  skill: {frames: 12, speed: 12, clip: slash, timeline: [{type: hit, from: 1, to: 12, max_targets: 1, shape: *blade}]}
  events: {hit .target: [c]}

a blade that stays in its victim hits again with every:
  clips: {point: {frames: 1, bones: *still}}
  skill: {frames: 12, clip: point, timeline: [{type: hit, from: 1, to: 12, every: 5, shape: *blade}]}
  events: {hit: [0, 5, 10]}

a blade that has passed does not hit one whose dodge then ends:
  skills:
    s: {frames: 12, clip: slash, timeline: [*cut]}
    dodge: [{type: invulnerable, from: 1, to: 8}]
  inputs: [0 a cast s, 0 b cast dodge]
  events: {evade: [5], hit: []}

a blade misses one who has left before it comes, and meets one who crosses its way:
  rules: {body_collision: false}
  actors: {b: {position: [0, 0, 1.5], yaw: 0}, c: {position: [0, 0, 11.5], yaw: 180}}
  skills:
    s: {frames: 12, speed: 12, clip: slash, timeline: [*cut]}
    dash: [{type: move, frame: 1, distance: 20, through_bodies: true}]
  inputs: [0 a cast s, 0 b cast dash, 0 c cast dash]
  events: {hit .target: [c]}

root motion carries a blade through its victim:
  clips: {lunge: {fps: 60, frames: 1, root: [[0, 0, 0], [0, 0, 30]], bones: {sword: [{time: 0, position: [0, 1, 0], rotation: [0, 90, 0]}]}}}
  actors: {b: [1.5, 0, 15]}
  skill: {frames: 1, clip: lunge, root_motion: true, timeline: [{type: hit, frame: 1, shape: *blade}]}
  events: {hit: [1]}

a root that spins within one tick swings the blade all the way round:
  clips: {spin: {fps: 60, frames: 2, root_yaw: [0, 180, 360], bones: *still}}
  actors: {b: [0, 0, -1.5]}
  skill: {frames: 2, speed: 2, clip: spin, root_motion: true, timeline: [{type: hit, from: 1, to: 2, shape: *blade}]}
  events: {hit: [1]}

a root's turn that the actor does not follow turns the bone:
  clips: {spin: {fps: 60, frames: 2, root_yaw: [0, 90, 180], bones: *still}}
  actors: {b: [0, 0, -1.5]}
  skill: {frames: 12, clip: spin, timeline: [*cut]}
  events: {hit: [11]}
  ticks: {6: {a: {yaw: 0}, hitboxes: [{shape: {center: [1, 1, 0]}}]}}

a turn while the window is open swings the blade:
  clips: {point: {frames: 1, bones: *still}}
  actors: {a: {yaw: 60}, c: {position: [-8, 0, 4.6]}}
  skill: {frames: 12, clip: point, timeline: [*cut, {type: turn, frame: 4, direction: toward_target}]}
  inputs: [0 a target c, 0 a cast s]
  events: {hit .tick .target: [[3, b]]}

angles may go round more than once:
  clips: {twirl: {fps: 60, frames: 12, bones: {sword: [{time: 0, position: [0, 1, 0], rotation: [0, 90, 0]}, {time: 12, position: [0, 1, 0], rotation: [0, 810, 0]}]}}}
  skill: {frames: 12, clip: twirl, timeline: [{type: hit, from: 1, to: 12, every: 3, shape: *blade}]}
  events: {hit: [5, 11]}

quaternions turn the short way, and keys may fall between frames:
  clips: {flick: {fps: 60, frames: 12, bones: {sword: [{time: 3.25, position: [0, 1, 0], rotation: [0, 0.5, 0, 0.866]}, {time: 3.5, position: [0, 1, 0], rotation: [0, 0.5, 0, -0.866]}]}}}
  actors: {c: {position: [0, 0, -1.5]}}
  skill: {frames: 12, clip: flick, timeline: [*cut]}
  events: {hit .tick .target: [[4, b]]}

a bone's position goes evenly from key to key:
  clips: {thrust: {fps: 60, frames: 12, bones: {sword: [{time: 2, position: [0, 1, 0]}, {time: 12, position: [0, 1, 5]}]}}}
  actors: {b: [0, 0, 4.2]}
  skill: {frames: 12, clip: thrust, timeline: [*cut]}
  events: {hit: [6]}

# The blade's core passes b's head, a ball about [0, 1.4, 1.5], at 1.552 × sin(pitch − 14.9°).
a blade that is raised passes over the victim until it comes down:
  clips: {chop: {fps: 60, frames: 12, bones: {sword: [{time: 0, position: [0, 1, 0], rotation: [-90, 0, 0]}, {time: 9, position: [0, 1, 0]}]}}}
  skill: {frames: 12, clip: chop, timeline: [*cut]}
  events: {hit: [6]}

a box tilts with its bone:
  clips: {tilt: {fps: 60, frames: 12, bones: {sword: [{time: 0, position: [0, 3, 1.5]}, {time: 9, position: [0, 3, 1.5], rotation: [0, 0, 90]}]}}}
  skill: {frames: 12, clip: tilt, timeline: [{type: hit, from: 1, to: 12, shape: {kind: box, bone: sword, size: [4, 0, 1]}}]}
  # Its plane is 1.6 × cos(roll) from the middle of b's head, which is 0.4 m at 75.5°.
  events: {hit: [8]}

a sphere on a bone counts its offset in the bone's axes:
  skill: {frames: 12, clip: slash, timeline: [{type: hit, from: 1, to: 12, shape: {kind: sphere, bone: sword, radius: 0.1, offset: [0, 0, 1.5]}}]}
  events: {hit: [5]}

a blade passes over one who lies, and a low one does not:
  skill:
    frames: 24
    clip: slash
    timeline:
      - {type: hit, frame: 1, reaction: {kind: down, duration: 2, down_time: 60}}
      - {type: hit, from: 5, to: 24, damage: 1, shape: *blade}
      - {type: hit, from: 5, to: 24, damage: 2, shape: {kind: capsule, bone: sword, axis: z, radius: 0.1, height: 2.2, offset: [0, -0.6, 1]}}
  events: {damage amount=1: [], damage amount=2: [10]}

a wall hides a victim from a blade:
  arena: {solids: [{kind: box, min: [-3, 0, 0.7], max: [3, 3, 0.8]}]}
  skill: {frames: 12, clip: slash, timeline: [*cut, {type: hit, from: 1, to: 12, damage: 1, through_walls: true, shape: *blade}]}
  events: {damage .amount: [1]}

a guard faces the wielder, and not the blade:
  skill: {frames: 12, clip: slash, timeline: [*cut]}
  inputs: [0 a cast s, 0 b guard true]
  events: {hit .blocked: [true]}
