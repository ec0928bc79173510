// Run by the build.
import { saveSnapshot } from "./pyodide.ts";

await saveSnapshot();
