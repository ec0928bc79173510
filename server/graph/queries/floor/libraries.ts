// When a site that seems to lead out of the workspace really does.
import { builtinModules } from "node:module";
import { words } from "../../../syntax/words.ts";
import { conventionsOf } from "../../conventions.ts";
import { familyOf } from "../../families.ts";
import type { GraphSymbol } from "../../model.ts";
import type { Meaning } from "../../namings.ts";
import type { Project } from "../answer.ts";
import { occurrencesIn, wordIn } from "./occurrences.ts";

interface Packages {
  isStandard(name: string): boolean;
  /** Where a type may be named with no import, as in a comment: whether the platform has it. */
  isGlobalType?(name: string): boolean;
  /** The files that name a project's dependencies. */
  readonly manifest: RegExp;
}

const NODE: ReadonlySet<string> = new Set(builtinModules);
const PLATFORM_TYPE: RegExp =
  /^(?:[a-z]|$|HTML|SVG|DOM|CSS|Readonly|RegExp|Node|Canvas|WebGL|Async)|(?:Element|Event|Like|Iterator|Iterable|Generator|Document|Window|Storage)$/;
const PYTHON: ReadonlySet<string> =
  words(`__future__ _thread abc argparse array ast asyncio atexit base64 binascii bisect
  builtins bz2 calendar cmath cmd code codecs collections colorsys concurrent configparser contextlib contextvars copy
  copyreg cProfile csv ctypes curses dataclasses datetime dbm decimal difflib dis doctest email encodings enum errno
  faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc getopt getpass gettext glob graphlib grp gzip
  hashlib heapq hmac html http imaplib importlib inspect io ipaddress itertools json keyword linecache locale logging lzma
  mailbox marshal math mimetypes mmap msvcrt multiprocessing netrc numbers operator optparse os pathlib pdb pickle pkgutil
  platform plistlib poplib posixpath pprint pstats pty pwd pydoc queue quopri random re readline reprlib resource runpy sched
  secrets select selectors shelve shlex shutil signal site smtplib socket socketserver sqlite3 ssl stat statistics string
  struct subprocess sys sysconfig syslog tarfile tempfile termios textwrap threading time timeit tkinter token tokenize
  tomllib traceback tracemalloc tty types typing unicodedata unittest urllib uuid venv warnings wave weakref webbrowser
  winreg wsgiref xml xmlrpc zipfile zipimport zlib zoneinfo`);

/** Where an import is a path, and so may be ours by a rule that we do not know. A namespace that nothing declares is not. */
const PACKAGES: Readonly<Record<string, Packages>> = {
  javascript: {
    isStandard: (name) => /^(?:node|bun|npm|jsr|https?):/.test(name) || NODE.has(name),
    isGlobalType: (name) => name in globalThis || PLATFORM_TYPE.test(name),
    manifest: /(?:^|\/)(?:package\.json|deno\.jsonc?)$/,
  },
  python: {
    isStandard: (name) => PYTHON.has(name),
    manifest:
      /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg)|Pipfile|environment\.ya?ml)$|requirements[^.]*\.(?:txt|in)$/,
  },
  go: { isStandard: (name) => /^[^./]+(?:\/|$)/.test(name), manifest: /(?:^|\/)go\.mod$/ },
  rust: { isStandard: (name) => /^(?:std|core|alloc|proc_macro)$/.test(name), manifest: /(?:^|\/)Cargo\.toml$/ },
  lua: { isStandard: (name) => /^(?:ffi|bit|jit|utf8|debug|coroutine)$/.test(name), manifest: /\.rockspec$/ },
};
/** A manifest's line that names the project itself, or a package in one of its folders. */
const NAMES_OWN: RegExp =
  /^\s*"?(?:name|module|packages?|py_modules|include|source)\b|\b(?:workspace|file|link):|\bpath\s*=|=>\s*\.|^-e /;

const TYPE_NAME: RegExp = /^(?:|[A-Z]\w*|str|bytes|int|float|list|dict|set|frozenset|tuple|open|string|number|array)$/;
/** Types that stand for others, or say nothing. */
const NO_TYPE: RegExp = /^(?:[A-Z]|_G|Any|Self|Object|Record|Partial|Required|Pick|Omit|ReturnType|InstanceType)$/;
/** Types that any class has by having their methods. */
const ABSTRACT_TYPE: RegExp = /^(?:(?:Mutable)?(?:Mapping|Sequence)|(?:Mutable|Abstract)Set|(?:Text|Binary)?IO)$/;

const named: WeakMap<Project, Map<string, boolean>> = new WeakMap();

export function provesLibrary(project: Project, family: string, meaning: Meaning & { is: "library" }): boolean {
  const { owner, package: from } = meaning;
  if (conventionsOf(family).isDynamic && ABSTRACT_TYPE.test(owner ?? "")) return false;
  if (from !== undefined && PACKAGES[family]?.isStandard(from)) return true;
  if (from !== undefined && !isDependency(project, family, from)) return false;
  if (owner === undefined || owner === from) return true;
  // A type that the workspace declares too may have come by an import that was not understood.
  const isDeclared = ({ language, isData }: GraphSymbol): boolean => !isData && familyOf(language) === family;
  if (from === undefined && /^[A-Z]/.test(owner) && project.graph.symbolsNamed(owner).some(isDeclared)) return false;
  if (from === undefined && PACKAGES[family]?.isGlobalType?.(owner) === false) return false;
  return !NO_TYPE.test(owner) && (!conventionsOf(family).isDynamic || TYPE_NAME.test(owner));
}

/** Whether a symbol may be called as a member of a library's type. */
export function extendsLibrary(symbol: GraphSymbol, owner: GraphSymbol | undefined): boolean {
  const { language, kind, name, signature } = symbol;
  const { extendsLibraries, reopensLibraries, extendsProtocols } = conventionsOf(language);
  if (!(extendsLibraries || reopensLibraries) || (kind !== "function" && kind !== "method")) return false;
  if (signature.includes(`.${name}`) && !reopensLibraries) return true;
  if (/\(\s*this\s/.test(signature)) return true;
  return (
    kind === "method" && (!owner || owner.kind === "trait" || (extendsProtocols === true && owner.kind !== "class"))
  );
}

function isDependency(project: Project, family: string, name: string): boolean {
  const manifest = PACKAGES[family]?.manifest;
  if (!manifest) return true;
  const known = named.get(project) ?? new Map<string, boolean>();
  named.set(project, known);
  const key = `${family} ${name}`;
  if (!known.has(key)) {
    const isNamed = (spelling: string): boolean =>
      project
        .filesWithClue(wordIn(spelling) ?? spelling)
        .filter((file) => manifest.test(file))
        .some((file) => occurrencesIn(project.linesOf(file), spelling).some(({ text }) => !NAMES_OWN.test(text)));
    known.set(key, /^(?:@[^/]+\/)?\w/.test(name) && !name.startsWith("@/") && spellingsOf(name, family).some(isNamed));
  }
  return known.get(key)!;
}

/** By family, how a manifest spells a package, where that is not as `Flask-Login` does `flask_login`. */
const SPELLINGS: Readonly<Record<string, (name: string) => string[]>> = {
  javascript: (name) => [`"${name}"`],
  go: (name) => [3, 2].map((length) => name.split("/").slice(0, length).join("/")),
};

function spellingsOf(name: string, family: string): string[] {
  if (SPELLINGS[family]) return SPELLINGS[family](name);
  const dashed = name.replaceAll("_", "-");
  return [...new Set([name, dashed, dashed.replace(/\b\w/g, (letter) => letter.toUpperCase())])];
}
