import { capital } from "../ui/format";
import type { Schemas } from "./client";

export type ProblemItem = Schemas["Finding"];

/** An RFC 9457 problem, as the service sends it. */
type Problem = Partial<Schemas["Problem"]>;

/** A refusal by the service. Status 0 means that the service could not be reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly problem: Problem,
  ) {
    super(problem.detail ?? problem.title ?? `The service answered ${status}.`);
  }
}

export const isMissing = (error: unknown): boolean =>
  error instanceof ApiError && error.status === 404;

/** An error as a sentence. The service's messages have no capital and no full stop. */
export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  const isServices = error instanceof ApiError && error.problem.status !== undefined;
  return isServices ? capital(message).replace(/[\p{L}\d)"`]$/u, "$&.") : message;
}
