# Four heroes, each with a basic attack, a passive and four ranked abilities. A hero's `level`
# decides its attributes and its ranks, so a scenario or a study changes just that.
format: 1

rules:
  lanes:
    description: Armor and ward cut damage by its type, haste shortens cooldowns, and tenacity control.
    damage: >-
      if event.has("physical") then raw * 100 / (100 + max(0, target.armor))
      else if event.has("magic") then raw * 100 / (100 + max(0, target.ward)) else raw
    cooldown: raw * 100 / (100 + self.haste)
    buff_duration: if event.has("control") then raw * (1 - self.tenacity) else raw
    heal: if target.has("festering") then raw * 0.6 else raw
    input_buffer: 10

skills:
  # Bramm, the Bellwright: a tank who rings his enemies senseless.
  bramm.attack:
    description: A swing of the clapper.
    startup: 9
    active: 1
    recovery: 20
    speed: self.attack_speed
    buttons: [attack]
    range: 2
    tags: [attack, physical]
    timeline:
      - {type: turn, frame: 1}
      - {type: hit, during: active, damage: 'self.attack * random(0.9, 1.1)'}
  bramm.toll:
    description: Rings the bell, hurting and slowing everyone near.
    startup: 7
    active: 1
    recovery: 6
    buttons: [q]
    cost: {mana: 35}
    cooldown: pick(self.rank, 8s, 7s, 6s, 5s)
    range: 3.2
    tags: [ability, magic]
    timeline:
      - {type: sound, frame: 8, name: bell_toll}
      - type: hit
        during: active
        shape: {kind: sphere, radius: 3.2, offset: [0, 1, 0]}
        damage: pick(self.rank, 50, 75, 100, 125) + 0.02 * self.max_hp
        effects: [{type: buff, buff: ringing_ears}]
  bramm.bronze_shell:
    description: A shield that bursts when it ends, however it ends.
    frames: 6
    buttons: [w]
    cost: {mana: 45}
    cooldown: 12s
    tags: [ability]
    timeline: [{type: buff, frame: 2, buff: bronze_shell}]
  bramm.headlong:
    description: Charges, and stuns the first enemy in the way.
    startup: 4
    active: 10
    recovery: 6
    buttons: [e]
    cost: {mana: 50}
    cooldown: pick(self.rank, 12s, 11s, 10s, 9s)
    range: 7
    tags: [ability, physical]
    timeline:
      - {type: turn, frame: 4}
      - {type: move, from: 5, to: 14, distance: 6.5, track: 60}
      - type: hit
        during: active
        shape: {kind: sphere, radius: 0.8, offset: [0, 1, 0.5]}
        max_targets: 1
        damage: pick(self.rank, 40, 60, 80, 100)
        effects: [{type: buff, buff: concussed}]
  bramm.great_peal:
    description: Throws everyone near into the air. Nothing stops it once the bell swings.
    startup: 16
    active: 1
    recovery: 12
    markers: {commit: 6, free: 20}
    buttons: [r]
    cost: {mana: 100}
    cooldown: 60s
    when: self.ultimate_rank > 0
    range: 3.5
    tags: [ability, magic]
    timeline:
      - {type: particle, frame: 6, name: bell_rises}
      - type: hit
        during: active
        shape: {kind: sphere, radius: 4.5}
        damage: pick(self.ultimate_rank, 130, 210, 290)
        reaction: {kind: fly, height: 1.5, duration: 1s}

  # Issa, the Thornshot: a marksman whose arrows add up.
  issa.attack:
    description: An arrow that always finds its target.
    startup: 7
    active: 1
    recovery: 22
    speed: self.attack_speed
    buttons: [attack]
    range: 6.5
    tags: [attack, physical]
    timeline:
      - {type: turn, frame: 1}
      - {type: projectile, during: active, projectile: thorn_arrow, offset: [0, 1.2, 0.3]}
  issa.briar_fan:
    description: A fan of five arrows, of which only one hurts each victim.
    frames: 12
    buttons: [q]
    cost: {mana: 50}
    cooldown: pick(self.rank, 10s, 9s, 8s, 7s)
    range: 9
    aimed: true
    tags: [ability, physical]
    timeline:
      - {type: turn, frame: 1, direction: aim}
      - type: projectile
        frame: 7
        offset: [0, 1.2, 0.3]
        count: 5
        spread: 40
        projectile:
          speed: 20
          range: 10
          radius: 0.2
          volley: true
          hit:
            damage: pick(self.rank, 20, 35, 50, 65) + self.attack
            effects: [{type: buff, buff: snagged}]
  issa.quickening:
    description: Shoots faster for a while, and shakes off slows.
    frames: 3
    buttons: [w]
    cost: {mana: 40}
    cooldown: 14s
    tags: [ability]
    timeline:
      - {type: remove_buff, frame: 1, tags: [slow]}
      - {type: buff, frame: 1, buff: quickened}
  issa.tumble:
    description: Rolls away, and the next arrow hits harder. It has two charges.
    frames: 10
    buttons: [e]
    cost: {mana: 25}
    cooldown: pick(self.rank, 14s, 13s, 12s, 11s)
    charges: 2
    tags: [ability]
    timeline:
      - {type: move, from: 1, to: 8, direction: away_from_target, distance: 3}
      - {type: buff, frame: 8, buff: barbed_tip}
  issa.heartseeker:
    description: A long shot at the weakest enemy, which hurts more the more health is missing.
    startup: 20
    active: 1
    recovery: 9
    buttons: [r]
    cost: {mana: 80}
    cooldown: 50s
    when: self.ultimate_rank > 0
    select: {order: lowest_hp_share, within: 20}
    tags: [ability, physical]
    timeline:
      - {type: turn, frame: 20}
      - {type: sound, frame: 21, name: bow_crack}
      - type: projectile
        during: active
        offset: [0, 1.2, 0.3]
        projectile:
          path: homing
          speed: 35
          radius: 0.3
          hit: {damage: 'pick(self.ultimate_rank, 100, 170, 240) + 0.15 * (target.max_hp - target.hp)'}

  # Oru, the Stormscribe: a mage who writes in lightning.
  oru.attack:
    description: A flick of ink.
    startup: 9
    active: 1
    recovery: 20
    speed: self.attack_speed
    buttons: [attack]
    range: 6
    tags: [attack, physical]
    timeline:
      - {type: turn, frame: 1}
      - {type: projectile, during: active, projectile: ink_dart, offset: [0, 1.2, 0.3]}
  oru.forked_line:
    description: Lightning that jumps to three more enemies, a fifth weaker each time.
    startup: 7
    active: 1
    recovery: 6
    buttons: [q]
    cost: {mana: 45}
    cooldown: 5s
    range: 7
    tags: [ability, magic]
    timeline:
      - {type: particle, frame: 8, name: lightning_fork}
      - type: hit
        during: active
        select: {around: target, chain: true, count: 4, within: 5}
        damage: (pick(self.rank, 55, 80, 105, 130) + 0.5 * self.power) * (1.2 - 0.2 * event.order)
  oru.full_stop:
    description: Marks the ground. Whoever is still there a moment later is rooted.
    frames: 12
    buttons: [w]
    cost: {mana: 60}
    cooldown: pick(self.rank, 12s, 11s, 10s, 9s)
    range: 8
    aimed: true
    tags: [ability, magic]
    timeline: [{type: area, frame: 6, area: full_stop, at: aim}]
  oru.margin_step:
    description: Blinks away, and leaves a clap of thunder behind.
    frames: 8
    buttons: [e]
    cost: {mana: 50}
    cooldown: pick(self.rank, 18s, 16s, 14s, 12s)
    tags: [ability, magic]
    timeline:
      - {type: area, frame: 3, area: {shape: {kind: sphere, radius: 2.5}, hit: {damage: 30 + 0.3 * self.power}}}
      - {type: move, frame: 4, mode: instant, direction: away_from_target, distance: 4.5, overshoot: 1}
  oru.tempest:
    description: Channels a storm over the target's place for two seconds. Control ends it.
    startup: 8
    active: 12
    recovery: 6
    buttons: [r]
    cost: {mana: 100}
    cooldown: 55s
    when: self.ultimate_rank > 0
    range: 8
    aimed: true
    tags: [ability, magic]
    timeline:
      - {type: loop, from: 9, to: 20, times: 5}
      - type: area
        during: active
        at: aim
        area:
          shape: {kind: sphere, radius: 3.5}
          hit: {damage: 'pick(self.ultimate_rank, 40, 60, 80) + 0.2 * self.power'}

  # Nym, the Mothkeeper: a support who sends her moths to do the work.
  nym.attack:
    description: A puff of wing dust.
    startup: 9
    active: 1
    recovery: 20
    speed: self.attack_speed
    buttons: [attack]
    range: 6
    tags: [attack, physical]
    timeline:
      - {type: turn, frame: 1}
      - {type: projectile, during: active, projectile: ink_dart, offset: [0, 1.2, 0.3]}
  nym.blight_dust:
    description: A lobbed pouch that poisons where it lands, and weakens healing.
    frames: 12
    buttons: [q]
    cost: {mana: 40}
    cooldown: 6s
    range: 8
    aimed: true
    tags: [ability, magic]
    timeline:
      - {type: turn, frame: 1, direction: aim}
      - type: projectile
        frame: 7
        projectile:
          path: parabola
          speed: 16
          range: aim_distance
          height: 2
          triggers:
            - on: end
              do:
                - type: area
                  area:
                    shape: {kind: sphere, radius: 2.5}
                    hit: {damage: 'pick(self.rank, 25, 40, 55, 70)', effects: [{type: buff, buff: festering}]}
  nym.lamplight:
    description: Heals and cleanses the ally who needs it most.
    frames: 12
    buttons: [w]
    cost: {mana: 60}
    cooldown: pick(self.rank, 10s, 9s, 8s, 7s)
    select: {from: allies, include_self: true, order: lowest_hp_share, within: 9, filter: target.hp < 0.8 * target.max_hp}
    tags: [ability]
    timeline:
      - {type: remove_buff, frame: 6, who: target, tags: [control, slow]}
      - {type: heal, frame: 7, who: target, amount: 'pick(self.rank, 50, 70, 90, 110) + 0.4 * self.power'}
  nym.hush:
    description: A slow moth that silences every enemy that it passes.
    frames: 12
    buttons: [e]
    cost: {mana: 50}
    cooldown: 11s
    range: 8
    aimed: true
    tags: [ability, magic]
    timeline:
      - {type: turn, frame: 1, direction: aim}
      - type: projectile
        frame: 6
        offset: [0, 1.2, 0.3]
        projectile:
          speed: 13
          range: 9
          radius: 0.6
          pierce: 4
          hit:
            damage: pick(self.rank, 40, 60, 80, 100) + 0.4 * self.power
            effects: [{type: buff, buff: hushed}]
  nym.great_moth:
    description: Calls a great moth, which fights beside her for twelve seconds.
    frames: 20
    buttons: [r]
    cost: {mana: 100}
    cooldown: 60s
    when: self.ultimate_rank > 0
    range: 9
    tags: [ability]
    timeline: [{type: summon, frame: 14, character: great_moth, offset: [1.2, 0, 1], duration: 12s}]
  great_moth.buffet:
    description: A blow of the wings.
    startup: 8
    active: 1
    recovery: 18
    range: 2
    tags: [magic]
    timeline: [{type: hit, during: active, damage: self.attack}]

projectiles:
  thorn_arrow:
    description: Issa's basic attack.
    path: homing
    only_target: true
    speed: 26
    hit: {damage: self.attack, crit: {chance: self.crit_chance, multiplier: 1.75}}
  ink_dart:
    description: A caster's basic attack.
    path: homing
    only_target: true
    speed: 18
    hit: {damage: 'self.attack * random(0.85, 1.15)'}

areas:
  full_stop:
    description: Goes off after 0.6 seconds.
    shape: {kind: sphere, radius: 2}
    duration: 600ms
    hit_on: expire
    hit:
      damage: pick(self.rank, 60, 90, 120, 150) + 0.6 * self.power
      effects: [{type: buff, buff: pinned}]

buffs:
  ringing_ears:
    description: Slowed by the bell. Only the strongest slow counts.
    duration: 2s
    tags: [slow]
    group: slow
    modifiers: [{attribute: move_speed, percent: -35}]
  snagged:
    description: Slowed by briars. Only the strongest slow counts.
    duration: 1500ms
    tags: [slow]
    group: slow
    modifiers: [{attribute: move_speed, percent: '-pick(source.rank, 20, 25, 30, 35)'}]
  concussed: {description: Stunned., duration: 1s, control: stun, tags: [control]}
  pinned: {description: Rooted., duration: 1300ms, control: root, tags: [control]}
  hushed: {description: Silenced., duration: 1s, control: silence, tags: [control]}
  bronze_shell:
    description: Absorbs damage, then bursts.
    duration: 4s
    absorb: pick(source.rank, 50, 80, 110, 140)
    triggers:
      - on: end
        do: [{type: damage, amount: 40, tags: [magic], select: {within: 3, count: 5}}]
  tempered:
    description: Bramm's passive. Each blow that he takes hardens him.
    duration: 4s
    stacking: stack
    max_stacks: 5
    modifiers: [{attribute: armor, add: 3}, {attribute: ward, add: 3}]
  splinters:
    description: Issa's passive. The third splinter bursts.
    duration: 4s
    stacking: stack
  quickened:
    description: Faster attacks.
    duration: 4s
    modifiers: [{attribute: attack_speed, percent: 'pick(source.rank, 25, 35, 45, 55)'}]
  barbed_tip:
    description: The next attack deals more.
    duration: 4s
    triggers:
      - on: hit
        when: event.has("attack")
        do:
          - {type: damage, amount: 0.4 * self.attack, tags: [physical]}
          - {type: remove_buff, buff: barbed_tip}
  festering:
    description: Poisoned, and healed less.
    duration: 3s
    period: 500ms
    damage: 6 + 0.08 * source.power
    tags: [magic]

characters:
  bramm:
    description: "The Bellwright, a tank. Passive: each hit that he takes adds armor and ward."
    display: {color: "#c98f3f"}
    radius: 0.55
    height: 2.1
    attributes:
      level: 9
      rank: &rank 'clamp(floor((self.level + 1) / 3), 1, 4)'
      ultimate_rank: &ultimate_rank floor(self.level / 6)
      hp: 650 + 57 * self.level
      attack: 48 + 3 * self.level
      attack_speed: 0.8 + 0.015 * self.level
      armor: 22 + 2 * self.level
      ward: 18 + self.level
      haste: 0
      tenacity: 0.25
      move_speed: 4
    resources: {mana: {max: 260 + 20 * self.level, regen: 3}}
    skills: [bramm.attack, bramm.toll, bramm.bronze_shell, bramm.headlong, bramm.great_peal]
    triggers: [{on: struck, do: [{type: buff, buff: tempered}]}]
    reaction_time: &reaction 200ms
    think_every: &thought 150ms
    mistake_chance: &mistakes 0.05
    policy:
      - {cast: bramm.headlong, when: distance > 3}
      - {cast: bramm.great_peal, when: not target.stunned and chance(0.3)}
      - {cast: bramm.toll}
      - {cast: bramm.bronze_shell, when: distance < 4}
      - {cast: bramm.attack}
      - {move: toward_target}
  issa:
    description: "The Thornshot, a marksman. Passive: every third arrow in a target deals true damage."
    display: {color: "#6fbf4a"}
    attributes:
      level: 9
      rank: *rank
      ultimate_rank: *ultimate_rank
      hp: 560 + 70 * self.level
      attack: 46 + 3 * self.level
      attack_speed: 0.85 + 0.025 * self.level
      crit_chance: 0.25
      armor: 16 + 1.5 * self.level
      ward: 16 + self.level
      haste: 0
      tenacity: 0
      move_speed: 3.8
    resources: {mana: {max: 240 + 20 * self.level, regen: 3}}
    skills: [issa.attack, issa.briar_fan, issa.quickening, issa.tumble, issa.heartseeker]
    triggers:
      - on: hit
        when: event.has("attack") and target.stacks("splinters") >= 2
        do:
          - {type: damage, amount: 0.03 * target.max_hp}
          - {type: remove_buff, who: target, buff: splinters}
      - on: hit
        when: event.has("attack") and target.stacks("splinters") < 2
        do: [{type: buff, who: target, buff: splinters}]
    reaction_time: *reaction
    think_every: *thought
    mistake_chance: *mistakes
    policy:
      - {cast: issa.heartseeker, when: target.hp < 0.35 * target.max_hp}
      - {cast: issa.tumble, when: distance < 2.5 or target.using("oru.tempest")}
      - {cast: issa.briar_fan}
      - {cast: issa.quickening, when: distance < 6.5}
      - {cast: issa.attack}
      - {move: toward_target}
  oru:
    description: "The Stormscribe, a mage. Passive: his attacks shorten his abilities' cooldowns, and a kill ends two."
    display: {color: "#7c7cf0"}
    attributes:
      level: 9
      rank: *rank
      ultimate_rank: *ultimate_rank
      hp: 540 + 58 * self.level
      attack: 34 + 2 * self.level
      attack_speed: 0.75 + 0.01 * self.level
      power: 20 + 8 * self.level
      haste: 15
      tenacity: 0
      armor: 14 + 1.5 * self.level
      ward: 18 + self.level
      move_speed: 3.7
    resources: {mana: {max: 380 + 30 * self.level, regen: 6}}
    skills: [oru.attack, oru.forked_line, oru.full_stop, oru.margin_step, oru.tempest]
    triggers:
      - {on: hit, when: event.has("attack"), do: [{type: cooldown, tags: [ability], reduce: 300ms}]}
      - {on: kill, do: [{type: cooldown, skill: oru.forked_line}, {type: cooldown, skill: oru.margin_step}]}
    reaction_time: *reaction
    think_every: *thought
    mistake_chance: *mistakes
    policy:
      - {cast: oru.margin_step, when: distance < 2.5}
      - {cast: oru.tempest, when: target.has("pinned")}
      - {cast: oru.full_stop}
      - {cast: oru.forked_line}
      - {cast: oru.attack}
      - {move: toward_target}
  nym:
    description: "The Mothkeeper, a support. Passive: she is healed by a share of what her abilities' hits deal."
    display: {color: "#d98ad0"}
    attributes:
      level: 9
      rank: *rank
      ultimate_rank: *ultimate_rank
      hp: 550 + 50 * self.level
      attack: 32 + 2 * self.level
      attack_speed: 0.75 + 0.01 * self.level
      power: 15 + 6 * self.level
      haste: 10
      tenacity: 0
      armor: 16 + 1.5 * self.level
      ward: 20 + self.level
      move_speed: 3.8
    resources: {mana: {max: 360 + 28 * self.level, regen: 6}}
    skills: [nym.attack, nym.blight_dust, nym.lamplight, nym.hush, nym.great_moth]
    triggers: [{on: hit, when: event.has("ability"), do: [{type: heal, amount: 0.25 * event.amount}]}]
    reaction_time: *reaction
    think_every: *thought
    mistake_chance: *mistakes
    policy:
      - {cast: nym.lamplight}
      - {cast: nym.great_moth}
      - {cast: nym.hush}
      - {cast: nym.blight_dust}
      - {cast: nym.attack}
      - {move: toward_target}
  great_moth:
    description: Nym's summon, as strong as her ultimate's rank.
    display: {color: "#e8c8e4"}
    height: 1.2
    attributes:
      hp: pick(source.ultimate_rank, 220, 340, 460)
      attack: pick(source.ultimate_rank, 20, 32, 44) + 0.1 * source.power
      move_speed: 4.5
    skills: [great_moth.buffet]
    think_every: *thought
    policy: [{cast: great_moth.buffet}, {move: toward_target}]

scenarios:
  bramm_vs_issa:
    description: The tank has to reach the marksman before her arrows add up.
    rules: lanes
    actors:
      - {id: bramm, character: bramm, position: [0, 0, -6]}
      - {id: issa, character: issa, position: [0, 0, 6], yaw: 180}
  oru_vs_nym:
    description: Burst against healing and a summon.
    rules: lanes
    actors:
      - {id: oru, character: oru, position: [0, 0, -6]}
      - {id: nym, character: nym, position: [0, 0, 6], yaw: 180}
  river_fight:
    description: Two against two. Dawn has the better pair, and dusk is ahead in levels.
    rules: lanes
    duration: 90s
    actors:
      - {id: bramm, team: dawn, character: bramm, position: [-1, 0, -6]}
      - {id: oru, team: dawn, character: oru, position: [2, 0, -8]}
      - {id: issa, team: dusk, character: issa, position: [-2, 0, 7], yaw: 180, attributes: {level: 10}}
      - {id: nym, team: dusk, character: nym, position: [1, 0, 7], yaw: 180, attributes: {level: 11}}
  last_stand:
    description: Four against four at level 16, with every hero on each side.
    rules: lanes
    duration: 90s
    actors:
      - {id: dawn_bramm, team: dawn, character: bramm, position: [0, 0, -6], attributes: &late {level: 16}}
      - {id: dawn_issa, team: dawn, character: issa, position: [-3, 0, -9], attributes: *late}
      - {id: dawn_nym, team: dawn, character: nym, position: [0, 0, -10], attributes: *late}
      - {id: dawn_oru, team: dawn, character: oru, position: [3, 0, -9], attributes: *late}
      - {id: dusk_bramm, team: dusk, character: bramm, position: [0, 0, 6], yaw: 180, attributes: *late}
      - {id: dusk_issa, team: dusk, character: issa, position: [3, 0, 9], yaw: 180, attributes: *late}
      - {id: dusk_nym, team: dusk, character: nym, position: [0, 0, 10], yaw: 180, attributes: *late}
      - {id: dusk_oru, team: dusk, character: oru, position: [-3, 0, 9], yaw: 180, attributes: *late}
