# A hero against a boss, with no flaw in either. The tests plant one at a time, by overrides.
skills:
  cut: {startup: 6, active: 1, recovery: 10, cooldown: 2s, range: 2,
        timeline: [{type: hit, during: active, damage: 20}]}
  bolt: {startup: 6, active: 1, recovery: 10, cooldown: 2s, range: 12,
         timeline: [{type: hit, during: active, damage: 20}]}
  slam: {startup: 6, active: 1, recovery: 10, cooldown: 2s, range: 2,
         timeline: [{type: hit, during: active, damage: 20}]}
  bite:
    startup: 8
    active: 1
    recovery: 20
    range: 2
    timeline:
      - {type: hit, during: active, damage: 'random(10, 30)', shape: {kind: sphere, radius: 3}}

characters:
  hero: {attributes: {hp: 200, move_speed: 4}, skills: [cut, bolt, slam], player_level: expert,
         think_every: 100ms}
  boss:
    attributes: {hp: 280, move_speed: 6}
    radius: 1
    skills: [bite]
    policy: [{cast: bite}, {move: toward_target}]

scenarios:
  lair:
    duration: 40s
    arena:
      solids:
        - {kind: box, min: [-8, 0, -9], max: [8, 4, -8]}
        - {kind: box, min: [-8, 0, 8], max: [8, 4, 9]}
        - {kind: box, min: [-9, 0, -8], max: [-8, 4, 8]}
        - {kind: box, min: [8, 0, -8], max: [9, 4, 8]}
    actors:
      - {id: hero, character: hero, position: [0, 0, -2]}
      - {id: boss, character: boss, position: [0, 0, 6], yaw: 180}
