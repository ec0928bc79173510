import fc from "fast-check";
import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { splitLines } from "../../../protocol/lines.ts";
import { changedDocument } from "../../../protocol/lsp-sync.ts";
import { decodeLines } from "../../../server/files/decode.ts";
import { EditorText } from "../../../server/live/editors/editor-text.ts";

test.each(["\n", "\r\n", "\r"])(
  "any edits give the reference implementation's text, with %j for line ends",
  (lineEnd) => {
    const text = fc
      .array(fc.constantFrom("a", "é", "🚀", " ", lineEnd), { maxLength: 12 })
      .map((parts) => parts.join(""));
    const position = fc.record({ line: fc.nat(6), character: fc.nat(6) });
    const change = fc.record({
      range: fc.option(fc.record({ start: position, end: position }), { nil: undefined }),
      text,
    });
    fc.assert(
      fc.property(text, fc.array(change), (start, contentChanges) => {
        const ours = new EditorText(start);
        let reference = start;
        for (const each of changedDocument({ textDocument: { uri: "a" }, contentChanges }).changes) {
          const [before, copy] = [ours.lines, [...ours.lines]];
          ours.apply(each);
          reference = TextDocument.update(TextDocument.create("a", "", 1, reference), [each], 2).getText();
          expect(before).toEqual(copy);
        }
        expect(ours.lines).toEqual(splitLines(reference));
      }),
      { seed: 2, numRuns: 500 },
    );
  },
);

test("a paste of 300,000 lines is one edit like any other", () => {
  const text = new EditorText("ab");
  text.apply({
    range: { start: { line: 0, character: 1 }, end: { line: 0, character: 1 } },
    text: "x\n".repeat(300_000),
  });
  expect([text.lines.length, text.lines[0], text.lines.at(-1)]).toEqual([300_001, "ax", "b"]);
});

test("every encoding and line end gives the same lines", () => {
  const utf16 = Buffer.from("\ufeffé = 1\r\n\r\nb", "utf16le");
  const forms = [
    Buffer.from("é = 1\n\nb\n"),
    Buffer.from("\ufeffé = 1\r\rb\r"),
    Buffer.from("é = 1\n\r\nb", "latin1"),
    utf16,
    Buffer.from(utf16).swap16(),
  ];
  for (const bytes of forms) expect(decodeLines(bytes)).toEqual(["é = 1", "", "b"]);
  expect(decodeLines(Buffer.alloc(0))).toEqual([]);
  expect(decodeLines(Buffer.from("a\0b"))).toBeUndefined();
});
