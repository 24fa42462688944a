import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { ApiError, messageOf, type ProblemItem } from "../api/problem";

const ICONS = { accent: Info, good: CircleCheck, warning: TriangleAlert, danger: CircleAlert };
export type Tone = keyof typeof ICONS;

export function Badge({ tone, children }: { tone?: Tone; children: ReactNode }) {
  return <span className={`badge ${tone ?? ""}`}>{children}</span>;
}

interface NoticeProps {
  tone?: Tone;
  /** It spans the top of a page or pane. */
  banner?: boolean;
  children: ReactNode;
}

export function Notice({ tone = "accent", banner, children }: NoticeProps) {
  const Icon = ICONS[tone];
  return (
    <div
      className={`notice ${tone} ${banner ? "banner" : ""}`}
      role={tone === "danger" ? "alert" : "status"}
    >
      <Icon aria-hidden />
      <div className="grow">{children}</div>
    </div>
  );
}

/** The service's errors or warnings, each with its line in a file or else its pointer. */
export function FindingList({ findings }: { findings: ProblemItem[] }) {
  const placeOf = ({ line, column, pointer }: ProblemItem) =>
    line === undefined ? pointer : `line ${line}${column ? `, column ${column}` : ""}`;
  return (
    <ul tabIndex={0}>
      {findings.map((finding, index) => (
        <li key={index}>
          <code>{placeOf(finding)}</code> {finding.detail}
        </li>
      ))}
    </ul>
  );
}

/** Anything thrown; a refusal by the service comes with each of its places. */
export function ErrorNotice({ error }: { error: unknown }) {
  const problem = error instanceof ApiError ? error.problem : {};

  return (
    <Notice tone="danger">
      {!problem.errors &&
        problem.line !== undefined &&
        `Line ${problem.line}, column ${problem.column}: `}
      {(!problem.errors || problem.errors[0]?.detail !== problem.detail) && messageOf(error)}
      {problem.errors && <FindingList findings={problem.errors} />}
    </Notice>
  );
}
