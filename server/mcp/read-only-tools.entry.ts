// Run once by the build, so that `setup` can approve these tools by name without loading the server.
import { writeFileSync } from "node:fs";
import { readOnlyToolsPath } from "../../protocol/toolsets.ts";
import { isReadOnly } from "./tool.ts";
import { allTools } from "./tools/all.ts";

const names: string[] = allTools.filter(isReadOnly).map(({ name }) => name);
writeFileSync(readOnlyToolsPath(), JSON.stringify(names));
