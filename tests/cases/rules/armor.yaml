# Levels of armor, and what breaks them.
common:
  buffs:
    daze: {duration: 12, control: stun}
    steel: {duration: 10, modifiers: [{attribute: super_armor, add: 2}]}
  skills:
    swing: {frames: 30, markers: {hj: 10, bs: 20}, timeline: [{type: hit, frame: 12, damage: 50}]}
    jab: [{type: hit, hitstun: 5}]
    smash: [{type: hit, hitstun: 5, armor_break: 1}]
    crush: [{type: hit, hitstun: 5, armor_break: 2}]
    lift: [{type: hit, reaction: {kind: fly, height: 2}}]
    shove: [{type: hit, reaction: {kind: back, distance: 1, duration: 5}}]

a launch interrupts a wind-up:
  skills: {lift: [{type: hit, reaction: {kind: fly, height: 2}, effects: [{type: buff, buff: daze}]}]}
  inputs: [0 a cast swing, 2 b cast lift]
  events:
    hit .reaction .armor .armor_level: [[fly, bypassed, 1]]
    skill_end actor=a .tick .reason: [[2, interrupted]]
  ticks: {10: {a: {airborne: true}}}
  end: {b: {hp: 1000}}

a knockdown needs no stun buff to interrupt a wind-up, whatever the skill's level:
  skills: {swing: {armor: 3}, trip: [{type: hit, reaction: {kind: down, duration: 3}}]}
  inputs: [0 a cast swing, 8 b cast trip]
  events: {hit .reaction .armor .armor_level: [[down, bypassed, 3]], skill_end actor=a .reason: [interrupted]}

a wind-up does not flinch, and is not knocked back:
  inputs: [0 a cast swing, 2 b cast jab, 40 a cast swing, 42 b cast shove]
  events: {hit actor=b .armor .stun .reaction: [[held, 0, null], [held, 0, null]], skill_end actor=a .reason: [finished, finished]}

from commit, a launch does not move it:
  inputs: [0 a cast swing, 9 b cast lift]
  events: {hit actor=b .armor .reaction: [[held, null]], skill_end actor=a .reason: [finished]}

without commit, armor holds against a launch from the first frame:
  skill: {markers: {free: 8}}
  inputs: [0 a cast s, 1 b cast lift]
  events: {hit .armor .reaction: [[held, null]]}

a window keeps a wind-up on its feet, at its own level:
  skill: {armor: 3, markers: {commit: 6, free: 8}, timeline: [{type: armor, from: 1, to: 5}]}
  skills: {heave: [{type: hit, armor_break: 1, reaction: {kind: fly, height: 1}}]}
  inputs: [0 a cast s, 1 b cast lift, 20 a cast s, 21 b cast heave]
  events: {hit .armor .armor_level: [[held, 1], [broken, 1]]}

a skill with no armor flinches before free:
  skills: {swing: {armor: 0}}
  inputs: [0 a cast swing, 10 b cast jab]
  events: {hit actor=b .armor .stun: [[null, 5]], skill_end actor=a .tick .reason: [[10, interrupted]]}

a hit breaks armor up to its level, even past commit:
  skills: {swing: {armor: 2}}
  inputs: [0 a cast swing, 10 b cast smash, 40 a cast swing, 50 b cast crush]
  events:
    hit actor=b .armor .armor_level .stun: [[held, 2, 0], [broken, 2, 5]]
    skill_end actor=a .tick .reason: [[30, finished], [50, interrupted]]

ticks tell the level, until free:
  skills: {swing: {armor: 2}}
  inputs: [0 a cast swing]
  ticks:
    0: {a: {armor: true, armor_level: 2}, b: {armor: null, armor_level: null}}
    18: {a: {armor_level: 2}}
    19: {a: {armor: null}}

a character's super armor holds against a launch, in a wind-up too:
  actors: {a: {attributes: {super_armor: 1}}}
  inputs: [0 b cast jab, 20 a cast swing, 21 b cast lift, 60 b cast smash]
  events: {hit actor=b .armor: [held, held, broken]}

a buff gives armor while it lasts:
  skill: [{type: buff, buff: steel}]
  skills: {smash: {frames: 1, timeline: [{type: hit, hitstun: 5, armor_break: 1}]}}
  inputs: [0 a cast s, 9 b cast smash, 10 b cast smash]
  events: {hit .armor .stun: [[held, 0], [null, 5]]}

levels do not add up:
  actors: {a: {attributes: {super_armor: 1}}}
  skill: {markers: {free: 9}, timeline: [{type: armor, from: 1, to: 9, level: 2}]}
  inputs: [0 a cast s, 2 b cast crush]
  events: {hit .armor .armor_level: [[broken, 2]]}

a window's level counts only against its tags:
  skills: {arrow: {frames: 1, timeline: [{type: hit, hitstun: 5, armor_break: 1, tags: [missile]}]}}
  skill: {markers: {free: 9}, timeline: [{type: armor, from: 1, to: 9, level: 2, tags: [missile]}]}
  inputs: [0 a cast s, 2 b cast arrow, 3 b cast smash]
  events: {hit .armor .armor_level: [[held, 2], [broken, 1]]}

a hit that breaks armor opens no way for another of its tick:
  actors: {c: {team: b, position: [0, 0, -1.5]}, b: {team: b}}
  skills: {long: [{type: hit, hitstun: 40}]}
  inputs: [0 a cast swing, 10 b cast smash, 10 c cast long]
  events: {hit actor=b .armor: [broken], hit actor=c .armor: [held], stun_end: [15]}

armor stops neither hitstop nor pushback:
  actors: {a: {attributes: {super_armor: 1}}}
  skills: {jab: [{type: hit, hitstun: 5, hitstop: 3, pushback: {distance: 1}}]}
  inputs: [0 b cast jab]
  ticks: {3: {a: {hitstop: true, stun: null}}}
  end: {a: {position: [0, 0, -1]}}

armor stops neither a grab nor a stun buff:
  actors: {a: {attributes: {super_armor: 9}}}
  skills: {seize: [{type: grab}], bash: [{type: buff, buff: daze, who: target}]}
  inputs: [0 b cast seize, 20 b cast bash]
  ticks: {1: {a: {stun: grab}}, 21: {a: {stun: control}}}

one who blocks takes blockstun, armor or not:
  actors: {a: {attributes: {super_armor: 1}}}
  skills: {jab: [{type: hit, hitstun: 5, blockstun: 3}]}
  inputs: [0 a guard true, 1 b cast jab]
  events: {hit .blocked .stun .armor: [[true, 3, null]]}

a hit that could not stun tells nothing of armor:
  skills: {tap: [{type: hit, damage: 1}]}
  inputs: [0 a cast swing, 1 b cast tap]
  events: {hit actor=b .armor .armor_level: [[null, null]]}

a charged blow breaks armor:
  actors: {b: {attributes: {super_armor: 1}}}
  skill: [{type: hold, frame: 2, while: time > 15, max: 6}, {type: hit, frame: 3, hitstun: 5, armor_break: if skill.held > 0 then 1 else 0}]
  inputs: [0 a cast s, 20 a cast s]
  events: {hit .armor: [held, broken]}
