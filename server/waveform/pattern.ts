import { UserError } from "../../protocol/errors.ts";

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

const MOST_INSTANT_ROUNDS = 100_000;
const STEPS_PER_CHECKPOINT = 1 << 14;

export function matchPattern(pattern: Pattern, hooks: MatchHooks): Matches {
  return new Matcher(pattern, hooks).run();
}

/**
 * Runs each instance to its end before the next one starts. That equals running them side by side, since the
 * oldest takes a channel's event and so never depends on a younger one, and it lets a wait jump to its event.
 */
class Matcher {
  readonly #pattern: Pattern;
  readonly #hooks: MatchHooks;
  readonly #nextTables = new Map<number, Int32Array>();
  /** By channel, the samples whose event is taken. */
  readonly #taken = new Map<number, Set<number>>();
  /** For each wait, its last search, in which nothing before `event` was free. */
  readonly #searches = new Map<Wait, { channel: number | undefined; from: number; event: number; passed: boolean }>();
  readonly #captured: number[] = [];
  #sharedEvents = 0;
  #stepsRun = 0;
  #instance = 0;
  #at = 0;
  /** The first sample that the instance may not reach. */
  #deadline = 0;

  constructor(pattern: Pattern, hooks: MatchHooks) {
    this.#pattern = pattern;
    this.#hooks = hooks;
  }

  run(): Matches {
    const { steps, from, to, timeout = Infinity } = this.#pattern;
    const trigger = steps[0]?.kind === "wait" ? steps[0].condition : { constant: 1 };
    const rest = steps[0]?.kind === "wait" ? steps.slice(1) : steps;
    const [starts, ends, statuses]: [number[], number[], number[]] = [[], [], []];
    for (
      let start = this.#find(trigger, true, from, to);
      start < to;
      start = this.#find(trigger, true, start + 1, to)
    ) {
      this.#at = start;
      this.#deadline = Math.min(start + timeout, to);
      statuses.push(this.#runSteps(rest));
      starts.push(start);
      ends.push(Math.min(this.#at, to - 1));
      this.#instance++;
    }
    return {
      starts: new Int32Array(starts),
      ends: new Int32Array(ends),
      statuses: new Int32Array(statuses),
      captured: new Int32Array(this.#captured),
      sharedEvents: this.#sharedEvents,
    };
  }

  #runSteps(steps: Step[]): Status {
    if (++this.#stepsRun % STEPS_PER_CHECKPOINT === 0) this.#hooks.checkpoint();
    for (const step of steps) {
      const status = this.#runStep(step);
      if (status !== Status.ok) return status;
    }
    return Status.ok;
  }

  #runStep(step: Step): Status {
    switch (step.kind) {
      case "wait":
        return this.#wait(step);
      case "delay": {
        const end = this.#at + this.#evaluate(step.count);
        return this.#moveTo(end, step.guard, this.#at + 1, end + 1);
      }
      case "capture":
        this.#captured.push(this.#instance, step.capture, this.#at);
        return Status.ok;
      case "require":
        return this.#evaluate(step.condition) ? Status.ok : Status.violated;
      case "branch":
        return this.#runSteps(this.#evaluate(step.condition) ? step.ifTrue : step.ifFalse);
      case "repeat": {
        let status: Status = Status.ok;
        for (let left = this.#evaluate(step.count); left > 0 && status === Status.ok; left--) {
          status = this.#runSteps(step.body);
        }
        return status;
      }
      default:
        return this.#loop(step.body, step.condition, step.kind === "while");
    }
  }

  #loop(body: Step[], condition: Operand, isWhile: boolean): Status {
    for (let instantRounds = 0; instantRounds < MOST_INSTANT_ROUNDS; ) {
      if (isWhile && !this.#evaluate(condition)) return Status.ok;
      const before = this.#at;
      const status = this.#runSteps(body);
      if (status !== Status.ok || (!isWhile && this.#evaluate(condition))) return status;
      instantRounds = this.#at === before ? instantRounds + 1 : 0;
    }
    throw new UserError(`a loop never ends at sample ${this.#at}: its body needs a wait or a delay`);
  }

  #wait(step: Wait): Status {
    const channel = step.channel && this.#evaluate(step.channel);
    if (channel !== undefined && !this.#taken.has(channel)) this.#taken.set(channel, new Set());
    const taken = channel === undefined ? undefined : this.#taken.get(channel);
    const last = this.#searches.get(step);
    const from = this.#at + 1;
    // A backlog of waiting instances would otherwise step over the same taken events again and again.
    const resumes = "wave" in step.condition && last && last.channel === channel && last.from <= from;
    let event = this.#find(step.condition, true, resumes ? Math.max(from, last.event) : from, this.#deadline);
    while (event < this.#deadline && taken?.has(event)) {
      event = this.#find(step.condition, true, event + 1, this.#deadline);
    }
    const status = this.#moveTo(event, step.guard, this.#at, event);
    this.#searches.set(step, { channel, from, event, passed: status === Status.ok });
    if (status !== Status.ok) return status;
    if (taken) taken.add(event);
    else if (last?.passed && last.event === event) this.#sharedEvents++;
    return status;
  }

  /** Moves on to `end`, unless the guard fails in the given samples or the deadline comes first. */
  #moveTo(end: number, guard: Operand | undefined, guardFrom: number, guardTo: number): Status {
    const guarded = Math.min(guardTo, this.#deadline);
    const failure = guard ? this.#find(guard, false, guardFrom, guarded) : guarded;
    if (failure < guarded) {
      this.#at = failure;
      return Status.violated;
    }
    this.#at = Math.min(end, this.#deadline);
    return end < this.#deadline ? Status.ok : Status.timeout;
  }

  /** The first sample from `from` on at which the operand has the given truth, or `to`. */
  #find(operand: Operand, truth: boolean, from: number, to: number): number {
    if (from >= to) return to;
    if ("wave" in operand) return Math.min(to, this.#nextTable(operand.wave, truth)[from]!);
    if ("constant" in operand) return Boolean(operand.constant) === truth ? from : to;
    let index = from;
    while (index < to && Boolean(this.#evaluate(operand, index)) !== truth) index++;
    return index;
  }

  #nextTable(wave: number, truth: boolean): Int32Array {
    const key = 2 * wave + Number(truth);
    let table = this.#nextTables.get(key);
    if (table) return table;
    const values = this.#pattern.waves[wave]!;
    table = new Int32Array(values.length);
    for (let index = values.length - 1, next = values.length; index >= 0; index--) {
      if ((values[index] !== 0) === truth) next = index;
      table[index] = next;
    }
    this.#nextTables.set(key, table);
    return table;
  }

  #evaluate(operand: Operand, index: number = this.#at): number {
    if ("wave" in operand) return this.#pattern.waves[operand.wave]![index]!;
    if ("constant" in operand) return operand.constant;
    return this.#hooks.call(operand.call, index, this.#instance, this.#captured.splice(0));
  }
}
