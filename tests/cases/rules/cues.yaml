# Where sounds and particles play, how long they last, and a character's blends.
common:
  anchors:
    - &trail {type: particle, frame: 2, name: trail, duration: 20}
  clips:
    wave: {fps: 60, frames: 10, bones: {hand: [{time: 0, position: [0, 1, 0], rotation: [0, 90, 0]}, {time: 10, position: [0, 2, 0], rotation: [0, 90, 0]}]}}
  skills: {stun: [{type: hit, hitstun: 5}]}

a cue's offset turns with its actor:
  skill: [{type: sound, name: step, offset: [1, 0, 0.5]}, {type: particle, name: dust, who: target, offset: [1, 0, 0.5]}]
  events: {sound .position .offset .attached .duration: [[[1, 0, 0.5], [1, 0, 0.5], true, null]], particle .position: [[-1, 0, 1]]}

a cue on a bone plays where the bone is as its frame begins:
  tick_rate: 7
  skill:
    clip: wave
    timeline:
      - {type: particle, frame: 6, name: spark, bone: hand, offset: [0, 0, 1]}
      - {type: sound, frame: 3, name: whoosh, bone: hand}
  events: {particle .position .bone: [[[1, 1.5, 0], hand]], sound .position: [[0, 1.2, 0]]}

a hit's cue plays on the victim's bone:
  fighter: {clips: {idle: {frames: 1, bones: {head: [{time: 0, position: [0, 1.6, 0.1]}]}}}}
  skill: [{type: hit, effects: [{type: particle, name: stars, bone: head}]}]
  events: {particle .actor .position: [[b, [0, 1.6, 1.4]]]}

a projectile's cue counts its offset from the projectile:
  skill: [{type: projectile, offset: [0, 1, 0], projectile: {speed: 10, range: 1, triggers: [{on: start, do: [{type: sound, name: zip, offset: [0, 0.5, 0]}]}]}}]
  events: {sound .position .attached: [[[0, 1.5, 0], false]]}

a lasting cue ends early when its skill is interrupted:
  skill: {frames: 30, timeline: [*trail, {type: sound, frame: 1, name: hum, duration: 1s}, {type: sound, frame: 1, name: click}, {type: sound, frame: 20, name: late, duration: 9}]}
  inputs: [0 a cast s, 9 b cast stun]
  events:
    particle .tick .duration: [[1, 20]]
    cue_end .tick .cue .name .cast: [[9, particle, trail, 1], [9, sound, hum, 1]]

a cue that has played out is not ended:
  skill: {frames: 30, timeline: [*trail]}
  inputs: [0 a cast s, 21 b cast stun]
  events: {cue_end: []}

a cue outlasts a skill that finishes, and the next skill's cut is not its own:
  skills: {s: {frames: 3, timeline: [*trail]}, other: {frames: 30, timeline: [{type: sound, frame: 25, name: x, duration: 9}]}}
  inputs: [0 a cast s, 4 a cast other, 9 b cast stun]
  events: {cue_end: []}

a cue that its condition refused is not ended:
  skill: {frames: 30, timeline: [{type: particle, frame: 2, name: trail, duration: 20, when: self.hp < 5}]}
  inputs: [0 a cast s, 9 b cast stun]
  events: {cue_end: []}

a cancel ends a lasting cue:
  skills: {s: {frames: 30, cancelable: true, timeline: [*trail]}}
  inputs: [0 a cast s, 9 a cast stun]
  events: {cue_end: [9]}

a character's blends are its skills' defaults:
  fighter: {blend_in: 4, blend_out: 10}
  skill: {clip: wave}
  ticks: {1: {a: {clips: [{clip: wave, weight: 0.25}]}}, 12: {a: {clips: [{clip: wave, weight: 0.8}]}}}

a skill's own blend takes the place of its character's, even at 0:
  fighter: {blend_in: 4, blend_out: 10}
  skill: {clip: wave, blend_in: 0, blend_out: 4}
  ticks: {1: {a: {clips: [{clip: wave, weight: 1}]}}, 12: {a: {clips: [{clip: wave, weight: 0.5}]}}}
