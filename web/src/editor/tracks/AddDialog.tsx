import { Columns3, Flag, type LucideIcon } from "lucide-react";
import { useState } from "react";

import type { JsonObject } from "../../api/json";
import { useLibrary } from "../../api/library";
import { Dialog } from "../../ui/Dialog";
import { matches } from "../../ui/Filter";
import { words } from "../../ui/format";
import { isWindowType, skillParts, useFormat } from "../form/format";
import { withChoice } from "../form/starter";
import { itemLook } from "./itemLook";
import { phasesNamed, type Layout } from "./layout";
import { addItem, addMarker, splitPhase, type Edited } from "./operations";
import type { TrackEditor } from "./TrackEditor";

interface Choice {
  group: string;
  name: string;
  help: string | undefined;
  icon: LucideIcon;
  color?: string;
  /** Gives nothing where the choice is not possible. */
  add: (layout: Layout) => Edited | undefined;
}

interface AddDialogProps {
  editor: TrackEditor;
  frame: number;
  onClose: () => void;
}

const WINDOW_FRAMES = 3;
const GROUPS = ["Over a span of frames", "On one frame", "The skill's shape"] as const;

export function AddDialog({ editor, frame, onClose }: AddDialogProps) {
  const { layout } = editor;
  const format = useFormat().data!;
  const { item } = skillParts(format);
  const library = useLibrary().data!;
  const [filter, setFilter] = useState("");

  const items = [...item.variants].map(([type, { help }]): Choice => {
    const spans = isWindowType(format, type);
    const place: JsonObject = spans
      ? { from: frame, to: Math.min(layout.total, frame + WINDOW_FRAMES - 1) }
      : { frame };
    const isTied = type === "hit" && phasesNamed(layout, "active").length > 0;
    const start = { type, ...(isTied ? { during: "active" } : place) };
    return {
      group: GROUPS[spans ? 0 : 1],
      name: words(type),
      help: isTied ? `During the active phase. ${help}` : help,
      ...itemLook(type),
      add: ({ skill }) => addItem(skill, withChoice(item, start, "type", type, library)),
    };
  });
  const all: Choice[] = [
    ...items,
    {
      group: GROUPS[2],
      name: "marker",
      help: "A named frame, such as commit, branch or free.",
      icon: Flag,
      add: ({ skill }) => addMarker(skill, "marker", frame),
    },
    {
      group: GROUPS[2],
      name: "phase",
      help: "Cuts the phase in two, just before this frame.",
      icon: Columns3,
      add: (now) => splitPhase(now, frame),
    },
  ];
  const choices = all.filter(({ name, add }) => matches(filter, name) && add(layout));
  const first = choices.find(({ name }) => name.startsWith(filter.toLowerCase())) ?? choices[0];

  function add(choice: Choice) {
    editor.run(choice.add);
    onClose();
  }

  return (
    <Dialog title={`Add on frame ${frame}`} width={860} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (first) add(first);
        }}
      >
        <input
          aria-label="Type"
          placeholder="Type a name, then Enter"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
        {choices.length === 0 && <p className="muted">Nothing is called “{filter}”.</p>}
        {GROUPS.filter((group) => choices.some((choice) => choice.group === group)).map((group) => (
          <section key={group}>
            <h3 className="muted">{group}</h3>
            <div className="item-choices">
              {choices
                .filter((choice) => choice.group === group)
                .map((choice) => (
                  <button
                    key={choice.name}
                    type="button"
                    className={filter && choice === first ? "first" : undefined}
                    aria-label={choice.name}
                    title={choice.help}
                    onClick={() => add(choice)}
                  >
                    <choice.icon aria-hidden style={{ color: choice.color }} />
                    {choice.name}
                    <small className="faint ellipsis">{choice.help}</small>
                  </button>
                ))}
            </div>
          </section>
        ))}
      </form>
    </Dialog>
  );
}
