import { tokenPath } from "../../../protocol/config/state-directory.ts";
import type { ClientFlags, Leaving } from "../../../protocol/greeting.ts";
import { withDaemon } from "../control-client.ts";
import { oneLine, paint, print, table, warn } from "../terminal.ts";

/** Outlives a daemon that crashes or is upgraded, at the same address, and ends with one that is stopped. */
export async function serve({ port, ...flags }: ClientFlags & { port?: number }): Promise<void> {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(0));
  let address: URL | undefined;
  let notice: Leaving | undefined;
  while (notice?.reason !== "stop" && notice?.reason !== "purge") {
    notice = await withDaemon("control", flags, async (daemon) => {
      const { url, root, warnings } = await daemon.ask("serve", { port: address ? Number(address.port || 80) : port });
      for (const warning of warnings) warn(warning);
      if (address) warn("The daemon was restarted; its HTTP clients have to connect again.");
      else announce(url, root);
      address = new URL(url);
      return daemon.leaving();
    });
  }
  warn("The daemon was stopped.");
}

function announce(url: string, root: string | null): void {
  print(
    ...table([
      ["Serving", paint("bold", url)],
      ["Token", oneLine(tokenPath())],
      ["Workspace", oneLine(root ?? "that of the active editor, or ?root=")],
    ]),
  );
  if (process.stderr.isTTY) console.error(paint("dim", "Ctrl-C turns it off.", process.stderr));
}
