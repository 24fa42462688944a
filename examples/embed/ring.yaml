# Two boxers, for the programs in this folder to play.
skills:
  ring_jab:
    fps: 60
    startup: 4
    active: 2
    recovery: 10
    buttons: [jab]
    timeline:
      - {type: sound, frame: 3, name: whiff}
      - type: hit
        during: active
        shape: {kind: sphere, radius: 0.4, offset: [0, 1.4, 0.8]}
        damage: 10
        crit: {chance: 0.25}
        hitstun: 14
        hitstop: 3
        pushback: {distance: 0.4, duration: 6}

characters:
  boxer:
    attributes: {hp: 120, move_speed: 2}
    facing: target
    skills: [ring_jab]

scenarios:
  ring:
    actors:
      - {id: left, character: boxer, position: [-2, 0, 0], yaw: 90}
      - {id: right, character: boxer, position: [2, 0, 0], yaw: -90}
