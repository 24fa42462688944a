import { Badge } from "../ui/Notice";
import type { StudySummary } from "./types";

export function StateBadge({ study }: { study: StudySummary }) {
  if (study.broker_error) return <Badge tone="warning">No queue</Badge>;
  if (study.waiting_for_worker) return <Badge tone="warning">No worker</Badge>;
  return {
    queued: <Badge>Queued</Badge>,
    running: <Badge tone="accent">Running {Math.floor(study.progress * 100)}%</Badge>,
    done: <Badge tone="good">Done</Badge>,
    failed: <Badge tone="danger">Failed</Badge>,
    cancelled: <Badge>Cancelled</Badge>,
  }[study.state];
}
