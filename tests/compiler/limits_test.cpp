// What the vector engine must take, what it refuses, and where it finds faults.
#include <string>

#include "compiler/oracles/batch_verdict.hpp"
#include "compiler/oracles/form_text.hpp"
#include "compiler/oracles/verdict.hpp"
#include "language/compiler/compile.hpp"
#include "model/errors.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"

namespace killdice::testing {
namespace {

/// A file whose `play` starts on line 1.
std::string playing(const std::string& body) { return "def play():" + body; }

model::Tally play_text(const std::string& text, std::uint64_t trials = 1000) {
  return play_vector(model::Settings(*rules_from_text(text)), trials);
}

TEST_CASE("the vector engine takes what is awkward but not excused", "[limits]") {
  const std::string body = GENERATE(as<std::string>(),
                                    R"(
    queue = [1, 2]
    while chance(70):
        queue.append(roll(d4))
        if len(queue) > 4:
            queue.pop(0)
    return result(total=sum(queue), first=queue[0]))",
                                    R"(
    seen = {}
    while chance(75):
        face = roll(d4)
        seen[face] = seen.get(face, 0) + 1
    return result(kinds=len(seen), first=next((face for face in seen), 0), ones=seen.get(1, 0)))",
                                    R"(
    p = pool(roll(d6) * 300, d6)
    run = 0
    for face in pool(70, d3):
        run = run * face % 7 + 1
    return result(hits=p.at_least(roll(d4)) // 50, total=sum(p) // 200, run=run))",
                                    R"(
    log = []
    for turn in range(30):
        log.append(roll(d6))
        if log[-1] == 6:
            break
    return result(turns=len(log), best=max(log[:-1], default=0)))",
                                    R"(
    squads = [record(men=roll(d4), tag=n) for n in range(5)]
    for turn in range(3):
        ranked = sorted([s for s in squads if s.men > 1], key=lambda s: -s.men)
        for place, squad in enumerate(ranked[:3]):
            squad.men -= place + chance(50)
        squads[turn].men += 1
        if ranked:
            ranked[roll(d(len(ranked))) - 1].tag += ranked[0].copy().men
        if squads[0].men == 1:
            break
    return result(men=sum(s.men * s.tag for s in squads), first=squads[0].men))",
                                    R"(
    squads = [record(men=n % 3, tag=n) for n in range(4)]
    while chance(60):
        squads[roll(d4) - 1].men += 1
        best = sorted(squads, key=lambda s: s.men, reverse=True)
        best[1].tag += best[0].men
        if best[3].men > 1:
            return result(tags=squads[2].tag, men=-1)
    return result(tags=sum(s.tag for s in squads), men=squads[1].men))",
                                    R"(
    best = None
    strength = 10
    while chance(80):
        strength *= 0.9
        pair = (roll(d6), "left" if chance(strength * 7) else "right")
        if best is None or pair > best:
            best = pair
    return result(best=best[0] if best else 0, strength=round(strength)))",
                                    R"(
    total = 0
    for turn in range(roll(d20) * 10):
        total += turn * roll(d(turn + 1))
    return result(total=total // 10000))");
  const Verdict verdict = try_program(playing(body), 1);
  INFO(body << "\n" << verdict.detail);
  CHECK(verdict.outcome == "agreed");
}

TEST_CASE("the compiler's refusal gives the line and another way, and batches play the file",
          "[limits]") {
  const auto [text, place, advice] = GENERATE(table<std::string, std::string, std::string>({
      {"def again():\n    return 1 + again() if chance(9) else 0\ndef play():\n    return "
       "result(n=again())",
       ":2:", "write it with a `while` loop"},
      {playing(
           "\n    l = []\n    while chance(9):\n        l.append(1)\n    return result(n=sum(l))"),
       ":3:", "keep a count or a total"},
      {playing("\n    p = pool(65, d6)\n    return result(n=p[3])"), ":2:", ".count or .at_least"},
      {playing("\n    return result(n=sum([1, 2, 3][::roll(d2)]))"),
       ":2:", "an `if` with a slice for each"},
      {playing(
           "\n    l = [roll(d6) * roll(d6) for n in range(45000)]\n    return result(n=max(l))"),
       ":1:", "200,000 operations"},
  }));
  INFO(text);
  const model::Settings settings(*rules_from_text(text));
  const auto compile = [&] { language::compiler::compile(setup_of(settings.resolve())); };
  CHECK_THROWS_AS(compile(), model::Refusal);
  CHECK_THROWS_WITH(compile(), ContainsSubstring("rules.kd" + place) && ContainsSubstring(advice));
  CHECK(judge_batches(settings, 0, false).outcome == "agreed");
}

TEST_CASE("a fault counts only in a lane that holds a trial and comes to it", "[faults]") {
  // Lanes that have left the loop, or took the other branch, would all divide by zero.
  CHECK_NOTHROW(play_text(playing(R"(
    left = roll(d6)
    total = 0
    while left > 0:
        total += 60 // left
        left -= roll(d2)
    return result(total=total if left == 0 else 1 // left))")));

  // One trial is played in a row of 128 lanes, of which some are sure to throw 95 or more.
  const model::Settings risky(
      *rules_from_text(playing("\n    return result(n=1 // (roll(d100) // 95 - 1))")));
  int faults = 0;
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    try {
      play_vector(risky, 1, seed);
    } catch (const model::Fault&) {
      ++faults;
    }
  }
  CHECK((faults > 0 && faults < 40));
}

TEST_CASE("a loop that is squeezed keeps a value that no round has changed", "[guesses]") {
  // The change is left out of the plan, for the count is guessed to stay small.
  const model::Tally tally = play_text(playing(R"(
    kept = roll(d6)
    count = 0
    while chance(30):
        count += pool(20, d6).count(6) > 3
        if count > 5000:
            kept = 9
    return result(kept=kept))"),
                                       20'000);
  CHECK(tally.histograms[0].lowest() == 1);
  CHECK(tally.histograms[0].highest() == 6);
  CHECK(tally.histograms[0][1] < 4'000);
}

TEST_CASE("a loop that does not end is a fault at its line", "[faults]") {
  const std::string guarded = "\n    n = 0\n    if roll(d1000) == 1:";
  const std::string end = "\n    return result(n=n)";
  CHECK_THROWS_WITH(
      play_text(playing(guarded + "\n        while roll(d6) < 7:\n            n = 1" + end),
                20'000),
      ContainsSubstring("rules.kd:4:") && ContainsSubstring("100,000 times"));
  CHECK_THROWS_WITH(
      play_text(
          playing(guarded + "\n        for i in range(10 ** 9):\n            n = i % 2" + end),
          20'000),
      ContainsSubstring("rules.kd:4:") && ContainsSubstring("ten million steps"));
}

TEST_CASE("the compiled form is printed with its guards and ranges", "[print]") {
  const auto kind =
      rules_from_text(playing("\n    return result(n=roll(d6) if chance(30) else 9)"));
  const std::string text =
      to_text(language::compiler::compile(setup_of(model::Settings(*kind).resolve())));
  CHECK(text ==
        "%2 = chance 1, 30  [0, 1]\n"
        "%4 = uniform %2, 6  [0, 5]\n"
        "%5 = add %4, 1  [1, 6]\n"
        "%7 = select %2, %5, 9  [1, 9]\n"
        "result %7\n");
}

}  // namespace
}  // namespace killdice::testing
