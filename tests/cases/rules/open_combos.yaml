# What stays open after a skill: its combo, and the skills that come `after` it.
common:
  buffs: {daze: {duration: 2, control: stun}}
  skills:
    first: {frames: 20, buttons: [p], markers: {cs: 6, bs: 11}, combo: {button: p, early: quick, late: slow}}
    quick: {}
    slow: {}
    second: {after: [first]}
    jab: [{type: hit, hitstun: 2}]
    bash: [{type: buff, buff: daze, who: target}]

a held stick changes nothing in a late combo:
  skills: {first: {fps: 30, frames: 30, markers: {cs: 10, bs: 20}}}
  actors: {b: [9, 0, 0]}
  inputs: [0 b stick 0 1, 0 a press p, 0 b press p, 2 a release p, 2 b release p, 42 a press p, 42 b press p]
  events: {skill_start cause=combo .tick .actor .skill: [[42, a, slow], [42, b, slow]]}

a combo that was walked out of closes when its skill would have ended:
  actors: {b: [9, 0, 0]}
  inputs: [0 a stick 0 1, 0 b stick 0 1, 0 a press p, 0 b press p, 19 a press p, 20 b press p]
  events: {skill_start .tick .skill: [[0, first], [0, first], [19, slow], [20, first]]}

a slower recovery keeps the combo open as long for one who walks:
  skills: {first: {timeline: [{type: speed, frame: free, speed: 0.5}]}}
  actors: {b: [9, 0, 0]}
  inputs: [0 a stick 0 1, 0 b stick 0 1, 0 a press p, 0 b press p, 29 a press p, 30 b press p]
  events: {skill_start .tick .skill: [[0, first], [0, first], [29, slow], [30, first]]}

a branch after free divides the combo for one who walks too:
  skills: {first: {markers: {cs: 16}}}
  actors: {b: [9, 0, 0]}
  inputs: [0 a stick 0 1, 0 b stick 0 1, 0 a press p, 0 b press p, 14 a press p, 15 b press p]
  events: {skill_start cause=combo .tick .skill: [[14, quick], [15, slow]]}

open_for keeps a combo open after its skill:
  skills: {first: {combo: {open_for: 10}}}
  actors: {b: [9, 0, 0]}
  inputs: [0 a press p, 0 b press p, 29 a press p, 30 b press p]
  events: {skill_start .tick .skill: [[0, first], [0, first], [29, slow], [30, first]]}

hitstop does not count against an open combo:
  skills: {first: {combo: {open_for: 10}}, jab: [{type: hit, hitstop: 5}]}
  inputs: [0 a press p, 22 b cast jab, 34 a press p]
  events: {skill_start actor=a .tick .skill: [[0, first], [34, slow]]}

hitstun closes a combo:
  skills: {first: {combo: {open_for: 30}}}
  inputs: [0 a press p, 22 b cast jab, 26 a press p]
  events: {skill_start actor=a .skill: [first, first]}

a stun buff closes a combo:
  skills: {first: {combo: {open_for: 30}}}
  inputs: [0 a press p, 22 b cast bash, 26 a press p]
  events: {skill_start actor=a .skill: [first, first]}

a stun that the skill rides out closes nothing:
  skills: {first: {markers: {hj: 2}}}
  inputs: [0 a press p, 3 b cast bash, 12 a press p]
  events: {skill_start actor=a .skill: [first, slow]}

another skill closes a combo:
  skills: {first: {combo: {open_for: 30}}}
  inputs: [0 a press p, 12 a cast quick, 26 a press p]
  events: {skill_start .skill: [first, quick, first]}

a jump closes a combo:
  inputs: [0 a press p, 12 a press jump, 14 a press p]
  events: {skill_start .skill: [first, first]}

past free, a branch that leads nowhere does not swallow the press:
  skills: {first: {combo: {late: null}}}
  inputs: [0 a press p, 12 a press p]
  events: {skill_start .tick .skill: [[0, first], [12, first]]}

a policy that walks still finds its combo open:
  duration: 26
  skills: {first: {combo: {open_for: 10}}}
  actors: {a: {policy: [{press: p, when: time >= 25}, {move: away_from_target}]}}
  inputs: [0 a cast first]
  events: {skill_start .tick .skill: [[0, first], [25, slow]]}

after holds for a second:
  actors: {b: [9, 0, 0]}
  inputs: [0 a cast first, 0 b cast first, 79 a cast second, 80 b cast second]
  events: {skill_start skill=second: [79], cast_refused .tick .reason: [[80, condition]]}

after_within counts from where the skill would have ended:
  skills: {second: {after_within: 5}}
  actors: {b: [9, 0, 0]}
  inputs: [0 a stick 0 1, 0 b stick 0 1, 0 a cast first, 0 b cast first, 24 a cast second, 25 b cast second]
  events: {skill_start skill=second: [24], cast_refused: [25]}

being stunned closes after:
  inputs: [0 a cast first, 22 b cast jab, 26 a cast second]
  events: {cast_refused .tick .reason: [[26, condition]]}

a stun that outlasts a committed skill closes after:
  buffs: {daze: {duration: 12}}
  skills: {second: {after: [s]}}
  skill: {markers: {commit: 2}}
  inputs: [0 a cast s, 3 b cast bash, 16 a cast second]
  events: {skill_end skill=s .reason: [finished], cast_refused .reason: [condition]}
