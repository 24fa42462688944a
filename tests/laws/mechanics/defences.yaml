guard:
  does: "{<swing>, damage: <amount>, chip: 2, blockstun: <2..6>, block_pushback: {distance: 0.5, duration: 3}}"
  with: "{fight: {inputs: [{tick: 200ms, actor: e, guard: true}, {tick: 200ms, actor: a, guard: true}, {tick: 200ms, actor: b, guard: true}]}}"
  shows: {type: hit, blocked: true}
dodge:
  does: "{type: invulnerable, from: 1, to: <8..14>}, <blow>"
  shows: {type: evade}
parry:
  does: "{type: invulnerable, from: 1, to: 8}, {type: trigger, from: 1, to: 8, on: evade, do: [{type: hit, hitstun: 9}, {type: sound, name: parry}]}, <blow>"
  shows: {type: sound, name: parry}
armor:
  does: "{type: armor, from: 1, to: 12}, {<swing>, damage: 2, hitstun: 6}"
  shows: {type: hit, stun: 0}
shield:
  does: "{type: buff, frame: 1, buff: ward}, {type: buff, frame: 3, buff: ward}, {type: buff, frame: 9, buff: ward}, <blow>"
  with: "{buffs: {ward: {<lasting>, absorb: <5..20>}}}"
  shows: {type: buff_end, buff: ward, reason: spent}
immunity:
  does: "{type: buff, <beat>, <anyone>, buff: pure}"
  with: "{buffs: {pure: {<lasting>, immune: [harm]}}}"
  shows: {type: buff_start, buff: pure}
