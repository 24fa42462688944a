poison:
  does: "{type: buff, <beat>, <victims>, buff: poison}"
  with: "{buffs: {poison: {<lasting>, period: <3..9>, damage: source.attack / 5, tags: [harm]}}}"
  shows: {type: damage, buff: poison}
mend:
  does: "{type: heal, <beat>, select: {from: allies, include_self: true, order: lowest_hp, within: 6}, amount: <amount>}, <blow>"
  shows: {type: heal}
stun:
  does: "{type: buff, <beat>, <victims>, buff: dazed}"
  with: "{buffs: {dazed: {duration: <4..15>, control: stun, tags: [harm]}}}"
  shows: {type: buff_start, buff: dazed}
root:
  does: "{type: buff, <beat>, <anyone>, buff: rooted}"
  with: "{buffs: {rooted: {<lasting>, control: root, tags: [harm]}}}"
  shows: {type: buff_start, buff: rooted}
silence:
  does: "{<swing>, effects: [{type: buff, buff: hushed}]}"
  with: "{buffs: {hushed: {duration: <4..20>, control: silence, tags: [harm]}}}"
  shows: {type: buff_start, buff: hushed}
cleanse:
  does: "{type: buff, frame: 2, <victims>, buff: hexed}, {type: remove_buff, <beat>, <anyone>, tags: [harm], stacks: <1..3>}"
  with: "{buffs: {hexed: {<lasting>, tags: [harm], modifiers: [{attribute: strength, add: -1}]}}}"
  shows: {type: buff_end, reason: removed}
might:
  does: "{type: buff, <beat>, <anyone>, buff: mighty, stacks: <1..2>}, {type: modifier, <window>, attribute: attack, add: 3}, <blow>"
  with: "{buffs: {mighty: {<lasting>, modifiers: [{attribute: strength, percent: <10..50>}, {attribute: hp, multiply: <0.8..1.2>}]}}}"
  shows: {type: buff_start, buff: mighty}
frenzy:
  does: "{type: buff, <beat>, buff: frenzied}, {type: buff, frame: 10, buff: frenzied}"
  with: "{buffs: {frenzied: {duration: <10..45>, stacking: refresh, modifiers: [{attribute: fury, add: self.fury * 0.5}]}}}"
  shows: {type: buff_refresh, buff: frenzied}
slows:
  does: "{type: buff, <beat>, <anyone>, buff: frozen}, {type: buff, <beat>, <anyone>, buff: chilled}"
  with: >-
    {buffs: {frozen: {<lasting>, group: cold, tags: [harm], modifiers: [{attribute: move_speed, set: 1}, {attribute: attack, percent: -20}]},
             chilled: {<lasting>, group: cold, tags: [harm], modifiers: [{attribute: move_speed, set: 4}, {attribute: attack, percent: -6}]}}}
  shows: {type: buff_start, buff: chilled}
ghost:
  does: "{type: buff, frame: 1, buff: ghostly}"
  with: "{buffs: {ghostly: {duration: <4..20>, modifiers: [{attribute: through_bodies, add: 1}]}}}"
  shows: {type: buff_start, buff: ghostly}
time_bomb:
  does: "{type: buff, <beat>, <victims>, buff: ticking}"
  with: >-
    {buffs: {ticking: {<lasting>, tags: [harm],
                       triggers: [{on: end, do: [{type: hit, as_source: true, shape: {kind: sphere, radius: 3}, damage: 26}]}]}}}
  shows: {type: damage, base: 26}
