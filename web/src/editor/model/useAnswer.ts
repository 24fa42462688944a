import { useEffect, useRef, useState } from "react";

export interface Answer<Reply> {
  /** The last reply, which stays through a later failure. */
  reply?: Reply;
  error?: Error;
}

/** Gives a function that starts `work`. Calls during a run lead to one more run after it, so a drag
 * is answered as fast as the service can go, and replies never overtake each other. */
export function oneAtATime(work: () => Promise<void> | undefined): () => void {
  let [isBusy, isWanted] = [false, false];
  async function loop() {
    isBusy = true;
    while (isWanted) {
      isWanted = false;
      await work();
    }
    isBusy = false;
  }
  return () => {
    isWanted = true;
    if (!isBusy) void loop();
  };
}

/** Asks whenever `ask` changes, or what its answer `dependsOn`. */
export function useAnswer<Reply>(ask: () => Promise<Reply>, dependsOn?: unknown): Answer<Reply> {
  const [answer, setAnswer] = useState<Answer<Reply>>({});
  const latest = useRef<typeof ask>(undefined);
  const [start] = useState(() =>
    oneAtATime(() =>
      latest.current?.().then(
        (reply) => setAnswer({ reply }),
        (error: Error) => setAnswer(({ reply }) => ({ reply, error })),
      ),
    ),
  );
  useEffect(() => {
    latest.current = ask;
    start();
    return () => (latest.current = undefined);
  }, [ask, dependsOn, start]);
  return answer;
}
