any:
  condition:
    - "count(enemies within <1.0..6>) > 0"
    - "1 > count(allies where target.using(\"s<0..5>\"))"
    - "sum(all within <2.0..8> of <place> where target.has(\"b<0..3>\") or target.phase == \"recovery\", target.hp) > 300"
