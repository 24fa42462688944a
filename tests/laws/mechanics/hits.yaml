sweep:
  does: "{<swing>, damage: <amount>, max_targets: <1..3>, targets: all}"
  shows: {type: damage, cause: hit}
flurry:
  does: "{type: hit, from: 2, to: 11, every: 4, shape: <shape>, damage: 3}"
  shows: {type: damage, base: 3}
stagger:
  does: "{<swing>, damage: <amount>, hitstun: <3..12>}"
  shows: {type: stun_end}
hitstop:
  does: "{<swing>, damage: 4, hitstop: <1..5>}"
  shows: {type: damage, base: 4}
chain:
  does: "{type: hit, <beat>, select: {chain: true, count: 3, within: 5}, damage: 31 - event.order}"
  shows: {type: damage, base: 29}
headshot:
  does: "{type: hit, <window>, shape: {kind: capsule, radius: 0.7, height: 4, axis: z, offset: [0, 1.6, 2]}, damage: 9}"
  with: >-
    {fighter: {hurtboxes: [{shape: {kind: box, size: [0.6, 1.4, 0.5], offset: [0, 0.7, 0]}},
                           {part: head, multiplier: 2, shape: {kind: sphere, radius: 0.3, offset: [0.1, 1.6, 0]}}]}}
  shows: {type: hit, part: head}
crit:
  does: "{<swing>, damage: 'random(5, 9)', crit: {chance: 0.6}}"
  shows: {type: damage, crit: true}
kill:
  does: "{<swing>, damage: <500..1000>, filter: target.strength > self.strength}"
  with: "{fighter: {triggers: [{on: kill, do: [{type: heal, amount: 40}]}, {on: death, do: [{type: damage, amount: 7}]}]}}"
  shows: {type: death}

scaling:
  does: "{<swing>, damage: 34, hitstun: 4}"
  with: >-
    {fight: {rules: {damage: 'raw * max(0.3, 1 - 0.1 * target.combo_hits) * (if event.counter then 1.2 else 1)',
                     hitstun: 'raw * (1 + target.juggle_hits / 4)'}}}
  shows: {type: damage, base: 34}
