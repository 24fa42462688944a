// A draft's undo history, and how a draft follows the library.
import { expect, test, vi } from "vitest";
import { formatJson } from "../../web/src/api/json";
import { forSeeds } from "./random.mjs";

// A draft listens for other tabs, which Node does not have.
vi.stubGlobal("addEventListener", () => {});
const { Draft } = await import("../../web/src/editor/model/Draft");

let drafts = 0;
const open = (value) => Draft.of({ kind: "skills", id: `s${drafts++}` }, { revision: 1, value });

test("a gesture undoes as one step", () => {
  const draft = open({ frames: 1 });
  for (const frames of [2, 3, 4]) draft.edit({ frames }, "drag");
  draft.edit({ frames: 5 });
  draft.undo();
  expect(draft.value).toEqual({ frames: 4 });
  draft.undo();
  expect([draft.value, draft.dirty]).toEqual([{ frames: 1 }, false]);
});

test("a drag that is taken back leaves no step, and what could be redone still can", () => {
  const draft = open({ frames: 1 });
  draft.edit({ frames: 9 });
  draft.undo();
  const before = draft.value;
  draft.edit({ frames: 2 }, "drag");
  draft.edit(before, "drag");
  expect(draft.history.past).toEqual([]);
  draft.redo();
  expect(draft.value).toEqual({ frames: 9 });
});

test("a new edit ends what could be redone", () => {
  const draft = open({ frames: 1 });
  draft.edit({ frames: 2 });
  draft.undo();
  draft.edit({ frames: 3 });
  draft.redo();
  expect(draft.value).toEqual({ frames: 3 });
});

test("a save in the middle of typing is a step that undo stops at", () => {
  const draft = open({ frames: 1 });
  draft.edit({ frames: 2 }, "typing");
  draft.rebase({ revision: 2, value: draft.value });
  draft.edit({ frames: 25 }, "typing");
  draft.undo();
  expect([draft.value, draft.dirty]).toEqual([{ frames: 2 }, false]);
});

test("text that cannot be read is unsaved work, and keeps the last value that could", () => {
  const draft = open({ frames: 1 });
  draft.typeUnreadable('{"frames": ', "typing");
  expect([draft.value, draft.dirty]).toEqual([{ frames: 1 }, true]);
  draft.undo();
  expect(draft.dirty).toBe(false);
});

test("a draft follows the library, unless it has unsaved edits", () => {
  const draft = open({ frames: 1 });
  draft.follow({ revision: 2, value: { frames: 2 } });
  expect([draft.value, draft.dirty]).toEqual([{ frames: 2 }, false]);
  draft.edit({ frames: 3 });
  draft.follow({ revision: 3, value: { frames: 4 } });
  expect([draft.value, draft.base.revision]).toEqual([{ frames: 3 }, 2]);
  draft.follow({ revision: 4, value: { frames: 3 } });
  expect([draft.dirty, draft.base.revision]).toEqual([false, 4]);
});

test("undo gives back each earlier text in turn, and redo each later one", () =>
  forSeeds(200, (random) => {
    const draft = open({ frames: 0 });
    const text = () => draft.history.present.unreadable ?? formatJson(draft.value);
    const texts = [text()];
    for (let step = 1; step <= 12; step++) {
      if (texts.length > 1 && random.chance(25)) {
        draft.undo();
        texts.pop();
        expect(text()).toBe(texts.at(-1));
        continue;
      }
      for (let key = random.between(1, 3); key > 0; key--) {
        if (random.chance(20)) draft.typeUnreadable(`{${step} ${key}`, `gesture ${step}`);
        else draft.edit({ [random.pick(["a", "b"])]: key, step }, `gesture ${step}`);
      }
      texts.push(text());
    }
    for (const expected of texts.slice(0, -1).reverse()) {
      draft.undo();
      expect(text()).toBe(expected);
    }
    expect(draft.dirty).toBe(false);
    for (const expected of texts.slice(1)) {
      draft.redo();
      expect(text()).toBe(expected);
    }
  }));
