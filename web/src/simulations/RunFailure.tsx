import { Dialog } from "../ui/Dialog";
import { ErrorNotice } from "../ui/Notice";
import type { useRun } from "./simulations";

export function RunFailure({ run }: { run: ReturnType<typeof useRun> }) {
  if (!run.error) return null;
  return (
    <Dialog title="The fight did not run" width={560} onClose={run.reset}>
      <ErrorNotice error={run.error} />
    </Dialog>
  );
}
