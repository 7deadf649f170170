// Hostile files. Each is played on a thread with the least stack that the program gives one.
#include <fmt/core.h>
#include <pthread.h>

#include <functional>

#include "playing.hpp"
#include "support/catch.hpp"

namespace killdice::testing {
namespace {

#if defined(__SANITIZE_ADDRESS__) || !defined(NDEBUG)
constexpr std::size_t kStackBytes = std::size_t{32} << 20;
#else
constexpr std::size_t kStackBytes = std::size_t{2} << 20;
#endif

using Others = std::vector<model::SourceFile>;

std::string told_on_small_stack(const std::string& text, const Others& others = {}) {
  Reception reception;
  std::function<void()> job = [&] { reception = receive(text, others); };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  const auto start = [](void* what) -> void* {
    (*static_cast<std::function<void()>*>(what))();
    return nullptr;
  };
  pthread_t thread{};
  REQUIRE(pthread_create(&thread, &attributes, start, &job) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  if (reception.outcome == "note") return "played, with a note";
  return reception.outcome + " " + reception.message;
}

std::string times(int count, const std::string& piece) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(piece), i, i + 1);
  return text;
}

/// A file whose `play` has these lines, with `|` for each line end.
std::string playing(std::string lines) {
  for (std::size_t bar = lines.find('|'); bar != std::string::npos; bar = lines.find('|'))
    lines.replace(bar, 1, "\n  ");
  return "def play():\n  " + lines + "\n  return result(win=True)\n";
}

std::string nested_ifs(int depth) {
  std::string lines;
  for (int level = 0; level < depth; ++level) lines += std::string(level, ' ') + "if True:|";
  return lines + std::string(depth, ' ') + "pass";
}

void check_told(const std::string& text, const std::string& words, const Others& others = {}) {
  INFO(text.substr(0, 200));
  CHECK_THAT(told_on_small_stack(text, others), ContainsSubstring(words));
}

TEST_CASE("each limit is a refusal, and what is just within it is played", "[limits]") {
  const auto check_edge = [](const std::function<std::string(int)>& file, int most,
                             const std::string& words) {
    check_told(file(most), "played");
    check_told(file(most + 1), words);
  };
  const auto with = [](const char* lines) {
    return [=](int n) { return playing(fmt::format(fmt::runtime(lines), n)); };
  };
  check_edge(with("p = pool({}, d6)"), 10'000, "the limit is 10,000");
  check_edge(with("x = roll(d({}))"), 10'000, "the limit is 10,000");
  check_edge(with("x = roll(d{})"), 10'000, "may have 10,000 faces");
  check_edge(with("x = roll(die(range({})))"), 10'000, "more than 10,000 faces");
  check_edge(with("x = roll(bell(900, {}))"), 4'999, "more than 10,000 faces");
  check_edge(with("x = [0] * {}"), 100'000, "more than 100,000 items");
  check_edge(with("x = [n for n in range({})]"), 100'000, "more than 100,000 items");
  check_edge(with("x = {{n: n for n in range({})}}"), 100'000, "more than 100,000 items");
  check_edge(with("x = 1999999999 + {}"), 1, "go up to 2,000,000,000");
  check_edge(with("x = -1999999999 - {}"), 1, "go up to 2,000,000,000");
  check_edge(with("x = 2 ** {}"), 30, "go up to 2,000,000,000");
  check_edge(with("n = 0|while n < {}:| n += 1"), 100'000, "this may never end");
  check_edge(
      [](int n) { return playing("x = " + std::string(n, '(') + "1" + std::string(n, ')')); }, 100,
      "nested more than 100 deep");
  check_edge([](int n) { return playing(nested_ifs(n)); }, 100, "nested more than 100 deep");
  check_edge([](int n) { return "def f(" + times(n, "a{}, ") + "):\n  pass\n" + playing("pass"); },
             100, "may take 100 values");
  check_edge([](int n) { return times(n, "p{} = param(1)\n") + playing("pass"); }, 200,
             "may have 200 parameters");
  check_edge([](int n) { return "def play():\n  return result(" + times(n, "r{}=1, ") + ")"; }, 100,
             "may have 100 results");
  check_edge([](int n) { return fmt::format("def play():\n  return result(n=-{})", n); }, 1'000'000,
             "from -1,000,000 to 1,000,000");
  check_edge(
      [](int n) {
        return "def f(n):\n  return n > 1 and f(n - 1)\n" + playing(fmt::format("f({})", n));
      },
      100, "more than 100 deep");
  check_edge(
      [](int n) {
        const std::string text = playing("pass");
        return text + std::string(n - text.size(), '#');
      },
      1 << 20, "the limit of 1 MiB");
}

TEST_CASE("work and memory have an end, however they are asked for", "[limits]") {
  const std::string steps = "ten million steps";
  check_told(playing("for n in range(2000000000):| pass"), steps);
  check_told(playing("x = -1 in (n for n in range(10 ** 9))"), steps);
  check_told(playing("x = 1.0000000001 ** 2000000000"), steps);
  check_told(playing("x = 9 ** 9 ** 9"), "too large");
  check_told(playing("x = 1e300 * 1e300"), "too large");
  check_told(playing("x = [0] * 2000000000"), "more than 100,000 items");
  check_told(playing("x = [0]|while True:| x += x"), "more than 100,000 items");
  check_told(playing("x = [[0] * 100000 for n in range(100000)]"), steps);
  check_told(playing("x = list(range(100000))|while True:| x.insert(0, x.pop(0))"), steps);
  check_told(playing("x = pool(10000, 5000d2)"), steps);
  check_told(playing("x = 0|for n in range(10 ** 7):| x = record(a=x, b=[], c={}, e=[[], []])"),
             "than there is room for");
  check_told("for n in range(2000000000):\n  pass\n" + playing("pass"),
             "the top level has taken " + steps);
  check_told("def f(n):\n  return n and f(n - 1) + f(n - 1)\n" + playing("f(90)"), steps);
  // Two trees of 2^90 leaves, each made of 90 lists.
  const std::string trees = "a = b = (0,)|for n in range(90):| a, b = (a, a), (b, b)|";
  check_told(playing(trees + "x = a == b"), steps);
  check_told(playing(trees + "x = {a: 1}"), steps);
  check_told(playing(trees + "assert False, f'{a}'"), "...");
}

TEST_CASE("deep and circular things do not overflow the stack", "[limits]") {
  constexpr int kMany = 100'000;
  const std::string nested = "nested more than 100 deep";
  for (const char* piece :
       {"(", "[", "-", "not ", "1 + ", "2 ** ", "1 if 1 else ", "abs(", "lambda x: ", "{{1: "}) {
    check_told(playing("x = " + times(kMany / 2, piece) + "1"), nested);
  }
  check_told(playing("x = [1]" + times(kMany, "[0]")), nested);
  check_told(playing("x = [1 " + times(kMany / 10, "for n{} in [1] ") + "]"), nested);
  check_told(playing("x = " + times(kMany / 10, "[1 for ") + "1"), nested);
  check_told(playing("x = 1" + times(kMany, " and 1")), "played");
  check_told(playing("if False:| pass|" + times(kMany / 10, "elif False:| pass|")), "played");
  check_told(playing("x = None|for n in range(500000):| x = record(next=x)"), "played");
  check_told(playing("a = record(b=None)|a.b = record(b=a)|x = a == a.b|assert False, f'{a}'"),
             "record(b=record(b=");
  check_told(playing("a = []|b = []|a.append(a)|b.append(b)|x = a == b"), "hold themselves");
  // Each call is made from as deep in its function's tree as a file can go.
  for (const auto& [before, after] : {std::pair{"sum(", " for _ in [1])"},
                                      {"max([1], key=lambda x: ", ")"},
                                      {"len(sorted([1], key=lambda x: ", "))"},
                                      {"len(pool(", ", d6))"}}) {
    check_told("def f():\n  return " + times(32, before) + "f()" + times(32, after) + "\n" +
                   playing("f()"),
               "calls go more than");
  }
}

TEST_CASE("includes cannot go round, or multiply a file", "[limits]") {
  check_told("include('a.kd')", "includes itself", {{"a.kd", "include('sub/../rules.kd')"}});
  Others doubling;
  Others chain;
  for (int i = 0; i < 150; ++i) {
    const std::string line = fmt::format("include('{}.kd')\n", i + 1);
    doubling.push_back({fmt::format("{}.kd", i), i < 50 ? line + line : ""});
    chain.push_back({fmt::format("{}.kd", i), line});
  }
  check_told("include('0.kd')", "more than 1000 includes", doubling);
  check_told(times(3, "include('a.kd')\n"), "the limit of 1 MiB",
             {{"a.kd", std::string(400'000, '#')}});
  check_told("include('0.kd')", "more than 100 deep", chain);
}

}  // namespace
}  // namespace killdice::testing
