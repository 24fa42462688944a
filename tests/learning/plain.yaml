# Two brawlers on a plain with no walls. The weak one loses any exchange, and runs as fast.
skills:
  jab:
    startup: 4
    active: 2
    recovery: 8
    timeline:
      - {type: hit, during: active, damage: 10, shape: {kind: sphere, radius: 2}}
characters:
  brawler: {attributes: {hp: 90}, skills: [jab]}
scenarios:
  plain:
    duration: 30s
    actors:
      - {id: strong, character: brawler}
      - {id: weak, character: brawler, position: [0, 0, 6], attributes: {hp: 30}}
