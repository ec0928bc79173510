import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

/** The SDK's client on a real `wavescope mcp`. `command` is the program and all its arguments. */
export async function startAgent([command, ...args], { cwd, env }) {
  const transport = new StdioClientTransport({ command, args, cwd, env, stderr: "pipe" });
  const client = new Client({ name: "test-agent", version: "1" });
  let stderr = "";
  transport.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  await client.connect(transport).catch((error) => {
    throw new Error(`${error.message}\n${stderr}`);
  });

  async function raw(name, args = {}, options = undefined) {
    const { content, isError } = await client.callTool({ name, arguments: args }, undefined, {
      timeout: 600_000,
      ...options,
    });
    return { text: content[0].text, isError: isError === true };
  }
  async function text(name, args, options) {
    const reply = await raw(name, args, options);
    if (reply.isError) throw new Error(`${name} failed: ${reply.text}`);
    return reply.text;
  }
  return {
    client,
    pid: transport.pid,
    stderr: () => stderr,
    raw,
    /** A plain-text reply. A failure throws. */
    text,
    /** A JSON reply, parsed. A failure throws. */
    call: async (name, args, options) => JSON.parse(await text(name, args, options)),
    /** The message of a call that must fail. */
    async error(name, args) {
      const reply = await raw(name, args);
      if (!reply.isError) throw new Error(`${name} did not fail: ${reply.text.slice(0, 500)}`);
      return reply.text;
    },
    close: () => client.close(),
  };
}
