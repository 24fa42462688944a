/** The inspector's form for whatever is selected on the tracks. */

import { ChevronLeft, CopyPlus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";

import { getAt, textOf, toPointer } from "../../api/json";
import { Button, IconButton } from "../../ui/Button";
import { capital, count, words } from "../../ui/format";
import { useForm } from "../form/context";
import { DefinitionForm, DraftForm, type FormProps } from "../form/DefinitionForm";
import { Fields, FindingsAt, nameFault, Row } from "../form/Fields";
import { skillParts } from "../form/format";
import { SettledBox } from "../form/TextBox";
import { apply, duplicateSelection, removeSelection, type Bench } from "./commands";
import { lengthOf, type ItemPart, type Layout, type PartKey } from "./layout";
import { renameMarker } from "./operations";
import { PLACE_FIELDS, placed, withUntied } from "./ties";
import { setInSkill } from "./typing";

type SelectionFormProps = Omit<FormProps, "draft"> & { bench: Bench };

const MARKER_HELP =
  "Three names have rules. From commit, control does not interrupt the skill; branch decides a combo; from free, hits interrupt it and the stick cancels it. Any other name is an event, and can stand for a frame.";

const TIE_HELP =
  "An item that is tied to a phase follows it: a window covers the phase, and any other item fires on its first frame.";

function TieRow({ part, layout }: { part: ItemPart; layout: Layout }) {
  const { set, definition } = useForm();
  const { item, tie, spans } = part;
  const path = ["timeline", part.index];
  const names = layout.phases
    .filter((phase) => phase.name && lengthOf(phase) > 0)
    .map(({ name }) => name);
  function choose(name: string) {
    if (name) set(path, placed(item, { during: name }));
    else if (spans.length === 0) set(path, placed(item, { frame: 1 }));
    else set(["timeline"], withUntied(definition, [part]).timeline);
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
        <select
          aria-label="During"
          value={tie ?? ""}
          onChange={({ target }) => choose(target.value)}
        >
          <option value="">Frames of its own</option>
          {tie && !names.includes(tie) && <option value={tie}>{tie} (missing)</option>}
          {[...new Set(names)].map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
        <FindingsAt path={[...path, "during"]} />
      </div>
    </div>
  );
}

function partForm({
  bench,
  format,
}: SelectionFormProps): [title: string, form: ReactNode] | undefined {
  const { draft, layout, selection } = bench;
  const specs = skillParts(format);
  const isChosen = ({ key }: { key: PartKey }) => selection.has(key);
  if (selection.size > 1) {
    return [
      count(selection.size, "part"),
      <p className="muted">Drag them together, or move them with the arrow keys.</p>,
    ];
  }
  const item = layout.items.find(isChosen);
  const listed = layout.phases.find(isChosen)?.listed;
  if (item || listed !== undefined) {
    const path = item ? ["timeline", item.index] : ["phases", listed!];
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
  const marker = layout.markers.find(isChosen);
  if (!marker) return undefined;
  const path = ["markers", marker.name];
  const rename = (name: string) =>
    apply(bench, {
      skill: renameMarker(draft.value, layout, marker.name, name),
      selection: new Set<PartKey>([`marker:${name}`]),
    });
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
          onSettle={rename}
        />
      </div>
      <Row spec={specs.marker} path={path} value={getAt(draft.value, path)} label="Frame" pinned />
    </>,
  ];
}

export function SelectionForm(props: SelectionFormProps) {
  const { bench, ...given } = props;
  const { draft, layout, layoutOf } = bench;
  const rest: Omit<FormProps, "draft"> = {
    ...given,
    withField: (skill, path, value) => setInSkill(skill, layoutOf, path, value),
  };
  const [title, form] = partForm(props) ?? [];
  if (!title) return <DefinitionForm draft={draft} {...rest} omit={["timeline"]} />;
  const suggestions = [
    ...new Set([
      "start",
      "end",
      ...[...layout.markers, ...layout.clipEvents].map(({ name }) => name),
    ]),
  ];
  return (
    <DraftForm draft={draft} {...rest} suggestions={suggestions}>
      <div className="row tight form-title">
        <Button
          variant="quiet"
          className="back"
          icon={ChevronLeft}
          title="Back to the skill (Esc)"
          onClick={() => bench.select(new Set())}
        >
          Skill
        </Button>
        <h2 className="grow">{title}</h2>
        <IconButton
          icon={CopyPlus}
          label="Duplicate the selection"
          shortcut="Ctrl+D"
          onClick={() => duplicateSelection(bench)}
        />
        <IconButton
          icon={Trash2}
          label="Remove the selection"
          shortcut="Delete"
          onClick={() => removeSelection(bench)}
        />
      </div>
      {form}
    </DraftForm>
  );
}
