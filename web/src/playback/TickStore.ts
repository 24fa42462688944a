import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import type { TickState } from "./types";

const BLOCK_TICKS = 32;
const OPEN_BLOCKS = 16;

/**
 * The state after every tick. Neighbouring ticks are nearly the same, so blocks of them are kept
 * compressed, and only the few that were read last stay open.
 */
export class TickStore {
  private readonly packed: Uint8Array[] = [];
  private readonly open = new Map<number, TickState[]>();
  private filling: TickState[] = [];

  get length(): number {
    return this.packed.length * BLOCK_TICKS + this.filling.length;
  }

  push(state: TickState): void {
    this.filling.push(state);
    if (this.filling.length < BLOCK_TICKS) return;
    this.keepOpen(this.packed.length, this.filling);
    this.packed.push(deflateSync(strToU8(JSON.stringify(this.filling)), { level: 1 }));
    this.filling = [];
  }

  at(tick: number): TickState | undefined {
    if (tick < 0 || tick >= this.length) return undefined;
    const index = Math.floor(tick / BLOCK_TICKS);
    const packed = this.packed[index];
    if (!packed) return this.filling[tick - this.packed.length * BLOCK_TICKS];
    const block =
      this.open.get(index) ?? (JSON.parse(strFromU8(inflateSync(packed))) as TickState[]);
    this.keepOpen(index, block);
    return block[tick % BLOCK_TICKS];
  }

  private keepOpen(index: number, block: TickState[]): void {
    this.open.delete(index);
    this.open.set(index, block);
    if (this.open.size > OPEN_BLOCKS) this.open.delete(this.open.keys().next().value!);
  }
}
