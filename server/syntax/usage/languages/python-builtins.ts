import { words } from "../../words.ts";

export const PYTHON_BUILTINS: ReadonlySet<string> =
  words(`abs all any bool bytes callable dict enumerate filter float format frozenset getattr hasattr hash id int
  isinstance issubclass iter len list map max min next object open print property range repr reversed round set setattr
  sorted staticmethod classmethod str sum tuple type zip Exception ValueError TypeError KeyError AttributeError`);
