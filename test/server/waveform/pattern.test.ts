import fc from "fast-check";
import { expect, test } from "vitest";
import { matchPattern, Status } from "../../../server/waveform/pattern.ts";

const LENGTH = 30;

/** The rules as they are stated: all instances side by side, one cycle at a time, the oldest first. */
function matchPlainly({ steps, waves, from, to, timeout = Infinity }) {
  let now;
  let taken;
  const holds = (operand) => !operand || waves[operand.wave][now] === 1;
  const violation = new Error("violated");
  const demand = (operand) => {
    if (!holds(operand)) throw violation;
  };
  function* run(body, instance) {
    for (const step of body) {
      if (step.kind === "wait") {
        do {
          demand(step.guard);
          yield;
        } while (!holds(step.condition) || taken.has(step.channel?.constant));
        if (step.channel) taken.add(step.channel.constant);
      }
      for (let left = step.count?.constant; left > 0; left--) {
        if (step.kind === "repeat") yield* run(step.body, instance);
        else demand(yield step.guard);
      }
      if (step.kind === "capture") instance.captured.push(step.capture, now);
      if (step.kind === "require") demand(step.condition);
      if (step.kind === "branch") yield* run(holds(step.condition) ? step.ifTrue : step.ifFalse, instance);
      if (step.kind === "until") yield* run(step.body, instance);
      const goesOn = { while: true, until: false }[step.kind];
      while (goesOn !== undefined && holds(step.condition) === goesOn) yield* run(step.body, instance);
    }
  }
  const trigger = steps[0]?.kind === "wait" ? steps[0].condition : undefined;
  const instances = [];
  for (now = from; now < to; now++) {
    taken = new Set();
    if (holds(trigger)) {
      const instance = { start: now, captured: [] };
      instances.push(Object.assign(instance, { running: run(steps.slice(trigger ? 1 : 0), instance) }));
    }
    for (const instance of instances.filter(({ status }) => status === undefined)) {
      instance.end = now;
      try {
        if (now - instance.start >= timeout) instance.status = Status.timeout;
        else instance.last = instance.running.next(instance.last?.value);
        if (instance.last?.done) instance.status = Status.ok;
      } catch (error) {
        if (error !== violation) throw error;
        instance.status = Status.violated;
      }
    }
  }
  return instances.map(({ start, end, status = Status.timeout, captured }) => ({ start, end, status, captured }));
}

const condition = fc.record({ wave: fc.nat(3) });
const guard = fc.option(fc.constant({ wave: 3 }), { nil: undefined, freq: 2 });
const count = fc.record({ constant: fc.nat(3) });
const step = (kind, fields) => fc.record({ kind: fc.constant(kind), ...fields });
const wait = step("wait", {
  condition,
  guard,
  channel: fc.option(fc.record({ constant: fc.nat(1) }), { nil: undefined }),
});
const { steps } = fc.letrec((tie) => ({
  steps: fc.array(tie("step"), { maxLength: 3 }),
  timed: fc.tuple(wait, tie("steps")).map(([first, rest]) => [first, ...rest]),
  step: fc.oneof(
    { maxDepth: 2, depthIdentifier: "steps" },
    fc.oneof(
      wait,
      wait,
      step("delay", { count, guard }),
      step("capture", { capture: fc.nat(2) }),
      step("require", { condition }),
    ),
    step("branch", { condition, ifTrue: tie("steps"), ifFalse: tie("steps") }),
    step("repeat", { count, body: tie("steps") }),
    step("until", { condition, body: tie("timed") }),
    step("while", { condition, body: tie("timed") }),
  ),
}));
const wave = (...levels) =>
  fc.array(fc.constantFrom(...levels), { minLength: LENGTH, maxLength: LENGTH }).map((bits) => Uint8Array.from(bits));
const patterns = fc.record({
  steps,
  waves: fc.tuple(wave(0, 1), wave(0, 1), wave(0, 0, 0, 1), wave(1, 1, 1, 1, 1, 0)),
  from: fc.nat(3),
  to: fc.integer({ min: LENGTH - 3, max: LENGTH }),
  timeout: fc.option(fc.integer({ min: 1, max: 12 }), { nil: undefined, freq: 2 }),
});

test.each(["waveforms", "functions"])("random patterns of %s match as the plain rules say", (kind) => {
  const property = fc.property(patterns, (pattern) => {
    const triples = [];
    const call = (fn, index, _instance, captured) => {
      triples.push(...captured);
      return pattern.waves[fn][index];
    };
    const asCalls = JSON.parse(JSON.stringify(pattern.steps).replaceAll('"wave"', '"call"'));
    const given = kind === "functions" ? { ...pattern, steps: asCalls } : pattern;
    const { starts, ends, statuses, captured } = matchPattern(given, { call, checkpoint() {} }, 2 ** 28);
    const found = Array.from(starts, (start, at) => ({ start, end: ends[at], status: statuses[at], captured: [] }));
    triples.push(...captured);
    for (let at = 0; at < triples.length; at += 3) found[triples[at]].captured.push(triples[at + 1], triples[at + 2]);
    expect(found).toEqual(matchPlainly(pattern));
  });
  fc.assert(property, { seed: 3, numRuns: 1500 });
});

test("a long backlog on one channel is served in order", () => {
  const length = 400_000;
  const responses = Uint8Array.from({ length }, (_, at) => at % 2);
  const steps = [
    { kind: "wait", condition: { constant: 1 } },
    { kind: "wait", condition: { wave: 0 }, channel: { constant: 0 } },
  ];
  const { ends, statuses } = matchPattern(
    { steps, waves: [responses], from: 0, to: length },
    { checkpoint() {} },
    2 ** 28,
  );
  expect([ends[100_000], statuses[199_999], statuses[200_000]]).toEqual([200_001, Status.ok, Status.timeout]);
});
