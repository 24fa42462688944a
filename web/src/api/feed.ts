import { useEffect, useEffectEvent } from "react";
import { Value } from "../ui/observable";
import { toast } from "../ui/toasts";
import { api, type Schemas } from "./client";
import { queries, refreshQueries } from "./queries";
import { Socket } from "./Socket";

type FeedMessage = Schemas["FeedMessage"];

const REFRESH_MS = 200;
const listeners = new Set<(message: FeedMessage) => void>();
const stale = new Set<string>();
let refreshing = false;
let dataId: string | undefined;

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
      return ["service", "library", "simulations", "studies", "models"];
  }
}

/** Runs one refresh at a time, however fast changes come, and one after the last change. */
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

/** "refused": the service answers requests, but its WebSockets do not open. */
export const connection = new Value<"open" | "lost" | "stalled" | "refused">("open");

/** A browser hides why a WebSocket failed. A request shows whether the service is there, and
 * brings up the token page if that was the cause. */
function serviceAnswers(): Promise<boolean> {
  return api.GET("/v1/simulations", { params: { query: { limit: 1 } } }).then(
    ({ response }) => response.ok,
    () => false,
  );
}

function receiveHello(hello: Schemas["FeedHello"]): void {
  if ((dataId ?? hello.data_id) === hello.data_id)
    void queries.refetchQueries({ type: "active", predicate: ({ state }) => state.error !== null });
  else {
    toast("The service now serves another data folder, so this page has loaded anew.", "warning");
    void queries.resetQueries();
  }
  dataId = hello.data_id;
}

function receive(message: FeedMessage): void {
  for (const key of outdatedBy(message)) stale.add(key);
  if (message.type === "deleted")
    void queries.resetQueries({ queryKey: [message.kind, "one", message.id] });
  if (message.type === "hello") receiveHello(message);
  void refresh();
  for (const listener of listeners) listener(message);
}

/** Holds the page's one feed open, and keeps `connection` up to date. */
export function useFeedConnection(): void {
  useEffect(() => {
    // One answer proves nothing: the service may have started just after the socket failed.
    let answers = 0;
    const socket = new Socket<FeedMessage>({
      path: "/v1/feed",
      onMessage(message) {
        answers = 0;
        connection.set("open");
        receive(message);
      },
      onLost(stalled) {
        if (connection.current === "open") connection.set(stalled ? "stalled" : "lost");
        void serviceAnswers().then((answered) => {
          if (connection.current === "open") return;
          answers = answered ? answers + 1 : 0;
          connection.set(answers > 1 ? "refused" : "lost");
        });
      },
    });
    return () => socket.close();
  }, []);
}

export function useFeed(onMessage: (message: FeedMessage) => void): void {
  const latest = useEffectEvent(onMessage);
  useEffect(() => {
    const listener = (message: FeedMessage) => latest(message);
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, []);
}
