# A slash cast on tick 0 lands on tick 12 for 40, and ends on tick 42.
skills:
  slash:
    description: A quick cut
    startup: 6
    active: 3
    recovery: 12
    buttons: [attack]
    timeline:
      - type: hit
        from: 7
        to: 9
        damage: 20 + self.attack * 0.5
        hitstun: 16
        blockstun: 8
        shape: {kind: sphere, radius: 1, offset: [0, 1, 1]}
  gamble:
    startup: 6
    active: 1
    recovery: 8
    timeline:
      - {type: hit, frame: 7, damage: "random(20, 60)"}
characters:
  knight:
    display: {color: "#3366ff"}
    attributes: {hp: 300, attack: 40}
    skills: [slash]
  gambler:
    attributes: {hp: 300}
    skills: [gamble]
    policy: [{cast: gamble}]
scenarios:
  one_slash:
    duration: 2s
    actors:
      - {id: a, character: knight}
      - {id: b, character: knight, position: [0, 0, 1.5], yaw: 180}
    inputs: [{tick: 0, actor: a, cast: slash}]
  standoff:
    duration: 3600s
    actors:
      - {id: a, character: knight}
      - {id: b, character: knight, position: [0, 0, 1.5], yaw: 180}
  luck:
    actors:
      - {id: a, character: gambler}
      - {id: b, character: gambler, position: [0, 0, 1.5], yaw: 180}
