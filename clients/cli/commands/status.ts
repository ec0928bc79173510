import { askDaemon } from "../control-client.ts";

export async function status({ json }: { json?: boolean }): Promise<void> {
  const daemon = await askDaemon("status", {});
  if (json) {
    console.log(JSON.stringify({ running: daemon !== undefined, ...daemon }));
  } else if (!daemon) {
    console.log("No daemon is running. It starts when an editor or agent needs it.");
  } else {
    console.log(`WaveScope ${daemon.version}, pid ${daemon.pid}, ${daemon.memoryMb} MB`);
    for (const { name, root, openFiles } of daemon.editors) console.log(`Editor ${name} in ${root}, ${openFiles} open`);
    for (const { name, root } of daemon.agents) console.log(`Agent ${name} in ${root}`);
    console.log(`Log ${daemon.logPath}`);
  }
}
