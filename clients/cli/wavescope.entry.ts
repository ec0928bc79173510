#!/usr/bin/env node
import { installedBuild } from "../../protocol/package.ts";

console.log(installedBuild().version);
