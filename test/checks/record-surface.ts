// `node test/run.mjs test/checks/record-surface.ts CHECKOUT` pins the surface of a release, which must be built.
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { packagePath } from "../../protocol/package.ts";
import { surfaceOf } from "../support/surface.ts";

const [checkout] = process.argv.slice(2);
if (!checkout) throw new Error("Give the built checkout of a release.");
const text = JSON.stringify(await surfaceOf(resolve(checkout)), null, 1).replace(/\n {3}|\n {2}(?=\])/g, "");
writeFileSync(packagePath("test", "fixtures", "released-surface.json"), `${text}\n`);
