# Links, `cancels`, and what an actor can do past `free`.
common:
  skills:
    cut: {frames: 20, tags: [attack], markers: {commit: 6}}
    blink: {frames: 3}
    fire: {tags: [special]}
    ice: {tags: [special]}

past free, another skill starts with or without a touch of the stick:
  skills: {swing: {fps: 30, frames: 30, markers: {bs: 10}}}
  actors: {b: [9, 0, 0]}
  inputs: [0 a cast swing, 0 b cast swing, 17 a cast blink, 29 b stick 0 1, 30 a cast blink, 30 b cast blink]
  events:
    cast_refused .tick .reason: [[17, busy]]
    skill_start skill=blink .tick .actor: [[30, a], [30, b]]

past free, the same skill starts again:
  skill: {markers: {free: 6}}
  inputs: [0 a cast s, 4 a cast s, 5 a cast s]
  events: {skill_start: [0, 5], cast_refused: [4], skill_end .reason: [cancelled, finished]}

past free, a roll starts:
  skill: {markers: {free: 6}}
  inputs: [0 a cast s, 4 a press roll, 6 a press roll]
  events: {skill_end .tick .reason: [[6, cancelled]], state state=roll: [6]}

a buffered jump starts on the first tick of free:
  rules: {input_buffer: 4}
  skill: {markers: {free: 6}}
  inputs: [0 a cast s, 2 a press jump]
  events: {skill_end .tick .reason: [[5, cancelled]], state state=jump: [5]}

a rooted actor does not roll out of a skill:
  buffs: {net: {duration: 30, control: root}}
  skill: {markers: {free: 6}, timeline: [{type: buff, buff: net}]}
  inputs: [0 a cast s, 6 a press roll]
  events: {skill_end .tick .reason: [[10, finished]], state state=roll: []}

a held guard is up from free:
  skills: {poke: [{type: hit, damage: 10}]}
  skill: {markers: {free: 6}}
  inputs: [0 a cast s, 1 a guard true, 5 b cast poke]
  events: {skill_end actor=a .tick .reason: [[5, cancelled]], hit .blocked: [true]}

an upper-body skill goes on over a roll, and nothing cuts in during that roll:
  skill: {frames: 20, layer: upper, markers: {free: 3}}
  inputs: [0 a cast s, 4 a press roll, 6 a cast blink]
  events: {skill_end .tick .reason: [[20, finished]], state state=roll: [4], cast_refused .reason: [busy]}

a policy acts at free, and loses no part of a tick:
  duration: 11
  skill: {speed: 2, markers: {free: 6}}
  actors: {a: {policy: [{cast: s}]}}
  inputs: []
  events: {skill_start: [0, 3, 5, 8, 10]}

a link takes a list:
  skill: [{type: link, from: 3, to: 5, skills: [fire, blink]}]
  actors: {b: [9, 0, 0]}
  inputs: [0 a cast s, 0 b cast s, 2 a cast ice, 3 a cast fire, 4 b cast blink]
  events: {cast_refused .skill: [ice], skill_end skill=s .tick .reason: [[3, cancelled], [4, cancelled]]}

a link takes a tag, which does not stand for the skill itself:
  skill: {tags: [special], timeline: [{type: link, from: 3, to: 6, tags: [special]}]}
  inputs: [0 a cast s, 1 a cast ice, 2 a cast s, 3 a cast blink, 4 a cast ice]
  events: {cast_refused .tick .skill: [[1, ice], [2, s], [3, blink]], skill_start skill=ice: [4]}

a link's button starts the first of its skills that can start:
  skills: {blink: {when: "false"}}
  fighter: {skills: [s, ice, fire]}
  skill: [{type: link, from: 3, to: 5, button: x, skill: blink, tags: [special]}]
  inputs: [0 a cast s, 2 a press x]
  events: {skill_start .tick .skill: [[0, s], [2, ice]]}

a skill that a link's tag leads to gets a press first:
  skills: {blink: {buttons: [x]}, ice: {buttons: [x]}}
  fighter: {skills: [s, blink, ice]}
  skill: {cancelable: true, timeline: [{type: link, from: 3, to: 5, tags: [special]}]}
  inputs: [0 a cast s, 2 a press x]
  events: {skill_start .tick .skill: [[0, s], [2, ice]]}

a skill cancels those with a tag, from their marker on:
  skills: {blink: {cancels: [{tags: [attack], from: hj}]}}
  actors: {b: [9, 0, 0]}
  inputs: [0 a cast cut, 0 b cast fire, 4 a cast blink, 5 a cast blink, 6 b cast blink]
  events: {cast_refused .tick .actor: [[4, a], [6, b]], skill_start skill=blink: [5]}

a skill cancels those that it names, up to a frame:
  skills: {blink: {cancels: [{skills: [cut], to: 4}]}}
  actors: {b: [9, 0, 0]}
  inputs: [0 a cast cut, 3 a cast blink, 0 b cast fire, 1 b cast blink, 20 a cast cut, 24 a cast blink]
  events: {cast_refused: [1, 24], skill_start skill=blink: [3]}

a skill cancels the recovery of any other:
  skills: {blink: {cancels: [{during: recovery}]}}
  skill: {startup: 3, active: 2}
  inputs: [0 a cast s, 4 a cast blink, 5 a cast blink, 6 a cast blink]
  events: {cast_refused: [4, 6], skill_start skill=blink: [5]}

of a clip's events of one name, the first opens a cancel and the last closes it:
  skills: {blink: {cancels: [{from: hit, to: hit}]}}
  clips: {flurry: {fps: 60, frames: 10, events: [{frame: 3, name: hit}, {frame: 7, name: hit}]}}
  skill: {drive: action, clip: flurry}
  inputs: [0 a cast s, 1 a cast blink, 2 a cast blink, 20 a cast s, 26 a cast blink, 40 a cast s, 47 a cast blink]
  events: {cast_refused: [1, 47], skill_start skill=blink: [2, 26]}

a cancel asks for an outcome:
  skills: {blink: {cancels: [{outcome: hit}]}}
  skill: [{type: hit, frame: 4, damage: 1}]
  inputs: [0 a cast s, 3 a cast blink, 4 a cast blink]
  events: {cast_refused: [3], skill_start skill=blink: [4]}

a cancel on a block is none on a whiff or a hit:
  skills: {blink: {cancels: [{outcome: block}]}}
  skill: [{type: hit, frame: 4, damage: 1}]
  inputs: [0 a cast s, 3 a cast blink, 4 a cast blink, 20 b guard true, 20 a cast s, 24 a cast blink]
  events: {cast_refused: [3, 4], skill_start skill=blink: [24]}

a cancel on a whiff is none once the skill has hit:
  skills: {blink: {cancels: [{outcome: whiff}]}}
  skill: [{type: hit, frame: 4, damage: 1}]
  inputs: [0 a cast s, 4 a cast blink, 20 a cast s, 22 a cast blink]
  events: {cast_refused: [4], skill_start skill=blink: [22]}

a cancel's condition reads the skill that it cuts short:
  skills: {blink: {cancels: [{when: skill.held > 0}]}}
  skill: [{type: hold, frame: 3, max: 4}]
  inputs: [0 a cast s, 1 a cast blink, 8 a cast blink]
  events: {cast_refused: [1], skill_start skill=blink: [8]}

a fast clock does not jump over a cancel:
  rules: {input_buffer: 9}
  skills: {blink: {cancels: [{from: 7, to: 7}]}}
  skill: {frames: 40, speed: 4}
  inputs: [0 a cast s, 1 a cast blink]
  events: {skill_start skill=blink: [2]}

a policy does not sleep through a cancel:
  duration: 7
  skills: {blink: {when: 'self.using("attack")', cancels: [{tags: [attack], from: commit}]}}
  actors: {a: {policy: [{cast: blink}, {cast: cut}]}}
  inputs: []
  events: {skill_start .tick .skill: [[0, cut], [5, blink]]}
