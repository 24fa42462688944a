import { Component, lazy, Suspense, type ComponentType, type ReactNode } from "react";
import { Failed, Loading } from "./states";

/** Shows the wait for a part's code, and keeps a failure inside that part. */
export class Boundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override render() {
    if (this.state.error)
      return <Failed error={this.state.error} onRetry={() => location.reload()} />;
    return <Suspense fallback={<Loading />}>{this.props.children}</Suspense>;
  }
}

/** A component whose code is fetched when it is first shown, inside a Boundary. */
export function onDemand<Props>(load: () => Promise<{ default: ComponentType<Props> }>) {
  return lazy(() =>
    load().catch((cause: unknown) => {
      const advice = "The service is out of reach, or has been upgraded. Try again once it runs.";
      throw new Error(`This part of the viewer did not load. ${advice}`, { cause });
    }),
  );
}
