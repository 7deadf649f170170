// A browser that runs the module wrongly gives no wrong figure.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, it } from "node:test";
import { connect, type Engine } from "../../src/engine/client";
import type { Spawn } from "../../src/engine/pool";
import type { Answer, Field, Game } from "../../src/engine/protocol";
import { MODULE, spawn, spawnerOf } from "./node";

const RULES = "def play():\n    return result(broken=pool(roll(d6), d6).at_least(4) >= 2)\n";
const GAME: Game = { scenario: "volley.kd", files: { "volley.kd": RULES } };
const FIELDS: Field[] = [["trials", "100k"]];

/** The module with one instruction of its kernels in place of another, as if by a faulty compiler. */
function miscompiled(): Spawn {
  const script = `wasm2wat --enable-exceptions "$0" | sed s/i8x16.swizzle/v128.and/ |
    wat2wasm --enable-exceptions - --output=-`;
  const bytes = execFileSync("sh", ["-c", script, MODULE], { maxBuffer: Infinity });
  return spawnerOf(new Uint8Array(bytes));
}

async function using<T>(workers: Spawn, use: (engine: Engine) => Promise<T>): Promise<T> {
  const engine = connect(workers, 2);
  try {
    return await use(engine);
  } finally {
    engine.close();
  }
}

const run = (workers: Spawn, fields: Field[]) =>
  using(workers, (engine) => engine.ask({ command: "run", game: GAME, fields }));

describe("a module that gives wrong odds", () => {
  const faulty = miscompiled();

  it("is compiled again, and the counts are those of a sound one", async () => {
    let latest = faulty;
    const mending: Spawn = (receive, afresh) => {
      if (afresh) latest = spawn;
      return latest(receive, afresh);
    };
    const answer = await run(mending, FIELDS);
    assert.equal(latest, spawn);
    assert.deepEqual(answer, await run(spawn, FIELDS));
  });

  it("gives way to the interpreter if it stays wrong, even for the roughest answer", async () => {
    const shown: Answer[] = [];
    const last = await using(faulty, (engine) =>
      engine.odds(GAME, FIELDS, (answer) => shown.push(answer)),
    );
    assert.equal(shown[0]?.quality, "rough");
    for (const { commandLine } of shown) assert.match(commandLine, /--engine reference/);
    assert.deepEqual(last, await run(spawn, [...FIELDS, ["engine", "reference"]]));
  });
});
