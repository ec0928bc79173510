#!/usr/bin/env node
import { main } from "./main.ts";

await main(["mcp", ...process.argv.slice(2)]);
