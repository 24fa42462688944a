# Kinds of fault that combat systems are prone to, and that no other topic covers.
common:
  anchors: [&front {kind: sphere, radius: 1, offset: [0, 1, 1]}]

a poison reapplied on every tick pulses at its period:
  duration: 100
  buffs: {x: {duration: 30, period: 25, damage: 1}}
  skill: {frames: 1, timeline: [{type: buff, buff: x, who: target}]}
  actors: {a: {policy: [{cast: s}]}}
  inputs: []
  events: {damage: [25, 50, 75]}

a second stack does not compound with what the first left:
  buffs: {x: {duration: 10, stacking: independent, modifiers: [{attribute: attack, percent: 50}]}}
  skill:
    frames: 20
    timeline:
      - {type: buff, buff: x}
      - {type: buff, frame: 6, buff: x}
      - {type: hit, from: 3, to: 18, every: 5, damage: self.attack}
  events: {damage .amount: [150, 200, 150, 100]}

the first id does not win a trade of control:
  buffs: {x: {duration: 20, control: stun}}
  skill: [{type: buff, frame: 3, buff: x, who: target}, {type: hit, frame: 3, damage: 5}]
  inputs: [0 a cast s, 0 b cast s]
  events: {skill_end .tick .reason: [[2, interrupted], [2, interrupted]]}
  end: {a: {hp: 995}, b: {hp: 995}}

neither of two grabs on one tick wins:
  skill: [{type: hit, frame: 3, shape: *front, effects: [{type: grab, offset: [0, 0, 1]}]}, {type: damage, frame: 8, amount: 5, when: self.grabbing}]
  inputs: [0 a cast s, 0 b cast s]
  end: {a: {hp: 1000, position: [0, 0, 0]}, b: {hp: 1000, position: [0, 0, 1.5]}}

two dashes that meet stop alike:
  actors: {a: [0, 0, -3], b: [0, 0, 3]}
  skill: [{type: move, from: 1, to: 10, distance: 7}]
  inputs: [0 a cast s, 0 b cast s]
  end: {a: {position: [0, 0, -0.4]}, b: {position: [0, 0, 0.4]}}

neither id gets behind a cornered opponent:
  arena: {solids: [{kind: box, min: [-20, 0, 3], max: [20, 10, 4]}]}
  actors: {a: [0, 0, 0], b: [0, 0, 2.59], c: [10, 0, 2.59], d: [10, 0, 0]}
  skill: [{type: move, mode: instant, distance: 2.59}]
  inputs: [0 a cast s, 0 d cast s]
  end:
    a: {position: [0, 0, 1.79]}
    b: {position: [0, 0, 2.59]}
    c: {position: [10, 0, 2.59]}
    d: {position: [10, 0, 1.79]}

a ring of thorns ends:
  actors: {c: [1.5, 0, 0]}
  fighter:
    triggers: [{on: struck, do: [{type: hit, damage: 1, shape: {kind: sphere, radius: 9}}]}]
  skill: [{type: hit, damage: 1, shape: {kind: sphere, radius: 9}}]
  # a hits 2; each answers at 2; of those 4, all may answer at 2; of those 8, the 4 that meet the
  # one who is not yet in their chain answer at 2.
  events: {damage: {count: 22, each: {tick: 0}}}

a hold reads another's skill as the last tick left it, whichever id is first:
  # The wait ends on tick 10, so the holds go on through it.
  actors: {c: [9, 0, 0], d: [9, 0, 1.5]}
  skills: {wait: {}, s: [{type: hold, frame: 2, while: target.using("wait")}]}
  inputs: [0 a cast s, 0 b cast wait, 0 c cast wait, 0 d cast s]
  events: {skill_end skill=s: [19, 19]}

a cue does not make a grab last longer:
  skill: {speed: 3, frames: 11, timeline: [{type: grab, offset: [0, 0, 1]}, {type: sound, frame: 11, name: x}]}
  events: {grab_end: [4], stun_end: [4]}

a policy walks on the tick on which a silence stops its skill:
  duration: 6
  actors: {a: {policy: [{cast: s, when: time == 0}, {move: toward_target}]}, b: [0, 0, 9]}
  buffs: {hush: {duration: 60, control: silence}}
  skill: [{type: buff, frame: 3, buff: hush}]
  inputs: []
  events: {skill_end: [2], state actor=a: [2]}

one whom a pulse grabs and lets go is free on that tick:
  duration: 9
  buffs:
    twitch: {period: 5, triggers: [{on: pulse, do: [{type: grab, duration: 20}, {type: throw}]}]}
  skill: [{type: buff, buff: twitch}]
  events: {grab_start: [5], grab_end: [5], stun_end: [5]}

one who is knocked to the ground has its air jumps again:
  # b jumps twice and is slammed down by tick 15. Its next jump is followed by a second.
  fighter: {attributes: {air_jumps: 1}}
  skill: [{type: hit, reaction: {kind: fall, duration: 5}}]
  inputs:
    [0 b press jump, 5 b press jump, 6 b release jump, 10 a cast s, 30 b press jump, 35 b press jump]
  events: {state state=double_jump: [5, 35]}
