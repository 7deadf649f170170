// Loads the town with a house rule in WebKit again and again. It is the longest compile that the page
// has, and WebKit optimises the engine in the middle of it, at a different point each time. This is
// too slow for CI, and is most telling on a busy machine.
import assert from "node:assert/strict";
import { loadavg } from "node:os";
import { after } from "node:test";
import { inBrowser, type Test } from "./suite";
import { HEADLINE } from "./visitor";

const LOADS = 30;
/** What the program gives for these rules in a million trials of seed 1. */
const ATTACKER_WINS = /31\.46%/;

const ENDED = `${HEADLINE} :is(.answer[data-state="done"], .problem)`;

const load = (number: number): Test => ({
  name: `gives the odds of the town with a house rule, on load ${number}`,
  async run(visitor) {
    await visitor.openGame("town-game2");
    await visitor.click("Rules", "Add a house rule");
    await visitor.sees("My house rule", "h1");
    await visitor.sees(/\S/, ENDED);
    assert.match(await visitor.textOf(ENDED), ATTACKER_WINS);
  },
});

inBrowser(
  "webkit",
  Array.from({ length: LOADS }, (_, earlier) => load(earlier + 1)),
);
after(() => console.log(`Load averages over 1, 5 and 15 minutes: ${loadavg().join(", ")}`));
