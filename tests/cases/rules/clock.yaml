# Units, the order of a tick, and a skill's clock.
common:
  anchors: [&front {kind: sphere, radius: 1, offset: [0, 1, 1]}]

a slash of 6, 3 and 12 frames at 30 fps lands on tick 12:
  skill:
    fps: 30
    startup: 6
    active: 3
    recovery: 12
    timeline:
      - {type: hit, from: 7, to: 9, damage: 20 + self.attack * 0.2, hitstun: 16, shape: *front}
      - {type: sound, frame: 6, name: whoosh}
  events:
    skill_start .tick .actor .skill .target .cause .input: [[0, a, s, b, input, 0]]
    phase .tick .name .frame: [[0, startup, 1], [12, active, 7], [18, recovery, 10]]
    sound .tick .actor .skill .name .frame: [[10, a, s, whoosh, 6]]
    hit .tick .actor .target .skill .part .blocked .stun: [[12, a, b, s, body, false, 32]]
    damage .tick .amount .raw .hp .crit .absorbed .cause: [[12, 40, 40, 960, false, 0, hit]]
    skill_end .tick .reason: [[42, finished]]
    stun_end .tick .actor: [[44, b]]
  ticks:
    11: {a: {skill: s, frame: 6, phase: startup}, hitboxes: []}
    12:
      a: {frame: 7, phase: active}
      b: {hp: 960, max_hp: 1000, stun: hitstun}
      hitboxes: [{actor: a, skill: s, item: 0, shape: {kind: sphere, radius: 1, center: [0, 1, 1]}}]
    18: {hitboxes: []}
    42: {a: {skill: null, frame: null, phase: null}}
    44: {b: {stun: null}}

fps is 30 by default:
  skill: {fps: null, frames: 10}
  events: {skill_end: [20]}

the tick rate scales frames:
  tick_rate: 120
  skill: {fps: 30, frames: 10, timeline: [{type: sound, frame: 4, name: x}]}
  events: {sound: [12], skill_end: [40]}

a frame that falls between ticks is entered on the next:
  skill: {fps: 24, frames: 5, timeline: [{type: sound, frame: 2, name: x}, {type: sound, frame: 3, name: y}]}
  events: {sound: [3, 5], skill_end: [13]}

a fractional fps does not drift:
  duration: 4000
  skill: {fps: 29.97, frames: 999}
  events: {skill_end: [2000]}

an inline definition inherits fps:
  skill: {fps: 20, timeline: [{type: area, area: {shape: *front, duration: 10}}]}
  events: {area_end: [30]}

a named definition has its own fps:
  areas: {pool: {fps: 10, shape: *front, duration: 10}}
  skill: {fps: 20, timeline: [{type: area, area: pool}]}
  events: {area_end .tick .area: [[60, pool]]}

durations are rounded up to whole ticks:
  buffs: {w: {duration: 1.5s}, x: {duration: 250ms}, y: {duration: 17ms}, z: {fps: 24, duration: 3}}
  skill: [{type: buff, buff: w}, {type: buff, buff: x}, {type: buff, buff: y}, {type: buff, buff: z}]
  inputs: [10 a cast s]
  events:
    buff_end .tick .buff: [[12, y], [18, z], [25, x], [100, w]]

a duration that is whole in decimals gains no tick:
  tick_rate: 100
  buffs: {x: {duration: 0.07s}, y: {duration: 1.1s}}
  skill: [{type: buff, buff: x}, {type: buff, buff: y}]
  events: {buff_end: [7, 110]}

speed does not scale a duration:
  skill: {speed: 2, cooldown: 30, timeline: [{type: hit, hitstun: 20}]}
  inputs: [0 a cast s, 29 a cast s, 30 a cast s]
  events: {skill_end: [5, 35], stun_end: [20, 50], cast_refused: [29]}

speed is read at the cast:
  buffs: {fast: {modifiers: [{attribute: attack, percent: 100}]}}
  skill: {speed: self.attack / 100, frames: 20, timeline: [{type: buff, frame: 2, buff: fast}]}
  inputs: [0 a cast s, 30 a cast s]
  events: {skill_end: [20, 40]}

a speed of a third is exact:
  skill: {speed: 1 / 3, frames: 10}
  events: {skill_end: [30]}

speed keys multiply the skill's own speed and replace each other:
  # p: 2 a tick to 4 on tick 2; 1 a tick to 8 on tick 6; 4 a tick to 20 on tick 9.
  skill:
    speed: 2
    frames: 20
    timeline: [{type: speed, frame: 5, speed: 0.5}, {type: speed, frame: 9, speed: 2}]
  events: {skill_end: [9]}
  ticks: {2: {a: {frame: 5}}, 3: {a: {frame: 6}}, 7: {a: {frame: 13}}}

frames gives the total instead of recovery:
  skill: {startup: 2, active: 3, frames: 9}
  events:
    phase .tick .name: [[0, startup], [2, active], [5, recovery]]
    skill_end: [9]

frames alone is one phase, recovery:
  skill: {frames: 4}
  events: {phase .tick .name: [[0, recovery]]}

an empty phase has no event:
  skill: {active: 2, recovery: 2}
  events: {phase .tick .name: [[0, active], [2, recovery]]}

named phases follow one another:
  skill:
    phases: [{name: prepare, frames: 2}, {name: charge, frames: 3}, {name: strike, frames: 4}]
  events:
    phase .tick .name .frame: [[0, prepare, 1], [2, charge, 3], [5, strike, 6]]
    skill_end: [9]

items fire in frame order, then as listed:
  skill:
    speed: 100
    timeline:
      - {type: sound, frame: 10, name: last}
      - {type: particle, frame: 4, name: second}
      - {type: sound, frame: 4, name: third}
      - {type: sound, frame: 2, name: first}
  events:
    sound|particle .tick .name .frame: [[1, first, 2], [1, second, 4], [1, third, 4], [1, last, 10]]
    skill_end: [1]

a window that the clock jumps over is open on that tick:
  skill: {speed: 5, frames: 20, timeline: [{type: hit, from: 7, to: 8, damage: 1, shape: *front}]}
  events: {damage: [2]}

a hit on the last frame lands when the clock jumps past the end:
  skill: {speed: 7, timeline: [{type: hit, frame: end, damage: 1, shape: *front}]}
  events: {damage: [2], skill_end: [2]}

the last frames fire though the next skill starts on that tick:
  skill: {speed: 7, timeline: [{type: hit, frame: 10, damage: 1, shape: *front}, {type: sound, frame: 9, name: x}]}
  skills: {next: {}}
  inputs: [0 a cast s, 2 a cast next]
  events: {damage: [2], sound: [2], skill_start: [0, 2]}

a slow clock fires each item once:
  skill: {speed: 0.25, timeline: [{type: sound, frame: 2, name: x}, {type: hit, frame: 2, damage: 1}]}
  events: {sound: [4], damage: [4], skill_end: [40]}

start, end and markers stand for frames:
  skill:
    markers: {glint: 4}
    timeline:
      - {type: sound, frame: start, name: x}
      - {type: sound, frame: glint, name: y}
      - {type: sound, frame: end, name: z}
      - {type: hit, from: glint, to: end, damage: 1, every: 3}
  events:
    sound: [0, 3, 9]
    marker .tick .actor .skill .name .frame: [[3, a, s, glint, 4]]
    damage: [3, 6, 9]

an actor is free on the tick on which its skill ends:
  skill: {}
  inputs: [0 a cast s, 9 a cast s, 10 a cast s]
  events:
    skill_start: [0, 10]
    cast_refused .tick .actor .skill .reason: [[9, a, s, busy]]

a skill keeps the target that it was cast at:
  actors: {c: [0, 0, -5]}
  skill: [{type: hit, frame: 8, damage: 1}]
  inputs: [0 a cast s, 3 a target c, 10 a cast s]
  events: {damage .tick .target: [[7, b], [17, c]]}

an item's when is read as it fires:
  skill:
    - {type: damage, frame: 2, amount: 600}
    - {type: sound, frame: 1, name: early, when: target.hp < 500}
    - {type: sound, frame: 2, name: same_tick, when: target.hp < 500}
    - {type: sound, frame: 3, name: late, when: target.hp < 500}
  events: {sound .name: [late]}

a window's when is read once, as it opens:
  skill:
    - {type: hit, from: 1, to: 5, damage: 1, every: 1, when: time < 1}
    - {type: hit, from: 1, to: 5, damage: 50, when: time > 1}
  events: {damage .amount: [1, 1, 1, 1, 1]}

an effect on self takes hold at once, and one on another waits for the hits:
  buffs: {x: {}}
  skill:
    - {type: buff, buff: x}
    - {type: buff, buff: x, who: target}
    - {type: sound, name: mine, when: self.has("x")}
    - {type: sound, name: theirs, when: target.has("x")}
  events: {sound .name: [mine], buff_start .tick .actor: [[0, a], [0, b]]}

input is decided against the state in which the step began:
  skill: {when: not target.using("s")}
  inputs: [0 a cast s, 0 b cast s]
  events: {skill_start .actor: [a, b]}

hits are found after motion:
  actors: {b: [0, 0, 2.35]}
  skill: [{type: hit, damage: 1, shape: *front}]
  inputs: [0 a cast s, 0 b stick 0 1]
  events: {hit: []}

amounts are worked out before any is applied:
  skill: [{type: hit, damage: self.hp / 2}]
  inputs: [0 a cast s, 0 b cast s]
  end: {a: {hp: 500}, b: {hp: 500}}

healing comes before damage within a step:
  actors: {c: {position: [0, 0, 3], team: b}}
  skills: {big: [{type: damage, amount: 900}], cure: [{type: heal, who: target, amount: 850}]}
  inputs: [0 a cast big, 0 c target b, 10 a cast big, 10 c cast cure]
  events: {damage|heal .type .hp: [[damage, 100], [heal, 950], [damage, 50]], death: []}

nothing lands after the last tick:
  duration: 5
  skill: [{type: hit, frame: 5, damage: 1}, {type: hit, frame: 6, damage: 10}]
  events: {damage: [4]}
  result: {ticks: 5, reason: timeout, winner: null}

an amount is rounded once, half away from zero:
  skill:
    - {type: damage, frame: 1, amount: 0.0005}
    - {type: damage, frame: 2, amount: 0.0004}
    - {type: damage, frame: 3, amount: 1.0005}
    - {type: damage, frame: 4, amount: 10 / 3 * 3}
    - {type: damage, frame: 5, amount: 100 * 1.1}
  events: {damage .amount: [0.001, 1.001, 10, 110]}

an amount is not rounded before the rules see it:
  rules: {damage: raw * 1000}
  skill: [{type: damage, amount: 0.00012}]
  events: {damage .amount: [0.12]}

an amount of a billion keeps its thousandths:
  fighter: {attributes: {hp: 1000000000}}
  skill: [{type: damage, amount: 999999999.999}]
  end: {b: {hp: 0.001}}

damage, healing and cost below zero count as zero:
  fighter: {resources: {mana: {max: 100, start: 50}}}
  skill:
    cost: {mana: 0 - self.attack}
    timeline: [{type: damage, amount: 0 - self.attack}, {type: heal, amount: 0 - self.attack}]
  events: {damage|heal: [], skill_start: [0]}
  ticks: {5: {a: {hp: 1000, resources: {mana: 50}}, b: {hp: 1000}}}

ids may be in any script:
  skills: {旋风斩: [{type: buff, buff: 236+K}], 5LP: {after: [旋风斩]}}
  buffs: {236+K: {}}
  inputs: [0 a cast 旋风斩, 10 a cast 5LP]
  events: {skill_start .skill: [旋风斩, 5LP], buff_start .buff: [236+K]}

description, meta and display change nothing:
  skill:
    description: A poke.
    meta: {owner: [1, 2]}
    display: {icon: poke.png}
    timeline: [{type: hit, damage: 7, description: The blow., meta: 3, display: {color: red}}]
  events: {damage .amount: [7]}

an item that is tied to a phase lasts for it, or fires as it begins:
  skill:
    startup: 4
    active: 3
    recovery: 5
    timeline:
      - {type: hit, during: active, every: 1, damage: 1}
      - {type: sound, during: recovery, name: sheathe}
  events: {hit: [4, 5, 6], sound: [7]}

an item is tied to every phase of that name:
  skill:
    phases: [{name: active, frames: 2}, {name: gap, frames: 3}, {name: active, frames: 2}]
    timeline: [{type: hit, during: active, damage: 1}]
  events: {hit: [0, 5]}
