tokens:
  does: "{<swing>, damage: 41}"
  with: "{skill: {tags: [token], when: 'count(allies within 9 where target.using(\"token\")) == 0'}}"
  shows: {type: damage, base: 41}
outnumbered:
  does: "{<swing>, damage: '42 + count(enemies within 2.5 of target) + sum(allies within 5 where not target.stunned, target.strength)'}, {type: sound, frame: 3, name: crowded, when: count(all within 4) > 1}"
  shows: {type: sound, name: crowded}
