pushback:
  does: "{<swing>, damage: 1, pushback: {distance: <0.5..4>, duration: <1..8>}}"
  shows: {type: move_start, mode: pushback}
knockback:
  does: "{<swing>, reaction: {kind: back, style: <style>, distance: <-2.0..6>, duration: <2..9>}}"
  shows: {type: state, state: knocked_back}
launch:
  does: "{<swing>, damage: 1, reaction: {kind: fly, style: <style>, distance: <0.0..5>, height: <0.3..2>, <lying>}}"
  shows: {type: state, state: launched}
knockdown:
  does: "{<swing>, reaction: {kind: down, distance: <0.0..1>, duration: <1..4>, <lying>}}"
  shows: {type: state, state: get_up}
slam:
  does: >-
    {<swing>, reaction: {kind: rise, height: <0.5..2>, duration: 6, <lying>}},
    {type: hit, frame: 12, reaction: {kind: fall, style: <style>, distance: <0.0..2>, duration: 3, <lying>}}
  shows: {type: state, state: slammed}
grab:
  does: "{type: grab, <beat>, offset: [0, <0.0..0.5>, 1], duration: <5..20>, break_button: x, break_window: 5}"
  with: "{fight: {inputs: [{tick: 400ms, actor: <actor>, press: x}]}}"
  shows: {type: grab_start}
throw:
  does: >-
    {<swing>, unblockable: true, effects: [{type: grab, offset: [0.2, 0, 1]}]},
    {type: throw, frame: 12, reaction: {kind: fly, distance: <1.0..6>, height: 0.6, <lying>}, hit: {damage: 6}}
  shows: {type: grab_end, reason: thrown}
swap:
  does: "{type: teleport, frame: 4, who: self, at: target}, {type: teleport, frame: 4, who: target, at: self}"
  shows: {type: move_start, mode: instant}
pull:
  does: "{type: teleport, <beat>, <victims>, at: self, offset: [<-1.0..1>, <0..2>, <1.0..2>]}"
  shows: {type: move_start, mode: instant}
