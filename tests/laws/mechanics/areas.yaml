field:
  does: "{type: area, <beat>, area: field, at: target}"
  with: "{areas: {field: {shape: {kind: sphere, radius: <1.0..3>}, duration: 22, period: 6, hit_on: period, follow: <flag>, hit: {damage: 2}}}}"
  shows: {type: damage, cause: area, base: 2}
tripwire:
  does: "{type: area, frame: 1, area: wire, offset: [0, 0, <0.8..2.5>]}"
  with: >-
    {fight: {inputs: [<stroll>]},
     areas: {wire: {shape: {kind: box, size: [5, 4, <0.05..0.3>]}, duration: 40, hit_on: [enter, exit], hit: {damage: 5}}}}
  shows: {type: damage, cause: area, base: 5}
mine:
  does: "{type: dismiss, frame: 2, area: mine}, {type: area, <beat>, area: mine, at: target}"
  with: "{areas: {mine: {shape: {kind: ring, inner: <0.0..1>, radius: 3, height: 3}, duration: <5..50>, hit_on: expire, hit: {damage: 14}}}}"
  shows: {type: damage, cause: area, base: 14}
banner:
  does: "{type: area, <beat>, area: banner}"
  with: >-
    {areas: {banner: {shape: {kind: sphere, radius: <2.0..4>}, duration: 28, follow: true, period: 8, hit_on: [spawn, period],
                      hit: {targets: allies, effects: [{type: buff, buff: inspired}]}}},
     buffs: {inspired: {duration: 11, shared: true, modifiers: [{attribute: attack, percent: 20}]}}}
  shows: {type: buff_start, buff: inspired}
aura:
  does: "{type: area, <beat>, area: gloom}"
  with: >-
    {areas: {gloom: {shape: {kind: sphere, radius: <1.5..4>}, duration: <10..40>, follow: <flag>, aura: {buff: gloomy, targets: <side>}}},
     buffs: {gloomy: {<lingering>shared: <flag>, tags: [harm], modifiers: [{attribute: strength, multiply: 0.75}]}}}
  shows: {type: buff_start, buff: gloomy}
