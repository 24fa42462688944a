thorns:
  does: "<blow>"
  with: "{fighter: {triggers: [{on: struck, cooldown: <0..2>00ms, do: [{type: damage, amount: 0.3 * event.amount}, {type: sound, name: thorns}]}]}}"
  shows: {type: sound, name: thorns}
lifesteal:
  does: "<blow>"
  with: "{fighter: {triggers: [{on: hit, do: [{type: heal, amount: 0.5 * event.amount}]}]}}"
  shows: {type: heal}
mark:
  does: "{type: buff, frame: 2, <victims>, buff: mark}, <blow>"
  with: >-
    {buffs: {mark: {duration: 40, shared: true}},
     fighter: {triggers: [{on: hit, when: 'target.has("mark")',
                           do: [{type: damage, amount: 27}, {type: remove_buff, who: target, buff: mark}, {type: sound, name: spent}]}]}}
  shows: {type: sound, name: spent}
third_hit:
  does: "{type: hit, from: 2, to: 11, every: 4, shape: <shape>, damage: 1}"
  with: >-
    {buffs: {rhythm: {duration: 60, stacking: stack}},
     fighter: {triggers: [{on: hit, do: [{type: buff, buff: rhythm, when: '2 > self.stacks("rhythm")'},
                                         {type: damage, amount: 32, when: 'self.stacks("rhythm") == 2'},
                                         {type: remove_buff, buff: rhythm, when: 'self.stacks("rhythm") == 2'}]}]}}
  shows: {type: damage, base: 32}
riposte:
  does: "<blow>"
  with: >-
    {skills: {riposte: {frames: 8, cooldown: 9s, timeline: [{type: hit, frame: 3, shape: <shape>, damage: 33}]}},
     fighter: {triggers: [{on: struck, do: [{type: cast, skill: riposte}]}]}}
  shows: {type: skill_start, skill: riposte}
drain:
  does: "{type: resource, <beat>, <victims>, resource: mana, amount: <-40..-10>}, {type: resource, <beat>, <anyone>, resource: mana, amount: <10..40>}"
  with: "{skill: {cost: {mana: <5..20>}}}"
  shows: {type: resource}
recharge:
  does: "{type: cooldown, <beat>, <anyone>, tags: [slow], reduce: <3..20>}"
  with: >-
    {skill: {cooldown: <60..120>, charges: <1..2>, tags: [slow]},
     fight: {inputs: [{tick: 800ms, actor: a, cast: one}, {tick: 1400ms, actor: a, cast: one},
                      {tick: 800ms, actor: c, cast: two}, {tick: 1400ms, actor: c, cast: two}]}}
  shows: {type: cast_refused, reason: cooldown}
cancel:
  does: "{type: link, from: 5, to: 12, button: y, skill: follow_up}"
  with: >-
    {skills: {follow_up: {frames: 10, timeline: [{type: hit, frame: 3, shape: <shape>, damage: 35}]}},
     fight: {rules: {input_buffer: 100ms}, inputs: [{tick: 400ms, actor: a, press: y}, {tick: 400ms, actor: c, press: y},
                                                    {tick: 1200ms, actor: b, press: y}, {tick: 1200ms, actor: d, press: y}]}}
  shows: {type: skill_end, reason: cancelled}
channel:
  does: "{type: loop, from: 7, to: 9, times: <2..3>}, {type: hold, frame: 13, max: <2..8>}, {type: speed, frame: 14, speed: 2}, {type: damage, frame: 8, amount: 2}"
  shows: {type: loop}
summon:
  does: "{type: summon, <beat>, character: imp, offset: [<-1.0..1>, <0..2>, <0.9..2>], duration: <10..30>}"
  with: >-
    {skills: {bite: {frames: 8, range: 2, timeline: [{type: hit, frame: 3, damage: self.attack}]}},
     characters: {imp: {radius: 0.3, attributes: {hp: 20, attack: source.attack / 4}, skills: [bite], policy: [{cast: bite}, {move: toward_target}]}}}
  shows: {type: summon}
