any:
  limit:
    - ", tags: [t1], cancels: [{tags: [t1], <cancel_frames><cancel_terms>}]"
    - ", cancels: [{skills: [s<0..5>, s<0..5>], <cancel_frames><cancel_terms>}, {during: recovery<cancel_terms>}]"
    - ", tags: [t1], after: [s<0..5>, s<0..5>], after_within: <0..30>"
  cancel_frames: ["from: commit", "from: <1..9>, to: <9..12>", "from: branch, to: free", "during: active"]
  cancel_terms: ["", "", ", outcome: [hit, block]", "<when>"]
  item: ["{type: link, <window>, skills: [s<0..5>, s<0..5>], tags: [t1]<cancel_terms>}"]
  skill:
    - "{fps: <fps>, frames: 20, markers: {branch: <2..18>, free: <3..16>},
        combo: {button: x, late: s<0..5>, open_for: <0..20>}<terms>, timeline: [<items><segment>]}"
