/** Files that are dropped anywhere on the page, or picked, go to the import dialog. */

import { Upload } from "lucide-react";
import { useEffect, useRef, useState } from "react";

import { Button } from "../ui/Button";
import { useValue, Value } from "../ui/observable";
import { ImportDialog } from "./ImportDialog";
import "./drop.css";

const offered = new Value<File[]>([]);
const offer = (files: FileList | null | undefined) =>
  offered.set([...offered.current, ...(files ?? [])]);

export function ImportButton() {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button variant="quiet" icon={Upload} onClick={() => input.current?.click()}>
        Import files
      </Button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          offer(target.files);
          target.value = "";
        }}
      />
    </>
  );
}

export function DropImport() {
  const files = useValue(offered);
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    // Entering a child comes before leaving its parent, so the count is 0 only outside the page.
    let depth = 0;
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
      const onDrag = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        depth = { dragenter: depth + 1, dragover: depth, dragleave: depth - 1, drop: 0 }[type];
        // A file field takes what is dropped on it, as does a form that says so.
        const onField =
          event.target instanceof Element &&
          event.target.closest("input[type=file], [data-takes-files]") !== null;
        setHovering(depth > 0 && !onField);
        if (onField) return;
        event.preventDefault();
        event.stopPropagation();
        if (type === "drop") offer(event.dataTransfer.files);
      };
      addEventListener(type, onDrag, { signal: listening.signal, capture: true });
    }
    return () => listening.abort();
  }, []);

  return (
    <>
      {hovering && (
        <div className="drop-target">
          <Upload aria-hidden />
          <h2>Drop to import</h2>
          <p className="muted">
            Packs, frame-data tables, Unity clips, FBX animations and glTF models
          </p>
        </div>
      )}

      {files.length > 0 && <ImportDialog files={files} onClose={() => offered.set([])} />}
    </>
  );
}
