import { serveTasks } from "../../workers/serve.ts";
import { tasks } from "./tasks.ts";

serveTasks(tasks);
