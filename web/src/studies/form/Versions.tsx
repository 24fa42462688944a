import type { Schemas } from "../../api/client";
import { KINDS } from "../../api/kinds";
import { importFile } from "../../api/library";
import { ApiError } from "../../api/problem";
import { Field } from "../../ui/Field";
import type { StudyRequest } from "../types";

/** Where one side of a diff comes from. */
export interface Version {
  source: "library" | "files" | "over";
  files: File[];
}
export type Sides = Record<"old" | "new", Version>;

export const FIRST_SIDES: Sides = {
  old: { source: "library", files: [] },
  new: { source: "over", files: [] },
};

async function readPack(file: File): Promise<Schemas["Pack"]> {
  try {
    return (await importFile(file, {}, false)).pack;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    throw new ApiError(error.status, {
      ...error.problem,
      detail: `in ${file.name}: ${error.message}`,
    });
  }
}

async function readPacks(files: File[]): Promise<Schemas["Pack"]> {
  const merged: Schemas["Pack"] = {};
  for (const file of files) {
    const pack = await readPack(file);
    for (const kind of KINDS) {
      const twice = Object.keys(pack[kind] ?? {}).find((id) =>
        Object.hasOwn(merged[kind] ?? {}, id),
      );
      if (twice) throw new Error(`${file.name}: an earlier file also defines ${kind}/${twice}.`);
      if (pack[kind]) merged[kind] = { ...merged[kind], ...pack[kind] };
    }
  }
  return merged;
}

export async function packsOf(sides: Sides): Promise<Partial<StudyRequest>> {
  const read = ({ source, files }: Version, wanted: Version["source"]) =>
    source === wanted ? readPacks(files) : undefined;
  return {
    old: await read(sides.old, "files"),
    new: await read(sides.new, "files"),
    pack: await read(sides.new, "over"),
  };
}

export function Versions({ sides, onChange }: { sides: Sides; onChange: (sides: Sides) => void }) {
  return (
    <div className="fields">
      {(["old", "new"] as const).map((side) => {
        const set = (change: Partial<Version>) =>
          onChange({ ...sides, [side]: { ...sides[side], ...change } });
        const title = side === "old" ? "Old" : "New";
        return (
          <div key={side} className="stack">
            <Field label={`${title} version`}>
              <select
                value={sides[side].source}
                onChange={({ target }) => set({ source: target.value as Version["source"] })}
              >
                <option value="library">The library</option>
                {side === "new" && (
                  <option value="over">The library, with files laid over it</option>
                )}
                <option value="files">Files alone</option>
              </select>
            </Field>
            {sides[side].source !== "library" && (
              <Field
                label={`${title} files`}
                help="Packs in JSON or YAML. The library stays as it is."
              >
                <input
                  type="file"
                  multiple
                  required
                  accept=".json,.yaml,.yml"
                  onChange={({ target }) => set({ files: [...(target.files ?? [])] })}
                />
              </Field>
            )}
          </div>
        );
      })}
    </div>
  );
}
