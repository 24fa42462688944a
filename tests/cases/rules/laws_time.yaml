# No time is lost, a mistake is a human one, and nobody's input goes first.

attack speed has no staircase:
  # Blow n, from 0, lands (30 n + 5) / speed ticks in. By tick 2999 that is 200 blows and 214.
  tick_rate: 30
  duration: 3000
  skills: {swing: {fps: 30, frames: 30, speed: self.attack_speed, timeline: [{type: hit, frame: 6, damage: 1}]}}
  fighter: {policy: [{cast: swing}]}
  actors: {a: {attributes: {attack_speed: 2}}, b: {attributes: {attack_speed: 2.14}}}
  events: {damage actor=a: {count: 200}, damage actor=b: {count: 214}}

attack speed is the same at another tick rate:
  tick_rate: 7
  duration: 700
  skills: {swing: {fps: 30, frames: 30, speed: 2.14, timeline: [{type: hit, frame: 6, damage: 1}]}}
  actors: {a: {policy: [{cast: swing}]}}
  events: {damage: {count: 214}}

what is left of a tick carries into a skill of another speed:
  # The first ends at 2.5. The second's frames last 1.25 ticks, so they start at 2.5, 3.75 and 5.
  skills:
    first: {fps: 24, frames: 1}
    second: {fps: 48, frames: 3, timeline: [{type: hit, frame: 2, damage: 1}, {type: hit, frame: 3, damage: 1}]}
  inputs: [0 a cast first, 3 a cast second]
  events: {damage: [4, 5], skill_end: [3, 7]}

a skill that starts a tick later gets no head start:
  skills: {s: {fps: 24, frames: 1}}
  inputs: [0 a cast s, 4 a cast s]
  events: {skill_end: [3, 7]}

a head start fires each frame once, and loses no distance:
  # Four frames last 1.6 ticks, so the casts date from 0, 1.6, 3.2, 4.8 and 6.4.
  skill:
    fps: 150
    frames: 4
    cost: {shots: 1}
    timeline:
      - {type: hit, frame: 1, damage: 1}
      - {type: hit, frame: 2, damage: 10}
      - {type: hit, frame: 4, damage: 100}
      - {type: move, from: 1, to: 4, distance: -1}
  fighter: {resources: {shots: {max: 5}}}
  actors: {a: {policy: [{cast: s}]}}
  inputs: []
  events:
    skill_start: [0, 2, 4, 5, 7]
    damage amount=1: [0, 2, 4, 5, 7]
    damage amount=10: [1, 2, 4, 6, 7]
    damage amount=100: [2, 3, 5, 6, 8]
  end: {a: {position: [0, 0, -5]}}

a skill shorter than a tick is cast once a tick:
  duration: 10
  skill: {frames: 3, speed: 10, timeline: [{type: hit, frame: 1, damage: 1}]}
  actors: {a: {policy: [{cast: s}]}}
  events: {damage: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]}

a combo's follow-up dates from the free frame:
  # Frame 2 starts at 2.5, so the follow-up ends at 5.
  skills:
    first: {fps: 24, frames: 4, markers: {branch: 2, free: 2}, combo: {button: p, early: second}}
    second: {fps: 24, frames: 1}
  inputs: [0 a cast first, 1 a press p]
  events: {skill_end .tick .reason: [[3, cancelled], [5, finished]]}

a link that is taken at once dates from its first frame:
  duration: 11
  skills: {s: {fps: 24, frames: 4, timeline: [{type: link, from: 2, to: 4, skill: s}]}}
  actors: {a: {policy: [{cast: s}]}}
  events: {skill_start: [0, 3, 5, 8, 10]}

a cast effect dates from its frame:
  duration: 11
  skill: {fps: 24, frames: 4, timeline: [{type: cast, frame: 2, skill: s}]}
  events: {skill_start: [0, 3, 5, 8, 10]}

a cancel keeps the earlier frames of its tick:
  # Tick 1 passes frames 2 to 5. The follow-up cuts in at frame 4.
  skills:
    first:
      frames: 12
      speed: 4
      markers: {branch: 4, free: 4}
      combo: {button: p, late: second}
      timeline: [{type: hit, frame: 3, damage: 3}, {type: hit, frame: 4, damage: 4}]
    second: {frames: 2}
  inputs: [0 a cast first, 1 a press p]
  events: {damage .tick .amount: [[1, 3]], skill_start: [0, 1]}

a cast effect keeps the hit of the frame before it:
  skills:
    first: {frames: 12, speed: 4, timeline: [{type: hit, frame: 3, damage: 3}, {type: cast, frame: 4, skill: second}]}
    second: {frames: 2}
  inputs: [0 a cast first]
  events: {damage .tick .amount: [[1, 3]], skill_start: [0, 1]}

a head start stops short of a cast effect:
  # The first ends at 2.25. Three quarters of a tick would pass the second's frames 1 to 4.
  skills:
    first: {frames: 9, speed: 4}
    second: {frames: 12, speed: 4, timeline: [{type: hit, frame: 1, damage: 1}, {type: cast, frame: 3, skill: third}]}
    third: {frames: 2}
  inputs: [0 a cast first, 3 a cast second]
  events: {damage: [3], skill_start: [0, 3, 4]}

a cooldown that is recast at once loses no time:
  duration: 24
  skills: {s: {frames: 1, cooldown: 1s / 13.2}} # 4.545 ticks
  actors: {a: {policy: [{cast: s}]}}
  events: {skill_start: [0, 5, 10, 14, 19, 23]}

a cooldown that the rules scale loses no time:
  duration: 16
  rules: {cooldown: raw * 0.75}
  skills: {s: {frames: 1, cooldown: 5}}
  actors: {a: {policy: [{cast: s}]}}
  events: {skill_start: [0, 4, 8, 12, 15]}

a cooldown that is recast late starts afresh:
  skills: {s: {frames: 1, cooldown: 2.5}}
  inputs: [0 a cast s, 4 a cast s, 6 a cast s, 7 a cast s]
  events: {skill_start: [0, 4, 7], cast_refused .tick .reason: [[6, cooldown]]}

the longer of a skill and its cooldown sets the pace:
  # Both end within one tick, and each actor casts every 2.75 ticks.
  duration: 12
  skills: {long: {frames: 11, speed: 4, cooldown: 2.25}, short: {frames: 9, speed: 4, cooldown: 2.75}}
  actors: {a: {policy: [{cast: long}]}, b: {policy: [{cast: short}]}}
  events: {skill_start actor=a: [0, 3, 6, 9, 11], skill_start actor=b: [0, 3, 6, 9, 11]}

charges come back with no time lost between them:
  duration: 19
  skills: {s: {frames: 1, cooldown: 4.5, charges: 2}}
  actors: {a: {policy: [{cast: s}]}}
  events: {skill_start: [0, 1, 5, 9, 14, 18]}

what is left of a cut goes to the next charge:
  # On tick 50, 10 of the 40 ticks finish one charge and 30 go to the next.
  duration: 120
  skills:
    bolt: {frames: 1, cooldown: 60, charges: 2}
    hasten: {frames: 1, timeline: [{type: cooldown, skill: bolt, reduce: 40}]}
  actors: {a: {policy: [{cast: bolt}]}}
  inputs: [50 a cast hasten]
  events: {skill_start skill=bolt: [0, 1, 51, 80]}

a cut is not saved for a later cast:
  duration: 100
  skills:
    bolt: {frames: 1, cooldown: 60}
    hasten: {frames: 1, timeline: [{type: cooldown, skill: bolt, reduce: 100}]}
  actors: {a: {policy: [{cast: bolt}]}}
  inputs: [10 a cast hasten]
  events: {skill_start skill=bolt: [0, 11, 71]}

a cut with no amount brings back one charge:
  duration: 100
  skills:
    bolt: {frames: 1, cooldown: 60, charges: 2}
    reset: {frames: 1, timeline: [{type: cooldown, skill: bolt}]}
  actors: {a: {policy: [{cast: bolt}]}}
  inputs: [10 a cast reset]
  events: {skill_start skill=bolt: [0, 1, 11, 70]}

small cuts add up exactly:
  duration: 30
  skills:
    bolt: {frames: 1, cooldown: 20}
    hasten: {frames: 5, timeline: [{type: loop, from: 1, to: 1, times: 4}, {type: cooldown, skill: bolt, reduce: 0.5}]}
  actors: {a: {policy: [{cast: bolt}]}}
  inputs: [1 a cast hasten]
  events: {skill_start skill=bolt: [0, 18]}

a loop's duration counts in exact time:
  # Passes of 0.4 ticks start at 0, 0.4 … 2.8, and the next would start after the 3 ticks.
  skill: {fps: 150, frames: 1, timeline: [{type: loop, from: 1, to: 1, duration: 7.5}, {type: hit, damage: 1}]}
  events: {damage: {count: 8}}

a hold's max loses no time:
  # One frame of 2.5 ticks is held for 2.5 more.
  skill: {fps: 24, frames: 1, timeline: [{type: hold, frame: 1, max: 1}]}
  events: {skill_end: [5]}

a hit's every loses no time:
  skill: {frames: 11, timeline: [{type: hit, from: 1, to: 11, damage: 1, every: 2.5}]}
  events: {damage: [0, 3, 5, 8, 10]}

a mistake never does what the list does not call for:
  duration: 60s
  skills: {flask: {frames: 10, cost: {flasks: 1}, timeline: [{type: heal, frame: 5, amount: 50}]}}
  fighter:
    resources: {flasks: {max: 3}}
    mistake_chance: 0.5
    think_every: 50ms
    policy: [{cast: flask, when: self.hp < 50}, {guard: false}]
  events: {skill_start: []}

mistakes take the same share of time at any rate of thought:
  # Of 400 half seconds a quarter lapse, with a deviation of 9. In each of the others `a` casts 5
  # times, and `b` once. The bounds are 4 deviations.
  tick_rate: 10
  duration: 200s
  skills: {s: {fps: 10, frames: 1}}
  fighter: {mistake_chance: 0.25, policy: [{cast: s}]}
  actors: {b: {think_every: 5}}
  events:
    skill_start actor=a: {count: {between: [1325, 1675]}}
    skill_start actor=b: {count: {between: [265, 335]}}

a player who lapses keeps the stick as it was:
  # `a` sets out in its first half second without a lapse, and then never stops: 1 m/s for all but
  # those first lapses. Ten in a row have a chance of one in a thousand.
  duration: 100s
  actors:
    a: {attributes: {move_speed: 1}, mistake_chance: 0.5, policy: [{move: facing}]}
    b: [5, 0, 0]
  end: {a: {position: [0, 0, {between: [95, 100]}]}}

a lapse does not hold up scripted input:
  skills: {s: {frames: 1}}
  actors: {a: {mistake_chance: 1, policy: [{cast: s}]}}
  inputs: [5 a cast s]
  events: {skill_start .tick .cause: [[5, input]]}

a side switch gives no free charge:
  # `a` holds forward for a second, and then back for two ticks.
  skills: &switch
    boom: {frames: 5, buttons: [p], motion: "[4]6"}
    fireball: {frames: 5, buttons: [k], motion: "236"}
    tatsu: {frames: 5, buttons: [k], motion: "214"}
    cross: [{type: move, mode: instant, distance: 30}]
  actors: &apart {a: {character: turner}, b: {position: [0, 0, 20]}}
  characters: &turner {turner: {attributes: {hp: 1}, skills: [boom, fireball, tatsu], facing: target}}
  inputs: [0 a stick 0 1, 60 b cast cross, 62 a stick 0 -1, 63 a press p]
  events: {skill_start actor=a: []}

a charge that was made before a side switch still counts:
  # The stick never moves. It is back for a second, and forward once `b` has crossed.
  skills: *switch
  actors: *apart
  characters: *turner
  inputs: [0 a stick 0 -1, 60 b cast cross, 63 a press p]
  events: {skill_start actor=a .tick .skill: [[63, boom]]}

a charge starts when a side switch makes the stick point back:
  # It is back from tick 60, so the 45 ticks of charge are made by tick 110.
  skills: *switch
  actors: *apart
  characters: *turner
  inputs: [0 a stick 0 1, 60 b cast cross, 110 a stick 0 -1, 111 a press p]
  events: {skill_start actor=a .tick .skill: [[111, boom]]}

a finished motion keeps its meaning through a side switch:
  skills: *switch
  actors: *apart
  characters: *turner
  inputs: [0 a press crouch, 2 a stick 0 1, 4 a release crouch, 6 b cast cross, 8 a press k]
  events: {skill_start actor=a .skill: [fireball]}

a hold on the first frame sees every cast of its tick:
  skills: {s: {frames: 2, timeline: [{type: hold, frame: 1, when: target.using("s"), max: 5}]}}
  inputs: [0 a cast s, 0 b cast s]
  events: {skill_end: [7, 7]}

no decision sees a cast of the same tick:
  skills: {s: {frames: 2, when: not target.using("s")}}
  inputs: [0 a cast s, 0 b cast s]
  events: {skill_start .actor: [a, b]}

no cast effect sees another actor's of the same round:
  skills:
    s: [{type: cast, frame: 2, skill: next}]
    next: {frames: 2, when: not target.using("next")}
  inputs: [0 a cast s, 0 b cast s]
  events: {skill_start skill=next .actor: [a, b]}

one charge buys one cast, however many ask on a tick:
  skills:
    s: {frames: 2, cooldown: 1ms}
    twice: {frames: 2}
  fighter: {triggers: [{on: cast, when: self.using("twice"), do: [{type: cast, skill: s}, {type: cast, skill: s}]}]}
  inputs: [0 a cast twice]
  events: {skill_start skill=s: [0], cast_refused .reason: [cooldown]}

one cost buys one cast, however many ask on a tick:
  skills:
    s: {frames: 2, cost: {mana: 10}}
    twice: {frames: 2}
  fighter:
    resources: {mana: {max: 15}}
    triggers: [{on: cast, when: self.using("twice"), do: [{type: cast, skill: s}, {type: cast, skill: s}]}]
  inputs: [0 a cast twice]
  events: {skill_start skill=s: [0], cast_refused .reason: [cost]}

one buffered press buys one cast:
  rules: {input_buffer: 8}
  skills: {s: {frames: 2, buttons: [p]}}
  inputs: [0 a press p, 0 a press p]
  events: {skill_start: [0, 2], cast_refused: []}
