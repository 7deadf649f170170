// Every test of the page, one at a time.
import "./engine/agreement.test";
import "./engine/calls.test";
import "./engine/pool.test";
import "./engine/recovery.test";
import "./versions.test";
import { accessTests } from "./access.test";
import { boxTests } from "./boxes.test";
import { catchingTests } from "./catching.test";
import { choiceTests } from "./choices.test";
import { drawingTests } from "./drawing.test";
import { editorTests } from "./editor.test";
import { formerTests } from "./former.test";
import { givenTests } from "./given.test";
import { keepingTests } from "./keeping.test";
import { mishapTests } from "./mishaps.test";
import { oddsTests } from "./odds.test";
import { questionTests } from "./questions.test";
import { reportTests } from "./report.test";
import { rulesTests } from "./rules.test";
import { sheetTests } from "./sheets.test";
import { inBrowser } from "./suite";
import { undoTests } from "./undo.test";

const tests = [
  oddsTests,
  rulesTests,
  questionTests,
  givenTests,
  boxTests,
  drawingTests,
  keepingTests,
  sheetTests,
  choiceTests,
  undoTests,
  formerTests,
  editorTests,
  mishapTests,
  catchingTests,
  accessTests,
  reportTests,
].flat();
inBrowser("chromium", tests);
const mainTests = tests.filter(({ main }) => main);
inBrowser("firefox", mainTests);
inBrowser("webkit", mainTests);
