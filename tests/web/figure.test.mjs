// The plain figure, and a fight's last moments, from the real service's ticks: docs/editor.md, "The stage".
import { afterAll, beforeAll, expect, test } from "vitest";
import { PerspectiveCamera, Vector3 } from "../../web/node_modules/three/build/three.module.js";
import { afterLastTick, aftermathTicks } from "../../web/src/playback/aftermath";
import { readEvent } from "../../web/src/playback/events";
import { Recording } from "../../web/src/playback/Recording";
import { Performer } from "../../web/src/stage/acting";
import { altitudeIn } from "../../web/src/stage/arena";
import { Figure } from "../../web/src/stage/figure";
import { boundsAt } from "../../web/src/stage/framing";
import { Materials } from "../../web/src/stage/keyed";
import { pastOf } from "../../web/src/stage/past";
import { hidesAnother } from "../../web/src/stage/sight";
import { Service } from "../browser/support/service.mjs";

const service = new Service();
beforeAll(() => service.start());
afterAll(() => service.remove());

const BODY = { radius: 0.4, height: 1.8 };
const FLY = { kind: "fly", height: 2, distance: 3, duration: 40, down_time: 30, get_up_time: 30 };

async function recorded(request) {
  const { result, ticks, ...setting } = await service.call("POST", "/v1/previews", request);
  const events = ticks.flatMap(({ tick, events }) => events.map((each) => readEvent(each, tick)));
  return Recording.of(setting, result, events, ticks);
}

/** On tick 0 `a` hits `b`, who stands at the origin and faces +z. Frames are ticks. */
function struck(hit, from = [0, 0, 1.5], victim = {}) {
  const skill = { fps: 60, frames: 1, timeline: [{ type: "hit", frame: 1, ...hit }] };
  const character = { attributes: { hp: 100 }, skills: ["s"] };
  const yaw = (Math.atan2(-from[0], -from[2]) * 180) / Math.PI;
  return recorded({
    pack: { skills: { s: skill } },
    scenario: {
      duration: 130,
      actors: [
        { id: "a", character, position: from, yaw },
        { id: "b", character: { ...character, ...victim }, position: [0, 0, 0], yaw: 0 },
      ],
      inputs: [
        { tick: 0, actor: "a", target: "b" },
        { tick: 0, actor: "a", cast: "s" },
      ],
    },
  });
}

/** A tick, which may lie after the fight's last. */
function stateAt(recording, tick) {
  const last = recording.length - 1;
  return tick > last
    ? afterLastTick(recording, recording.tick(last), tick - last)
    : recording.tick(tick);
}

function poseOf(recording, id, tick, performer = new Performer()) {
  const state = stateAt(recording, tick);
  const actor = state.actors.find((each) => each.id === id);
  const past = pastOf(recording, id, state.tick);
  return performer.poseAt({ actor, past, tick, tickRate: 60, height: BODY.height });
}

/** Where the figure's neck is from its feet. */
function neckOf(recording, tick) {
  const figure = new Figure(new Materials(), "#ffffff", BODY, true);
  figure.show(poseOf(recording, "b", tick), { armor: 0, faint: false });
  const { x, y, z } = figure.object.getObjectByName("head").getWorldPosition(new Vector3());
  return { right: -x, up: y, forward: z };
}

test.each([
  [[0, 0, 1.5], "forward", -1],
  [[0, 0, -1.5], "forward", 1],
  [[1.5, 0, 0], "right", -1],
  [[-1.5, 0, 0], "right", 1],
])("a blow from %j drives the head away, until the stun is over", async (from, axis, sign) => {
  const recording = await struck({ hitstun: 30 }, from);
  expect(sign * neckOf(recording, 2)[axis]).toBeGreaterThan(0.15);
  expect(Math.abs(neckOf(recording, 40)[axis])).toBeLessThan(0.08);
});

test("a harder blow makes a wider flinch", async () => {
  const soft = neckOf(await struck({ hitstun: 30 }), 2);
  const back = { kind: "back", distance: 4, duration: 20 };
  const hard = neckOf(await struck({ hitstun: 30, reaction: back }), 2);
  expect(hard.forward).toBeLessThan(soft.forward - 0.1);
});

test.each([
  [1.5, -1],
  [-1.5, 1],
])("one who is launched from z = %d lies with its head away, and gets up", async (z, sign) => {
  const recording = await struck({ reaction: FLY }, [0, 0, z]);
  const lying = neckOf(recording, 65);
  expect(lying.up).toBeLessThan(BODY.height / 4);
  expect(sign * lying.forward).toBeGreaterThan(0.5);
  const heights = [72, 85, 99].map((tick) => neckOf(recording, tick).up);
  expect(heights).toEqual(heights.toSorted());
  expect(heights[2]).toBeGreaterThan(0.75 * BODY.height);
});

test("one who is killed on its feet keels over after the fight's last tick", async () => {
  const recording = await struck({ damage: 100 });
  expect(recording.length).toBe(1);
  expect(neckOf(recording, 0).up).toBeGreaterThan(1.1);
  expect(neckOf(recording, Math.floor(aftermathTicks(recording))).up).toBeLessThan(BODY.height / 4);
});

test("a clip of dying gets the time to play out", async () => {
  const clips = { dead: { fps: 60, frames: 180 } };
  const recording = await struck({ damage: 100 }, undefined, { clips });
  const { actors } = stateAt(recording, aftermathTicks(recording));
  expect(actors.find(({ id }) => id === "b").clips[0].time).toBeGreaterThanOrEqual(3);
});

test("a finishing blow throws its victim as it would have thrown a survivor", async () => {
  const hit = { hitstop: 6, reaction: FLY };
  const [ended, going] = [await struck({ ...hit, damage: 100 }), await struck(hit)];
  expect(aftermathTicks(ended)).toBeGreaterThan(46);
  expect(aftermathTicks(going)).toBe(0);
  for (let tick = 0; tick < 60; tick++) {
    const [shown, real] = [ended, going].map(
      (recording) =>
        new Vector3(...stateAt(recording, tick).actors.find(({ id }) => id === "b").position),
    );
    expect(shown.distanceTo(real), `tick ${tick}`).toBeLessThan(0.01);
  }
});

test.each(["five_ghouls", "the_colossus", "every_reaction", "duelist_routes"])(
  "in %s every pose is sound, and everyone alive is in view",
  async (scenario) => {
    const recording = await recorded({ scenario });
    for (const { id, character } of recording.setting.actors) {
      const performer = new Performer();
      const { height } = recording.setting.characters[character];
      for (let tick = 0; tick < recording.length + aftermathTicks(recording); tick += 3) {
        const pose = poseOf(recording, id, tick, performer);
        expect(Object.values(pose).every(Number.isFinite), `${id} on ${tick}`).toBe(true);
        const state = recording.tick(tick);
        const actor = state?.actors.find((each) => each.id === id && each.hp > 0);
        if (!actor) continue;
        const [x, y, z] = actor.position;
        const crown = new Vector3(-x, y + height, z);
        expect(boundsAt(recording, state).containsPoint(crown), `${id} on ${tick}`).toBe(true);
      }
    }
  },
);

test("a flier's mark lies on what is under it", () => {
  const solids = [
    { kind: "ramp", min: [0, 0, 0], max: [2, 2, 4], rises: "+z" },
    { kind: "box", min: [0, 5, 0], max: [2, 6, 4] },
    {
      kind: "heightfield",
      min: [10, 0, 0],
      max: [12, 4, 2],
      heights: [
        [0, 4, 0],
        [0, 2, 0],
      ],
    },
  ];
  const arena = { ground: true, solids, water: [] };
  expect(altitudeIn(arena, [1, 3, 1])).toBe(2.5);
  expect(altitudeIn(arena, [1, 7, 1])).toBe(1);
  expect(altitudeIn(arena, [11, 4, 1])).toBe(1);
  expect(altitudeIn(arena, [5, 3, 1])).toBe(3);
  expect(altitudeIn({ ...arena, ground: false }, [5, 3, 1])).toBe(0);
});

test("only a much larger body that stands in the way counts as hiding another", () => {
  const camera = new PerspectiveCamera();
  camera.position.set(0, 3, 10);
  const at = (x, z, size = BODY) => ({ feet: new Vector3(x, 0, z), ...size });
  const giant = { radius: 1, height: 4 };
  expect(hidesAnother(at(0, 2, giant), [at(0, 0)], camera)).toBe(true);
  expect(hidesAnother(at(0, -2, giant), [at(0, 0)], camera)).toBe(false);
  expect(hidesAnother(at(2, 2, giant), [at(0, 0)], camera)).toBe(false);
  expect(hidesAnother(at(0, 1), [at(0, 0)], camera)).toBe(false);
});
