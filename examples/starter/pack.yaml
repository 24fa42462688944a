# A first fight: a sword against fire, alone and in teams. Skills run at 30 frames a second.
format: 1

skills:
  slash:
    description: A quick cut across the front.
    startup: 7
    active: 3
    recovery: 14
    buttons: [attack]
    range: 2.1
    timeline:
      - {type: turn, frame: 1}
      - {type: sound, frame: 7, name: blade_swish}
      - type: hit
        during: active
        shape: {kind: sector, radius: 2, angle: 100, height: 1.6, offset: [0, 1, 0]}
        damage: self.attack * random(0.85, 1.15)
        crit: {chance: 0.2, multiplier: 1.75}
        hitstop: 2

  overhead:
    description: A slow, heavy blow that throws its victim back and leaves a wound.
    startup: 15
    active: 3
    recovery: 20
    buttons: [heavy]
    cooldown: 5s
    range: 2.3
    timeline:
      - {type: turn, frame: 1}
      - {type: particle, frame: 4, name: blade_glint}
      - {type: armor, from: 8, to: 18}
      - {type: sound, frame: 15, name: blade_heavy}
      - type: hit
        during: active
        shape: {kind: box, size: [1.2, 2, 2.4], offset: [0, 1, 1.2]}
        damage: 20 + self.attack * random(1.2, 1.6)
        hitstun: 16
        hitstop: 4
        reaction: {kind: back, distance: 2, duration: 9}
        effects:
          - {type: buff, buff: wound}

  shield_rush:
    description: Closes the gap behind a shield, and dazes whoever is in the way.
    startup: 6
    active: 10
    recovery: 10
    buttons: [special]
    cooldown: 7s
    range: 6.5
    timeline:
      - {type: turn, frame: 6}
      - {type: sound, frame: 6, name: war_cry}
      - {type: move, from: 7, to: 16, distance: 5.5}
      - type: hit
        during: active
        shape: {kind: box, size: [1.2, 1.6, 1], offset: [0, 0.9, 0.6]}
        damage: self.attack * 0.6
        hitstop: 3
        max_targets: 1
        effects:
          - {type: buff, buff: dazed}

  second_wind:
    description: Below half health, the knight rallies, heals and hits harder.
    frames: 14
    buttons: [utility]
    cooldown: 30s
    when: self.hp < self.max_hp * 0.5
    timeline:
      - {type: particle, frame: 1, name: golden_flare}
      - {type: buff, frame: 6, buff: rallied}

  spark:
    description: A small, fast bolt that costs nothing.
    startup: 9
    active: 1
    recovery: 15
    buttons: [attack]
    range: 11
    timeline:
      - {type: turn, frame: 9}
      - {type: sound, frame: 10, name: spark_cast}
      - {type: projectile, during: active, projectile: spark, offset: [0, 1.2, 0.3]}

  cinder_orb:
    description: A slow ball of fire that staggers and sets alight.
    startup: 18
    active: 1
    recovery: 14
    buttons: [heavy]
    cost: {mana: 45}
    cooldown: 4s
    range: 12
    timeline:
      - {type: particle, frame: 2, name: gathering_flame}
      - {type: turn, frame: 18}
      - {type: sound, frame: 19, name: flame_roar}
      - {type: projectile, during: active, projectile: cinder_orb, offset: [0, 1.2, 0.3]}

  ash_cloud:
    description: Hot ash hangs where the caster stood, and slows whoever stays in it.
    startup: 5
    active: 1
    recovery: 8
    buttons: [special]
    cost: {mana: 35}
    cooldown: 8s
    range: 3
    timeline:
      - {type: particle, frame: 6, name: ash_burst}
      - {type: area, during: active, area: ash_cloud}

  slip_away:
    description: A hop backward, out of every blade's reach for its first half.
    frames: 14
    buttons: [utility]
    cooldown: 6s
    timeline:
      - {type: sound, frame: 1, name: cloak_flap}
      - {type: invulnerable, from: 2, to: 7}
      - {type: move, from: 2, to: 11, direction: away_from_target, distance: 4.5}

  mend:
    description: Heals the most hurt ally within reach, and goes on healing for a while.
    startup: 12
    active: 1
    recovery: 12
    buttons: [heavy]
    cost: {mana: 40}
    cooldown: 4s
    select:
      from: allies
      include_self: true
      order: lowest_hp_share
      within: 12
      filter: target.hp < target.max_hp * 0.8
    timeline:
      - {type: sound, frame: 13, name: chime}
      - {type: heal, frame: 13, who: target, amount: 30 + self.power}
      - {type: buff, frame: 13, who: target, buff: mending}

buffs:
  wound:
    description: Bleeds once a second.
    duration: 3s
    period: 1s
    damage: source.attack * 0.15
  dazed:
    description: Cannot act.
    duration: 700ms
    control: stun
  rallied:
    description: More attack, and a little health every half second.
    duration: 4s
    period: 500ms
    heal: 8
    modifiers: [{attribute: attack, percent: 25}]
  burning:
    description: Burns twice a second.
    duration: 2s
    period: 500ms
    damage: source.power * 0.12
  choked:
    description: Slowed by ash, and for a second after leaving it.
    duration: 1s
    modifiers: [{attribute: move_speed, percent: -45}]
  mending:
    description: Heals once a second.
    duration: 3s
    period: 1s
    heal: source.power * 0.25

projectiles:
  spark:
    description: The bolt of the skill spark.
    speed: 22
    range: 13
    radius: 0.15
    hit:
      damage: self.power * random(0.7, 1.1)
      crit: {chance: 0.15}
  cinder_orb:
    description: The ball of the skill cinder_orb.
    speed: 13
    range: 14
    radius: 0.4
    hit:
      damage: 30 + self.power * random(1, 1.4)
      hitstun: 12
      hitstop: 3
      effects:
        - {type: buff, buff: burning}

areas:
  ash_cloud:
    description: Slows enemies inside, and scorches them twice a second.
    shape: {kind: sphere, radius: 2.8}
    duration: 2500ms
    hit_on: [spawn, period]
    period: 500ms
    hit:
      damage: self.power * 0.15
    aura: {buff: choked, targets: enemies}

characters:
  knight:
    description: Armoured and slow to start, and hard to shake off once close.
    display: {color: "#5b8def"}
    attributes: {hp: 500, attack: 46, armor: 30, move_speed: 5.2}
    skills: [slash, overhead, shield_rush, second_wind]
    reaction_time: 150ms
    think_every: 100ms
    policy:
      - {cast: second_wind}
      - {cast: shield_rush, when: distance > 3}
      - {cast: overhead, when: chance(0.6)}
      - {cast: slash}
      - {move: toward_target}
  pyromancer:
    description: Burns from afar, and slips away from whoever gets near.
    display: {color: "#f0803c"}
    attributes: {hp: 560, power: 44, armor: 10}
    resources: {mana: {max: 160, regen: 9}}
    skills: [spark, cinder_orb, ash_cloud, slip_away]
    reaction_time: 150ms
    think_every: 100ms
    policy:
      - {cast: ash_cloud}
      - {cast: slip_away, when: distance < 2.5 and chance(0.7)}
      - {cast: cinder_orb, when: distance > 3}
      - {cast: spark}
      - {move: toward_target}
  mender:
    description: Keeps a team standing, and throws sparks in between.
    display: {color: "#4cc38a"}
    attributes: {hp: 480, power: 32, armor: 10}
    resources: {mana: {max: 160, regen: 6}}
    skills: [spark, mend, slip_away]
    reaction_time: 150ms
    think_every: 100ms
    policy:
      - {cast: slip_away, when: distance < 2.5}
      - {cast: mend}
      - {cast: spark}
      - {move: toward_target}

arenas:
  courtyard:
    description: A walled square, 24 m across.
    solids:
      - {kind: box, min: [-13, 0, 12], max: [13, 2, 13]}
      - {kind: box, min: [-13, 0, -13], max: [13, 2, -12]}
      - {kind: box, min: [12, 0, -12], max: [13, 2, 12]}
      - {kind: box, min: [-13, 0, -12], max: [-12, 2, 12]}

rules:
  armored:
    description: A hundred points of armor halve all damage.
    damage: raw * 100 / (100 + target.armor)
    input_buffer: 6

scenarios:
  duel:
    description: Start here. A knight runs down a pyromancer, and either may win.
    arena: courtyard
    rules: armored
    actors:
      - {id: knight, character: knight, position: [0, 0, -5]}
      - {id: pyromancer, character: pyromancer, position: [0, 0, 5], yaw: 180}
  skirmish:
    description: Three against three. Blue brings a healer, and red a second pyromancer.
    arena: courtyard
    rules: armored
    actors:
      - {id: blue_knight, team: blue, character: knight, position: [0, 0, -5]}
      - {id: blue_pyromancer, team: blue, character: pyromancer, position: [-3, 0, -8]}
      - {id: blue_mender, team: blue, character: mender, position: [3, 0, -8]}
      - {id: red_knight, team: red, character: knight, position: [0, 0, 5], yaw: 180}
      - {id: red_pyromancer, team: red, character: pyromancer, position: [3, 0, 8], yaw: 180}
      - {id: red_apprentice, team: red, character: pyromancer, position: [-3, 0, 8], yaw: 180,
         attributes: {hp: 450, power: 34}}
  one_slash:
    description: One scripted slash at a target that stands still, to read frame by frame.
    duration: 1500ms
    rules: armored
    actors:
      - {id: knight, character: knight, position: [0, 0, 0], policy: []}
      - {id: target, character: pyromancer, position: [0, 0, 1.6], yaw: 180, policy: []}
    inputs:
      - {tick: 0, actor: knight, cast: slash}
