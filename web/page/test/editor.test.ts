// The editor's completions and marks, and copying a rule to change it.
import assert from "node:assert/strict";
import { SUGGESTION } from "./rules.test";
import { fileIn, type Test } from "./suite";
import { EDITOR } from "./visitor";

export const editorTests: Test[] = [
  {
    name: "offers a record's fields, and leaves a whole word alone at Enter",
    async run(visitor) {
      const { keyboard } = visitor.page;
      await visitor.click("Open", "New game");
      await visitor.sees(/at_most\(.*count\(.*rolls\(/s, ".guide");
      await visitor.sees(/killdice \d\S* plays/);
      await visitor.write("def play():\n    unit = record(men=max(1, 2), out=False, co=1)\n    ");
      await keyboard.type("a = unit.m");
      await visitor.sees(/^men$/, SUGGESTION);
      await keyboard.type("\n\nb = unit.out");
      await visitor.sees(/^out$/, SUGGESTION);
      await keyboard.type("\nc = unit.co");
      await visitor.sees("count", ".cm-tooltip-autocomplete");
      await keyboard.type("\nreturn result(sum=a + c)");
      await visitor.sees(/a = unit\.men\s+b = unit\.out\s+c = unit\.co\s+return/, EDITOR);
      await visitor.answered("3");
    },
  },
  {
    name: "marks a mistake that is past the right edge, and shows a fault's values at its line",
    async run(visitor) {
      await visitor.click("Open", "New game");
      await visitor.write(`def play():\n    return result(n=${"1 + ".repeat(60)}typo)\n`);
      await visitor.sees("typo", ".cm-lintRange-error");
      assert.equal(await visitor.count(".cm-gutters .cm-lint-marker-error"), 1);

      await visitor.write(
        "def play():\n    t = [1, 2]\n    r = roll(d2)\n    return result(n=t[r])\n",
      );
      await visitor.sees("t = [1, 2], r = 2", ".cm-content .particulars");
    },
  },
  {
    name: "copies all of a rule that has a comment at the margin and Windows' line ends",
    async run(visitor) {
      const base = `def hits():
    """One shot"""
    need = 4
# A second thought
    need = max(need - 1,
1)
    return roll(d4) >= need

# The battle
def play():
    return result(hit=hits())
`;
      await visitor.openFiles(
        fileIn(visitor, "base.kd", base.replaceAll("\n", "\r\n")),
        fileIn(visitor, "house.kd", 'include("base.kd")\r\n'),
      );
      await visitor.sees("house", "h1");
      await visitor.click("Rules", "Change a rule", "hits One shot");
      await visitor.sees(/def hits.*A second thought.*return roll\(d4\) >= need\s*$/s, EDITOR);
      await visitor.answered(/(49|50)[.%]/);
    },
  },
];
