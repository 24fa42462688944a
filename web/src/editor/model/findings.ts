import { fromPointer } from "../../api/json";
import type { Address } from "../../api/library";
import { ApiError } from "../../api/problem";

/** An error or a warning, at its place in the definition. */
export interface Finding {
  path: string[];
  detail: string;
  severity: "error" | "warning";
}

/** The errors for which a run was refused, each with the definition that it lies in. */
export function runErrors(error: Error | undefined, { kind: ownKind, id: ownId }: Address) {
  const errors = error instanceof ApiError ? error.problem.errors : undefined;
  return errors?.map(({ pointer, detail }) => {
    // The pointer leads either through the request's `pack` or straight into the library.
    const [kind = "", id, ...path] = fromPointer(pointer.replace(/^\/pack(?=\/)/, ""));
    return { kind, id, path, detail, isOwn: kind === ownKind && id === ownId };
  });
}
