/** The inspector's form for whatever is selected on the tracks. */

import { ChevronLeft, CopyPlus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";

import { getAt, textOf } from "../../api/json";
import { Button, IconButton } from "../../ui/Button";
import { capital, count, words } from "../../ui/format";
import { DefinitionForm, DraftForm, type FormProps } from "../form/DefinitionForm";
import { Fields, FindingsAt, nameFault, Row } from "../form/Fields";
import { skillParts } from "../form/format";
import { SettledBox } from "../form/TextBox";
import { apply, duplicateSelection, removeSelection, type Bench } from "./commands";
import type { PartKey } from "./layout";
import { renameMarker } from "./operations";

type SelectionFormProps = Omit<FormProps, "draft"> & { bench: Bench };

const MARKER_HELP =
  "Three names have rules. From commit, control does not interrupt the skill; branch decides a combo; from free, hits interrupt it and the stick cancels it. Any other name is an event, and can stand for a frame.";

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
        <Fields
          key={String(path)}
          spec={item ? specs.item : specs.phase}
          path={path}
          value={getAt(draft.value, path)}
          label={title}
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
  const { bench, ...rest } = props;
  const { draft, layout } = bench;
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
