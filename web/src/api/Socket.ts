import { keptToken } from "./token";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;

/** A browser does not pass on the reason. */
export const SOCKET_REFUSED =
  "It may be at its “streams” limit, or a proxy may not pass WebSockets on.";

interface SocketOptions<Message> {
  path: string;
  /** Read again for each attempt, so that it can say where to resume. */
  query?: () => Record<string, string>;
  onMessage: (message: Message) => void;
  onLost: () => void;
}

/** A WebSocket of JSON messages that opens again whenever it drops. */
export class Socket<Message> {
  private socket!: WebSocket;
  private retry = 0;
  private retryMs = FIRST_RETRY_MS;

  constructor(private readonly options: SocketOptions<Message>) {
    this.open();
  }

  /** Nothing is queued: a command is only right at its moment. */
  send(message: object): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  close(): void {
    clearTimeout(this.retry);
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }

  private open(): void {
    const { path, query, onMessage, onLost } = this.options;
    const url = new URL(path, location.origin.replace(/^http/, "ws"));
    url.search = new URLSearchParams(query?.()).toString();
    const token = keptToken();
    if (token) url.searchParams.set("access_token", token);

    this.socket = new WebSocket(url);
    this.socket.onmessage = ({ data }: MessageEvent<string>) => {
      this.retryMs = FIRST_RETRY_MS;
      onMessage(JSON.parse(data) as Message);
    };
    this.socket.onclose = () => {
      this.retry = window.setTimeout(() => this.open(), this.retryMs);
      this.retryMs = Math.min(this.retryMs * 2, LAST_RETRY_MS);
      onLost();
    };
  }
}
