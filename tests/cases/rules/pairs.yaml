# Paired moves. The partner's clip lasts a second, so its time is the share of the skill.
common:
  clips: {part: {fps: 2, frames: 2}}
  actors: {b: {position: [0.5, 0, 1.5], yaw: 20, team: x}, c: {position: [-2, 0, 0], team: y}}
  anchors:
    - &pair {type: grab, offset: [0, 0, 1], pair: {clip: part}}
    - &launch [{type: hit, frame: 5, damage: 10, hitstun: 9, reaction: {kind: fly, height: 1}, shape: {kind: sphere, radius: 9}}]

the partner is placed, and keeps step through speed and holds:
  skill: {frames: 40, speed: 2, timeline: [*pair, {type: hold, frame: 21, max: 5}]}
  events: {grab_end .tick .reason: [[25, released]]}
  ticks:
    5: {b: {position: [0, 0, 1], yaw: 180, clips: [{clip: part, time: 0.25}]}}
    14: {b: {clips: [{clip: part, time: 0.5}]}}
    20: {b: {clips: [{clip: part, time: 0.75}]}}

the root of the partner's clip moves and turns it:
  clips: {part: {root: [[0, 0, 0], [0, 2, 1], [0, 0, 2]], root_yaw: [0, 0, 90]}}
  skill: {frames: 40, timeline: [*pair]}
  ticks: {20: {b: {position: [0, 2, 0]}}, 30: {b: {position: [0, 1, -0.5], yaw: -135}}}

the partner goes the whole of its clip's path:
  clips: {part: {root: [[0, 0, 0], [0, 0, 0], [0, 0, -2]], root_yaw: [0, 0, 90]}}
  skill: {frames: 4, timeline: [*pair]}
  end: {b: {position: [0, 0, 3], yaw: -90}}

yaw turns the partner:
  skill: [{type: grab, offset: [0, 0, 1], pair: {yaw: 0}}]
  end: {b: {yaw: 0}}

a third party's hit hurts both and interrupts neither:
  skills: {s: {frames: 40, timeline: [*pair]}, launch: *launch}
  inputs: [0 a cast s, 0 c cast launch]
  events: {grab_end: [40], skill_end actor=a .reason: [finished], hit .stun .reaction: [[0, null], [0, null]]}
  end: {a: {hp: 990}, b: {hp: 990}}

without its armor a paired move can be interrupted:
  skills: {s: {frames: 40, timeline: [{type: grab, offset: [0, 0, 1], pair: {armor: false}}]}, launch: *launch}
  inputs: [0 a cast s, 0 c cast launch]
  events: {grab_end: [4], skill_end actor=a .reason: [interrupted]}

a third party's grab fails:
  skills: {s: {frames: 40, timeline: [*pair]}, snatch: [{type: grab, frame: 5}]}
  inputs: [0 a cast s, 0 c target a, 0 c cast snatch]
  events: {grab_start .actor: [a]}

the holder's own hit still throws the partner:
  skill: {frames: 40, timeline: [*pair, {type: hit, frame: 21, reaction: {kind: fly, height: 1}}]}
  events: {grab_end .tick .reason: [[20, thrown]]}

a partner who dies plays its part to the end, and the skill goes on:
  skill: {frames: 40, timeline: [*pair, {type: damage, frame: 11, amount: 5000}]}
  events: {grab_end: [10], skill_end .reason: [finished]}
  ticks: {20: {b: {state: dead, clips: [{clip: part, time: 0.5}]}}, 99: {b: {clips: [{clip: part, time: 1}]}}}

the holder's death frees the partner:
  skills: {s: {frames: 40, timeline: [*pair]}, slay: [{type: damage, frame: 5, amount: 5000}]}
  inputs: [0 a cast s, 0 c target a, 0 c cast slay]
  events: {grab_end: [4], stun_end: [5]}
  ticks: {6: {b: {state: idle, clips: null}}}

a handshake with an ally is no attack:
  actors: {a: {team: x}}
  skills:
    shake: [{type: grab, frame: 3, select: {from: allies}, offset: [0, 0, 1], pair: {clip: part}}]
    dodge: [{type: invulnerable, from: 1, to: 10}]
  inputs: [0 a cast shake, 0 b cast dodge]
  events: {evade: [], grab_start .target: [b]}
