# The clips of one who is hit. Each lasts a second, so its time is the share that has played.
common:
  clips:
    idle: &second {fps: 60, frames: 60}
    flinch: *second
    from_behind: *second
    from_left: *second
    from_right: *second
    from_front: *second
    heavy: *second
    block: *second
    guard: *second
    dizzy: *second
    fly: *second
    fall: *second
    rise: *second
    die: *second
  fighter:
    clips: {idle: idle, flinch: flinch, block: block, guard: guard, stunned: dizzy, launched: fly, down: fall, get_up: rise, dead: die}
  actors: {b: {team: x}, c: {position: [0, 0, -20], team: x}}

a flinch is fitted to the hitstun, and waits for hitstop:
  skill: [{type: hit, hitstun: 20, hitstop: 4}]
  ticks:
    4: {b: {clips: [{clip: flinch, time: 0, weight: 1}]}}
    14: {b: {clips: [{clip: flinch, time: 0.5}]}}
    24: {b: {clips: [{clip: idle}]}}

a second hit starts the flinch again:
  skill: [{type: hit, hitstun: 20}, {type: hit, frame: 9, hitstun: 10}]
  ticks: {13: {b: {clips: [{clip: flinch, time: 0.5}]}}}

the side chooses the clip:
  fighter:
    hit_clips: [{side: back, clip: from_behind}, {side: left, clip: from_left}, {side: right, clip: from_right}, {side: front, clip: from_front}]
  actors: {b: {yaw: 0}, c: {position: [1, 0, 0], yaw: 0}, d: {position: [-1, 0, 0], yaw: 0}, e: {position: [0, 0, -1], yaw: 0}}
  skill: [{type: hit, hitstun: 20, shape: {kind: sphere, radius: 3}}]
  ticks:
    5:
      b: {clips: [{clip: from_behind}]}
      c: {clips: [{clip: from_left}]}
      d: {clips: [{clip: from_right}]}
      e: {clips: [{clip: from_front}]}

the force chooses the clip, and a side comes before it:
  fighter: {hit_clips: [{force: 6, clip: heavy}, {side: back, clip: from_behind}]}
  actors: {c: {position: [3, 0, 3], yaw: 45}}
  skill:
    - {type: hit, hitstun: 20, pushback: {distance: 0.5, duration: 6}}
    - {type: hit, frame: 9, hitstun: 20, pushback: {distance: 0.6, duration: 6}, shape: {kind: sphere, radius: 6}}
  events: {hit target=b .force: [5, 6]}
  ticks: {5: {b: {clips: [{clip: flinch}]}}, 10: {b: {clips: [{clip: heavy}]}, c: {clips: [{clip: from_behind}]}}}

a knock back borrows the flinch, for as long as its hitstun:
  skill: [{type: hit, hitstun: 40, reaction: {kind: back, distance: 1, duration: 10}}]
  ticks: {4: {b: {clips: [{clip: flinch, time: 0.1}]}}, 20: {b: {clips: [{clip: flinch, time: 0.5}]}}}

a guard, and blockstun:
  skill: [{type: hit, frame: 5, blockstun: 10}]
  inputs: [0 a cast s, 0 b guard true]
  ticks:
    2: {b: {clips: [{clip: guard}]}}
    9: {b: {clips: [{clip: block, time: 0.5}]}}
    14: {b: {clips: [{clip: guard}]}}

a stun from a buff has its own clip:
  buffs: {daze: {duration: 30, control: stun}}
  skill: [{type: buff, who: target, buff: daze}]
  ticks: {15: {b: {clips: [{clip: dizzy}]}}, 30: {b: {clips: [{clip: idle}]}}}

a launch, lying and getting up are each fitted:
  skill: [{type: hit, reaction: {kind: fly, height: 1, duration: 20, down_time: 10, get_up_time: 40}}]
  ticks:
    5: {b: {clips: [{clip: fly, time: 0.25}]}}
    25: {b: {clips: [{clip: fall, time: 1}]}}
    40: {b: {clips: [{clip: rise, time: 0.25}]}}

a knockdown shows the fall, and without a clip getting up plays it backward:
  fighter: {clips: {get_up: null}}
  skill: [{type: hit, reaction: {kind: down, duration: 20, down_time: 10, get_up_time: 40}}]
  ticks: {5: {b: {clips: [{clip: fall, time: 0.25}]}}, 40: {b: {clips: [{clip: fall, time: 0.75}]}}}

one who dies standing plays dead at its own speed:
  skill: [{type: damage, amount: 5000}]
  ticks: {15: {b: {clips: [{clip: die, time: 0.25}]}}, 99: {b: {clips: [{clip: die, time: 1}]}}}

a launched corpse flies, and then lies without standing up to die:
  skill: [{type: hit, damage: 5000, reaction: {kind: fly, height: 1, duration: 20}}]
  ticks:
    10: {b: {clips: [{clip: fly, time: 0.5}], landed_clip: {clip: die, time: 1}}}
    20: {b: {clips: [{clip: die, time: 1}], landed_clip: null}}

every posture of a hit can have its variant:
  fighter:
    hit_clips:
      - {for: flinch, clip: from_front}
      - {for: block, clip: heavy}
      - {for: knocked_back, clip: from_behind}
      - {for: launched, clip: from_left}
      - {for: lifted, clip: from_right}
      - {for: slammed, clip: dizzy}
      - {for: down, clip: guard}
      - {for: get_up, clip: block}
      - {for: dead, clip: flinch}
  inputs: [0 a cast s, 0 b guard true]
  skill:
    frames: 90
    timeline:
      - {type: hit, blockstun: 5}
      - {type: hit, frame: 11, unblockable: true, hitstun: 20}
      - {type: hit, frame: 21, reaction: {kind: back, duration: 20}}
      - {type: hit, frame: 31, reaction: {kind: fly, height: 1, duration: 20}}
      - {type: hit, frame: 41, reaction: {kind: rise, height: 1, duration: 20}}
      - {type: hit, frame: 51, reaction: {kind: fall, duration: 5, down_time: 10, get_up_time: 10}}
      - {type: damage, frame: 81, amount: 5000}
  ticks:
    2: {b: {clips: [{clip: heavy}]}}
    12: {b: {clips: [{clip: from_front}]}}
    22: {b: {clips: [{clip: from_behind}]}}
    32: {b: {clips: [{clip: from_left}]}}
    42: {b: {clips: [{clip: from_right}]}}
    52: {b: {clips: [{clip: dizzy}]}}
    60: {b: {clips: [{clip: guard}]}}
    70: {b: {clips: [{clip: block}]}}
    82: {b: {clips: [{clip: flinch}]}}
