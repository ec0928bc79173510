// An index's thread. It opens the index first, so that the workers start while the questions load.
import { serveIndexes } from "../index/serve-thread.ts";

serveIndexes(() => import("./questions.ts"));
