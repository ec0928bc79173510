import { UserError } from "../../protocol/errors.ts";
import { MemoryBudget, WordColumn } from "./columns.ts";

/** A waveform's truth values or a function, each by its index; or a fixed number. */
export type Operand = { wave: number } | { call: number } | { constant: number };

export type Step =
  | { kind: "wait"; condition: Operand; guard?: Operand; channel?: Operand }
  | { kind: "delay"; count: Operand; guard?: Operand }
  | { kind: "capture"; capture: number }
  | { kind: "require"; condition: Operand }
  | { kind: "branch"; condition: Operand; ifTrue: Step[]; ifFalse: Step[] }
  | { kind: "repeat"; body: Step[]; count: Operand }
  | { kind: "until" | "while"; body: Step[]; condition: Operand };

export interface Pattern {
  steps: Step[];
  /** One byte, 0 or 1, for each sample. */
  waves: Uint8Array[];
  /** The samples to scan, the end excluded. */
  from: number;
  to: number;
  /** The longest duration allowed. */
  timeout?: number;
}

export interface MatchHooks {
  /** Evaluates a function at a sample. `captured` is handed over: it is what was captured since the last call. */
  call(fn: number, index: number, instance: number, captured: number[]): number;
  /** Called now and then; it throws to end the match. */
  checkpoint(): void;
}

export const Status = { ok: 0, timeout: 1, violated: 2 } as const;
type Status = (typeof Status)[keyof typeof Status];

/** One entry for each instance, in order of start. Positions are sample indices. */
export interface Matches {
  starts: Int32Array;
  ends: Int32Array;
  statuses: Int32Array;
  /** Triples of instance, capture and sample, but for those that a call has handed over. */
  captured: Int32Array;
  /** How often a wait without a channel took the event that the instance before it had taken. */
  sharedEvents: number;
}

type Wait = Extract<Step, { kind: "wait" }>;
/** One or more steps, ready to run for the present instance. */
type Action = () => Status;
/** The first sample from `from` on with the truth that is looked for, or else `to`. */
type Search = (from: number, to: number) => number;

const MAX_INSTANT_ROUNDS = 100_000;
const STEPS_PER_CHECKPOINT = 1 << 14;

export function matchPattern(pattern: Pattern, hooks: MatchHooks, maxBytes: number): Matches {
  const budget = new MemoryBudget(maxBytes, "captures", "match a window of cycles");
  return new Matcher(pattern, hooks, budget).run();
}

/**
 * Runs each instance to its end before the next one starts. That equals running them side by side, since the
 * oldest takes a channel's event and so never depends on a younger one, and it lets a wait jump to its event.
 */
class Matcher {
  readonly #pattern: Pattern;
  readonly #hooks: MatchHooks;
  /** By channel, a bit for each sample whose event is taken. */
  readonly #taken: Uint8Array[] = [];
  readonly #captured: WordColumn;
  #sharedEvents = 0;
  #stepsRun = 0;
  #instance = 0;
  #at = 0;
  /** The first sample that the instance may not reach. */
  #deadline = 0;

  constructor(pattern: Pattern, hooks: MatchHooks, budget: MemoryBudget) {
    this.#pattern = pattern;
    this.#hooks = hooks;
    this.#captured = new WordColumn(3, budget);
  }

  run(): Matches {
    const { steps, from, to, timeout = to } = this.#pattern;
    const trigger = steps[0]?.kind === "wait" ? steps[0].condition : undefined;
    const findStart = this.#search(trigger ?? { constant: 1 }, true);
    const runInstance = this.#sequence(steps.slice(trigger ? 1 : 0));
    const column = (): Int32Array => new Int32Array(Math.max(0, to - from));
    const [starts, ends, statuses] = [column(), column(), column()];
    for (let start = findStart(from, to); start < to; start = findStart(start + 1, to)) {
      this.#at = start;
      this.#deadline = Math.min(start + timeout, to);
      statuses[this.#instance] = runInstance();
      starts[this.#instance] = start;
      ends[this.#instance++] = Math.min(this.#at, to - 1);
    }
    return {
      starts: starts.subarray(0, this.#instance),
      ends: ends.subarray(0, this.#instance),
      statuses: statuses.subarray(0, this.#instance),
      captured: new Int32Array(this.#captured.words.buffer, 0, 3 * this.#captured.rows),
      sharedEvents: this.#sharedEvents,
    };
  }

  #sequence(steps: Step[]): Action {
    const actions = steps.map((step) => this.#action(step));
    return () => {
      if (++this.#stepsRun % STEPS_PER_CHECKPOINT === 0) this.#hooks.checkpoint();
      let status: Status = Status.ok;
      for (let at = 0; at < actions.length && status === Status.ok; at++) status = actions[at]!();
      return status;
    };
  }

  #action(step: Step): Action {
    switch (step.kind) {
      case "wait":
        return this.#wait(step);
      case "delay": {
        const [count, findFailure] = [this.#value(step.count), this.#guard(step.guard)];
        return () => {
          const end = this.#at + count(this.#at);
          return this.#moveTo(end, findFailure, this.#at + 1, end + 1);
        };
      }
      case "capture":
        return () => {
          const row = this.#captured.addRow();
          this.#captured.words[row] = this.#instance;
          this.#captured.words[row + 1] = step.capture;
          this.#captured.words[row + 2] = this.#at;
          return Status.ok;
        };
      case "require": {
        const holds = this.#value(step.condition);
        return () => (holds(this.#at) ? Status.ok : Status.violated);
      }
      case "branch": {
        const holds = this.#value(step.condition);
        const [ifTrue, ifFalse] = [this.#sequence(step.ifTrue), this.#sequence(step.ifFalse)];
        return () => (holds(this.#at) ? ifTrue() : ifFalse());
      }
      case "repeat":
        return this.#repeat(this.#sequence(step.body), this.#value(step.count));
      default:
        return this.#loop(this.#sequence(step.body), this.#value(step.condition), step.kind === "while");
    }
  }

  #repeat(body: Action, count: (index: number) => number): Action {
    return () => {
      let status: Status = Status.ok;
      for (let left = count(this.#at); left > 0 && status === Status.ok; left--) status = body();
      return status;
    };
  }

  #loop(body: Action, holds: (index: number) => number, isWhile: boolean): Action {
    return () => {
      for (let instantRounds = 0; instantRounds < MAX_INSTANT_ROUNDS; ) {
        if (isWhile && !holds(this.#at)) return Status.ok;
        const before = this.#at;
        const status = body();
        if (status !== Status.ok || (!isWhile && holds(this.#at))) return status;
        instantRounds = this.#at === before ? instantRounds + 1 : 0;
      }
      throw new UserError(`Infinite loop: a loop never ends at sample ${this.#at}: its body needs a wait or a delay`);
    };
  }

  #wait({ condition, guard, channel }: Wait): Action {
    const [findEvent, findFailure] = [this.#search(condition, true), this.#guard(guard)];
    const channelAt = channel && this.#value(channel);
    const isFixed = !("call" in condition);
    // The last search found nothing free before its event. Without that, each instance of a backlog would step over
    // the same taken events again.
    const last = { taken: undefined as Uint8Array | undefined, from: 0, event: 0, passed: false };
    return () => {
      const taken = channelAt && this.#takenOn(channelAt(this.#at));
      const from = this.#at + 1;
      const resumes = isFixed && last.taken === taken && last.from <= from;
      let event = findEvent(resumes ? Math.max(from, last.event) : from, this.#deadline);
      while (taken && event < this.#deadline && taken[event >> 3]! & (1 << (event & 7))) {
        event = findEvent(event + 1, this.#deadline);
      }
      const status = this.#moveTo(event, findFailure, this.#at, event);
      const passed = status === Status.ok;
      if (passed && taken) taken[event >> 3]! |= 1 << (event & 7);
      else if (passed && last.passed && last.event === event) this.#sharedEvents++;
      last.taken = taken;
      last.from = from;
      last.event = event;
      last.passed = passed;
      return status;
    };
  }

  #takenOn(channel: number): Uint8Array {
    this.#taken[channel] ??= new Uint8Array((this.#pattern.to >> 3) + 1);
    return this.#taken[channel];
  }

  /** Moves on to `end`, unless the guard fails in the given samples or the deadline comes first. */
  #moveTo(end: number, findFailure: Search | undefined, guardFrom: number, guardTo: number): Status {
    const guarded = Math.min(guardTo, this.#deadline);
    const failure = findFailure ? findFailure(guardFrom, guarded) : guarded;
    if (failure < guarded) {
      this.#at = failure;
      return Status.violated;
    }
    this.#at = Math.min(end, this.#deadline);
    return end < this.#deadline ? Status.ok : Status.timeout;
  }

  #guard(guard: Operand | undefined): Search | undefined {
    return guard && this.#search(guard, false);
  }

  #search(operand: Operand, truth: boolean): Search {
    if ("wave" in operand) return searchOf(this.#pattern.waves[operand.wave]!, truth);
    if ("constant" in operand) return Boolean(operand.constant) === truth ? Math.min : (_from, to) => to;
    const value = this.#value(operand);
    return (from, to) => {
      let index = from;
      while (index < to && Boolean(value(index)) !== truth) index++;
      return Math.min(index, to);
    };
  }

  #value(operand: Operand): (index: number) => number {
    if ("constant" in operand) return () => operand.constant;
    if ("call" in operand) {
      return (index) => this.#hooks.call(operand.call, index, this.#instance, this.#takeCaptured());
    }
    const wave = this.#pattern.waves[operand.wave]!;
    return (index) => wave[index]!;
  }

  #takeCaptured(): number[] {
    const { words, rows } = this.#captured;
    this.#captured.rows = 0;
    return rows === 0 ? [] : [...words.subarray(0, 3 * rows)];
  }
}

/** Looks the answer up in a table, however far away it is. */
function searchOf(wave: Uint8Array, truth: boolean): Search {
  const next = new Int32Array(wave.length);
  const wanted = Number(truth);
  for (let index = wave.length - 1, found = wave.length; index >= 0; index--) {
    if (wave[index] === wanted) found = index;
    next[index] = found;
  }
  return (from, to) => (from < to ? Math.min(next[from]!, to) : to);
}
