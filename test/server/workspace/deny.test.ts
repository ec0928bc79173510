import { expect, test } from "vitest";
import { settingsSchema } from "../../../protocol/settings.ts";
import { denyMatcher } from "../../../server/workspace/deny.ts";

test("the default list denies secrets and spares source", () => {
  const isDenied = denyMatcher(settingsSchema.parse({}).workspace.deny);
  const secrets = ["/p/.env", "/p/a/.ENV.production", "/p/tls/server.key", "/home/u/.ssh/config", "/p/id_ed25519"];
  expect(secrets.filter(isDenied)).toEqual(secrets);
  expect(["/p/env.ts", "/p/keys.py", "/p/src/environment/index.ts", "/p/ssh/client.go"].filter(isDenied)).toEqual([]);
});

test.each(["secrets", "secrets/", "secrets/**", "./secrets/*", "/p/secrets/**", "**/secrets/**"])(
  "%s denies a folder's files",
  (pattern) => {
    expect(["/p/secrets/a.ts", "/p/open/a.ts"].map(denyMatcher([pattern]))).toEqual([true, false]);
  },
);

test("an empty list denies nothing", () => {
  expect(denyMatcher([])("/p/.env")).toBe(false);
});
