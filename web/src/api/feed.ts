import { useEffect, useEffectEvent, useState } from "react";
import { api, type Schemas } from "./client";
import { queries, refreshQueries } from "./queries";
import { Socket } from "./Socket";

type FeedMessage = Schemas["FeedMessage"];

const REFRESH_MS = 200;
const listeners = new Set<(message: FeedMessage) => void>();
const stale = new Set<string>();
let refreshing = false;

/** The first parts of the query keys that a message outdates. */
function outdatedBy(message: FeedMessage): string[] {
  switch (message.type) {
    case "library":
      return ["library"];
    case "simulation":
      return ["simulations"];
    case "study":
      return ["studies"];
    case "model":
      return ["models"];
    case "deleted":
      return [message.kind];
    default:
      return ["library", "simulations", "studies", "models"];
  }
}

/** One refresh at a time, however fast a tool makes changes, and always one after the last. */
async function refresh(): Promise<void> {
  if (refreshing) return;
  refreshing = true;
  while (stale.size > 0) {
    const keys = [...stale];
    stale.clear();
    await Promise.all(keys.map(refreshQueries));
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
  }
  refreshing = false;
}

/** Holds the page's one feed open, and gives whether its connection is lost. */
export function useFeedConnection(): boolean {
  const [lost, setLost] = useState(false);
  useEffect(() => {
    const socket = new Socket<FeedMessage>({
      path: "/v1/feed",
      onMessage(message) {
        setLost(false);
        for (const key of outdatedBy(message)) stale.add(key);
        if (message.type === "deleted")
          void queries.resetQueries({ queryKey: [message.kind, "one", message.id] });
        void refresh();
        for (const listener of listeners) listener(message);
      },
      onLost() {
        setLost(true);
        // A browser hides why a WebSocket was refused; a request shows if it was the token.
        api.GET("/v1/simulations", { params: { query: { limit: 1 } } }).catch(() => undefined);
      },
    });
    return () => socket.close();
  }, []);
  return lost;
}

export function useFeed(onMessage: (message: FeedMessage) => void): void {
  const latest = useEffectEvent(onMessage);
  useEffect(() => {
    const listener = (message: FeedMessage) => latest(message);
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, []);
}
