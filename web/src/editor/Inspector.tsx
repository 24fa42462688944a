/** The side of the editor that shows a definition's fields: as forms or as JSON, with its problems. */

import { CircleAlert, TriangleAlert } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode, type SyntheticEvent } from "react";

import { toPointer, type Path } from "../api/json";
import { Boundary, onDemand } from "../ui/Boundary";
import { count } from "../ui/format";
import { useKeys } from "../ui/keys";
import { Notice } from "../ui/Notice";
import { Tabs } from "../ui/Tabs";
import { focusField } from "./form/focus";
import type { Draft } from "./model/Draft";
import type { Finding } from "./model/findings";

const JsonView = onDemand(() => import("./json/JsonView"));

interface InspectorProps {
  draft: Draft;
  findings: Finding[];
  /** The part of the definition that the form shows. */
  shown: Path;
  /** Asks the form to show the part that holds the field at `path`. */
  onReveal?: (path: Path) => void;
  children: ReactNode;
}

function Problems({ findings, onPick }: { findings: Finding[]; onPick: (one: Finding) => void }) {
  if (findings.length === 0) return null;
  const tally = (["error", "warning"] as const).flatMap((severity) => {
    const many = findings.filter((finding) => finding.severity === severity).length;
    return many > 0 ? [count(many, severity)] : [];
  });
  return (
    <section className="problems" aria-label="Problems">
      <h3>{tally.join(", ")}</h3>
      <div className="scroll">
        {findings.map((finding, index) => (
          <button
            key={index}
            type="button"
            className={finding.severity}
            title={finding.detail}
            onClick={() => onPick(finding)}
          >
            {finding.severity === "error" ? (
              <CircleAlert aria-label="Error" />
            ) : (
              <TriangleAlert aria-label="Warning" />
            )}
            <span className="ellipsis">
              <code>{toPointer(finding.path).slice(1)}</code> {finding.detail}
            </span>
          </button>
        ))}
      </div>
    </section>
  );
}

export function Inspector({ draft, findings, shown, onReveal, children }: InspectorProps) {
  const unreadable = draft.history.present.unreadable !== undefined;
  const [tab, setTab] = useState<"form" | "json">(unreadable ? "json" : "form");
  const [help, setHelp] = useState<{ title: string; text: string }>();
  const [picked, setPicked] = useState<Finding>();
  const form = useRef<HTMLDivElement>(null);
  useKeys("Editor", [
    {
      keys: ["J"],
      label: "Show the form or the JSON",
      run: () => setTab(tab === "form" ? "json" : "form"),
    },
    {
      keys: ["E"],
      label: "Go to the fields",
      run: () => form.current?.querySelector<HTMLElement>("input, select, textarea")?.focus(),
    },
  ]);
  useEffect(() => {
    if (picked && form.current) focusField(form.current, picked.path);
  }, [picked]);

  function explain({ target }: SyntheticEvent) {
    const { title, help: text } =
      (target as Element).closest<HTMLElement>("[data-help]")?.dataset ?? {};
    if (title && text) setHelp({ title, text });
  }
  function pick(finding: Finding) {
    onReveal?.(finding.path);
    setPicked({ ...finding });
  }

  return (
    <section className="panel inspector" aria-label="Inspector">
      <header className="toolbar">
        <Tabs
          label="View"
          tabs={{ form: "Inspector", json: "JSON" }}
          value={tab}
          onChange={setTab}
        />
      </header>
      {tab === "json" ? (
        <div className="scroll">
          <Boundary>
            <JsonView
              draft={draft}
              findings={findings}
              shown={toPointer(picked && shown.length === 0 ? picked.path : shown)}
            />
          </Boundary>
        </div>
      ) : (
        <>
          {unreadable && (
            <Notice tone="warning" banner>
              The JSON cannot be read, so this is the last version that could. A change here
              replaces that text.
            </Notice>
          )}
          <div ref={form} className="scroll form" onFocus={explain} onPointerOver={explain}>
            {children}
          </div>
          <p className="field-help" aria-hidden>
            {help ? (
              <>
                <b>{help.title}</b> {help.text}
              </>
            ) : (
              "Point at a field to read what it does."
            )}
          </p>
        </>
      )}
      <Problems findings={findings} onPick={pick} />
    </section>
  );
}
