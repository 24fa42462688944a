skills:
  &name 合击: {frames: &length 5, buttons: [普攻，重击], tags: [近战、连击]}
characters:
  *name : {attributes: {hp: *length}, skills: [*name, 一段斩，二段斩]}
