# Markers, loops, holds and layers.
common:
  anchors: [&front {kind: sphere, radius: 1, offset: [0, 1, 1]}]
  buffs: {daze: {duration: 30, control: stun}}
  skills:
    bash: [{type: buff, buff: daze, who: target}]
    jab: [{type: hit, damage: 1, hitstun: 5, reaction: {kind: back, distance: 1, duration: 5}}]
    quick: {}
    heavy: {}

hj, cs and bs are commit, branch and free:
  skill: {markers: {hj: 2, cs: 4, bs: 6}, timeline: [{type: sound, frame: free, name: x}, {type: sound, frame: hj, name: y}]}
  events: {marker .tick .name: [[1, commit], [3, branch], [5, free]], sound: [1, 5]}

without free, commit lasts to the end:
  skill: {markers: {commit: 3}}
  inputs: [0 a cast s, 2 b cast bash, 10 a cast s]
  events: {buff_start: [2], skill_end actor=a .tick .reason: [[10, finished]], cast_refused .reason: [stunned]}

control that has run out by free takes no hold:
  buffs: {daze: {duration: 3}}
  skill: {markers: {commit: 2, free: 8}}
  inputs: [0 a cast s, 2 b cast bash]
  events: {skill_end actor=a .reason: [finished]}

a silence waits for free too:
  buffs: {daze: {control: silence}}
  skill: {markers: {commit: 2, free: 8}}
  inputs: [0 a cast s, 2 b cast bash]
  events: {skill_end actor=a .tick .reason: [[7, interrupted]]}

a committed skill goes on moving:
  skill: {markers: {commit: 2}, timeline: [{type: move, from: 1, to: 10, distance: -5}]}
  inputs: [0 a cast s, 2 b cast bash]
  end: {a: {position: [0, 0, -5]}}

commit does not stop hitstun:
  skill: {markers: {commit: 2}}
  inputs: [0 a cast s, 4 b cast jab]
  events: {skill_end actor=a .tick .reason: [[4, interrupted]]}

before free, hits deal damage and nothing else:
  skill: {markers: {free: 6}}
  inputs: [0 a cast s, 4 b cast jab]
  events: {damage: [4], stun_end: [], skill_end actor=a .reason: [finished]}
  end: {a: {position: [0, 0, 0]}}

from free, hits stun:
  skill: {markers: {free: 6}}
  inputs: [0 a cast s, 5 b cast jab]
  events: {skill_end actor=a .tick .reason: [[5, interrupted]]}

a stick that is taken up after free cancels then, and walks:
  skill: {markers: {free: 4}}
  inputs: [0 a cast s, 6 a stick 1 0, 18 a stick 0 0]
  events: {skill_end .tick .reason: [[6, cancelled]]}
  end: {a: {position: [1, 0, 0]}}

a stick that is let go before free cancels nothing:
  skill: {markers: {free: 6}}
  inputs: [0 a cast s, 1 a stick 1 0, 4 a stick 0 0]
  events: {skill_end .reason: [finished]}
  end: {a: {position: [0, 0, 0]}}

the first press chooses the branch:
  skill: {markers: {branch: 4, free: 8}, combo: {button: x, early: quick, late: heavy}}
  inputs: [0 a cast s, 1 a press x, 2 a release x, 5 a press x]
  events: {skill_start .tick .skill .cause: [[0, s, input], [7, quick, combo]]}

after free the follow-up starts at once:
  skill: {markers: {branch: 4, free: 6}, combo: {button: x, early: quick, late: heavy}}
  inputs: [0 a cast s, 8 a press x]
  events: {skill_start .tick .skill: [[0, s], [8, heavy]]}

without free the follow-up starts at the end:
  skill: {markers: {branch: 4}, combo: {button: x, early: quick, late: heavy}}
  inputs: [0 a cast s, 5 a press x]
  events: {skill_start .tick .skill: [[0, s], [10, heavy]], skill_end skill=s .reason: [finished]}

the press that starts a skill does not choose its branch:
  skill: {buttons: [x], markers: {branch: 4}, combo: {button: x, early: quick, late: heavy}}
  inputs: [0 a press x]
  events: {skill_start .skill: [s]}

an interrupted skill has no follow-up:
  skill: {markers: {branch: 4}, combo: {button: x, early: quick}}
  inputs: [0 a cast s, 1 a press x, 3 b cast jab]
  events: {skill_start actor=a .skill: [s]}

a follow-up wins over a held stick:
  skill: {markers: {branch: 4, free: 8}, combo: {button: x, early: quick}}
  inputs: [0 a cast s, 0 a stick 1 0, 1 a press x]
  events: {skill_start .tick .skill: [[0, s], [7, quick]]}

a loop plays so many passes in all, and items fire on each:
  skill: [{type: loop, from: 3, to: 5, times: 3}, {type: sound, frame: 3, name: x}, {type: sound, frame: 6, name: y}]
  events:
    sound: [2, 5, 8, 11]
    loop .tick .frame .pass: [[5, 3, 2], [8, 3, 3]]
    skill_end: [16]

a loop of one pass changes nothing:
  skill: [{type: loop, from: 3, to: 5, times: self.attack / 100}]
  events: {loop: [], skill_end: [10]}

a loop for a duration finishes the pass under way:
  skill: [{type: loop, from: 3, to: 6, duration: 9}]
  events: {loop: [6, 10], skill_end: [18]}

a loop whose duration ends at a seam does not repeat:
  skill: [{type: loop, from: 3, to: 6, duration: 8}]
  events: {loop: [6], skill_end: [14]}

a loop lasts while a condition holds:
  skill: [{type: loop, from: 3, to: 6, while: self.held("x")}]
  inputs: [0 a cast s, 0 a press x, 11 a release x]
  events: {loop: [6, 10], skill_end: [18]}

the first of a loop's limits ends it:
  skill: [{type: loop, from: 3, to: 6, while: self.held("x"), times: 2}]
  inputs: [0 a cast s, 0 a press x]
  events: {skill_end: [14]}

a loop may hold the last frame:
  skill: [{type: loop, from: 1, to: 10, times: 3}, {type: hit, from: 1, to: 10, damage: 1}]
  events: {damage: [0, 10, 20], skill_end: [30]}

no part of a frame is lost at a seam:
  # 10 + 20 x 3 frames at 0.7 a tick.
  skill: {speed: 0.7, timeline: [{type: loop, from: 3, to: 5, times: 21}]}
  events: {skill_end: [100]}

passes that one tick jumps over all fire:
  skill:
    speed: 100
    timeline: [{type: loop, from: 3, to: 5, times: 4}, {type: sound, frame: 4, name: x}, {type: hit, frame: 4, damage: 1}]
  events: {sound: [1, 1, 1, 1], damage: [1, 1, 1, 1], skill_end: [1]}

a hit that spans a loop is armed again on each pass:
  skill: [{type: loop, from: 3, to: 5, times: 3}, {type: hit, from: 1, to: 8, damage: 1}]
  events: {damage: [0, 5, 8]}

two loops follow one another:
  skill: [{type: loop, from: 1, to: 2, times: 2}, {type: loop, from: 3, to: 5, times: 3}]
  events: {loop: [2, 7, 10], skill_end: [18]}

a move in a loop covers its distance on each pass:
  skill: {speed: 1.3, timeline: [{type: loop, from: 3, to: 5, times: 3}, {type: move, from: 3, to: 5, distance: -1}]}
  end: {a: {position: [0, 0, -3]}}

a hold ends at its max:
  skill: [{type: hold, frame: 4, while: self.held("x"), max: 20}, {type: hit, frame: 5, damage: skill.held}]
  inputs: [0 a cast s, 0 a press x]
  events:
    hold_start .tick .frame: [[3, 4]]
    damage .tick .amount: [[24, 20]]
    skill_end: [30]
  ticks: {10: {a: {frame: 4, held: true}}}

a hold whose condition is false does not hold:
  skill: [{type: hold, frame: 4, while: self.held("x")}]
  events: {skill_end: [10]}

a hold with only a max is a pause, and skill.held is in frames:
  skill: {fps: 30, timeline: [{type: hold, frame: 2, max: 1s}, {type: hit, frame: 3, damage: skill.held}]}
  events: {damage .tick .amount: [[64, 30]], skill_end: [80]}

held for D ticks a skill ends D ticks later, at any speed:
  # Without the hold: 10 frames at 0.7 a tick end on tick 15.
  skill: {speed: 0.7, timeline: [{type: hold, frame: 4, max: 20}]}
  events: {skill_end: [35]}

a fast clock does not jump over a hold:
  skill: {speed: 100, timeline: [{type: hold, frame: 4, max: 20}, {type: sound, frame: 5, name: x}]}
  events: {sound: [21], skill_end: [21]}

a hold on the first frame:
  skill: {buttons: [x], timeline: [{type: hold, frame: 1, while: self.held("x")}]}
  inputs: [0 a press x, 7 a release x]
  events: {skill_end: [17]}

a hold stops a move:
  skill: [{type: move, from: 1, to: 10, distance: -10}, {type: hold, frame: 4, max: 20}]
  ticks: {15: {a: {position: [0, 0, -3]}}}
  end: {a: {position: [0, 0, -10]}}

a hit interrupts a hold:
  skill: [{type: hold, frame: 2, max: 100}]
  inputs: [0 a cast s, 30 b cast jab]
  events: {skill_end actor=a .tick .reason: [[30, interrupted]]}

a full skill stops walking:
  skill: {frames: 12, layer: full}
  inputs: [0 a cast s, 0 a stick 1 0, 24 a stick 0 0]
  end: {a: {position: [1, 0, 0]}}

an upper skill plays while the actor walks:
  skill: {frames: 12, layer: upper}
  inputs: [0 a cast s, 0 a stick 1 0, 24 a stick 0 0]
  events: {skill_end .tick .reason: [[12, finished]]}
  end: {a: {position: [2, 0, 0]}}

a modifier window slows a walk:
  skill: {frames: 24, layer: upper, timeline: [{type: modifier, from: 1, to: 24, attribute: move_speed, percent: -50}]}
  inputs: [0 a cast s, 0 a stick 1 0, 36 a stick 0 0]
  end: {a: {position: [2, 0, 0]}}

a policy charges for as long as it wants:
  duration: 100
  skill: {buttons: [x], cooldown: 5s, timeline: [{type: hold, frame: 3, while: self.held("x")}, {type: hit, frame: 4, damage: skill.held}]}
  actors: {a: {policy: [{release: x, when: skill.held >= 1s}, {press: x, when: distance < 3}]}}
  inputs: []
  events: {damage .tick .amount: [[63, 60]]}

a policy plays a rhythm:
  duration: 15
  skill: {markers: {branch: 4, free: 8}, combo: {button: x, early: quick, late: heavy}}
  actors: {a: {policy: [{press: x, when: self.using("s") and skill.frame >= 4}, {cast: s}]}}
  inputs: []
  events: {skill_start .tick .skill: [[0, s], [7, heavy]]}
