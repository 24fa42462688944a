# Props, traps, grabs and throws.
common:
  anchors: [&front {kind: sphere, radius: 1, offset: [0, 1, 1]}]
  characters: {crate: {attributes: {hp: 10}, object: {}}}
  actors: {b: [0, 0, -50], crate: {character: crate, position: [0, 0, 1.5]}}

a prop breaks, is nobody's target and decides no fight:
  skill: [{type: hit, damage: 10, shape: *front}, {type: damage, frame: 5, amount: 1000}]
  events: {skill_start .target: [b], death .tick .actor: [[0, crate], [4, b]]}
  result: {ticks: 5, winner: a}

an arena brings its objects:
  actors: {crate: null}
  arena: {objects: [{id: urn, character: crate, position: [0, 0, 1.5], attributes: {hp: 30}}]}
  skill: [{type: hit, damage: 10, shape: *front}]
  end: {urn: {hp: 20}}

an unbreakable prop is struck and loses nothing:
  characters: {crate: {object: {breakable: false}}}
  skill: [{type: hit, damage: 50, shape: *front}]
  events: {hit .target: [crate], death: []}
  end: {crate: {hp: 10}}

a prop stands in the way, and no reaction moves it:
  skill: [{type: hit, shape: *front, reaction: {kind: back, distance: 2, duration: 5}}]
  inputs: [0 a cast s, 20 a stick 0 1]
  end: {a: {position: [0, 0, 0.7]}, crate: {position: [0, 0, 1.5]}}

a pushable prop is moved by a reaction and by a body:
  characters: {crate: {object: {pushable: true}}}
  skill: [{type: hit, shape: *front, reaction: {kind: back, distance: 2, duration: 5}}]
  inputs: [0 a cast s, 20 a stick 0 1]
  ticks: {10: {crate: {position: [0, 0, 3.5]}}}
  end: {crate: {position: [0, 0, {between: [10, 25]}]}}

a plate fires each time that it is stepped on:
  # The bodies meet after 9 steps, at 0.75 m.
  characters:
    crate:
      object: {solid: false, breakable: false}
      triggers: [{on: touch, do: [{type: area, area: {shape: {kind: sphere, radius: 2}, hit: {damage: 7}}}]}]
  inputs: [0 a stick 0 1, 60 a stick 0 -1]
  events:
    touch .tick .actor .target: [[8, crate, a], [92, crate, a]]
    damage .actor .target .amount: [[crate, a, 7], [crate, a, 7]]

a plate feels a summon that takes a dead one's place:
  characters:
    crate: {object: {solid: false, breakable: false}}
    pet: {attributes: {hp: 1, through_bodies: 1}}
  skill: [{type: summon, character: pet, offset: [0, 0, 1.5], duration: 5}]
  inputs: [0 a cast s, 20 a cast s]
  events: {touch: [0, 20]}

an area meets a summon that takes a dead one's place:
  characters: {pet: {attributes: {hp: 9}}}
  skills:
    s: [{type: summon, character: pet, offset: [0, 0, -1.5], duration: 5}]
    aura:
      - type: area
        area: {shape: {kind: sphere, radius: 3}, duration: 60, hit_on: enter, hit: {damage: 1, targets: allies}}
  inputs: [0 a cast aura, 10 a cast s, 30 a cast s]
  events: {damage: [10, 30]}

a trap fires when it is shot:
  characters:
    crate:
      triggers:
        - on: struck
          do: [{type: projectile, direction: toward_target, offset: [0, 1, 0], projectile: {speed: 60, hit: {damage: 9}}}]
  actors: {crate: [0, 0, 10]}
  skill: [{type: projectile, offset: [0, 1, 0], projectile: {speed: 60, hit: {damage: 1}}}]
  events: {damage .tick .target: [[10, crate], [20, a]]}

a prop is picked up, carried and thrown at someone:
  characters: {crate: {object: {carryable: true}}}
  actors: {b: [5, 0, 0]}
  skills:
    lift: [{type: grab, select: {from: objects, within: 2}, offset: [0, 1, 0.9]}]
    toss: [{type: throw, reaction: {kind: fly, distance: 6, height: 0.2, duration: 30}, hit: {damage: 25}}]
  inputs: [0 a cast lift, 20 a stick 1 0, 32 a stick 0 0, 50 a cast toss]
  events:
    grab_start .tick .actor .target: [[0, a, crate]]
    grab_end .tick .reason: [[50, thrown]]
    damage .actor .target .amount: [[a, b, 25]]
  ticks: {40: {crate: {position: [1.9, 1, 0], state: grabbed}}}

only a carryable prop is picked up:
  skill: [{type: grab, select: {from: objects}}]
  events: {grab_start: []}

a throw without a reaction sets it down:
  characters: {crate: {object: {carryable: true}}}
  skill:
    - {type: grab, select: {from: objects}, offset: [1, 1, 0]}
    - {type: sound, frame: 3, name: full, when: self.grabbing}
    - {type: throw, frame: 5}
    - {type: sound, frame: 7, name: empty, when: not self.grabbing}
  events: {sound .name: [full, empty]}
  end: {crate: {position: [1, 0, 0]}}

a grab holds a fighter until the skill ends:
  actors: {crate: null, b: [0, 0, 1.5]}
  skills: {s: [{type: hit, shape: *front, effects: [{type: grab, offset: [0, 0, 0.9]}]}], rest: {}}
  inputs: [0 a cast s, 5 b cast rest]
  events: {grab_end .tick .reason: [[10, released]], cast_refused .reason: [stunned], stun_end: [10]}
  ticks: {5: {b: {position: [0, 0, 0.9], stun: grab}}}

a grab ends after its duration, or when its maker is interrupted:
  actors: {crate: null, b: [0, 0, 1.5], c: {position: [0, 0, -5], team: b}}
  skills: {s: {frames: 30, timeline: [{type: grab, offset: [0, 0, 1], duration: 20}]}, jab: [{type: hit, hitstun: 5}]}
  inputs: [0 a cast s, 50 a cast s, 55 c cast jab]
  events: {grab_end: [20, 55]}

one who dies in a hold does not recover:
  actors: {crate: null, b: [0, 0, 1.5], c: [0, 0, 50]}
  skill: [{type: grab, offset: [0, 0, 1]}, {type: hit, frame: 3, damage: 1000, hitstun: 3}]
  events: {grab_end: [2], stun_end: []}

a held fighter is thrown:
  actors: {crate: null, b: [0, 0, 1.5]}
  skill:
    - {type: grab, offset: [0, 0, 1]}
    - {type: throw, frame: 5, reaction: {kind: fly, distance: 3, height: 1, duration: 20}}
  events: {grab_end .tick .reason: [[4, thrown]]}
  end: {b: {position: [0, 0, 4]}}

a grab is broken within its window, and not after:
  actors: {crate: null, b: [0, 0, 1.5]}
  skill:
    frames: 30
    timeline:
      - {type: grab, offset: [0, 0, 1], break_button: x, break_window: 8}
      - {type: damage, frame: 20, amount: 100}
  inputs: [0 a cast s, 7 b press x, 8 b release x, 50 a cast s, 59 b press x]
  events: {grab_end .tick .reason: [[7, broken], [80, released]], damage: [69]}
