/** The service names a fault by its pointer into the request. A person knows only the form. */
import { fromPointer, getAt, textOf, type Json } from "../../api/json";
import { ApiError, type ProblemItem } from "../../api/problem";
import type { StudyRequest } from "../types";
import { valueText } from "../values";
import { LABELS } from "./labels";

const BY_POINTER = ["variant", "vary", "overrides"];
const PACKS = { old: "Old version", new: "New version", pack: "Laid over the library" };

/** The label of a field, the pointer that was typed in a row, or the way into a definition. */
export function placeName(pointer: string, request: StudyRequest): string {
  const path = fromPointer(pointer);
  const [member = "", ...rest] = path[0] === "goal" ? path.slice(1) : path;
  const given = getAt(request as Json, path);
  if (BY_POINTER.includes(member) && rest[0] !== undefined) {
    const isSwept = request.kind === "sweep" && member === "vary" && rest.length === 2;
    return isSwept ? `${rest[0]} = ${valueText(given)}` : rest.join(" › ");
  }
  const pack = textOf(getAt(PACKS, [member]));
  if (pack && Object.hasOwn(request, member)) return `${pack}: ${rest.join(" › ")}`;
  // A definition's own pointer may start as a member's does, as `/characters/mage/hp`.
  const label = textOf(getAt(LABELS, [member]));
  if (label && rest.length === 0) return label;
  return label && given !== undefined ? `${label}: ${valueText(given)}` : path.join(" › ");
}

function reworded(finding: ProblemItem, request: StudyRequest): ProblemItem {
  const pointer = finding.pointer ?? "";
  // The label stands just before the detail, so "max_length must be" becomes "must be".
  const member = `${fromPointer(pointer).at(-1)} `;
  const isLabelled = Object.hasOwn(LABELS, member.trim()) && finding.detail.startsWith(member);
  const detail = isLabelled ? finding.detail.slice(member.length) : finding.detail;
  return { ...finding, pointer: placeName(pointer, request), detail };
}

/** Anything thrown, with a refusal's places named as the form names them. */
export function refusalInFormsWords(error: unknown, request: StudyRequest): unknown {
  if (!(error instanceof ApiError && error.problem.errors)) return error;
  const errors = error.problem.errors.map((finding) => reworded(finding, request));
  return new ApiError(error.status, { ...error.problem, detail: errors[0]?.detail, errors });
}
