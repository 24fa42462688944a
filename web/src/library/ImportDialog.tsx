/** Says what each file would bring, and what it would replace, before anything is stored. */

import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useId, useImperativeHandle, useRef, useState, type Ref } from "react";

import type { Schemas } from "../api/client";
import { getAt, sameJson, type JsonObject } from "../api/json";
import { KIND, KINDS } from "../api/kinds";
import {
  idsOf,
  importFile,
  saveModel,
  useLibrary,
  useModelList,
  type ImportOptions,
  type Upload,
} from "../api/library";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { count } from "../ui/format";
import { Badge, ErrorNotice, FindingList, Notice } from "../ui/Notice";
import { toast } from "../ui/toasts";
import { LISTED_KINDS } from "./icons";
import { SkeletonFields, type BoneChoice } from "./SkeletonFields";
import { hasSkeleton, isFbx, isGltf, isPack, isTable, uploadsOf } from "./uploads";

/** Stores one file, and gives whether that worked. */
type Importer = () => Promise<boolean>;

const NAMED = 6;
const ENCODINGS = {
  "UTF-8": "UTF-8",
  "UTF-16": "Unicode Text (UTF-16)",
  GB18030: "Simplified Chinese (GBK)",
  BIG5: "Traditional Chinese (Big5)",
  CP932: "Japanese (Shift JIS)",
  CP949: "Korean (CP949)",
  CP1252: "Western (Windows-1252)",
  CP1250: "Central European (Windows-1250)",
  CP1251: "Cyrillic (Windows-1251)",
};

function contentsOf(pack: JsonObject): string {
  const kinds = LISTED_KINDS.filter((kind) => idsOf(pack, kind).length > 0);
  return (
    kinds.map((kind) => count(idsOf(pack, kind).length, KIND[kind].noun)).join(", ") || "nothing"
  );
}

function TableFields({ onChange }: { onChange: (changed: ImportOptions) => void }) {
  return (
    <div className="import-options">
      <Field label="Frames a second">
        <input
          type="number"
          min={1}
          placeholder="60"
          onChange={({ target }) =>
            onChange({ fps: target.value ? Number(target.value) : undefined })
          }
        />
      </Field>
      <Field label="The table's startup">
        <select
          onChange={({ target }) =>
            onChange({ startup: (target.value || undefined) as ImportOptions["startup"] })
          }
        >
          <option value="">Automatic</option>
          <option value="before-active">before-active: 4 hits on frame 5</option>
          <option value="first-active">first-active: 4 hits on frame 4</option>
        </select>
      </Field>
      <Field label="Encoding">
        <select onChange={({ target }) => onChange({ encoding: target.value })}>
          {Object.entries(ENCODINGS).map(([name, label]) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
      </Field>
      <Field label="Columns with other names">
        <input
          placeholder="damage=Power; hitstun=Stun"
          onChange={({ target }) =>
            onChange({
              column: target.value
                .split(";")
                .map((pair) => pair.trim())
                .filter(Boolean),
            })
          }
        />
      </Field>
    </div>
  );
}

function Findings({ imported, updates }: { imported: Schemas["Imported"]; updates: boolean }) {
  const library = useLibrary().data;
  const pack = imported.pack as JsonObject;
  const replaced = KINDS.flatMap((kind) =>
    idsOf(pack, kind).filter((id) => {
      const old = getAt(library, [kind, id]);
      return old !== undefined && !sameJson(old, getAt(pack, [kind, id]));
    }),
  );
  return (
    <>
      {replaced.length > 0 && (
        <Notice>
          It {updates ? "updates" : "replaces"} {replaced.slice(0, NAMED).join(", ")}
          {replaced.length > NAMED && ` and ${replaced.length - NAMED} more`}
          {updates && ", and keeps what was added by hand"}. What is there now stays in the history.
        </Notice>
      )}
      {imported.warnings.length > 0 && (
        <Notice tone="warning">
          {count(imported.warnings.length, "warning")}
          <FindingList findings={imported.warnings} />
        </Notice>
      )}
    </>
  );
}

interface FileImportProps {
  upload: Upload;
  choice: BoneChoice;
  ref: Ref<Importer>;
}

function FileImport({ upload, choice, ref }: FileImportProps) {
  const { file, meta } = upload;
  const [typed, setTyped] = useState<ImportOptions>({});
  const options = { ...typed, bone: choice.bones };
  // A trial that fails lists no joints, and they are needed to mend it.
  const [joints, setJoints] = useState<string[]>([]);
  const [withClips, setWithClips] = useState(true);
  const hasModel = useModelList().data?.some(({ name }) => name === file.name);
  const trial = useQuery({
    queryKey: ["import", useId(), options],
    queryFn: async () => {
      const imported = await importFile(upload, options, false);
      setJoints(imported.joints);
      return imported;
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const storing = useMutation({
    // A new key forgets that the file was stored with other options.
    mutationKey: ["import", options],
    mutationFn: async () => {
      const parts = [];
      if (isGltf(file)) {
        await saveModel(file);
        parts.push("the model");
      }
      // A model need have no animations.
      if (!isGltf(file) || (withClips && !trial.isError))
        parts.push(contentsOf((await importFile(upload, options, true)).pack as JsonObject));
      toast(`Imported ${parts.join(" and ")} from ${file.name}.`);
    },
  });
  useImperativeHandle(
    ref,
    () => async () =>
      storing.isSuccess ||
      storing.mutateAsync().then(
        () => true,
        () => false,
      ),
  );
  const choose = (chosen: ImportOptions) => setTyped({ ...typed, ...chosen });
  const error = storing.error ?? (isGltf(file) ? null : trial.error);
  const contents = trial.data && contentsOf(trial.data.pack as JsonObject);

  return (
    <section className="stack import-file" aria-label={file.name}>
      <div className="row">
        <h3 className="ellipsis" dir="auto">
          {file.name}
        </h3>
        <span className="grow muted">
          {isGltf(file) ? "A model" : trial.isPending ? "Reading…" : contents}
        </span>
        {storing.isSuccess && <Badge tone="good">Imported</Badge>}
      </div>
      {isTable(file) && <TableFields onChange={choose} />}
      {isGltf(file) && hasModel && !storing.isSuccess && (
        <Notice tone="warning">It replaces the model of that name, for good.</Notice>
      )}
      {isGltf(file) &&
        (trial.error ? (
          <Notice tone="warning">It brings no clips. {trial.error.message}</Notice>
        ) : (
          <label className="row">
            <input
              type="checkbox"
              checked={withClips}
              onChange={({ target }) => setWithClips(target.checked)}
            />
            Import its animations too{contents && `: ${contents}`}
          </label>
        ))}
      {isFbx(file) && (
        <p className="muted" dir="auto">
          {meta
            ? `Its clips and events are those of ${meta.name}.`
            : `For Unity's clips and events, drop ${file.name}.meta here too.`}
        </p>
      )}
      {hasSkeleton(file) && withClips && (
        <SkeletonFields joints={joints} options={options} choice={choice} onChange={choose} />
      )}
      {error && <ErrorNotice error={error} />}
      {trial.data && withClips && !storing.isSuccess && (
        <Findings imported={trial.data} updates={!isPack(file)} />
      )}
    </section>
  );
}

export function ImportDialog({ files, onClose }: { files: File[]; onClose: () => void }) {
  const importers = useRef<(Importer | null)[]>([]);
  const uploads = uploadsOf(files);
  const models = uploads.filter(({ file }) => hasSkeleton(file)).map(({ place }) => place);
  const [baked, setBaked] = useState<Record<number, string[]>>({});
  const choiceAt = (place: number): BoneChoice => {
    const bones = baked[place] ?? [];
    return {
      bones,
      onChange: (chosen) => setBaked({ ...baked, [place]: chosen }),
      onShare: models.every((other) => sameJson(baked[other], bones))
        ? undefined
        : () => setBaked(Object.fromEntries(models.map((other) => [other, bones]))),
    };
  };
  const all = useMutation({
    mutationFn: async () => {
      let done = true;
      for (const importer of importers.current) done = ((await importer?.()) ?? true) && done;
      if (done) onClose();
    },
  });

  return (
    <Dialog
      title={`Import ${count(files.length, "file")}`}
      width={680}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Close</Button>
          <Button variant="primary" disabled={all.isPending} onClick={() => all.mutate()}>
            Import
          </Button>
        </>
      }
    >
      <div className="stack">
        {uploads.map(({ place, metaPlace, ...upload }) => (
          <FileImport
            key={`${place} ${metaPlace}`}
            upload={upload}
            choice={choiceAt(place)}
            ref={(importer) => void (importers.current[place] = importer)}
          />
        ))}
      </div>
    </Dialog>
  );
}
