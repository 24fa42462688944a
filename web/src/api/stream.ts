import { Recording } from "../playback/Recording";
import { Observable } from "../ui/observable";
import type { Schemas } from "./client";
import { refreshQueries } from "./queries";
import { Socket } from "./Socket";

type Message = Schemas["StreamMessage"];

/** A simulation's WebSocket, which fills a recording and resumes after a dropped connection. */
export class FightStream extends Observable {
  /** Null until the service has said hello. */
  recording: Recording | null = null;
  /** The simulation is running now, and takes input. */
  live: boolean;
  players: string[] = [];
  /** The service's clock, which all who watch a live simulation share. */
  paused = false;
  speed: Schemas["Speed"];
  lost = false;
  /** The last command that was refused. */
  refusal: { detail: string } | null = null;
  /** The service's replay differs from the stored fight, so the stream is closed. */
  differs = false;
  private readonly socket: Socket<Message>;
  /** Commands that wait while the socket reopens to take part. */
  private unsent: Schemas["StreamCommand"][] | undefined;

  /** With `paced`, a finished simulation arrives in real time. Without `takesPart`, the stream only
   * watches a live simulation and leaves its clock alone. */
  constructor(
    private readonly simulation: Schemas["Simulation"],
    paced: boolean,
    private takesPart: boolean,
  ) {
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
        watch: String(this.live && !this.takesPart),
        // The first stream to take part sets the clock, and has it wait for a command.
        paused: String(this.live && this.takesPart && (this.paused || !this.recording)),
      }),
      onMessage: (message) => this.receive(message),
      onLost: () => {
        this.lost = true;
        this.unsent = undefined;
        this.notify();
      },
    });
  }

  send(command: Schemas["StreamCommand"]): void {
    this.takePart();
    if (this.unsent) this.unsent.push(command);
    else this.socket.send(command);
  }

  /** Lets this stream send commands to a live fight, and keeps the fight from ending. */
  takePart(): void {
    if (this.takesPart || !this.live) return;
    this.takesPart = true;
    this.unsent = [];
    this.socket.reopen();
  }

  /** Asks the service to send the rest of a finished simulation at once. */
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
        this.recording.append(message);
        return;
      case "forecast":
      case "correction":
        this.recording?.addForecast(message);
        return;
      case "hello":
        this.receiveHello(message);
        break;
      case "clock":
        this.paused = message.paused;
        this.speed = message.speed;
        break;
      case "error":
        // An input may be on its way when the fight ends.
        if (message.code !== "ended") this.refusal = message;
        break;
      case "end":
        this.live = false;
        this.differs = message.differs_from_stored;
        this.recording?.finish(message.result);
        this.close();
        break;
    }
    this.notify();
  }

  private receiveHello(hello: Schemas["HelloMessage"]): void {
    // After a restart on another data folder, this id names another fight. Reload its record.
    if (hello.created_at !== this.simulation.created_at) {
      this.close();
      return void refreshQueries("simulations");
    }
    this.differs = hello.differs_from_stored || hello.rules_version !== hello.stored_rules_version;
    if (this.differs) return this.close();

    const wantsAll = this.speed === "max" || (this.live && !hello.live);
    this.recording ??= new Recording(hello);
    if (!hello.live) this.recording.finalLength = hello.length;
    this.live = hello.live;
    this.players = hello.players;
    this.paused = hello.paused;
    this.speed = hello.speed;
    this.lost = false;
    for (const command of this.unsent ?? []) this.socket.send(command);
    this.unsent = undefined;
    if (wantsAll) this.hurry();
  }
}
