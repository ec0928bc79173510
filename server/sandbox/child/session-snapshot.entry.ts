// Run by the build.
import { saveSnapshot } from "./python.ts";

await saveSnapshot();
