# Expressions. Figures are read off damage, and conditions off the names of sounds.
arithmetic has the usual precedence:
  skill:
    - {type: damage, frame: 1, amount: 2 + 3 * 4}
    - {type: damage, frame: 2, amount: (2 + 3) * 4}
    - {type: damage, frame: 3, amount: self.attack - 30 - 20}
    - {type: damage, frame: 4, amount: self.attack / 5 / 4}
    - {type: damage, frame: 5, amount: self.attack % 7}
    - {type: damage, frame: 6, amount: -self.attack * -0.5}
    - {type: damage, frame: 7, amount: 1 + 0.3 % 0.1}
  events: {damage .amount: [14, 20, 50, 5, 2, 50, 1]}

functions:
  skill:
    - {type: damage, frame: 1, amount: 'min(self.attack, 7, 9)'}
    - {type: damage, frame: 2, amount: 'max(3, self.attack)'}
    - {type: damage, frame: 3, amount: 'clamp(self.attack, 1, 8) + clamp(0, 10, 20)'}
    - {type: damage, frame: 4, amount: abs(90 - self.attack)}
    - {type: damage, frame: 5, amount: floor(4.35 * self.attack)}
    - {type: damage, frame: 6, amount: 5 + floor(-1.5)}
    - {type: damage, frame: 7, amount: 'pick(self.attack / 50, 11, 12, 13)'}
    - {type: damage, frame: 8, amount: 'pick(self.attack, 11, 12, 13) + pick(0, 20, 30)'}
    - {type: damage, frame: 9, amount: if self.attack < 5 then 1 else if self.attack < 500 then 2 else 3}
  events: {damage .amount: [7, 100, 18, 10, 435, 3, 12, 33, 2]}

comparisons and logic:
  skill:
    - {type: sound, name: sum, when: self.attack / 1000 + 0.2 == 0.3}
    - {type: sound, name: noise, when: self.attack / 1000 + 0.2 > 0.3}
    - {type: sound, name: bounds, when: self.attack <= 100 and self.attack >= 100}
    - {type: sound, name: strict, when: self.attack < 100 or self.attack > 100}
    - {type: sound, name: differs, when: self.attack != 100}
    - {type: sound, name: and_first, when: true or false and false}
    - {type: sound, name: not_first, when: not false and false}
    - {type: sound, name: never, when: false}
  events: {sound .name: [sum, bounds, and_first]}

times are in the definition's own frames:
  skill:
    fps: 20
    timeline:
      - {type: damage, frame: 1, amount: time}
      - {type: damage, frame: 2, amount: 1.5s + 250ms}
      - {type: damage, frame: 3, amount: skill.frame}
  inputs: [30 a cast s]
  events: {damage .amount: [10, 35, 3]}

a duration may be an expression with units:
  skill: {fps: 30, frames: 1, cooldown: 2s * 100 / (100 + self.attack)}
  actors: {a: {policy: [{cast: s, when: time > 2s}]}}
  inputs: []
  events: {skill_start: [121, 181, 241]}

distance is to the target, and aim_distance to the aim:
  actors: {b: [3, 0, 4]}
  skill: [{type: damage, amount: distance}, {type: damage, frame: 2, amount: aim_distance}]
  inputs: [0 a aim 5 0 12, 0 a cast s]
  events: {damage .amount: [5, 13]}

an actor's figures:
  fighter: {resources: {mana: {max: 40, start: 30}}}
  actors: {b: {position: [2, 0, 7], attributes: {luck: 4}}}
  skill:
    - {type: damage, frame: 1, amount: self.mana}
    - {type: damage, frame: 2, amount: target.max_hp - target.hp + 1}
    - {type: damage, frame: 3, amount: target.luck + self.luck}
    - {type: damage, frame: 4, amount: target.position.x * 10 + target.position.z + target.position.y}
    - {type: damage, frame: 5, amount: self.move_speed + self.step_height + self.gravity}
  events: {damage .amount: [30, 31, 4, 27, 15.11]}

an attribute may be worked out from others:
  fighter: {attributes: {level: 3, attack: 10 * self.level + self.bonus, bonus: self.level + 1}}
  actors: {b: {attributes: {level: 5}}}
  skill: [{type: damage, amount: self.attack}, {type: damage, frame: 2, amount: target.attack}]
  events: {damage .amount: [34, 56]}

has, stacks and a character's tags:
  fighter: {tags: [undead]}
  buffs: {x: {tags: [curse], stacking: stack}, y: {}}
  skill:
    - {type: buff, buff: x, stacks: 3}
    - {type: sound, name: by_id, when: self.has("x")}
    - {type: sound, name: by_tag, when: self.has("curse")}
    - {type: sound, name: other, when: self.has("y") or target.has("x")}
    - {type: sound, name: character, when: target.has("undead")}
    - {type: damage, amount: self.stacks("x") + self.stacks("y")}
  events: {sound .name: [by_id, by_tag, character], damage .amount: [3]}

stacks counts independent applications:
  buffs: {x: {stacking: independent}}
  skill: [{type: buff, buff: x}, {type: buff, buff: x}, {type: damage, frame: 2, amount: self.stacks("x")}]
  events: {damage .amount: [2]}

ready looks at the cooldown alone:
  fighter: {resources: {mana: {max: 10, start: 0}}}
  skills:
    dear: {cost: {mana: 5}, cooldown: 5}
    s:
      cooldown: 3
      timeline:
        - {type: sound, name: dear, when: self.ready("dear")}
        - {type: sound, frame: 3, name: early, when: self.ready("s")}
        - {type: sound, frame: 4, name: again, when: self.ready("s")}
  events: {sound .name: [dear, again]}

using, phase and held:
  skills:
    swing: {startup: 3, active: 2, recovery: 2, tags: [melee]}
    s:
      - {type: sound, frame: 2, name: by_id, when: target.using("swing")}
      - {type: sound, frame: 2, name: by_tag, when: target.using("melee")}
      - {type: sound, frame: 2, name: early, when: target.phase == "recovery"}
      - {type: sound, frame: 6, name: recovering, when: target.phase == "recovery"}
      - {type: sound, frame: 6, name: not_active, when: target.phase != "active"}
      - {type: sound, frame: 8, name: over, when: target.using("swing")}
      - {type: sound, frame: 8, name: held, when: target.held("x")}
      - {type: sound, frame: 9, name: let_go, when: target.held("x")}
  inputs: [0 a cast s, 0 b cast swing, 0 b press x, 8 b release x]
  events: {sound .name: [by_id, by_tag, recovering, not_active, held]}

what a body is doing:
  skill:
    frames: 40
    timeline:
      - {type: sound, frame: 2, name: none, when: target.crouching or target.guarding or target.airborne or target.stunned}
      - {type: sound, frame: 7, name: crouching, when: target.crouching and target.state == "crouch"}
      - {type: sound, frame: 12, name: guarding, when: target.guarding}
      - {type: sound, frame: 25, name: airborne, when: target.airborne}
      - {type: hit, frame: 26, hitstun: 5}
      - {type: sound, frame: 27, name: stunned, when: target.stunned}
  inputs: [0 a cast s, 5 b press crouch, 9 b release crouch, 10 b guard true, 15 b guard false, 20 b press jump]
  events: {sound .name: [crouching, guarding, airborne, stunned]}

combo_hits counts the hits taken since the actor could last act:
  skill:
    frames: 30
    timeline:
      - {type: hit, frame: 1, hitstun: 5, damage: 1 + target.combo_hits}
      - {type: hit, frame: 5, hitstun: 5, damage: 1 + target.combo_hits}
      - {type: hit, frame: 9, hitstun: 5, damage: 1 + target.combo_hits}
      - {type: hit, frame: 14, hitstun: 5, damage: 1 + target.combo_hits}
  events: {damage .amount: [1, 2, 3, 1]}

division by zero gives 0, with one warning a run:
  skill:
    - {type: damage, frame: 2, amount: 5 + 1 / (self.attack - 100)}
    - {type: damage, frame: 3, amount: 6 + 1 % (self.attack - 100)}
  events: {damage .amount: [5, 6], warning .tick .code: [[1, division_by_zero]]}

an overflow stops at a billion, with one warning a run:
  skill:
    - {type: damage, frame: 2, amount: self.attack * 1000000000 / 100000000}
    - {type: damage, frame: 3, amount: self.attack * -1000000000 / -200000000}
  events: {damage .amount: [10, 5], warning .tick .code: [[1, overflow]]}

random stays within its bounds and averages their middle:
  # 1,000 draws from 0.2 to 0.4 add up to 300, with a deviation of 1.8.
  duration: 1000
  skill: {frames: 1000, timeline: [{type: hit, from: 1, to: 1000, every: 1, damage: 'random(0.2, 0.4)'}]}
  events: {damage: {count: 1000, each: {amount: {between: [0.2, 0.4]}}}}
  end: {a: {damage_dealt: {between: [292, 308]}}}

chance holds as often as it says:
  # 1,000 draws at 0.3: 300, with a deviation of 14.5.
  duration: 1000
  seed: 9007199254740991
  actors: {a: {policy: [{cast: s}]}}
  skill:
    frames: 1
    timeline:
      - {type: sound, name: some, when: chance(0.3)}
      - {type: sound, name: all, when: chance(1)}
      - {type: sound, name: none, when: chance(0)}
  inputs: []
  events:
    sound name=some: {count: {between: [240, 360]}}
    sound name=all: {count: 1000}
    sound name=none: []
