# Scenarios, targets, policies and the end of a run.
a run lasts 60 seconds by default:
  duration: null
  tick_rate: 30
  result: {ticks: 1800, winner: null, reason: timeout}

a run ends on the tick on which one team is left:
  actors: {a: {team: blue}, b: {team: red}, c: {position: [0, 0, 5], team: red}}
  skill: [{type: damage, amount: 1000}]
  inputs: [3 a cast s, 20 a cast s]
  events: {death .tick .actor: [[3, b], [20, c]]}
  result: {ticks: 21, winner: blue, reason: elimination}

a team is the actor's id by default:
  skill: [{type: damage, amount: 1000}]
  result: {ticks: 1, winner: a}

one team alone plays to the end:
  actors: {b: {team: a}}
  result: {ticks: 300, reason: timeout}

a time-out is a draw:
  rules: {timeout: draw}
  skill: [{type: damage, amount: 999}]
  result: {winner: null, reason: timeout}

most_hp goes by share of the maximum:
  rules: {timeout: most_hp}
  actors: {a: {attributes: {hp: 100}}}
  skill: [{type: damage, amount: 200}, {type: damage, who: self, amount: 10}]
  result: {winner: a, reason: timeout}

equal shares are a draw:
  rules: {timeout: most_hp}
  actors: {a: {attributes: {hp: 100}}}
  skill: [{type: damage, amount: 100}, {type: damage, who: self, amount: 10}]
  result: {winner: null}

a character may be inline:
  actors: {b: {character: {attributes: {hp: 77}}}}
  end: {b: {hp: 77}}

the target is the nearest living enemy:
  actors: {b: [0, 0, 5], c: [0, 0, -3], d: {position: [1, 0, 0], team: a}, e: [0, 0, 9]}
  skill: [{type: damage, amount: 1000}]
  inputs: [0 a cast s, 10 a cast s]
  events: {death .actor: [c, b]}

the nearest enemy changes as they walk:
  actors: {b: [0, 0, 3], c: [0, 0, -5]}
  skill: {}
  inputs: [0 a cast s, 0 b stick 0 1, 60 a cast s]
  events: {skill_start .target: [b, c]}

an input names a target, until it dies or is given up:
  actors: {c: [0, 0, 5], d: [0, 0, 9]}
  skills: {s: {}, slay: [{type: damage, amount: 1000}]}
  inputs: [0 a target d, 1 a cast s, 20 a target null, 21 a cast s, 40 a target c, 41 a cast slay, 60 a cast s]
  events: {skill_start .target: [d, b, c, b]}

an actor does not turn by itself:
  actors: {b: [5, 0, 0]}
  skill: [{type: hit, damage: 1}]
  end: {a: {yaw: 0}}

facing target turns only a free actor:
  fighter: {facing: target}
  actors: {b: [5, 0, 0]}
  skills: {s: {frames: 30}, hop: [{type: move, mode: instant, distance: 10}]}
  inputs: [1 a cast s, 5 b cast hop]
  ticks: {0: {a: {yaw: 90}}, 30: {a: {yaw: 90}}, 31: {a: {yaw: -90}}}

facing target walks backward:
  fighter: {facing: target}
  inputs: [0 a stick 0 -1, 60 a stick 0 0]
  end: {a: {position: [0, 0, -5], yaw: 0}}

facing movement turns at once:
  fighter: {facing: movement}
  inputs: [0 a stick 0 -1]
  ticks: {0: {a: {position: [0, 0, -0.083], yaw: 180}}}

a policy takes the first entry that holds and can be carried out:
  duration: 45
  skills: {never: {}, rare: {cooldown: 30}, filler: {}}
  actors: {a: {policy: [{cast: never, when: self.hp < 5}, {cast: rare}, {cast: filler}]}}
  events:
    skill_start .tick .skill .cause .policy_entry:
      [[0, rare, policy, 1], [10, filler, policy, 2], [20, filler, policy, 2], [30, rare, policy, 1], [40, filler, policy, 2]]
    cast_refused: []

an actor's policy replaces its character's:
  duration: 5
  skills: {one: {}, two: {}}
  fighter: {policy: [{cast: one}]}
  actors: {b: {policy: [{cast: two}]}, c: {position: [0, 0, 9], policy: []}}
  events: {skill_start .actor .skill: [[a, one], [b, two]]}

scripted input comes before the policy:
  duration: 5
  skills: {one: {}, two: {}}
  actors: {a: {policy: [{cast: one}]}}
  inputs: [0 a cast two]
  events: {skill_start .skill: [two]}

a policy walks into range and casts:
  # 10 m less 96 steps of 5/60 m is 2 m.
  duration: 100
  skill: {range: 2}
  actors: {a: {policy: [{cast: s}, {move: toward_target}]}, b: [10, 0, 0]}
  inputs: []
  events: {skill_start: [96]}
  end: {a: {position: [8, 0, 0], yaw: 90}}

a policy stops walking when no entry holds:
  actors: {a: {policy: [{move: away_from_target, when: distance < 4}]}}
  end: {a: {position: [0, 0, -2.5]}}

think_every spaces the thoughts:
  duration: 50
  skill: {}
  fighter: {think_every: 7}
  actors: {a: {policy: [{cast: s, when: time > 0}]}}
  inputs: []
  events: {skill_start: [7, 21, 35, 49]}

an entry stands until the next thought:
  actors: {a: {think_every: 1s, policy: [{move: away_from_target, when: distance < 2}]}}
  end: {a: {position: [0, 0, -5]}}

a policy guards while its entry holds:
  skills: {s: [{type: hit, frame: 5, damage: 1}], sly: [{type: hit, frame: 5, damage: 1}]}
  actors: {b: {policy: [{guard: true, when: target.using("s")}]}}
  inputs: [0 a cast s, 20 a cast sly]
  events: {hit .blocked: [true, false]}

a policy keeps its guard as it crouches:
  skill: [{type: hit, frame: 6, damage: 1}]
  actors: {b: {policy: [{press: crouch, when: time == 5}, {guard: true}]}}
  events: {hit .tick .blocked: [[5, true]]}

a policy sees a cast on the next tick:
  skills: {s: {}, reply: {cooldown: 5s}}
  actors: {b: {policy: [{cast: reply, when: target.using("s")}]}}
  inputs: [20 a cast s]
  events: {skill_start actor=b: [21]}

reaction_time delays what a policy sees of others:
  skills: {s: {}, reply: {cooldown: 5s}}
  fighter: {reaction_time: 250ms}
  actors:
    b: {policy: [{cast: reply, when: target.using("s")}]}
    c: {position: [0, 0, -1.5], team: b, reaction_time: 4, policy: [{cast: reply, when: target.using("s")}]}
  inputs: [20 a cast s]
  events: {skill_start skill=reply .tick .actor: [[25, c], [36, b]]}

reaction_time does not delay what it knows of itself:
  skills: {s: [{type: damage, amount: 5}], reply: {cooldown: 5s}}
  actors: {b: {reaction_time: 30, policy: [{cast: reply, when: self.hp < 1000}]}}
  inputs: [50 a cast s]
  events: {skill_start actor=b: [51]}

a policy's press holds until a release:
  duration: 60
  skill:
    buttons: [x]
    cooldown: 5s
    timeline: [{type: hold, frame: 3, while: self.held("x")}, {type: hit, frame: 4, damage: skill.held}]
  actors: {a: {policy: [{release: x, when: time >= 22}, {press: x, when: time < 1}]}}
  inputs: []
  events: {skill_start .tick .cause .button: [[0, policy, x]], damage .tick .amount: [[23, 20]]}

a policy's move counts as a held stick:
  skill: {frames: 30, cooldown: 5s, markers: {free: 11}}
  actors: {a: {policy: [{cast: s}, {move: away_from_target}]}}
  inputs: []
  events: {skill_end .tick .reason: [[10, cancelled]]}

a policy aims at its target, or where it is told:
  duration: 20
  areas: {z: {shape: {kind: sphere, radius: 1}}}
  skill: {cooldown: 5s, aimed: true, timeline: [{type: area, area: z, at: aim}]}
  actors: {a: {policy: [{cast: s}]}, b: {policy: [{cast: s, aim: [4, 0, 4], when: time > 5}]}}
  inputs: []
  events: {area_start .actor .position: [[a, [0, 0, 1.5]], [b, [4, 0, 4]]]}

a policy entry selects its target, and does not hold with nobody:
  duration: 15
  skills: {finish: [{type: damage, amount: 100}], poke: {}}
  actors:
    a: {policy: [{cast: finish, select: {order: lowest_hp, filter: target.hp <= 100}}, {cast: poke}]}
    c: {position: [0, 0, 9], attributes: {hp: 50}}
  events: {skill_start .skill .target: [[finish, c], [poke, b]]}
