// A Vue, Svelte or Astro file is a component: a symbol that is its default export, and that its markup's uses start at.
import { pascalCase } from "../../embedded/statements.ts";
import {
  call,
  element,
  instance,
  likely,
  member,
  name,
  space,
  symbolValue,
  tableValue,
  UNKNOWN,
} from "../expression.ts";
import type { Recorder } from "../recorder.ts";
import { addBinding, Table } from "../scope.ts";
import { FoundSymbol } from "../symbols.ts";
import { Op } from "../terms.ts";

/** The options of Vue, and of its stores, whose members all end up on one `this`. */
const GROUPS = ["methods", "computed", "watch", "actions", "getters", "components"];

/** The components that Vue's templates may use with no import, once they are registered or Nuxt has found them. */
const GLOBAL_COMPONENTS = "(components)";

export function joinOptions(options: Table): void {
  for (const key of GROUPS) {
    const group = options.members.get(key)?.[0]?.value;
    if (group?.op !== Op.table) continue;
    // A watcher is named after what it watches.
    if (key !== "watch") options.bases.push(instance(group));
    (group.a as Table).bases.push(instance(tableValue(options)));
  }
  if (!options.members.has("methods") && !options.members.has("computed")) return;
  const [setup, mixins] = ["setup", "mixins"].map((key) => options.members.get(key)?.[0]?.value);
  if (setup) options.bases.push(call(setup));
  if (mixins) options.bases.push(element(mixins));
}

export function addComponent(recorder: Recorder): void {
  const { source, exports, top, scope } = recorder;
  const [file = "", folder] = source.path.split("/").reverse();
  const stem = file.replace(/\.[^.]*$/, "");
  const title = pascalCase(stem === "index" ? (folder ?? stem) : stem) || stem;
  const symbol = new FoundSymbol({ kind: "component", name: title, signature: `<${title}>` }, 0, 0, source.text.length);
  recorder.symbols.push(symbol);
  const options = exports.members.get("default")?.[0]?.value;
  exports.members.set("default", [recorder.bindSymbol(symbol, { value: UNKNOWN })]);
  // The markup sees the methods of Vue's `export default { methods: … }`.
  if (options) top.bases.push(options, call(member(options, "setup")));
  if (file.endsWith(".vue")) {
    shareComponent(recorder, symbol);
    // In a template `a.value` is never a ref's own, so which it is cannot be told.
    for (const [at, site] of recorder.sites.entries()) {
      if (site.target.op === Op.member && site.target.b === "value" && source.isMarkup(site.offset))
        recorder.sites[at] = { ...site, target: member(UNKNOWN, "value") };
    }
  }
  if (!file.endsWith(".svelte")) return;
  // `$count` reads the store `count`.
  for (const [read, store = ""] of source.text.matchAll(/\$(\w+)/g)) {
    if (top.members.has(store) && !top.members.has(read))
      scope.add(read, { value: name(scope, store, 0), role: "import" });
  }
}

/** Nuxt calls `components/base/Button.vue` `BaseButton`. A name of one word is too likely to be a library's as well. */
function shareComponent(recorder: Recorder, symbol: FoundSymbol): void {
  recorder.top.bases.push(space(GLOBAL_COMPONENTS));
  const folders = /(?:^|\/)components\/(.*\/)?[^/]+$/.exec(recorder.source.path);
  if (!folders) return;
  const table = recorder.share(new Table(), GLOBAL_COMPONENTS);
  const prefix = pascalCase(folders[1] ?? "");
  for (const title of new Set([symbol.name, symbol.name.startsWith(prefix) ? symbol.name : prefix + symbol.name])) {
    if (/.[A-Z]/.test(title)) addBinding(table.members, title, { value: likely(symbolValue(symbol)), role: "import" });
  }
}
