# Every clip has the bone, so that any of them can be a skill's or a state's.
any:
  bone_clip:
    - "{fps: 30, frames: 3, bones: {arm: [<bone_keys>]}}"
    - "{fps: 30, frames: 3, root: [[0, 0, 0], <root>, <root>, <root>], root_yaw: [0, <-40..40>, <-90..90>, <-300..300>], bones: {arm: [<bone_keys>]}}"
  bone_keys: ["{time: <0.0..0.9>, <bone_pose>}, {time: <1.0..1.9>, <bone_pose>}, {time: 3, <bone_pose>}"]
  bone_pose: ["position: [<-0.5..0.5>, <0.5..1.5>, <-0.5..0.5>], rotation: [<-50..50>, <-170..170>, <-90..90>]"]
  blade:
    - "{kind: capsule, bone: arm, axis: z, radius: <0.0..0.3>, height: <2.0..4>, offset: [0, 0, 1.5]}"
    - "{kind: box, bone: arm, size: [<0.1..1>, <0.1..1>, <1.0..3>], offset: [0, 0, 1.5]}"
    - "{kind: sphere, bone: arm, radius: 'self.attack / 50', offset: [<-1.0..1>, 0, 1]}"
  limb:
    - "{kind: capsule, bone: arm, radius: 0.4, height: 1.6}"
    - "{kind: box, bone: arm, size: [0.8, 1.2, 0.6], offset: [0, 0, <0.0..1>]}"
  bone_item:
    - "{type: hit, <window>, shape: <blade>, <hit><when>}"
    - "{type: hit, <window>, shape: <blade>, every: <1.0..5>, max_targets: <1..3>, <hit>}"
    - "{type: hurtbox, <window>, shape: <limb>}"
    - "{type: particle, frame: <1..20>, name: trail, bone: arm, duration: <1..30>}"
  item: ["{type: sound, frame: <1..20>, name: hum, offset: [0, 1, 0], duration: <1..30><when>}"]
  skill:
    - "{fps: <fps>, frames: 20, speed: <speed>, clip: <bone_clip>, root_motion: <flag><terms>,
        timeline: [<bone_item>, <bone_item>, <items><segment>]}"
    - "{fps: <fps>, phases: [{name: startup, frames: 6, clip: <bone_clip>}, {name: recovery, frames: 14, clip: <bone_clip>}],
        markers: {free: <8..20>}<terms>, timeline: [<bone_item>, <item><segment>]}"
  temper: [", blend_in: <0..9>, blend_out: <0..9>"]
  prop:
    - "{attributes: {hp: 80, attack: 10}, object: {solid: <flag>}, clips: {idle: <bone_clip>}, hurtboxes: [{shape: <limb>}]}"
