/** The two sides of a diff, and the packs that their files hold. */
import type { Schemas } from "../../api/client";
import { KINDS } from "../../api/kinds";
import { importFile, StaleFile } from "../../api/library";
import { ApiError } from "../../api/problem";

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
    return (await importFile({ file }, {}, false)).pack;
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

/** Where a file can no longer be read, its side is emptied, so that it can be chosen again. */
export async function packsOf(
  sides: Sides,
  onChange: (sides: Sides) => void,
): Promise<Record<string, Schemas["Pack"] | undefined>> {
  async function read(side: keyof Sides, wanted: Version["source"]) {
    const { source, files } = sides[side];
    if (source !== wanted) return undefined;
    try {
      return await readPacks(files);
    } catch (error) {
      if (error instanceof StaleFile) onChange({ ...sides, [side]: { source, files: [] } });
      throw error;
    }
  }
  return {
    old: await read("old", "files"),
    new: await read("new", "files"),
    pack: await read("new", "over"),
  };
}
