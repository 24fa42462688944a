import { keptToken } from "./token";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;
const HEARTBEAT_SECONDS = 1;
/** After this many missed heartbeats, the service or the network has stalled. */
const MOST_MISSED = 4;

/** A browser does not say why a WebSocket was refused. */
export const SOCKET_REFUSED =
  "It may be at its “streams” limit, or a proxy may not pass WebSockets on.";

interface SocketOptions<Message> {
  path: string;
  /** The query is read again for each attempt, so it can say where to resume. */
  query?: () => Record<string, string>;
  onMessage: (message: Message) => void;
  onLost: (stalled: boolean) => void;
}

/** A WebSocket of JSON messages that opens again whenever it drops or falls silent. */
export class Socket<Message extends { type: string }> {
  private socket!: WebSocket;
  private retry = 0;
  private watchdog = 0;
  private retryMs = FIRST_RETRY_MS;

  constructor(private readonly options: SocketOptions<Message>) {
    this.open();
  }

  /** A message is dropped while the socket is closed, since a late command would be wrong. */
  send(message: object): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  close(): void {
    clearTimeout(this.retry);
    clearInterval(this.watchdog);
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }

  /** Opens the socket again at once, with the current query. */
  reopen(): void {
    this.close();
    this.open();
  }

  private lose(stalled: boolean): void {
    this.close();
    this.retry = window.setTimeout(() => this.open(), this.retryMs);
    this.retryMs = Math.min(this.retryMs * 2, LAST_RETRY_MS);
    this.options.onLost(stalled);
  }

  private open(): void {
    const { path, query, onMessage } = this.options;
    const url = new URL(path, location.origin.replace(/^http/, "ws"));
    url.search = new URLSearchParams(query?.()).toString();
    url.searchParams.set("heartbeat", String(HEARTBEAT_SECONDS));
    const token = keptToken();
    if (token) url.searchParams.set("access_token", token);

    this.socket = new WebSocket(url);
    // Missed beats are counted and not timed, so a busy or sleeping page sees no false stall.
    let missed = 0;
    this.socket.onopen = () => {
      const beat = () => ++missed > MOST_MISSED && this.lose(true);
      this.watchdog = window.setInterval(beat, 1000 * HEARTBEAT_SECONDS);
    };
    this.socket.onmessage = ({ data }: MessageEvent<string>) => {
      missed = 0;
      this.retryMs = FIRST_RETRY_MS;
      const message = JSON.parse(data) as Message;
      if (message.type !== "heartbeat") onMessage(message);
    };
    this.socket.onclose = () => this.lose(false);
  }
}
