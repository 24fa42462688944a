import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { ApiError, messageOf } from "../api/problem";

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

/** Anything thrown; a refusal by the service comes with each of its places. */
export function ErrorNotice({ error }: { error: unknown }) {
  const problem = error instanceof ApiError ? error.problem : {};

  return (
    <Notice tone="danger">
      {problem.line !== undefined && `Line ${problem.line}, column ${problem.column}: `}
      {(!problem.errors || problem.errors[0]?.detail !== problem.detail) && messageOf(error)}
      {problem.errors && (
        <ul>
          {problem.errors.map(({ pointer, detail }, index) => (
            <li key={index}>
              <code>{pointer}</code> {detail}
            </li>
          ))}
        </ul>
      )}
    </Notice>
  );
}
