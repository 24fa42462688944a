# The fight in which three mechanics meet, in the notation of tests/support/grammar.h.
#
# The skills `one` and `two` share the mechanics between them, and `both` has them all. Two teams
# stand close and face the middle, and they cast in three waves, mostly on the same ticks. Nothing
# happens before 200ms, and nobody stands within 0.1 m of the plane x = 0.
any:
  stage:
    - >-
      {fighter: {attributes: {hp: 900, strength: 10, attack: self.strength * 2, fury: 8}, skills: [one, two, both],
                 resources: {mana: {max: self.attack * 3, start: 30, regen: 6}}},
       fight: {duration: 3s, tick_rate: <tick_rate>, seed: <0..9999>, rules: <rules>, inputs: [<inputs><focus>], actors: [
         {id: a, team: red, position: [<-1.6..-0.5>, 0, <-1.6..-0.5>], yaw: <0..70>, <member>},
         {id: b, team: blue, position: [<-1.6..-0.5>, 0, <0.5..1.6>], yaw: <110..180>, <member>},
         {id: c, team: red, position: [<0.5..1.6>, 0, <-1.6..-0.5>], yaw: <290..359>, <member>},
         {id: d, team: blue, position: [<0.5..1.6>, 0, <0.5..1.6>], yaw: <180..250>, <member>},
         {id: e, team: <team>, position: [<0.5..1.6>, 0, <2.5..3.2>], yaw: <160..220>, <member>}]}}
  member: ["character: fighter, attributes: {strength: <6.0..14>}"]
  team: [red, blue]
  rules: ["{}"]
  tick_rate: ["30", "30", "60"]
  inputs:
    - >-
      {tick: 200ms, actor: a, cast: one}, {tick: 200ms, actor: c, cast: two},
      {tick: <first>, actor: b, cast: <skill>}, {tick: <first>, actor: d, cast: <skill>},
      {tick: <second>, actor: b, cast: one}, {tick: <second>, actor: d, cast: two},
      {tick: <second>, actor: <actor>, cast: <skill>}, {tick: <second>, actor: e, cast: <skill>},
      {tick: <third>, actor: a, cast: <skill>}, {tick: <third>, actor: c, cast: both},
      {tick: <third>, actor: <actor>, cast: <skill>}
  first: [200ms, 200ms, 200ms, 300ms]
  second: [900ms, 900ms, 900ms, 1000ms]
  third: [1600ms, 1600ms, 1600ms, 1700ms]
  focus:
    - ""
    - ", {tick: 0ms, actor: a, target: b}, {tick: 0ms, actor: c, target: b}, {tick: 0ms, actor: d, target: a}"
  skill: [one, two, both]
  actor: [a, b, c, d, e]
  flag: ["true", "false"]

  beat: ["frame: 4", "frame: 4", "frame: 4", "frame: <2..8>"]
  window: ["from: 4, to: 6", "from: 4, to: 4", "from: 2, to: <4..10>"]
  swing: ["type: hit, <window>, shape: <shape>"]
  blow: ["{<swing>, damage: <amount>}"]
  amount: ["<5..25>", "self.attack"]
  shape:
    - "{kind: sphere, radius: <1.5..2.5>, offset: [<-0.5..0.5>, 1, 1.5]}"
    - "{kind: box, size: [<2.0..4>, 2, 4], offset: [0, 1, 2]}"
    - "{kind: sector, radius: <3.0..4>, angle: <90..200>}"
  speed: ["<8..20>", "<20..90>"]
  fire: ["type: projectile, <beat>, offset: [<-0.2..0.2>, 1, <0.0..1.5>], direction: <aim>"]
  aim: [toward_target]
  run: ["type: move, from: 2, to: <3..9>, direction: <way>, distance: <3.0..9>"]
  way: [toward_target, toward_target, facing]
  victims: ["who: target", "who: target", "select: {count: 2, within: 6}"]
  anyone: ["who: self", "who: target", "select: {from: all, count: 3, within: 6}"]
  lasting: ["duration: <10..45>, shared: <flag>, stacking: <stacking>"]
  stacking: [refresh, "stack, max_stacks: 4", extend, "independent, max_stacks: 3", ignore]
  lingering: ["", "duration: <3..15>, "]
  side: [enemies, allies, all]
  style: [knock, shock]
  lying: ["down_time: <2..8>, get_up_time: <3..12>"]
  stick: ["stick: [<-1.0..1>, <-1.0..1>]"]
  stroll:
    - >-
      {tick: 200ms, actor: e, stick: [<-0.6..0>, -0.8]}, {tick: 700ms, actor: b, <stick>},
      {tick: 1200ms, actor: b, stick: [0, 0]}, {tick: 1500ms, actor: e, stick: [0, 0]}

# Few casts, and far enough apart in time that a tick more or less seldom decides anything. Bodies
# that overlap are not pushed apart, since how they jostle follows the tick. Nobody aims, since that
# reads where the target was a tick ago.
sparse:
  aim: [facing]
  way: [facing]
  rules: ["{body_collision: false}"]
  inputs:
    - "{tick: 200ms, actor: a, cast: one}, {tick: <reply>, actor: b, cast: two}"
    - "{tick: 200ms, actor: b, cast: two}, {tick: <reply>, actor: a, cast: one}"
    - "{tick: 200ms, actor: a, cast: one}, {tick: <reply>, actor: c, cast: two}"
    - "{tick: 200ms, actor: d, cast: both}, {tick: 1200ms, actor: a, cast: <skill>}"
  reply: [200ms, 400ms, 600ms]
