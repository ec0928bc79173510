/** For each runner, a project in which `add` has two tests and `other` one, and an edit of `add`. */
export const TESTED_PROJECTS = {
  pytest: {
    files: {
      "pyproject.toml": '[tool.pytest.ini_options]\npythonpath = ["."]\n',
      "calc.py": "def add(a, b):\n    return a + b\n\n\ndef other():\n    return 0\n",
      "it's $HOME/test_calc.py": `from calc import add, other
def test_adds(): assert add(1, 2) == 3
class TestZero:
    def test_zero(self): assert add(0, 0) == 0
def test_other(): assert other() == 0
`,
    },
    source: "calc.py",
    command: String.raw`pytest 'it'\''s $HOME/test_calc.py::TestZero::test_zero' 'it'\''s $HOME/test_calc.py::test_adds'`,
  },
  vitest: {
    files: {
      "web app/package.json": '{ "type": "module", "devDependencies": { "vitest": "4" } }\n',
      "web app/calc.ts": "export const add = (a, b) => a + b;\nexport const other = () => 0;\n",
      "web app/[id].test.ts": `import { expect, test } from "vitest";
import { add } from "./calc";
test("test_adds $(one) and two", () => { expect(add(1, 2)).toBe(3); });
test("test_zero", () => { expect(add(0, 0)).toBe(0); });
`,
      "web app/other.test.ts":
        'import { test } from "vitest";\nimport { other } from "./calc";\ntest("test_other", () => { other(); });\n',
    },
    source: "web app/calc.ts",
    command: "(cd 'web app' && npx vitest run '[id].test.ts')",
  },
  go: {
    files: {
      "go.mod": "module example.invalid/calc\n\ngo 1.19\n",
      "calc/calc.go": "package calc\n\nfunc add(a, b int) int { return a + b }\n\nfunc other() {}\n",
      "calc/calc_test.go": `package calc

import "testing"

func Test_adds(t *testing.T) { add(1, 2) }
func Test_zero(t *testing.T) { add(0, 0) }
func Test_other(t *testing.T) { other() }
`,
    },
    source: "calc/calc.go",
    command: "go test ./calc -run '^(Test_adds|Test_zero)$'",
  },
  cargo: {
    files: {
      "Cargo.toml": '[workspace]\nmembers = ["calc"]\nresolver = "2"\n',
      "calc/Cargo.toml": '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n',
      "calc/src/lib.rs": `pub fn add(a: u8, b: u8) -> u8 { a + b }
pub fn other() {}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn test_adds() { assert_eq!(add(1, 2), 3); }
    #[test]
    fn test_other() { other(); }
}
`,
      "calc/tests/zero.rs": "#[test]\nfn test_zero() { assert_eq!(calc::add(0, 0), 0); }\n",
    },
    source: "calc/src/lib.rs",
    command: "(cd calc && cargo test -- test_adds test_zero)",
  },
};

export const EDIT_OF_ADD = ["a + b", "b + a"];
