/** The service names a fault by its pointer into the request. A person knows only the form. */
import { fromPointer, getAt, textOf } from "../../api/json";
import { ApiError, type ProblemItem } from "../../api/problem";
import { capital, words } from "../../ui/format";
import type { StudyRequest } from "../types";
import { valueText } from "../values";

const PACKS = { old: "Old version", new: "New version", pack: "Laid over the library" };

/** The label of a field, the pointer that was typed in a row, or the way into a definition. */
export function placeName(pointer: string, request: StudyRequest): string {
  const path = fromPointer(pointer);
  const [member = "", ...rest] = path;
  const given = getAt(request, path);
  const isItem = Array.isArray(getAt(request, path.slice(0, -1))) && given !== undefined;
  if (rest[0]?.startsWith("/"))
    return isItem && rest.length === 2 ? `${rest[0]} = ${valueText(given)}` : rest.join(" › ");
  const pack = textOf(getAt(PACKS, [member]));
  if (pack && Object.hasOwn(request, member)) return `${pack}: ${rest.join(" › ")}`;
  // A definition's own pointer may start as a member's does, as `/characters/mage/hp`.
  if (given === undefined || rest.length > 1) return path.join(" › ");
  return isItem
    ? `${capital(words(member))}: ${valueText(given)}`
    : capital(words(path.at(-1) ?? ""));
}

function reworded(finding: ProblemItem, request: StudyRequest): ProblemItem {
  const pointer = finding.pointer ?? "";
  // The place stands just before the detail, so `"runs" must be` becomes "must be".
  const named = `"${fromPointer(pointer).at(-1)}" `;
  const detail = finding.detail.slice(finding.detail.startsWith(named) ? named.length : 0);
  return { ...finding, pointer: placeName(pointer, request), detail };
}

/** Anything thrown, with a refusal's places named as the form names them. */
export function refusalInFormsWords(error: unknown, request: StudyRequest): unknown {
  if (!(error instanceof ApiError && error.problem.errors)) return error;
  const errors = error.problem.errors.map((finding) => reworded(finding, request));
  return new ApiError(error.status, { ...error.problem, detail: errors[0]?.detail, errors });
}
