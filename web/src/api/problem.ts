export interface ProblemItem {
  pointer: string;
  detail: string;
}

/** An RFC 9457 problem, as the service sends it. */
export interface Problem {
  title?: string;
  detail?: string;
  line?: number;
  column?: number;
  errors?: ProblemItem[];
}

/** A refusal by the service. Status 0 means that it could not be reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly problem: Problem,
  ) {
    super(problem.detail ?? problem.title ?? `The service answered ${status}.`);
  }
}
