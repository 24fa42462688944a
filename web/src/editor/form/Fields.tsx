/** Forms for any value of the pack format, built from its description. */

import { ArrowDown, ArrowUp, ChevronRight, Plus, X } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";

import {
  freeName,
  getAt,
  isObject,
  listOf,
  objectOf,
  renameKey,
  startsWith,
  textOf,
  toPointer,
  type Json,
  type Path,
} from "../../api/json";
import { spaceFault } from "../../library/NameDialog";
import { TrainingOffer } from "../../library/TrainFurther";
import { Button, IconButton } from "../../ui/Button";
import { capital, words } from "../../ui/format";
import { Select } from "../../ui/Select";
import { FormContext, useForm, type Slot } from "./context";
import { Control } from "./controls";
import { focusField } from "./focus";
import {
  ANY_JSON,
  fits,
  resolve,
  type ObjectSpec,
  type Spec,
  type SpecOf,
  type VariantSpec,
} from "./format";
import { policyStarter, starterFor, withAlternative, withChoice } from "./starter";
import { AS_TEXT, SettledBox } from "./TextBox";

/** Longer lists, such as a clip's root positions, start closed and open a page at a time. */
const PAGE = 20;

/** With `inside`, also those of the places within it. */
export function FindingsAt({ path, inside = false }: { path: Path; inside?: boolean }) {
  const { findings, unsaved } = useForm();
  return findings
    .filter(
      (finding) =>
        startsWith(finding.path, path) && (inside || finding.path.length === path.length),
    )
    .map(({ detail, severity }, index) => (
      <small
        key={index}
        className={`finding ${severity}`}
        role={severity === "error" ? "alert" : undefined}
      >
        {severity === "warning" && "Warning: "}
        {detail}
        <TrainingOffer warning={detail} unsaved={unsaved} />
      </small>
    ));
}

interface RowProps extends Slot {
  /** In place of the label. */
  heading?: ReactNode;
  actions?: ReactNode;
}

const helpOf = ({ path, label, spec }: Slot) => ({
  "data-pointer": toPointer(path),
  "data-title": label,
  "data-help": spec.help,
});

function Group({ heading, actions, children, ...slot }: RowProps & { children: ReactNode }) {
  const [open, setOpen] = useState(listOf(slot.value).length <= PAGE);
  const size = Array.isArray(slot.value) ? slot.value.length : undefined;
  return (
    <div className="form-group" role="group" aria-label={slot.label} {...helpOf(slot)}>
      <div className="form-group-title">
        <button
          type="button"
          aria-expanded={open}
          aria-label={slot.label}
          onClick={() => setOpen(!open)}
        >
          <ChevronRight aria-hidden />
          {!heading && slot.label}
          {size !== undefined && <span className="faint">{size}</span>}
        </button>
        {heading}
        <span className="form-actions">{actions}</span>
      </div>
      <FindingsAt path={slot.path} inside={!open} />
      {open && <div className="form-group-body">{children}</div>}
    </div>
  );
}

/** One value, on a line or as a group of its own. */
export function Row({ heading, actions, ...given }: RowProps) {
  const slot =
    given.value === undefined || fits(given.spec, given.value)
      ? given
      : { ...given, spec: { ...given.spec, ...ANY_JSON } };
  const { spec, path, value, label } = slot;
  const scope = useForm();
  const group = (children: ReactNode) => (
    <Group {...slot} heading={heading} actions={actions}>
      {children}
    </Group>
  );
  if (spec.widget === "object" || spec.widget === "variant")
    return group(<Fields {...slot} spec={spec} />);
  if (spec.widget === "list") return group(<Entries {...slot} spec={spec} />);
  if (spec.widget === "map") return group(<Pairs {...slot} spec={spec} />);
  const inlineKind = spec.widget === "reference" ? spec.kind : scope.kind;
  const inline =
    spec.widget === "reference" && isObject(value) ? (spec.inline as ObjectSpec) : undefined;
  return (
    <div {...helpOf(slot)}>
      <div className="form-row">
        {heading ?? <span className="form-label ellipsis">{label}</span>}
        <Control {...slot} />
        <span className="form-actions">{actions}</span>
        <FindingsAt path={path} inside={!inline} />
      </div>
      {inline && (
        <div className="form-group-body" role="group" aria-label={label}>
          <FormContext value={{ ...scope, kind: inlineKind }}>
            <Fields {...slot} spec={inline} />
          </FormContext>
        </div>
      )}
    </div>
  );
}

function Entries({ spec, path, value, label }: Slot<SpecOf<"list">>) {
  const { set, library, definition } = useForm();
  const [shown, setShown] = useState(PAGE);
  const entries = listOf(value);
  const swap = (index: number) =>
    set(path, entries.with(index, entries[index + 1]!).with(index + 1, entries[index]!));
  const titleOf = (entry: Json) =>
    ["type", "id", "name", "part", "kind", "cast", "on", "actor"]
      .map((key) => textOf(getAt(entry, [key])))
      .find(Boolean);
  function add() {
    // The first entry of a policy that holds is taken, so at the foot a new one would seldom be.
    if (path.at(-1) === "policy")
      set(path, [policyStarter(getAt(definition, path.slice(0, -1)), library), ...entries]);
    else set(path, [...entries, starterFor(spec.entry, library)]);
    setShown(Infinity);
  }
  return (
    <>
      {entries.slice(0, shown).map((entry, index) => (
        <Row
          key={index}
          spec={spec.entry}
          path={[...path, index]}
          value={entry}
          pinned
          label={
            isObject(entry) ? `${index + 1}. ${titleOf(entry) ?? ""}` : `${label} ${index + 1}`
          }
          heading={
            isObject(entry) && spec.entry.widget !== "reference" ? undefined : (
              <span className="form-label index">{index + 1}</span>
            )
          }
          actions={
            <>
              <IconButton
                icon={ArrowUp}
                label="Move up"
                disabled={index === 0}
                onClick={() => swap(index - 1)}
              />
              <IconButton
                icon={ArrowDown}
                label="Move down"
                disabled={index === entries.length - 1}
                onClick={() => swap(index)}
              />
              <IconButton
                icon={X}
                label={`Remove ${index + 1} of ${label}`}
                onClick={() => set([...path, index], undefined)}
              />
            </>
          }
        />
      ))}
      <div className="form-more">
        {entries.length > shown && (
          <Button variant="quiet" onClick={() => setShown(shown + 5 * PAGE)}>
            Show more of the {entries.length}
          </Button>
        )}
        <Button variant="quiet" icon={Plus} onClick={add}>
          Add to {label.toLowerCase()}
        </Button>
      </div>
    </>
  );
}

export function nameFault(name: string, taken: Json | undefined): string | undefined {
  if (name === "") return "It needs a name.";
  return getAt(taken, [name]) === undefined ? spaceFault(name) : "That name is taken.";
}

function Pairs({ spec, path, value, label }: Slot<SpecOf<"map">>) {
  const { set, library } = useForm();
  const [added, setAdded] = useState<string>();
  const list = `names of ${toPointer(path)}`.replaceAll(" ", "-");
  function add() {
    const key = freeName("name", (name) => getAt(value, [name]) !== undefined);
    set([...path, key], starterFor(spec.entry, library));
    setAdded(key);
  }
  return (
    <>
      {Object.entries(objectOf(value)).map(([key, entry], index) => (
        <Row
          key={index}
          spec={spec.known.get(key) ?? spec.entry}
          path={[...path, key]}
          value={entry}
          label={key}
          pinned
          heading={
            <SettledBox
              label={`Name of ${key}`}
              text={key}
              list={list}
              autoFocus={key === added}
              faultOf={(name) => nameFault(name, value)}
              onSettle={(name) => set(path, renameKey(value, key, name))}
            />
          }
          actions={
            <IconButton
              icon={X}
              label={`Remove ${key}`}
              onClick={() => set([...path, key], undefined)}
            />
          }
        />
      ))}
      <datalist id={list}>
        {[...spec.known.keys()].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <div className="form-more">
        <Button variant="quiet" icon={Plus} onClick={add}>
          Add to {label.toLowerCase()}
        </Button>
      </div>
    </>
  );
}

const labelOf = (key: string) => (key === "fps" ? "FPS" : capital(words(key)));

/** A new field with one of these widgets starts empty. The others start with a value. */
const STARTS_EMPTY = new Set<Spec["widget"]>([
  "text",
  "number",
  "expression",
  "frame",
  "actor",
  "bone",
  "names",
  "vector",
  "choice",
  "choices",
  "json",
]);

interface FieldsProps extends Slot<ObjectSpec | VariantSpec> {
  /** The object has the form to itself, so its fields stand in sections that offer the unset ones. */
  spread?: boolean;
  /** Fields that are edited elsewhere. */
  omit?: string[] | undefined;
}

type Named = [key: string, field: Spec];

function Unset({
  fields,
  spread,
  onAdd,
}: {
  fields: Named[];
  spread: boolean;
  onAdd: (field: Named) => void;
}) {
  const [unfolded, unfold] = useState(false);
  if (fields.length === 0) return null;
  return (
    <div className="form-more">
      {spread || unfolded ? (
        fields.map(([key, field]) => (
          <button
            key={key}
            type="button"
            className="form-chip"
            aria-label={`Add ${words(key)}`}
            data-title={labelOf(key)}
            data-help={field.help}
            onClick={() => onAdd([key, field])}
          >
            <Plus aria-hidden />
            {words(key)}
          </button>
        ))
      ) : (
        <Button variant="quiet" icon={Plus} onClick={() => unfold(true)}>
          More fields
        </Button>
      )}
    </div>
  );
}

/** A field that decides what other fields its object has. */
function ChoiceRow({ choice, spec, path, value }: FieldsProps & { choice: VariantSpec }) {
  const { set, library } = useForm();
  const { key, variants, usual } = choice;
  const label = labelOf(key);
  const chosen = AS_TEXT.write(getAt(value, [key]) ?? usual);
  return (
    <div
      className="form-row"
      {...helpOf({ path: [...path, key], label, spec: variants.get(chosen) ?? choice, value })}
    >
      <span className="form-label">{label}</span>
      <Select
        aria-label={label}
        value={chosen}
        options={variants.has(chosen) ? [...variants.keys()] : [chosen, ...variants.keys()]}
        textOf={(name) => (variants.has(name) ? words(name) : name || "Choose…")}
        onChange={(name) => set(path, withChoice(spec, objectOf(value), key, name, library))}
      />
      <FindingsAt path={[...path, key]} />
    </div>
  );
}

/** An object's fields that are set or required, and a way to add each of the others. */
export function Fields(props: FieldsProps) {
  const { spec, path, value, spread = false, omit = [] } = props;
  const { set, library } = useForm();
  const holder = useRef<HTMLDivElement>(null);
  // A field stays while its box is emptied to be typed anew.
  const [opened, setOpened] = useState<string[]>([]);
  const [added, setAdded] = useState<Path>();
  useEffect(() => {
    if (added) focusField(holder.current!, added);
  }, [added]);

  const object = objectOf(value);
  const { choices, own } = resolve(spec, object);
  const unknown = Object.keys(object).filter((key) => !own?.fields.has(key));
  const fields = [...(own?.fields ?? []), ...unknown.map((key): Named => [key, ANY_JSON])].filter(
    ([key]) => !omit.includes(key) && !choices.some((choice) => choice.key === key),
  );
  const isShown = ([key, { widget }]: Named) =>
    widget === "display" ||
    Object.hasOwn(object, key) ||
    own?.required.includes(key) ||
    opened.includes(key);
  const groupOf = ([, field]: Named) => (spread && field.group) || "";
  const keepOpen = ([key, field]: Named) =>
    STARTS_EMPTY.has(field.widget) && setOpened((keys) => [...new Set([...keys, key])]);

  function add([key, field]: Named) {
    const swapped = withAlternative(own!, object, key, library);
    if (swapped) set(path, swapped);
    else if (STARTS_EMPTY.has(field.widget)) keepOpen([key, field]);
    else set([...path, key], starterFor(field, library));
    setAdded([...path, key]);
  }
  function remove(key: string) {
    setOpened(opened.filter((other) => other !== key));
    if (Object.hasOwn(object, key)) set([...path, key], undefined);
  }
  const row = ([key, field]: Named) => (
    <div key={key} onInput={() => keepOpen([key, field])}>
      <Row
        spec={field}
        path={[...path, key]}
        value={getAt(object, [key])}
        label={unknown.includes(key) ? key : labelOf(key)}
        actions={
          !own?.required.includes(key) && (
            <IconButton icon={X} label={`Remove ${words(key)}`} onClick={() => remove(key)} />
          )
        }
      />
    </div>
  );

  return (
    <div ref={holder} className="form-fields">
      {choices.map((choice) => (
        <ChoiceRow key={choice.key} {...props} choice={choice} />
      ))}
      {[...new Set(["", ...fields.map(groupOf)])].map((group) => {
        const members = fields.filter((field) => groupOf(field) === group);
        return (
          <div key={group}>
            {group && <h3 className="form-section">{group}</h3>}
            {members.filter(isShown).map(row)}
            <Unset
              fields={members.filter((field) => !isShown(field))}
              spread={spread}
              onAdd={add}
            />
          </div>
        );
      })}
    </div>
  );
}
