# The boss strikes once, at a random time, and then falls. The hero has one dodge of 12 ticks.
skills:
  blow:
    fps: 60
    startup: 30
    active: 1
    recovery: 9
    cooldown: 60s
    timeline:
      - {type: hit, during: active, damage: 1}
      - {type: damage, frame: 35, who: self, amount: 1}
  dodge: {fps: 60, frames: 12, cooldown: 60s, timeline: [{type: invulnerable, from: 1, to: 12}]}

characters:
  boss: {attributes: {hp: 1}, skills: [blow], think_every: 3, policy: [{cast: blow, when: chance(0.03)}]}
  hero: {attributes: {hp: 1}, skills: [dodge], reaction_time: 15, think_every: 3}

scenarios:
  dodge:
    duration: 20s
    actors: [{id: hero, character: hero}, {id: boss, character: boss, position: [0, 0, 2], yaw: 180}]
