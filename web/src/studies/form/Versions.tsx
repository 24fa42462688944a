import { useEffect, useRef, type ComponentProps, type DragEvent } from "react";
import { Field } from "../../ui/Field";
import type { Sides, Version } from "./sides";

/** For an element that puts the files dropped on it in one side, and keeps them from the library. */
export function takingFiles(sides: Sides, onChange: (sides: Sides) => void, side: keyof Sides) {
  return {
    "data-takes-files": true,
    onDragOver(event: DragEvent) {
      if (event.dataTransfer.types.includes("Files")) event.preventDefault();
    },
    onDrop(event: DragEvent) {
      const files = [...event.dataTransfer.files];
      if (files.length === 0) return;
      event.preventDefault();
      event.stopPropagation();
      const chosen = sides[side].source;
      const source = chosen !== "library" ? chosen : side === "old" ? "files" : "over";
      onChange({ ...sides, [side]: { source, files } });
    },
  };
}

/** A file field that shows `files`, also where they were dropped, or kept from an earlier visit. */
function FileInput({ files, ...rest }: ComponentProps<"input"> & { files: File[] }) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const list = new DataTransfer();
    for (const file of files) list.items.add(file);
    input.current!.files = list.files;
  }, [files]);
  return <input ref={input} type="file" multiple {...rest} />;
}

export function Versions({ sides, onChange }: { sides: Sides; onChange: (sides: Sides) => void }) {
  return (
    <div className="fields">
      {(["old", "new"] as const).map((side) => {
        const set = (change: Partial<Version>) =>
          onChange({ ...sides, [side]: { ...sides[side], ...change } });
        const title = side === "old" ? "Old" : "New";
        return (
          <div key={side} className="stack" {...takingFiles(sides, onChange, side)}>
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
                help="Packs in JSON or YAML, chosen or dropped here. The library stays as it is."
              >
                <FileInput
                  files={sides[side].files}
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
