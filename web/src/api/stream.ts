import { Recording } from "../playback/Recording";
import type { Setting, Tick } from "../playback/types";
import { Observable } from "../ui/observable";
import type { Schemas } from "./client";
import { Socket } from "./Socket";

type Message = Schemas["StreamMessage"];

/** A simulation's WebSocket, filling a recording. It resumes where a drop cut it off. */
export class FightStream extends Observable {
  /** Null until the service has said hello. */
  recording: Recording | null = null;
  /** It is running now, and takes input. */
  live: boolean;
  players: string[] = [];
  /** The service's clock, which all who watch a live simulation share. */
  paused = false;
  speed: Schemas["Speed"];
  lost = false;
  /** The last command that was refused. */
  refusal: { detail: string } | null = null;
  private readonly socket: Socket<Message>;

  /** `paced` has a finished simulation arrive in real time, as a live one does. `held` has a live
   * one that this stream is the first to open wait for a command. */
  constructor(simulation: Schemas["Simulation"], paced: boolean, held = false) {
    super();
    this.live = simulation.result === null;
    this.speed = paced || this.live ? 1 : "max";
    this.socket = new Socket<Message>({
      path: `/v1/simulations/${encodeURIComponent(simulation.id)}/stream`,
      query: () => ({
        // The last tick is asked for again, as the one after it may not exist.
        from: String(Math.max(0, (this.recording?.length ?? 0) - 1)),
        speed: String(this.speed),
        forecast: String(this.live),
        paused: String(held && this.live && !this.recording),
      }),
      onMessage: (message) => this.receive(message),
      onLost: () => {
        this.lost = true;
        this.notify();
      },
    });
  }

  send(command: Schemas["StreamCommand"]): void {
    this.socket.send(command);
  }

  /** Has the rest of a finished simulation sent at once. */
  hurry(): void {
    if (this.live || this.speed === "max") return;
    this.speed = "max";
    this.send({ type: "speed", speed: "max" });
  }

  close(): void {
    this.socket.close();
  }

  private receive(message: Message): void {
    switch (message.type) {
      case "tick":
        if (message.tick !== this.recording?.length) return;
        this.recording.inBulk = this.speed === "max";
        this.recording.append(message as unknown as Tick);
        return;
      case "forecast":
      case "correction":
        this.recording?.note(message);
        return;
      case "hello":
        this.greet(message);
        break;
      case "clock":
        this.paused = message.paused;
        this.speed = message.speed;
        break;
      case "error":
        this.refusal = message;
        break;
      case "end":
        this.live = false;
        this.recording?.finish(message.result);
        this.close();
        break;
    }
    this.notify();
  }

  private greet(hello: Schemas["HelloMessage"]): void {
    const wantsAll = this.speed === "max" || (this.live && !hello.live);
    this.recording ??= new Recording(hello as unknown as Setting);
    if (!hello.live) this.recording.finalLength = hello.length;
    this.live = hello.live;
    this.players = hello.players;
    this.paused = hello.paused;
    this.speed = hello.speed;
    this.lost = false;
    if (wantsAll) this.hurry();
  }
}
