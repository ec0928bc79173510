/** Lines are 1-based. */
export interface Statement {
  readonly file: string;
  readonly line: number;
  /** Only if it goes on past `line`. */
  readonly end_line?: number;
  readonly text: string;
}

/** An interface's port, and a `ref`, count as `inout`. */
export type Direction = "input" | "output" | "inout" | "parameter";

/** `a.b` for `a.b[i]`: selects are left out. */
export type Path = readonly string[];

export interface SignalDeclaration {
  readonly at: Statement;
  readonly direction: Direction | undefined;
}

export interface Write {
  readonly path: Path;
  readonly at: Statement;
}

export interface Link {
  /** The port's name or place, or `*`. */
  readonly port: string | number;
  readonly nets: readonly Path[];
  /** False if the expression computes something, and so is a driver itself. */
  readonly isWiring: boolean;
  readonly at: Statement;
}

/** Of a module. A call of a task is one without a name, since arguments connect as ports do. */
export interface Instance {
  readonly name: string;
  readonly type: string;
  readonly isCall: boolean;
  readonly links: readonly Link[];
  readonly parameters: readonly Link[];
}

/** A file, a module, a generate block, a named block, a task or a function: whatever can be a scope of a dump. */
export interface Block {
  /** Empty for a file, and for a generate block without a label. */
  readonly name: string;
  readonly file: string;
  readonly signals: Map<string, SignalDeclaration>;
  readonly ports: string[];
  readonly writes: Write[];
  readonly instances: Instance[];
  readonly blocks: Block[];
  /** The files that it includes, as written. */
  readonly includes: string[];
}

export interface Design {
  /** With interfaces, programs and packages. */
  readonly modules: Block[];
  /** What lies outside those, for a module that includes the file. */
  readonly loose: Block;
}
