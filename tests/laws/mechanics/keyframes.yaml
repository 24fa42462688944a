armor_break:
  does: "{type: armor, from: 1, to: 12, level: <1..2>}, {<swing>, damage: 2, hitstun: 6, armor_break: 2}"
  shows: {type: hit, armor: broken}
super_armor:
  does: "{type: buff, frame: 1, buff: steel}, {<swing>, damage: 2, hitstun: 6, armor_break: <0..1>}"
  with: "{buffs: {steel: {<lasting>, modifiers: [{attribute: super_armor, add: 1}]}}}"
  shows: {type: hit, armor: held}
wind_up:
  does: "{<swing>, damage: 2, reaction: {kind: down, duration: 3, <lying>}}"
  with: "{skill: {markers: {commit: 7, free: 13}}}"
  shows: {type: hit, armor: bypassed}
upper_body:
  does: "<blow>"
  with: "{skill: {layer: upper}, fight: {inputs: [<stroll>]}}"
  shows: {type: state, state: run}
