import { expect, test } from "vitest";
import { Holders } from "../../../server/index/holders.ts";
import { wordsOf } from "../../../server/search/words.ts";

test.each([0, 5000])("the holders of a word follow every change, with %i others in between", (others) => {
  const [records, buffers] = [new Map(), new Map()];
  const holders = new Holders(records, buffers);
  const set = (file, record) => {
    if (record) records.set(file, record);
    else records.delete(file);
    holders.noteChange(file);
  };
  for (const file of ["gone", "edited", "kept"]) set(file, { words: wordsOf("needle") });
  expect(holders.of("needle")).toEqual(["edited", "gone", "kept"]);
  set("gone", undefined);
  set("edited", { words: wordsOf("hay") });
  buffers.set("typed", ["a needle"]);
  set("typed", {});
  for (let count = 0; count < others; count++) set("other", { words: wordsOf("hay") });
  expect(holders.of("needle")).toEqual(["kept", "typed"]);
});
