// The little that is known of libraries: how the project's values come back out of their collections.
import { words } from "../../syntax/words.ts";
import type { GraphFile } from "../file.ts";
import { eitherOf, type Holder, type Library, library, OPAQUE, type Value } from "./values.ts";

/** Methods of collections, by what they give. */
interface Methods {
  readonly held: ReadonlySet<string>;
  /** Another collection of the same things. */
  readonly same: ReadonlySet<string>;
  /** The same, of another type, which may pick another overload. */
  readonly converted?: Readonly<Record<string, string>>;
  /** A wrapper around one of them. */
  readonly wrapped?: ReadonlySet<string>;
  /** Those that pass what is held to a callback. */
  readonly visit: ReadonlySet<string>;
  /** A map passes its values first too. */
  readonly visitsMaps?: boolean;
}

const METHODS: Readonly<Record<string, Methods>> = {
  javascript: {
    held: words("get pop shift find findLast at deref"),
    same: words("filter slice splice concat sort toSorted reverse toReversed"),
    visit: words("forEach map flatMap filter find findLast findIndex some every sort then"),
    visitsMaps: true,
  },
  python: { held: words("get pop popleft setdefault"), same: words("copy"), visit: words("") },
  java: {
    held: words(
      "get getOrDefault computeIfAbsent next poll peek pop take getFirst getLast removeFirst removeLast orElse orElseGet orElseThrow",
    ),
    same: words("filter sorted distinct limit skip subList"),
    converted: { stream: "Stream", iterator: "Iterator", listIterator: "ListIterator", toList: "List" },
    wrapped: words("findFirst findAny"),
    visit: words("forEach map flatMap filter anyMatch allMatch noneMatch ifPresent removeIf"),
  },
  rust: {
    held: words(
      "unwrap expect unwrap_or unwrap_or_else unwrap_or_default borrow borrow_mut into_inner or_insert or_insert_with or_default",
    ),
    same: words(`iter iter_mut into_iter drain rev skip take filter peekable cloned copied clone as_ref as_mut as_deref as_slice
      to_vec ok map_err context with_context entry`),
    wrapped: words(
      "get get_mut first last last_mut next peek pop pop_front pop_back front back find lock read write upgrade ok_or ok_or_else",
    ),
    visit: words("map and_then filter filter_map flat_map for_each any all find position retain is_some_and"),
  },
};

/** Types of two arguments whose second is an error or the like, where a map has its values. */
const HOLDS_FIRST = /Result$|Generator$|Iterator$/;
/** Types whose arguments say nothing of what their methods give. */
const HOLDS_NOTHING =
  /^(?:Callable|Function|BiFunction|Class|[Tt]ype|[Tt]uple|PhantomData|ReturnType|Parameters|Exclude|Extract)$/;

function isMap({ name, typeArguments }: Library): boolean {
  return typeArguments.length === 2 && !HOLDS_FIRST.test(name);
}

export function heldBy(collection: Value): Value {
  if (collection.is === "tuple") return eitherOf(collection.parts);
  if (collection.is !== "library" || HOLDS_NOTHING.test(collection.name)) return OPAQUE;
  return collection.typeArguments[isMap(collection) ? 1 : 0] ?? OPAQUE;
}

/** An element, or one of several results. */
export function partOf(value: Value, { conventions }: GraphFile): Value {
  return conventions.librariesAreClosed && value.is === "library" && value.typeArguments.length === 0
    ? library("")
    : heldBy(value);
}

export function iteratedBy(collection: Value, { conventions }: GraphFile): Value {
  if (collection.is !== "library") return heldBy(collection);
  if (!isMap(collection))
    return conventions.librariesAreClosed && collection.name !== "chan" ? library("") : heldBy(collection);
  return conventions.iteratesKeys ? collection.typeArguments[0]! : { is: "tuple", parts: collection.typeArguments };
}

/** Rust's pointers, which have a few methods of their own, and its guards, which pass on even those. */
const POINTERS = words("Box Rc Arc Pin Cow");
const GUARDS = words("Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard ManuallyDrop");
const POINTER_METHODS = words("clone as_ref as_mut");

/** What Rust finds behind pointers and guards, as it looks for an element or for the member named. */
export function dereferenced(value: Value, asker: GraphFile, member: string = ""): Value {
  if (!asker.conventions.dereferences || value.is !== "library") return value;
  const passesOn = GUARDS.has(value.name) || (POINTERS.has(value.name) && !POINTER_METHODS.has(member));
  const [held] = value.typeArguments;
  return passesOn && held ? dereferenced(held, asker, member) : value;
}

/** The standard containers of Rust and C++, which have only their own members. */
const CONTAINER =
  /^(?:Array|Option|Result|Vec\w*|\w*(?:Map|Set|List|Heap|Iter|Iterator)|(?:\w+_)?(?:multi)?(?:map|set|list|queue)|vector|array|deque|span|stack|pair)$/;

/** The project's types that a library's generic type may be a smart pointer to, as `Data<State>` and `RefPtr<Node>` are. */
export function pointees(value: Value, asker: GraphFile): Holder[] {
  if (value.is !== "library" || !asker.conventions.hasSmartPointers || CONTAINER.test(value.name)) return [];
  return value.typeArguments.flatMap((held) => (held.is === "table" ? held : pointees(held, asker)));
}

export function memberOfLibrary(owner: Library, name: string, { family }: GraphFile): Value {
  const methods = METHODS[family];
  if (name === "length") return library("");
  if (owner.typeArguments.length === 0 || !methods) return library(isPrimitive(owner) ? "" : name, [], owner.package);
  const held = heldBy(owner);
  const visitor: Value = { is: "function", result: () => OPAQUE, parameter: (index) => (index === 0 ? held : OPAQUE) };
  const visits = methods.visit.has(name) && (methods.visitsMaps || !isMap(owner));
  return {
    is: "function",
    result: () => resultOfMethod(owner, name, methods),
    parameter: (index) => (visits && index === 0 ? visitor : OPAQUE),
  };
}

function resultOfMethod(owner: Library, name: string, methods: Methods): Value {
  const held = heldBy(owner);
  const array = (of: Value): Value => library("Array", [of]);
  if (methods.held.has(name)) return held;
  if (methods.same.has(name)) return owner;
  if (methods.converted && Object.hasOwn(methods.converted, name))
    return library(methods.converted[name]!, owner.typeArguments);
  // `await` and `unwrap` both see through this one.
  if (methods.wrapped?.has(name)) return library("Promise", [held]);
  if (name === "values" || name === "values_mut") return array(held);
  if (name === "enumerate") return array({ is: "tuple", parts: [library(""), held] });
  if (!isMap(owner)) return OPAQUE;
  if (name === "keys" || name === "keySet") return array(owner.typeArguments[0]!);
  return name === "items" || name === "entries" ? array({ is: "tuple", parts: owner.typeArguments }) : OPAQUE;
}

const PRIMITIVE = /^(?:|str|[Ss]tring|bool|char|[Ii]nt|[iuf](?:\d+|size))$/;

function isPrimitive({ name }: Library): boolean {
  return PRIMITIVE.test(name);
}

const STANDS_IN = /^(?:TypeVar|NewType|Object|\w*(?:Proxy|Mock))$/;

/** A library's constructor makes one of its own things. Any other function may hand back one of the project's. */
export function resultOfLibrary(callee: Library, { conventions }: GraphFile): Value {
  const makesOwn =
    conventions.librariesAreClosed ||
    isPrimitive(callee) ||
    /^(?:[A-Z][a-z]|(?:new|list|dict|set|tuple|int|open)$)/.test(callee.name);
  return makesOwn && !STANDS_IN.test(callee.name) ? library(callee.name) : OPAQUE;
}
