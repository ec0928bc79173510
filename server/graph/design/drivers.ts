// Follows a net through ports to the statements that drive it.
import type { Block, Instance, Link, Path, Statement } from "../../syntax/design/design.ts";
import type { Frame, Library } from "./locate.ts";

export interface Drivers {
  readonly drivers: Statement[];
  /** The port connections on the way to them. */
  readonly through: Statement[];
  readonly notes: string[];
}

/** Ends the search in a module that instantiates itself. */
const MAX_STEPS = 5000;

/** `frame` declares the first name of `path`. */
export async function findDrivers(library: Library, frame: Frame, path: Path): Promise<Drivers> {
  const search = new Search(library);
  await search.from(frame, path);
  const distinct = (statements: Statement[]): Statement[] => [
    ...new Map(statements.map((each) => [`${each.file}:${each.line}`, each])).values(),
  ];
  return { drivers: distinct(search.drivers), through: distinct(search.through), notes: [...search.notes] };
}

/** Whether one is the other, or a member of it. */
function overlaps(a: Path, b: Path): boolean {
  return a.every((name, at) => at >= b.length || name === b[at]);
}

/** The links of a port: by name, by order, or else by `.*`. */
function linksTo(links: readonly Link[], port: string, ports: readonly string[]): Link[] {
  const own = links.filter((link) => link.port === port || link.port === ports.indexOf(port));
  const wildcard = links.find((link) => link.port === "*");
  return own.length === 0 && wildcard ? [{ ...wildcard, nets: [[port]], isWiring: true }] : own;
}

class Search {
  readonly drivers: Statement[] = [];
  readonly through: Statement[] = [];
  readonly notes = new Set<string>();
  private readonly seen = new Set<string>();

  constructor(private readonly library: Library) {}

  async from(frame: Frame, path: Path): Promise<void> {
    const key = `${placeOf(frame)} ${path.join(".")}`;
    if (this.seen.has(key)) return;
    if (this.seen.size >= MAX_STEPS) return void this.notes.add("the net goes on through too many ports to follow");
    this.seen.add(key);
    if (this.overridden(frame, path[0]!)) return;
    await this.within(frame, path);
    await this.above(frame, path);
    await this.byFullName(frame, path);
  }

  private overridden({ block, instance }: Frame, name: string): boolean {
    if (block.signals.get(name)?.direction !== "parameter" || !instance) return false;
    const names = [...block.signals].filter(([, { direction }]) => direction === "parameter").map(([each]) => each);
    const links = linksTo(instance.parameters, name, names);
    this.drivers.push(...links.map(({ at }) => at));
    return links.length > 0;
  }

  /** The block's own statements and instances, and those of the blocks in it that do not hide the name. */
  private async within(frame: Frame, path: Path): Promise<void> {
    const { writes, instances, blocks } = frame.block;
    for (const write of writes) if (overlaps(write.path, path)) this.drivers.push(write.at);
    for (const instance of instances) await this.into(frame, instance, path);
    for (const block of blocks) {
      if (!block.signals.has(path[0]!)) await this.within({ block, parent: frame, isModule: false }, path);
    }
  }

  private async into(parent: Frame, instance: Instance, path: Path): Promise<void> {
    const joined = instance.links.filter(({ port, nets }) => port === "*" || nets.some((net) => overlaps(net, path)));
    if (joined.length === 0) return;
    const block = instance.isCall
      ? routineNamed(parent, instance.type)
      : (await this.library.modulesNamed(instance.type, parent.block.file))[0];
    if (!block) {
      const { file, line } = joined[0]!.at;
      if (!instance.isCall)
        this.notes.add(`it is connected at ${file}:${line} to ${instance.type}, whose source is not here`);
      return;
    }
    for (const port of block.ports) {
      if (!/^(?:output|inout)$/.test(block.signals.get(port)?.direction ?? "")) continue;
      for (const { nets, at } of linksTo(instance.links, port, block.ports)) {
        const net = nets.find((each) => overlaps(each, path));
        if (net && instance.isCall) this.drivers.push(at);
        else if (net)
          await this.across(at, { block, parent, instance, isModule: true }, [port, ...path.slice(net.length)]);
      }
    }
  }

  /** Up through an input port. */
  private async above({ block, parent, instance, isModule }: Frame, [port = "", ...members]: Path): Promise<void> {
    if (!/^(?:input|inout)$/.test(block.signals.get(port)?.direction ?? "")) return;
    if (!isModule) return void this.notes.add(`it is an argument of ${block.name}, and is set by each call`);
    if (!parent || !instance) return void this.notes.add(`it comes from outside, through ${block.name}'s port ${port}`);
    const links = linksTo(instance.links, port, block.ports).filter(
      ({ nets, isWiring }) => !isWiring || nets.length > 0,
    );
    if (links.length === 0) this.notes.add(`the port ${port} of ${instance.name} is not connected`);
    for (const { nets, isWiring, at } of links) {
      if (!isWiring) this.drivers.push(at);
      for (const net of nets) await this.across(at, declarerOf(parent, net[0]!), [...net, ...members], true);
    }
  }

  /** A connection counts if it leads to a driver. That of the signal's own input always does, since it may be the wrong one. */
  private async across(at: Statement, frame: Frame, path: Path, counts = false): Promise<void> {
    const [drivers, hops] = [this.drivers.length, this.through.length];
    await this.from(frame, path);
    if (counts || this.drivers.length > drivers) this.through.splice(hops, 0, at);
  }

  /** Drivers in the frames around, which name it as `dut.x` or, for an interface, `bus.x`. */
  private async byFullName(frame: Frame, path: Path): Promise<void> {
    const name = frame.instance?.name ?? frame.block.name;
    // What lies in a block without a label is named as if it lay around it.
    const isHidden = !name && frame.block.signals.has(path[0]!);
    if (frame.parent && !isHidden) await this.from(frame.parent, name ? [name, ...path] : path);
    else if (!frame.parent && path.length > 1) await this.within(frame, [name, ...path]);
  }
}

function placeOf({ parent, instance, block }: Frame): string {
  return `${parent ? placeOf(parent) : ""}/${instance?.name ?? parent?.block.blocks.indexOf(block)}:${block.name}`;
}

/** The frame in which a name is declared, or else its module. */
function declarerOf(frame: Frame, name: string): Frame {
  const isHere = frame.block.signals.has(name) || frame.block.instances.some((each) => each.name === name);
  return isHere || frame.isModule || !frame.parent ? frame : declarerOf(frame.parent, name);
}

function routineNamed({ block, parent, isModule }: Frame, name: string): Block | undefined {
  return (
    block.blocks.find((each) => each.name === name) ?? (parent && !isModule ? routineNamed(parent, name) : undefined)
  );
}
