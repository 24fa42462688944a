/** The state of a skill's tracks: its layout, which is asked of the service, and the selection. */

import type { JsonObject } from "../../api/json";
import { Observable } from "../../ui/observable";
import type { Draft } from "../model/Draft";
import { oneAtATime } from "../model/useAnswer";
import { layOut, partsOf, type Layout, type LayoutReply, type Selection } from "./layout";
import type { Edited } from "./operations";

/** Gives a new skill, a new skill and selection, or nothing if it does not edit. */
export type Command = (layout: Layout, selection: Selection) => JsonObject | Edited | void;

export class TrackEditor extends Observable {
  /** Why the last request for a layout failed. */
  error: Error | undefined;
  chosen: Selection = new Set();
  reply: LayoutReply | undefined;
  private readonly layouts = new WeakMap<JsonObject, Layout>();

  constructor(
    readonly draft: Draft,
    private readonly fetchLayout: (skill: JsonObject) => Promise<Omit<LayoutReply, "skill">>,
  ) {
    super();
  }

  /** The layout of a version of the skill. It may be asked for once there is a `reply`. */
  layoutOf(skill: JsonObject): Layout {
    const known = this.layouts.get(skill);
    const layout = known?.isComplete ? known : layOut(this.reply!, skill);
    this.layouts.set(skill, layout);
    return layout;
  }

  get layout(): Layout {
    return this.layoutOf(this.draft.value);
  }

  /** The chosen parts that still exist, since an undo may take some away. */
  get selection(): Selection {
    const parts = new Set(partsOf(this.layout).map(({ pointer }) => pointer));
    return new Set([...this.chosen].filter((pointer) => parts.has(pointer)));
  }

  select(pointers: Iterable<string>): void {
    this.draft.inTurn(() => {
      this.chosen = new Set(pointers);
      this.notify();
    });
  }

  /** Runs a command once the layout is complete, and after every earlier command. */
  run(command: Command): void {
    const isReady = () => this.layout.isComplete;
    this.draft.inTurn(() => {
      const result = command(this.layout, this.selection) ?? this.draft.value;
      const [skill, selection] = Array.isArray(result) ? result : [result];
      if (skill !== this.draft.value) this.draft.edit(skill);
      if (selection) this.select(selection);
    }, isReady);
    if (this.error) this.ask();
  }

  readonly ask = oneAtATime(async () => {
    const skill = this.draft.value;
    try {
      [this.reply, this.error] = [{ ...(await this.fetchLayout(skill)), skill }, undefined];
      this.layouts.set(skill, layOut(this.reply, skill));
    } catch (error) {
      this.error = error as Error;
      // Commands that were carried out much later would come as a surprise.
      this.draft.dropWaiting();
    }
    this.draft.resume();
    this.notify();
  });
}
