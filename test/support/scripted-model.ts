// A model that follows a script, in the wire formats of four agent clients. It makes the script's calls one by one,
// and then says that it is done.
import { once } from "node:events";
import { createServer } from "node:http";
import { json as readJson } from "node:stream/consumers";

const DONE = "The script is done.";

/** A step is `{name, args}`, or for a tool that takes free text `{name, namespace, input}`. */
const FORMATS = [
  {
    url: /\/messages/,
    results: ({ messages }) => messages.flatMap(({ content }) => content).filter(({ type }) => type === "tool_result"),
    offersTools: ({ tools }) => tools?.length > 0,
    events(step, id, { model }) {
      const usage = { input_tokens: 10, output_tokens: 1 };
      const block = step
        ? { type: "tool_use", id: `toolu_${id}`, name: step.name, input: {} }
        : { type: "text", text: "" };
      const delta = step
        ? { type: "input_json_delta", partial_json: JSON.stringify(step.args) }
        : { type: "text_delta", text: DONE };
      return [
        {
          type: "message_start",
          message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage },
        },
        { type: "content_block_start", index: 0, content_block: block },
        { type: "content_block_delta", index: 0, delta },
        { type: "content_block_stop", index: 0 },
        { type: "message_delta", delta: { stop_reason: step ? "tool_use" : "end_turn" }, usage },
        { type: "message_stop" },
      ];
    },
  },
  {
    url: /\/responses/,
    results: ({ input }) => input.filter(({ type = "" }) => type.endsWith("_output")),
    offersTools: () => true,
    events(step, id) {
      const item = step
        ? {
            type: "custom_tool_call",
            call_id: `call_${id}`,
            name: step.name,
            namespace: step.namespace,
            input: step.input,
          }
        : { type: "message", role: "assistant", id: `msg_${id}`, content: [{ type: "output_text", text: DONE }] };
      const usage = { input_tokens: 10, output_tokens: 1, total_tokens: 11 };
      return [
        { type: "response.created", response: { id } },
        { type: "response.output_item.done", item },
        { type: "response.completed", response: { id, usage } },
      ];
    },
  },
  {
    url: /\/chat\/completions/,
    results: ({ messages }) => messages.filter(({ role }) => role === "tool"),
    offersTools: ({ tools }) => tools?.length > 0,
    events(step, id, { model }) {
      const chunk = (delta, finish_reason) => ({
        id,
        model,
        created: 1,
        choices: [{ index: 0, delta, finish_reason }],
      });
      const call = step && { name: step.name, arguments: JSON.stringify(step.args) };
      const said = step
        ? { tool_calls: [{ index: 0, id: `call_${id}`, type: "function", function: call }] }
        : { content: DONE };
      return [chunk({ role: "assistant", ...said }, null), chunk({}, step ? "tool_calls" : "stop"), "[DONE]"];
    },
  },
  {
    url: /:streamGenerateContent/,
    results: ({ contents }) =>
      contents.flatMap(({ parts }) => parts).filter(({ functionResponse }) => functionResponse),
    offersTools: ({ tools }) => tools?.length > 0,
    events(step) {
      const part = step ? { functionCall: { name: step.name, args: step.args } } : { text: DONE };
      const usageMetadata = { promptTokenCount: 10, candidatesTokenCount: 1, totalTokenCount: 11 };
      return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }], usageMetadata }];
    },
  },
];

/**
 * Serves on a free port of 127.0.0.1. `requests[n]` is all the text that the model had before step `n`, and
 * `onRequest(n)` is awaited before that step is sent.
 */
export async function startScriptedModel(steps, onRequest = () => {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await readJson(request).catch(() => ({}));
    const format = !/count_?tokens/i.test(request.url) && FORMATS.find(({ url }) => url.test(request.url));
    if (!format) return response.writeHead(404, { "content-type": "application/json" }).end("{}");
    // Clients also ask for titles and the like, and offer no tools then.
    const turn = format.offersTools(body) ? format.results(body).length : undefined;
    if (turn !== undefined) {
      requests[turn] = textsOf(body).join("\n");
      await onRequest(turn);
    }
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of format.events(steps[turn], `turn${turn}`, body)) {
      const data = typeof event === "string" ? event : JSON.stringify(event);
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${data}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close: () => server.close() };
}

function textsOf(value) {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsOf) : [];
}
