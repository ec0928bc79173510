// Commits that changed a function's header and its calls, found in the text of their diffs alone.

const HEADER =
  /^\s*(?:export |pub(?:\(\w+\))? |async )*(?:def|func|fn|function) (?:\([^)]*\) )?(\w+)(?:<.*?>)?\((.*)$|^\s*export const (\w+) = (?:async )?(?:<.*?>)?\((.*)$/;

/** `log` is that of `git log -p -U0 --format=%x00%H`. A trial is a commit, a function and one file that calls it. */
export function trialsIn(log) {
  return log.split("\0").flatMap((entry) => {
    const [commit] = entry.split("\n", 1);
    const files = entry
      .split(/^diff --git a\/(?=.* b\/)/m)
      .slice(1)
      .map(linesOf);
    if (files.length > 30) return [];
    return files
      .flatMap((home) => changedHeaders(home).flatMap((header) => trialFor(commit, home, header, files)))
      .slice(0, 1);
  });
}

function linesOf(diff) {
  const rows = diff.split("\n");
  const side = (sign) =>
    rows.filter((row) => row[0] === sign && !row.startsWith(sign.repeat(3))).map((row) => row.slice(1));
  return { file: rows[0].split(" b/")[0], removed: side("-"), added: side("+") };
}

function headersIn(lines) {
  return lines.flatMap((line) => {
    const [, name, rest, constant, constantRest] = HEADER.exec(line) ?? [];
    return name || constant ? { name: name ?? constant, rest: rest ?? constantRest } : [];
  });
}

function changedHeaders({ removed, added }) {
  const [olds, currents] = [removed, added].map(headersIn);
  return olds.flatMap(({ name, rest: before }) => {
    const after = currents.find((each) => each.name === name)?.rest;
    const isWhole = after !== undefined && [before, after].every((rest) => rest.includes(")"));
    return isWhole && before !== after && !name.startsWith("__") ? { name, before, after } : [];
  });
}

function trialFor(commit, home, { name, before, after }, files) {
  const call = new RegExp(String.raw`\b${name}\((.*)`);
  const argumentsIn = (lines) =>
    lines.flatMap((line) => (HEADER.exec(line)?.includes(name) ? [] : (call.exec(line)?.[1] ?? [])));
  const caller = files.find((each) => {
    const [old, current] = [each.removed, each.added].map(argumentsIn);
    const declaresIt = headersIn(each.removed).some((header) => header.name === name);
    return each !== home && !declaresIt && current.length > 0 && old.some((text) => !current.includes(text));
  });
  return caller ? { commit, name, before, after, caller: caller.file, isCompatible: isCompatible(before, after) } : [];
}

/** Whether the old parameters stand as they were, annotations aside, and whatever follows them is optional. */
function isCompatible(before, after) {
  const [old, current] = [before, after].map((rest) => {
    let flat = `(${rest}`;
    while (/[[<{][^[\]<>{}]*[\]>}]/.test(flat)) flat = flat.replace(/[[<{][^[\]<>{}]*[\]>}]/g, "");
    return flat
      .slice(1, flat.indexOf(")"))
      .split(",")
      .map((text) => text.trim())
      .filter(Boolean);
  });
  if (![before, after].every((rest) => rest.trimEnd().endsWith(":")) && !/[=?]/.test(current.slice(old.length).join()))
    return false;
  const nameOf = (text = "") => /^[\w*]*/.exec(text)[0];
  return (
    old.every((text, index) => nameOf(text) === nameOf(current[index])) &&
    current.slice(old.length).every((text) => /[=?*]/.test(text))
  );
}
