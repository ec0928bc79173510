import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LspFrameReader, lspFrame } from "../../../clients/cli/relay/lsp-framing.ts";
import { parseMessage } from "../../../protocol/json-rpc.ts";
import { LineSplitter } from "../../../protocol/line-splitter.ts";
import { changedDocument, cursorClue, openedDocument } from "../../../protocol/lsp-sync.ts";

const SEEDED = { seed: 8, numRuns: 400 };
const messages = fc.array(fc.record({ text: fc.string({ unit: "grapheme" }) }), { maxLength: 6 });
const chunkSizes = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1 });

function read(makeReader, bytes, sizes, limit = 1000) {
  const [bodies, faults] = [[], []];
  const reader = new makeReader(
    limit,
    (body) => bodies.push(body),
    (fault) => void faults.push(fault),
  );
  for (let start = 0, turn = 0; start < bytes.length; turn++) {
    const end = start + sizes[turn % sizes.length];
    reader.push(bytes.subarray(start, end));
    start = end;
  }
  return { bodies, faults };
}

describe.each([
  ["LSP", LspFrameReader, lspFrame, ""],
  ["MCP", LineSplitter, (message) => `${JSON.stringify(message)}\n`, "\n"],
])("%s framing", (_name, Reader, frame, separator) => {
  test("gives the same messages however the bytes are cut", () => {
    fc.assert(
      fc.property(messages, chunkSizes, (sent, sizes) => {
        const { bodies, faults } = read(Reader, Buffer.from(sent.map(frame).join("")), sizes);
        expect({ got: bodies.map((body) => JSON.parse(body)), faults }).toEqual({ got: sent, faults: [] });
      }),
      SEEDED,
    );
  });

  test("finds the next message after any noise", () => {
    const piece = fc.oneof(
      fc.constantFrom(
        "\r\n",
        "\r\n\r\n",
        "Content-Length: x",
        "Content-Length: 99999999999999999999\r\n\r\n",
        "y".repeat(5000),
      ),
      fc.string({ unit: "binary" }),
    );
    fc.assert(
      fc.property(fc.array(piece), chunkSizes, (noise, sizes) => {
        const { bodies } = read(Reader, Buffer.from(noise.join("") + separator + frame({ last: true })), sizes);
        expect(bodies.at(-1)).toBe('{"last":true}');
      }),
      SEEDED,
    );
  });

  test("refuses a message over the limit once, and reads on", () => {
    const { bodies, faults } = read(Reader, Buffer.from(frame({ text: "x".repeat(20_000) }) + frame({})), [700]);
    expect({ bodies, faults: faults.length }).toEqual({ bodies: ["{}"], faults: 1 });
  });
});

test("no JSON value makes the readers of messages throw", () => {
  const key = fc.constantFrom(
    "textDocument",
    "uri",
    "text",
    "contentChanges",
    "range",
    "start",
    "end",
    "position",
    "line",
    "character",
    "selection",
    "command",
    "arguments",
    "jsonrpc",
    "id",
    "method",
  );
  const values = fc.constantFrom("2.0", "wavescope.cursor", "x", 0, -1, 1.5, null);
  const method = fc.constantFrom(
    "textDocument/didChange",
    "textDocument/codeAction",
    "wavescope/cursor",
    "workspace/executeCommand",
  );
  fc.assert(
    fc.property(method, fc.anything({ key, values: [values], maxDepth: 5, maxKeys: 8 }), (name, value) => {
      expect(() => [
        parseMessage(JSON.stringify(value)),
        cursorClue(name, value),
        changedDocument(value),
        openedDocument(value),
      ]).not.toThrow();
    }),
    { seed: 8, numRuns: 2000 },
  );
});
