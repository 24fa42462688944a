import { useEffect, useRef, useState } from "react";

export interface Answer<Reply> {
  /** The last reply, which stays through a later failure. */
  reply?: Reply;
  error?: Error;
}

/**
 * Asks at once whenever `ask` changes, or what its answer `dependsOn`. One question is out at a
 * time and the newest follows it, so a drag is answered as fast as the service can go.
 */
export function useAnswer<Reply>(ask: () => Promise<Reply>, dependsOn?: unknown): Answer<Reply> {
  const [answer, setAnswer] = useState<Answer<Reply>>({});
  const line = useRef<{ next?: typeof ask; busy: boolean }>({ busy: false });
  useEffect(() => {
    const state = line.current;
    async function work() {
      state.busy = true;
      for (let question = state.next; question; question = state.next) {
        state.next = undefined;
        await question().then(
          (reply) => setAnswer({ reply }),
          (error: Error) => setAnswer(({ reply }) => ({ reply, error })),
        );
      }
      state.busy = false;
    }
    state.next = ask;
    if (!state.busy) void work();
    return () => (state.next = undefined);
  }, [ask, dependsOn]);
  return answer;
}
