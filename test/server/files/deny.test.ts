import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { packagePath } from "../../../protocol/package.ts";
import { denyListWith, denyMatcher, USUAL_SECRETS } from "../../../server/files/deny.ts";
import { scratchFolder } from "../../support/repository.ts";

const deniedOf = (paths, configured = []) => paths.filter(denyMatcher(denyListWith(configured)));

test("the usual list denies secrets and spares source", () => {
  const secrets = ["/p/.env", "/p/a/.ENV.production", "/p/tls/server.key", "/home/u/.ssh/config", "/p/a\nb/id_ed25519"];
  expect(deniedOf(secrets)).toEqual(secrets);
  expect(deniedOf(["/p/env.ts", "/p/keys.py", "/.environments/p/index.ts", "/p/ssh/client.go"])).toEqual([]);
});

test("the docs give the usual list", () => {
  const page = readFileSync(packagePath("docs/settings.md"), "utf8");
  expect(/## Secrets[\s\S]*?```\n([^`]*)```/.exec(page)[1].trim().split(/\s+/)).toEqual(USUAL_SECRETS);
});

test.each(["secrets", "secrets/", "secrets/**", "./secrets/*", "/p/secrets/**", "**/secrets/**", "sec*/"])(
  "%s denies all that a folder holds",
  (pattern) => {
    const held = ["/p/secrets/a.ts", "/p/secrets/deep/a.ts"];
    expect(deniedOf([...held, "/p/open/a.ts"], [pattern])).toEqual(held);
  },
);

test.each(["(admin)", "[...slug]", "[a-z]", "{a,b}", "a+(b)"])("a folder may be named %s", (name) => {
  expect(deniedOf([`/p/${name}/keys.ts`, "/p/open/keys.ts"], [`${name}/*.ts`])).toEqual([`/p/${name}/keys.ts`]);
});

test("an absolute pattern holds through a symlink", () => {
  const { root } = scratchFolder({ "real/a.ts": "" });
  symlinkSync(join(root, "real"), join(root, "link"));
  const paths = ["real", "link"].map((folder) => join(root, folder, "a.ts"));
  expect(deniedOf(paths, [join(root, "link", "*.ts")])).toEqual(paths);
});

test("the last pattern that matches decides", () => {
  const paths = ["/p/.env", "/p/.env.example", "/p/fixtures/a.pem", "/p/fixtures/real.pem"];
  expect(deniedOf(paths, ["!.env.example", "!fixtures", "real.pem"])).toEqual(["/p/.env", "/p/fixtures/real.pem"]);
});

test("everything can be lifted but the HTTP token, wherever that lies", () => {
  vi.stubEnv("WAVESCOPE_HOME", "/home/me (work)");
  onTestFinished(() => void vi.unstubAllEnvs());
  const paths = ["/home/me (work)/http-token", "/home/me (work)/tokenizer.py", "/p/.env"];
  expect(deniedOf(paths, ["!*"])).toEqual(paths.slice(0, 1));
});

test.each(["!", "!./", "(", "a)", "a|", "{", "[", "\\", "\\\\", "/", "a/[z-a]"])(
  "the stray pattern %s changes nothing",
  (stray) => {
    expect(deniedOf(["/p/.env", "/p/a.ts"], [stray])).toEqual(["/p/.env"]);
  },
);

test("the quick test for a pattern's plain text never lets a denied path through", () => {
  const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((all) => all.join(""));
  const plain = ["ab", "C", ".", "-", "/", "é"];
  const pattern = textOf(
    ...plain,
    "*",
    "**",
    "***",
    "?",
    "+",
    "[a-c]",
    "{ab,c}",
    "(ab)",
    "|",
    "!",
    '"',
    "\\",
    "@",
    "$",
  );
  const path = textOf(...plain, "AB", "c", "(ab)").map((text) => `/p/${text}`);
  let denied = 0;
  const agrees = (glob, paths) => {
    // `!*` changes no answer where it stands first, and makes every path pass the quick test.
    const expected = paths.filter(denyMatcher(["!*", glob]));
    denied += expected.length;
    expect(paths.filter(denyMatcher([glob]))).toEqual(expected);
  };
  fc.assert(fc.property(pattern, fc.array(path, { minLength: 200, maxLength: 200 }), agrees), {
    seed: 1,
    numRuns: 500,
  });
  expect(denied).toBeGreaterThan(1000);
});
