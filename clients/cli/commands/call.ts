import { text as readAll } from "node:stream/consumers";
import type { ToolSummary } from "../../../protocol/control.ts";
import { messageOf } from "../../../protocol/errors.ts";
import type { ClientFlags } from "../../../protocol/greeting.ts";
import { isRecord } from "../../../protocol/json-rpc.ts";
import { withDaemon } from "../control-client.ts";
import { prettyJson } from "../pretty-json.ts";
import { withProgressBar } from "../progress-bar.ts";
import { outputWidth, paint, print, printable, printableJson } from "../terminal.ts";
import { WrongCall } from "../wrong-call.ts";

export async function call(name: string | undefined, json: string | undefined, flags: ClientFlags): Promise<void> {
  const args = parseArguments(json === "-" ? await readAll(process.stdin) : (json ?? "{}"));
  const tools = await withDaemon("control", flags, (daemon) => daemon.ask("tools", {}));
  const callable = tools.filter(({ needsLastingClient }) => !needsLastingClient);
  if (name === undefined) return print(...callable.flatMap(describe));
  if (!callable.some((tool) => tool.name === name)) {
    throw new WrongCall(
      tools.some((tool) => tool.name === name)
        ? `${name} works on state that would end with this call. Use it from an MCP client, through \`wavescope mcp\`.`
        : `Unknown tool "${name}". There are: ${callable.map((tool) => tool.name).join(", ")}.`,
    );
  }
  const reply = await withDaemon("mcp", flags, (daemon) =>
    withProgressBar("Reading", (onProgress) => daemon.callTool(name, args, onProgress)),
  );
  print(presented(reply));
}

function parseArguments(json: string): object {
  const advice = `Quote them for the shell, as in: wavescope call find_symbol '{"query": "parse"}'`;
  let args: unknown;
  try {
    args = JSON.parse(json.replace(/^\ufeff/, ""));
  } catch (error) {
    throw new WrongCall(`The arguments are not JSON (${messageOf(error)}). ${advice}`);
  }
  if (!isRecord(args)) throw new WrongCall(`The arguments must be a JSON object. ${advice}`);
  return args;
}

function describe({ name, description, arguments: names }: ToolSummary): string[] {
  return [`${paint("bold", name)}(${names.join(", ")})`, `  ${paint("dim", description.split(/(?<=\.)\s/)[0]!)}`];
}

/** A pipe gets the reply as an agent would. */
function presented(reply: string): string {
  try {
    const value: unknown = JSON.parse(reply);
    return process.stdout.isTTY ? prettyJson(value, outputWidth()) : printableJson(reply);
  } catch {
    return printable(reply);
  }
}
