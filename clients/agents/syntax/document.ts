import { isDeepStrictEqual } from "node:util";
import { LineError } from "../../../protocol/errors.ts";
import { isRecord } from "../../../protocol/json-rpc.ts";
import { type KeyPath, lineAt, nest, type Syntax } from "./syntax.ts";

/** A configuration's text and its values. Each edit is parsed again, and refused unless only its own value changed. */
export class ConfigDocument {
  private values: Record<string, unknown>;

  constructor(
    private readonly syntax: Syntax,
    public text: string,
  ) {
    this.values = syntax.parse(text);
  }

  get(path: KeyPath): unknown {
    return valueAt(this.values, path);
  }

  /** Nothing if absent; an error if it is something else. */
  table(path: KeyPath): Record<string, unknown> | undefined {
    const value = this.get(path);
    if (value === undefined || isRecord(value)) return value;
    throw this.fault(path, `"${path.at(-1)}" must hold keys and values`);
  }

  /** Empty if absent; an error if it is something else. */
  list(path: KeyPath): unknown[] {
    const value = this.get(path) ?? [];
    if (Array.isArray(value)) return value;
    throw this.fault(path, `"${path.at(-1)}" must be a list`);
  }

  set(path: KeyPath, value: unknown): void {
    if (isDeepStrictEqual(this.get(path), value)) return;
    const expected = structuredClone(this.values);
    const depth = path.findIndex((_, index) => index === path.length - 1 || !this.get(path.slice(0, index + 1)));
    Reflect.set(valueAt(expected, path.slice(0, depth)) as object, path[depth]!, nest(path.slice(depth + 1), value));
    this.accept(this.syntax.set(this.text, path, value), expected, path);
  }

  remove(path: KeyPath): void {
    if (this.get(path) === undefined) return;
    const expected = structuredClone(this.values);
    const parent = valueAt(expected, path.slice(0, -1)) as object;
    if (Array.isArray(parent)) parent.splice(Number(path.at(-1)), 1);
    else Reflect.deleteProperty(parent, path.at(-1)!);
    this.accept(this.syntax.remove(this.text, path), expected, path);
  }

  fault(path: KeyPath, reason: string): LineError {
    return new LineError(lineAt(this.text, this.syntax.offsetOf(this.text, path)), reason);
  }

  private accept(text: string, expected: unknown, path: KeyPath): void {
    const values = this.parsed(text);
    if (!values || !isDeepStrictEqual(essence(values, path), essence(expected, path))) {
      throw this.fault(path, `"${path.join(".")}" cannot be changed here without changing something else`);
    }
    this.text = text;
    this.values = values;
  }

  private parsed(text: string): Record<string, unknown> | undefined {
    try {
      return this.syntax.parse(text);
    } catch {
      return undefined;
    }
  }
}

export function isEmpty(value: unknown): boolean {
  return (isRecord(value) || Array.isArray(value)) && Object.keys(value).length === 0;
}

function valueAt(values: unknown, path: KeyPath): unknown {
  return path.reduce(
    (parent, key) => (Object.hasOwn(Object(parent), key) ? Reflect.get(Object(parent), key) : undefined),
    values,
  );
}

/** A plain copy without the empty parents of `path`: in TOML, those vanish with their last member. */
function essence(values: unknown, path: KeyPath): unknown {
  const copy = structuredClone(values);
  for (let depth = path.length - 1; depth > 0; depth--) {
    const parentPath = path.slice(0, depth);
    if (!isEmpty(valueAt(copy, parentPath))) continue;
    Reflect.deleteProperty(valueAt(copy, parentPath.slice(0, -1)) as object, parentPath.at(-1)!);
  }
  return copy;
}
