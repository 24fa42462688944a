# count and sum. Figures are read off the heals and the damage that they give.
common:
  actors:
    b: {team: foes}
    c: {team: foes, position: [0, 0, 4], attributes: {attack: 30}}
    d: {team: foes, position: [0, 0, 6.5], attributes: {attack: 5}}
    e: {team: a, position: [2, 0, 0], attributes: {attack: 7}}

a count goes by side and reach, from centre to centre:
  skill:
    - {type: damage, frame: 1, amount: count(enemies)}
    - {type: damage, frame: 2, amount: count(allies)}
    - {type: damage, frame: 3, amount: count(all)}
    - {type: damage, frame: 4, amount: count(enemies within 4)}
    - {type: damage, frame: 5, amount: count(enemies within 3.99)}
    - {type: damage, frame: 6, amount: 10 + count(objects)}
  events: {damage .amount: [3, 1, 4, 2, 1, 10]}

a reach can be measured from the target or the aim:
  inputs: [0 a aim 0 0 6, 0 a cast s]
  skill:
    - {type: damage, frame: 1, amount: count(enemies within 2.5 of target)}
    - {type: damage, frame: 2, amount: count(enemies within 1 of aim)}
  events: {damage .amount: [2, 1]}

within a selection the target is each actor in turn:
  skill:
    - {type: damage, frame: 1, amount: count(enemies where target.attack < self.attack)}
    - {type: damage, frame: 2, amount: 'sum(enemies, target.attack)'}
    - {type: damage, frame: 3, amount: 'sum(all within 5 where target.attack < 50, distance)'}
    - {type: damage, frame: 4, amount: 'count(enemies where distance > 3) + target.attack'}
  events: {damage .amount: [2, 135, 6, 102]}

the dead and objects are not counted among enemies:
  characters: {urn: {attributes: {hp: 1}, object: {}}}
  actors: {f: {character: urn, position: [-2, 0, 0]}}
  skill:
    - {type: damage, frame: 1, amount: 1000}
    - {type: damage, frame: 3, amount: 10 * count(objects) + count(enemies), select: {}}
  events: {damage .target .amount: [[b, 1000], [c, 12]]}

a filter can count around each candidate:
  skill: [{type: damage, amount: 1, select: {filter: count(enemies within 2.5 of target) == 3}}]
  events: {damage .target: [c]}

a whirlwind waits until three are near:
  skills: {whirl: {cooldown: 9s}}
  fighter: {attributes: {move_speed: 6}}
  actors:
    a: {policy: [{cast: whirl, when: count(enemies within 4.55) >= 3}]}
  inputs: [0 d stick 0 -1, 20 d stick 0 0]
  rules: {body_collision: false}
  events: {skill_start: [20]}

at most two attack at once, and the one who has waited longest goes next:
  skills:
    bite: {frames: 20, when: count(allies where target.using("bite")) < 2}
    stretch: {frames: 1}
  actors:
    b: {policy: &bites [{cast: bite, when: time >= 10}]}
    c: {policy: *bites}
    d: {policy: *bites}
  inputs: [1 d cast stretch, 2 b cast stretch, 3 c cast stretch]
  duration: 31
  events:
    skill_start skill=bite tick=10 .actor: [d, b]
    skill_start skill=bite actor=c: [30]
    skill_start skill=bite tick=30 .actor: [c, {one_of: [b, d]}]

a reaction time does not hide what allies do:
  skills: {bite: {frames: 20}}
  actors:
    b: {policy: &takes_turn [{cast: bite, when: count(allies where target.using("bite")) == 0}], reaction_time: 12}
    c: {policy: *takes_turn, reaction_time: 12}
  duration: 70
  events: {skill_start: [0, 20, 40, 60]}

a count sees enemies late, and never sees what they are about to cast:
  skills: {bite: {frames: 40, cooldown: 9s}, duck: {cooldown: 9s}}
  actors:
    a: {policy: &ducks [{cast: duck, when: count(enemies where target.using("bite")) > 0}]}
    e: {policy: *ducks, reaction_time: 12}
  inputs: [5 b cast bite]
  events: {skill_start skill=duck .actor .tick: [[a, 6], [e, 18]]}

casts by effects take turns too:
  skills:
    alarm: [{type: cast, skill: bite, who: target, select: {count: 3}}]
    bite: {frames: 20, when: count(allies where target.phase == "recovery") < 2}
    stretch: {frames: 1}
  inputs: [1 d cast stretch, 2 b cast stretch, 3 c cast stretch, 10 a cast alarm]
  events:
    skill_start skill=bite .actor: [d, b]
    cast_refused .actor .reason: [[c, condition]]

a mark that a count reads is used once:
  buffs: {mark: {}}
  skills:
    brand: [{type: buff, buff: mark, who: target}]
    reap:
      - type: hit
        damage: 10 + 100 * count(enemies where target.has("mark"))
        effects: [{type: remove_buff, buff: mark, who: target}]
  inputs: [0 a cast brand, 20 a cast reap, 20 e cast reap]
  events: {damage .actor .amount: [[a, 110], [e, 10]]}
