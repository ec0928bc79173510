// Finds the blocks of a design that a dump's scopes stand for.
import type { Block, Instance } from "../../syntax/design/design.ts";

export interface Library {
  /** Every module of this name with its includes in place, the nearest to a file first. */
  modulesNamed(name: string, near: string): Promise<Block[]>;
}

export interface DumpScope {
  readonly name: string;
  /** Of its signals and scopes. */
  readonly members: readonly string[];
}

/** A block, where it stands in the simulated hierarchy. */
export interface Frame {
  readonly block: Block;
  readonly parent: Frame | undefined;
  /** For a module below the top, what made it in the parent. */
  readonly instance?: Instance | undefined;
  readonly isModule: boolean;
}

export interface Located {
  /** The innermost that was found. */
  readonly frame: Frame | undefined;
  /** The names below it, the signal's last. It declares the first of them, unless there is a `failure`. */
  readonly rest: readonly string[];
  readonly failure?: string;
  /** How well the names on the way agree with the dump. */
  readonly fit: number;
  /** The files of modules that fit as well as one that was chosen. */
  readonly rivals: readonly string[];
}

/** What simulators call a block without a label. */
const UNNAMED = /^(?:genblk\d+|unnamedblk[\d_]+|\$\w+|_?unnamed.*|#.*|)$/;
const FOUND = 1e6;

function withoutIndex(name: string): string {
  return name.replace(/[\\\s]/g, "").replace(/(?:\[[^\]]*\]|\(\d+\))+$/, "");
}

/** The block and its generate blocks without a label, which a dump may leave out of a path. */
function* withUnnamed(frame: Frame): Iterable<Frame> {
  yield frame;
  for (const block of frame.block.blocks)
    if (!block.name) yield* withUnnamed({ block, parent: frame, isModule: false });
}

export function moduleOf(frame: Frame): Frame {
  return frame.isModule || !frame.parent ? frame : moduleOf(frame.parent);
}

/** `scopes` run from the top of the dump, and `near` is the dump's own path. */
export async function locate(
  library: Library,
  scopes: readonly DumpScope[],
  signal: string,
  near: string,
): Promise<Located> {
  const walk = new Walk(library, scopes, signal);
  const from = async (names: readonly string[], depth: number): Promise<Located | undefined> => {
    const tops = (await Promise.all(names.map((name) => library.modulesNamed(withoutIndex(name), near)))).flat();
    const frames = tops.map((block) => ({ block, parent: undefined, isModule: true }));
    return frames.length > 0 ? walk.best(frames, depth) : undefined;
  };
  // Verilator, and some test benches, put a scope of their own above the design.
  for (const [depth, { name }] of scopes.entries()) {
    const located = await from([name], depth);
    if (located) return located;
  }
  // Verilator's holds the top module's ports.
  const port = scopes[0]?.name === "TOP" ? await from(scopes[0].members, 0) : undefined;
  if (port && !port.failure) return port;
  const top = scopes.find(({ name }) => name !== "TOP")?.name;
  const failure = top ? `no Verilog file of the workspace declares a module ${top}` : "it lies in no module's scope";
  return { frame: undefined, rest: [signal], failure, fit: 0, rivals: [] };
}

class Walk {
  constructor(
    private readonly library: Library,
    private readonly scopes: readonly DumpScope[],
    private readonly signal: string,
  ) {}

  /** The best way on from any of the frames that the scope at `depth` may be. The first wins a tie. */
  async best(frames: readonly Frame[], depth: number): Promise<Located> {
    const ways: { frame: Frame; way: Located }[] = [];
    for (const frame of frames) {
      const way = await this.below(frame, depth + 1);
      ways.push({ frame, way: { ...way, fit: way.fit + fitOf(frame, this.scopes[depth]!) } });
    }
    const { frame, way } = ways.reduce((best, each) => (each.way.fit > best.way.fit ? each : best));
    const tied = ways.filter((each) => each.way.fit === way.fit && each.frame.block.file !== frame.block.file);
    return { ...way, rivals: [...tied.map((each) => each.frame.block.file), ...way.rivals] };
  }

  private async below(frame: Frame, depth: number): Promise<Located> {
    const rest = [...this.scopes.slice(depth).map(({ name }) => name), this.signal].map(withoutIndex);
    const name = rest[0]!;
    const frames = [...withUnnamed(frame)];
    const inner = depth < this.scopes.length ? await this.framesNamed(frame, frames, name) : [];
    if (inner.length > 0) return this.best(inner, depth);
    // A struct may be dumped as a scope, or with its members after dots.
    const path = rest.flatMap((part) => part.split(".").map(withoutIndex));
    for (const names of [rest, path]) {
      const holder = frames.find(({ block }) => block.signals.has(names[0]!));
      if (holder) return { frame: holder, rest: names, fit: FOUND, rivals: [] };
    }
    // A loop's variable is listed in the loop's own scope.
    for (let outer = frame; !outer.isModule && outer.parent && depth === this.scopes.length; outer = outer.parent) {
      if (outer.parent.block.signals.has(name)) return { frame: outer.parent, rest, fit: FOUND / 2, rivals: [] };
    }
    const module = moduleOf(frame).block.name;
    const instance = frames.flatMap(({ block }) => block.instances).find((each) => each.name === name);
    const failure = instance
      ? `${name} is an instance of ${instance.type}, which no Verilog file of the workspace declares`
      : `${module} declares no ${name}; it may be implicit, come from a macro, or be from another version of the source`;
    return { frame, rest, failure, fit: 0, rivals: [] };
  }

  private async framesNamed(frame: Frame, frames: readonly Frame[], name: string): Promise<Frame[]> {
    const found: Frame[] = [];
    for (const parent of frames) {
      for (const block of parent.block.blocks)
        if (name && block.name === name) found.push({ block, parent, isModule: false });
      for (const instance of parent.block.instances) {
        if (instance.isCall || instance.name !== name) continue;
        const modules = await this.library.modulesNamed(instance.type, parent.block.file);
        found.push(...modules.map((block) => ({ block, parent, instance, isModule: true })));
      }
    }
    // Simulators number unnamed blocks in different ways, so the number is ignored.
    return found.length === 0 && UNNAMED.test(name) ? [...frames.slice(1), frame] : found;
  }
}

/** A name in the dump that the block lacks tells more than the reverse, since a dump may leave out anything. */
function fitOf(frame: Frame, { members }: DumpScope): number {
  const declared = new Set(
    [...withUnnamed(frame)].flatMap(({ block }) => [
      ...block.signals.keys(),
      ...[...block.instances, ...block.blocks].map(({ name }) => name),
    ]),
  );
  const shared = new Set(members.map(withoutIndex).filter((name) => declared.has(name))).size;
  return shared - (declared.size - shared) / 1024;
}
