# The recipes of docs/cookbook.md, which run at 30 fps unless they say otherwise.
common:
  skills:
    poke: {tags: [attack], timeline: [{type: hit, damage: self.attack}]}

attack speed:
  # 48 ticks an attack. Frame 6 is tick 8, and 1.1 m at a third of a metre a tick take 4 more.
  recipe: Attack speed
  duration: 120
  actors: {a: {policy: [{cast: shoot}]}}
  events: {skill_start: [0, 48, 96], damage: [12, 60, 108]}

lifesteal and thorns:
  recipe: Lifesteal and thorns
  inputs: [0 b cast poke, 10 a cast poke]
  end: {a: {hp: 890}, b: {hp: 870}}

an empowered attack:
  recipe: An empowered next attack
  inputs: [0 a cast sharpen, 10 a cast poke, 20 a cast poke]
  events: {damage .amount: [100, 60, 100]}

every third hit:
  recipe: Every third hit
  inputs: [0 a cast poke, 10 a cast poke, 20 a cast poke, 30 a cast poke, 40 a cast poke, 50 a cast poke]
  events: {damage amount=50: [20, 50]}

a cleave:
  recipe: A cleave
  actors: {c: [1, 0, 3], d: [0, 0, -3]}
  inputs: [0 a cast poke]
  end: {b: {hp: 900}, c: {hp: 960}, d: {hp: 1000}}

a burn:
  recipe: A burn for a share of the hit
  skill: [{type: hit, damage: 500}]
  inputs: [0 a cast poke, 30 a cast s]
  events: {damage cause=buff .tick .amount: [[60, 20], [90, 100], [120, 20], [150, 100], [180, 20], [210, 100]]}

a mark:
  recipe: A mark that another skill sets off
  inputs: [0 a cast brand, 10 a cast poke, 20 a cast poke]
  events: {damage .amount: [100, 70, 100]}

a mark of another's:
  recipe: A mark that another skill sets off
  actors: {c: {team: a, position: [1, 0, 0]}}
  inputs: [0 a cast brand, 10 c cast poke, 20 a cast poke]
  events: {damage .amount: [100, 100, 70]}

stacks that fall off:
  # The second hit's wait ends on tick 150; pulses fall on every 60th.
  recipe: Stacks that fall off one by one
  inputs: [0 a cast poke, 30 a cast poke]
  events: {buff_refresh|buff_end buff=fervour .tick: [30, 180, 240]}

an aura ends with its owner:
  recipe: An aura
  actors: {a: {attributes: {hp: 50}}, c: {team: a, position: [3, 0, 0]}}
  inputs: [10 b cast poke]
  events: {area_end .tick .actor: [[11, a]]}

a reset:
  recipe: A reset on a kill
  actors: {b: {attributes: {hp: 100}}, c: [0, 0, 5]}
  inputs: [0 a cast execute, 10 a cast execute, 20 a cast execute]
  events: {skill_start: [0, 10], cast_refused .reason: [cooldown]}

an aura:
  recipe: An aura
  characters: {squire: {attributes: {hp: 1000, attack: 100}, skills: [poke]}}
  actors: {c: {character: squire, position: [-2, 0, 0], team: a}}
  inputs: [10 c cast poke, 20 a stick 1 0, 200 c cast poke]
  events: {damage .amount: [120, 100]}

ranks:
  recipe: Ranks
  inputs: [0 a cast bolt, 179 a cast bolt, 180 a cast bolt]
  events: {damage .tick .amount: [[0, 120], [180, 120]]}
  ticks: {0: {a: {resources: {mana: 240}}}}

an exploding projectile:
  recipe: An exploding projectile
  actors: {b: [0, 0, 6], c: [2, 0, 6]}
  inputs: [0 a cast bomb]
  events: {damage .target .amount: [[b, 90], [c, 90]]}

a delayed blast:
  recipe: A delayed blast at the aim
  actors: {b: [9, 0, 0]}
  inputs: [0 a aim 20 0 0, 0 a cast meteor]
  events: {damage: [30]}

chain lightning:
  recipe: Chain lightning
  actors: {c: [0, 0, 6], d: [0, 0, 10], e: [0, 0, 14]}
  inputs: [0 a cast chain]
  end: {b: {hp: 900}, c: {hp: 920}, d: {hp: 940}, e: {hp: 1000}}

a volley:
  recipe: A volley
  inputs: [0 a cast fan]
  end: {b: {hp: 940}}

healing the weakest:
  recipe: Healing the weakest ally
  actors: {c: {position: [0, 0, 2.5], team: a}}
  inputs: [0 b cast poke, 10 a cast succour]
  end: {c: {hp: 980}}

a channel:
  recipe: A channel
  inputs: [0 a cast drain]
  events: {damage: [28, 58, 88, 118], heal: {count: 4}}

a second cast:
  recipe: A second cast
  inputs: [0 a press q, 1 a release q, 30 a press q, 31 a release q, 60 a press q]
  events: {damage .amount: [40, 90]}

a field:
  recipe: A field that a second cast sets off
  inputs: [0 a cast lay_field, 40 a cast burst_field]
  events: {damage .tick .amount: [[40, 120]]}

a bomb:
  recipe: A bomb on an enemy
  actors: {c: [0, 0, 4]}
  inputs: [0 a cast plant]
  events: {damage .tick .actor .target: [[120, a, b], [120, a, c]]}

a swap:
  recipe: Swapping places
  actors: {b: [3, 0, 4]}
  inputs: [0 a cast swap]
  end: {a: {position: [3, 0, 4]}, b: {position: [0, 0, 0]}}

a boomerang:
  # Out to 8 m by tick 32, and back to 4.4 m 15 ticks later.
  recipe: A boomerang
  actors: {b: [0, 0, 4]}
  inputs: [0 a cast boomerang]
  events: {damage: [15, 47]}

a turret:
  recipe: A turret
  inputs: [0 a cast deploy]
  events: {damage .tick .amount: [[19, 30], [79, 30], [139, 30]]}

damage types, haste and tenacity:
  recipe: Damage types, haste and tenacity
  buffs: {x: {duration: 1s, tags: [control], control: stun}}
  skill:
    cooldown: 3s
    timeline:
      - {type: hit, frame: 1, damage: 100, tags: [physical], effects: [{type: buff, buff: x}]}
      - {type: hit, frame: 2, damage: 100, tags: [magic]}
      - {type: hit, frame: 3, damage: 100}
  inputs: [0 a cast s, 119 a cast s, 120 a cast s]
  events: {damage .amount: [50, 80, 100, 50, 80, 100], buff_end: [45, 165]}

the strongest slow:
  recipe: Only the strongest slow
  skill: {layer: upper, timeline: [{type: buff, buff: chilled}, {type: buff, buff: frozen}]}
  inputs: [0 a cast s, 0 a stick 1 0, 180 a stick 0 0]
  end: {a: {position: [11, 0, 0]}}

a cleanse:
  recipe: A cleanse with a moment of immunity
  buffs: {x: {tags: [control], control: root}}
  skill: [{type: buff, buff: x, who: target}]
  inputs: [0 a cast s, 5 b cast purify, 20 a cast s, 70 a cast s]
  events: {buff_start buff=x: [0, 70], buff_end buff=x: [5]}

a low-health shield:
  recipe: A shield when health runs low
  actors: {a: {attributes: {attack: 750}}}
  inputs: [0 a cast poke, 10 a cast poke]
  events: {damage .absorbed: [0, 250]}

high, low and a gauge:
  recipe: High, low and a guard gauge
  skills: {sweep: [{type: hit, tags: [low]}], axe: [{type: hit, tags: [overhead]}]}
  inputs: [0 b guard true, 0 a cast sweep, 10 a cast axe, 15 b press crouch, 20 a cast axe, 30 a cast sweep, 40 a cast poke]
  events: {hit .blocked: [false, true, false, true, false]}

counters and scaling:
  recipe: Counter-hits and combo scaling
  skills: {s: [{type: hit, from: 1, to: 4, every: 3, damage: 100, hitstun: 10}], slow: {startup: 20, active: 1}}
  inputs: [0 b cast slow, 2 a cast s]
  events: {damage .amount: [120, 90], hit .stun: [12, 10]}

a special cancel:
  # The kick lands on tick 6, and its hitstop lasts through tick 15.
  recipe: A special cancel
  inputs: [0 a press kick, 7 a press crouch, 9 a stick 0 1, 11 a release crouch, 12 a press punch, 13 a stick 0 0]
  events: {skill_start .tick .skill: [[0, kick], [16, palm]], damage .tick .amount: [[6, 50], [27, 80]]}

a throw:
  recipe: A throw that can be broken
  inputs: [0 b guard true, 0 a cast toss, 10 b press throw, 11 b release throw, 100 a cast toss]
  events: {grab_end .reason: [broken, thrown], damage .tick .amount: [[124, 120]]}

a parry:
  recipe: A parry
  inputs: [0 b cast deflect, 3 a cast poke]
  events: {damage: [], stun_end .tick .actor: [[48, a]]}

meter and a super:
  recipe: Meter and a super
  inputs: [0 a cast poke, 10 a cast finisher, 20 a cast poke, 30 a cast finisher]
  events: {cast_refused .reason: [cost], damage .amount: [100, 100, 300]}
  ticks: {50: {a: {resources: {meter: 0}}}}
