/** The inspector's form for whatever is selected on the tracks. */

import { ChevronLeft, CopyPlus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";

import { fromPointer, getAt, textOf, toPointer } from "../../api/json";
import { Button, IconButton } from "../../ui/Button";
import { capital, count, words } from "../../ui/format";
import { Select } from "../../ui/Select";
import { useForm } from "../form/context";
import { DefinitionForm, DraftForm, type FormProps } from "../form/DefinitionForm";
import { Fields, FindingsAt, nameFault, Row } from "../form/Fields";
import { skillParts } from "../form/format";
import { SettledBox } from "../form/TextBox";
import { duplicateSelection, removeSelection } from "./commands";
import { hasFrames, PLACE_FIELDS, selected, type Item, type Layout } from "./layout";
import { isListed, placed, renameMarker, untie } from "./operations";
import type { TrackEditor } from "./TrackEditor";
import { setInSkill } from "./typing";

type SelectionFormProps = FormProps & { editor: TrackEditor };

const MARKER_HELP =
  "Three names have rules. From commit, control does not interrupt the skill; branch divides a combo; before free the skill has armor, and from free the actor can act. Any other name is an event, and can stand for a frame.";

const TIE_HELP =
  "An item that is tied to a phase follows it: a window covers the phase, and any other item fires on its first frame.";

function TieRow({ part, layout }: { part: Item; layout: Layout }) {
  const { set, definition } = useForm();
  const { item, tie, spans } = part;
  const path = ["timeline", part.index];
  const names = layout.phases.filter(hasFrames).flatMap(({ name }) => name || []);
  const missing = tie && !names.includes(tie) ? [tie] : [];
  function choose(name: string) {
    if (name) set(path, placed(item, { during: name }));
    else if (spans.length === 0) set(path, placed(item, { frame: 1 }));
    else set(["timeline"], untie(definition, [part]).timeline);
  }
  return (
    <div className="form-fields">
      <div
        className="form-row"
        data-pointer={toPointer([...path, "during"])}
        data-title="During"
        data-help={TIE_HELP}
      >
        <span className="form-label">During</span>
        <Select
          aria-label="During"
          value={tie ?? ""}
          options={["", ...missing, ...new Set(names)]}
          textOf={(name) =>
            missing.includes(name) ? `${name} (missing)` : name || "Frames of its own"
          }
          onChange={choose}
        />
        <FindingsAt path={[...path, "during"]} />
      </div>
    </div>
  );
}

function partForm({ editor, draft, format }: SelectionFormProps): [string, ReactNode] | undefined {
  const { layout, selection } = editor;
  const specs = skillParts(format);
  const hint = <p className="muted">Drag them together, or move them with the arrow keys.</p>;
  if (selection.size > 1) return [count(selection.size, "part"), hint];
  const [item] = selected(layout.items, selection);
  const [marker] = selected(layout.markers, selection);
  const path = fromPointer([...selection][0] ?? "");
  if (item || selected(layout.phases, selection).some(isListed)) {
    const title = item ? capital(words(textOf(item.item.type) ?? "item")) : "Phase";
    return [
      title,
      <>
        <FindingsAt path={path} />
        {item && <TieRow part={item} layout={layout} />}
        <Fields
          key={String(path)}
          spec={item ? specs.item : specs.phase}
          path={path}
          value={getAt(draft.value, path)}
          label={title}
          omit={item?.tie === undefined ? ["during"] : PLACE_FIELDS}
          spread
        />
      </>,
    ];
  }
  if (!marker) return undefined;
  return [
    "Marker",
    <>
      <div className="form-row" data-title="Name" data-help={MARKER_HELP}>
        <span className="form-label">Name</span>
        <SettledBox
          key={marker.name}
          label="Name"
          text={marker.name}
          faultOf={(name) => nameFault(name, draft.value.markers)}
          onSettle={(name) => editor.run((now) => renameMarker(now, marker.name, name))}
        />
      </div>
      <Row spec={specs.marker} path={path} value={getAt(draft.value, path)} label="Frame" pinned />
    </>,
  ];
}

export function SelectionForm(props: SelectionFormProps) {
  const { editor } = props;
  const { layout } = editor;
  const withField: FormProps["withField"] = (skill, path, value) =>
    setInSkill(editor.layoutOf(skill), path, value);
  const [title, form] = partForm(props) ?? [];
  if (!title) return <DefinitionForm {...props} withField={withField} omit={["timeline"]} />;
  const names = new Set([...layout.markers, ...layout.clipEvents].map(({ name }) => name));
  return (
    <DraftForm {...props} withField={withField} suggestions={[...names.add("start").add("end")]}>
      <div className="row tight form-title">
        <Button
          variant="quiet"
          className="back"
          icon={ChevronLeft}
          title="Back to the skill (Esc)"
          onClick={() => editor.select([])}
        >
          Skill
        </Button>
        <h2 className="grow">{title}</h2>
        <IconButton
          icon={CopyPlus}
          label="Duplicate the selection"
          shortcut="Ctrl+D"
          onClick={() => editor.run(duplicateSelection)}
        />
        <IconButton
          icon={Trash2}
          label="Remove the selection"
          shortcut="Delete"
          onClick={() => editor.run(removeSelection)}
        />
      </div>
      {form}
    </DraftForm>
  );
}
