import { CodeTable } from "../code-table.ts";
import type { Dump } from "../dump.ts";
import { EdgeCounter, type EdgeKind } from "../edge-counter.ts";
import type { Variable } from "../header.ts";
import type { ScanListener, Scanner, Time } from "../scanner.ts";
import { Track } from "../track.ts";
import { Cell, type Changes } from "./cell.ts";

export type StartPass = (codes: CodeTable, listener: ScanListener) => Scanner;

/** One of two dumps that are read in step. */
export class Side {
  readonly dump: Dump;
  readonly changes: Changes = { cells: [], count: 0 };
  /** Of the changes that were read last. */
  time: Time = 0;
  hasBegun = false;
  hasEnded = false;
  isOff = false;
  readonly #cells = new Map<string, Cell>();
  readonly #listsLatestFirst: boolean;
  #clock: EdgeCounter | undefined;
  #edgesLeft = 0;
  #scanner!: Scanner;

  constructor(dump: Dump) {
    this.dump = dump;
    this.#listsLatestFirst = dump.header.writer.includes("Icarus");
  }

  get nextTime(): Time {
    return this.#scanner.time;
  }

  /** The changes of its last time may be only some of them. */
  get isCutHere(): boolean {
    return this.hasEnded && this.#scanner.report().isCut;
  }

  cellOf(variable: Variable): Cell {
    if (!this.#cells.has(variable.code)) this.#cells.set(variable.code, new Cell(variable, this.changes));
    return this.#cells.get(variable.code)!;
  }

  followClock(clock: string, edge: EdgeKind): void {
    const { variable, ...bits } = this.dump.select({ signal: clock, clock, edge }).clock.parts[0]!;
    const track = new Track(variable);
    this.cellOf(variable).track = track;
    this.#clock = new EdgeCounter([{ track, ...bits }], edge);
  }

  start(startPass: StartPass): void {
    const setDumping = (isOn: boolean): void => {
      this.isOff = !isOn;
      this.#clock?.setDumping(isOn);
    };
    const listener: ScanListener = { finishTime: () => {}, setDumping, isSatisfied: () => false };
    this.#scanner = startPass(new CodeTable([...this.#cells.values()], []), listener);
  }

  readTime(): void {
    this.time = this.#scanner.time;
    this.hasEnded = !this.#scanner.step();
    this.hasBegun ||= this.changes.count > 0;
  }

  /** Reads up to the clock's next edge. False if there is none. */
  readCycle(): boolean {
    while (this.#edgesLeft === 0 && !this.hasEnded) {
      this.readTime();
      this.#edgesLeft = this.#clock!.take();
    }
    return this.#edgesLeft-- > 0;
  }

  /** How early among its time's changes the simulator made a cell's, from 0 to 1. A cause comes before its effects. */
  earliness(cell: Cell): number {
    if (cell.place < 0) return 1;
    const { count } = this.changes;
    return (this.#listsLatestFirst ? count - 1 - cell.place : cell.place) / count;
  }

  forgetChanges(): void {
    const { changes } = this;
    for (let at = 0; at < changes.count; at++) changes.cells[at]!.place = -1;
    changes.count = 0;
  }

  passOnWarnings(): void {
    for (const warning of this.#scanner.report().warnings) this.dump.warn(warning);
  }
}
