import { Component, Suspense, type ReactNode } from "react";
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
