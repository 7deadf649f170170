// The pool's books, on workers that answer only when the test tells them to.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import type { FromWorker } from "../../src/engine/calls";
import { Pool } from "../../src/engine/pool";
import { sharesOf } from "../../src/engine/sharing";
import { eventually } from "../browser";

const FOR_EVER_MS = 1e9;
const ABORTED = { name: "AbortError" };

function poolOfOne(graceMs: number) {
  const workers: {
    send: (message: FromWorker) => void;
    afresh: boolean;
    calls: number;
    ended: boolean;
  }[] = [];
  const pool = new Pool(
    (send, afresh) => {
      const worker = { send, afresh, calls: 0, ended: false };
      workers.push(worker);
      return { post: () => ++worker.calls, end: () => (worker.ended = true) };
    },
    1,
    graceMs,
  );
  const answer = (worker: number, result: string, memoryBytes = 0) =>
    workers[worker]?.send({ reply: { result }, memoryBytes });
  return { pool, workers, answer };
}

describe("the pool", () => {
  it("never gives an old answer, or its progress, for a new question", async () => {
    const { pool, workers, answer } = poolOfOne(FOR_EVER_MS);
    const controller = new AbortController();
    const { signal } = controller;
    const onProgress = () => assert.fail("progress was heard after a stop");
    const running = pool.call("catalogue", {}, { signal, onProgress });
    const waiting = pool.call("catalogue", {}, { signal });
    controller.abort();
    const latest = pool.call("catalogue", {});
    await Promise.all([assert.rejects(running, ABORTED), assert.rejects(waiting, ABORTED)]);
    workers[0]?.send({ progress: { purpose: "", share: 0.5 } });
    answer(0, "old");
    answer(0, "new");
    assert.equal(await latest, "new");
    assert.deepEqual(
      workers.map(({ calls, ended }) => [calls, ended]),
      [[2, false]],
    );
  });

  it("ends a stopped worker that does not finish, and ignores its last words", async () => {
    const { pool, workers, answer } = poolOfOne(0);
    const controller = new AbortController();
    const stopped = pool.call("catalogue", {}, { signal: controller.signal });
    const next = pool.call("catalogue", {});
    controller.abort();
    await assert.rejects(stopped, ABORTED);
    await eventually(() => assert.ok(workers[0]?.ended));
    answer(0, "old");
    answer(1, "new");
    assert.equal(await next, "new");
  });

  it("replaces a worker that is overdue, has crashed twice or has grown", async () => {
    const { pool, workers, answer } = poolOfOne(FOR_EVER_MS);
    await assert.rejects(pool.call("catalogue", {}, { limitMs: 1 }), /stopped after/);
    const crashing = pool.call("catalogue", {});
    workers[1]?.send({ crash: "unreachable" });
    workers[2]?.send({ crash: "unreachable" });
    await assert.rejects(crashing, /broke off \(unreachable\)/);
    const growing = pool.call("catalogue", {});
    answer(3, "large", 2 ** 30);
    assert.equal(await growing, "large");
    assert.deepEqual(
      workers.map(({ ended }) => ended),
      [true, true, true, true],
    );
  });

  it("makes a call that has crashed once more on a new module, ahead of those that wait", async () => {
    const { pool, workers, answer } = poolOfOne(FOR_EVER_MS);
    const calls = [pool.call("catalogue", {}), pool.call("catalogue", {})];
    workers[0]?.send({ crash: "unreachable" });
    answer(1, "first");
    answer(1, "second");
    assert.deepEqual(await Promise.all(calls), ["first", "second"]);
    assert.deepEqual(
      workers.map(({ afresh, ended }) => [afresh, ended]),
      [
        [false, true],
        [true, false],
      ],
    );
  });

  it("gives every worker a share, and each part of each task to one", () => {
    for (const tasks of [1, 2, 7, 8, 129, 3000]) {
      const shares = sharesOf({ tasks, splits: true }, 8);
      assert.ok(shares.length >= 8);
      const pieces = shares.flatMap(({ first, end, part }) =>
        Array.from({ length: end - first }, (_, later) => `${first + later}/${part}`),
      );
      assert.equal(new Set(pieces).size, pieces.length);
      assert.equal(pieces.length, tasks * (shares[0]?.parts ?? 0));
    }
  });
});
