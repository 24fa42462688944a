import type { Schemas } from "./client";

export type ProblemItem = Schemas["Finding"];

/** An RFC 9457 problem, as the service sends it. */
export type Problem = Partial<Schemas["Problem"]>;

/** A refusal by the service. Status 0 means that it could not be reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly problem: Problem,
  ) {
    super(problem.detail ?? problem.title ?? `The service answered ${status}.`);
  }
}
