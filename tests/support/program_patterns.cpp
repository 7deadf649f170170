#include "support/program_patterns.hpp"

namespace killdice::testing {
namespace {

constexpr Conduct kWild = Conduct::wild;
constexpr Conduct kRisky = Conduct::risky;
constexpr Conduct kInLoop = Conduct::in_loop;
constexpr Conduct kChanges = Conduct::changes;

// clang-format off
constexpr Pattern kPatterns[] = {
    {'i', "$k"}, {'i', "size"}, {'i', "-$n"}, {'i', "130"}, {'i', "PROFILE.men"},
    {'i', "roll(d3)", 3}, {'i', "roll($d)", 4}, {'i', "roll(2d2)", 3}, {'i', "roll(D4)", 4},
    {'i', "roll(d($i % 3 + 1))", 3}, {'i', "roll(bell(0.8, 1))", 3}, {'i', "sum(pool(2, d2))", 3},
    {'i', "pool($i % 3, d3).at_least($i)", 6}, {'i', "pool(2, $d).at_most($f)", 10},
    {'i', "pool(2, FIGHT).count($w)", 6}, {'i', "max(pool(die=d2, n=$n))", 5},
    {'i', "rolls($i % 3, $d).at_least($i)", 6}, {'i', "digest(rolls(2, d2))", 4},
    {'i', "sum($xi for x in rolls($i % 3, d2))", 8}, {'i', "roll(d66)", 36},
    {'i', "($i + $i)"}, {'i', "($i - $i)"}, {'i', "($i % 5 * $i)"}, {'i', "($i + $b)"},
    {'i', "($i // $n)"}, {'i', "($i // -$n)"}, {'i', "($i % $n)"}, {'i', "($i % -$n)"},
    {'i', "($i // ($i or 2))"}, {'i', "($i % ($i or -3))"}, {'i', "($i - $i * $k + $i)"},
    {'i', "(($i % 4 - 1) ** $k)"}, {'i', "(-($i % 3) ** 2)"}, {'i', "(2 ** ($i % 9))"},
    {'i', "((@i - @b) ** 2 - size * (@r.men + 1) + 130)"}, {'i', "(@i - (@i + (@b - @i)))"},
    {'i', "(-$i)"}, {'i', "(+$b)"}, {'i', "abs($i)"}, {'i', "int($b)"}, {'i', "int($f)"},
    {'i', "floor($f)"}, {'i', "ceil($f)"}, {'i', "round($f)"}, {'i', "round($i * 5, -1)"},
    {'i', "min($i, $i)"}, {'i', "max($i, $i, $i)"}, {'i', "max($l, default=$i)"},
    {'i', "min($l + [$i], key=abs)"}, {'i', "max($i, $i, key=lambda x: $xi)"}, {'i', "min($t)"},
    {'i', "($i if $b else $i)"}, {'i', "($i or $i)"}, {'i', "($i and $i)"},
    {'i', "len($l)"}, {'i', "len($s)"}, {'i', "len($m)"}, {'i', "len(range($i % 7, $i % 5, -$n))"},
    {'i', "sum($l)"}, {'i', "sum($l, $i)"}, {'i', "sum($xi for x in $l if $xb)"},
    {'i', "sum($ub for u in $s)"}, {'i', "sum($m.values())"},
    {'i', "sum(x * y for x, y in zip($l, $l))"}, {'i', "sum(y * x for y, x in enumerate($l, $k))"},
    {'i', "next(($xi for x in $l if $xb), $i)"}, {'i', "next(reversed($l + [$i]))"},
    {'i', "$l.count($i)"}, {'i', "$l.at_least($i)"}, {'i', "$l.at_most($i)"},
    {'i', "($l + [0]).index(0)"}, {'i', "($l + [$i])[-1]"}, {'i', "([$i] + $l)[0]"},
    {'i', "ROW[$i % 3]"}, {'i', "GRID[$b][-3 + $i % 3]"}, {'i', "steps[$i % len(steps)]"},
    {'i', "range(2, 20, 3)[$i % 6]"}, {'i', "$t[$b]"}, {'i', "$r.men"}, {'i', "($o or $r).men"},
    {'i', "WORTH[$w]"}, {'i', "$m.get($w, $i)"}, {'i', "{(0, 1): 5, (1, 1): 7}.get($t, 0)"},
    {'i', "scaled($i)"}, {'i', "scaled(by=$k, number=$i)"}, {'i', "$C"}, {'i', "$C"}, {'i', "$C"},
    {'i', "wound($r, $i)", 1, kChanges}, {'i', "countdown($i % 4)", 1, kWild},
    {'i', "$l[$k]", 1, kRisky}, {'i', "(12 // $i)", 1, kRisky}, {'i', "$o.men", 1, kRisky},
    {'i', "ROW[$i % 4 - 1]", 1, kRisky}, {'i', "ROW[-1 if $b else $i % 3]"},
    {'i', "$m[$w]", 1, kRisky}, {'i', "min($l)", 1, kRisky}, {'i', "$l.index($k)", 1, kRisky},

    {'b', "True"}, {'b', "False"}, {'b', "keen"},
    {'b', "chance(30)", 2}, {'b', "chance($i * 20)", 2}, {'b', "chance($f * 12.5)", 2},
    {'b', "(roll(d3) + $i >= 3)", 3},
    {'b', "($i < $i)"}, {'b', "($i <= $i)"}, {'b', "($i == $i)"}, {'b', "($i != $i)"},
    {'b', "($i > $f)"}, {'b', "($f >= $f)"}, {'b', "($f == $i)"}, {'b', "($i < $i <= $i)"},
    {'b', "($w == $w)"}, {'b', "($w < $w)"}, {'b', "(ground != \"woods\")"},
    {'b', "($l == $l)"}, {'b', "($l < $l)"}, {'b', "($t >= $t)"}, {'b', "($m == $m)"},
    {'b', "($r == $r)"}, {'b', "($r is $o)"}, {'b', "($o is None)"}, {'b', "($o is not None)"},
    {'b', "($i in $l)"}, {'b', "($w not in (\"hit\", \"crit\"))"}, {'b', "($w in $m)"},
    {'b', "($r in $s)"}, {'b', "($i in range(0, 9, $n))"}, {'b', "($i in ($xi for x in $l))"},
    {'b', "(not $b)"}, {'b', "(not $l)"}, {'b', "($b and $b)"}, {'b', "($b or $b and not $i)"},
    {'b', "bool($i)"}, {'b', "bool($o)"}, {'b', "any($l)"}, {'b', "any($xb for x in $l)"},
    {'b', "all($ub for u in $s)"}, {'b', "all([$xb for x in $t])"}, {'b', "(@l is @l)", 1, kWild},

    {'f', "0.5"}, {'f', "rate"}, {'f', "-1.25"}, {'f', "1e-1"},
    {'f', "($i / $n)"}, {'f', "($i / 10)"}, {'f', "($f + $f)"}, {'f', "($f - $i)"},
    {'f', "($f * 0.7)"}, {'f', "($f / 3)"}, {'f', "($f // 0.75)"}, {'f', "($f % -1.5)"},
    {'f', "(($f % 3) ** $k)"}, {'f', "(2 ** -($i % 3 + 1))"}, {'f', "sqrt(abs($i))"},
    {'f', "abs($f)"}, {'f', "(-$f)"}, {'f', "min($f, $f)"}, {'f', "round($f, 1)"},
    {'f', "($f if $b else $f)"}, {'f', "sum((x / 4 for x in $l), 0.5)"},
    {'f', "(sqrt((@f - @i) ** 2 + @r.men ** 2) - rate / 3)"}, {'f', "(@i * -1 * 0 * @f)"},
    {'f', "(@f / (@i - @b))", 1, kRisky}, {'f', "sqrt($i)", 1, kRisky}, {'f', "($f / $i)", 1, kRisky},

    {'w', "\"hit\""}, {'w', "'miss'"}, {'w', "\"crit\""}, {'w', "roll(FIGHT)", 3},
    {'w', "pool(2, FIGHT)[-$b]", 6}, {'w', "($w if $b else $w)"}, {'w', "$r.mood"},
    {'w', "min($w, $w)"}, {'w', "list(WORTH)[$i % 3]"}, {'w', "max(WORTH, key=WORTH.get)"},
    {'w', "sorted([$w, $w, $w])[1]"},

    {'l', "[]"}, {'l', "[$k, $n]"}, {'l', "ROW.copy()"}, {'l', "steps[:]"},
    {'l', "pool(2, d3)", 6}, {'l', "pool($i % 4 - 1, $d)", 10}, {'l', "pool(3, d2)[:2]", 4},
    {'l', "rolls(2, d3)", 9}, {'l', "rolls($i % 4 - 1, $d)", 16},
    {'l', "[$i, $i, $i]"}, {'l', "($l + $l)[:4]"}, {'l', "([$i] * ($i % 3))"}, {'l', "(2 * $l[:2])"},
    {'l', "$l[$k:]"}, {'l', "$l[:abs($i)]"}, {'l', "$l[:-$i]"}, {'l', "$l[-$i:abs($i)]"},
    {'l', "$l[abs($i):-$i]"}, {'l', "$l[::-1]"}, {'l', "$l[-$k + $i::2]"},
    {'l', "$l[-$k + $i:-$k + $i:-$n]"}, {'l', "$l[$i:$i]", 1, kRisky},
    {'l', "$l[$i:$i:-$n]", 1, kRisky}, {'l', "$l[::$i % 2 + 1]", 1, kWild},
    {'l', "[$xi for x in $l]"}, {'l', "[x for x in $l if $xb if $xb]"}, {'l', "[$ui for u in $s]"},
    {'l', "[x + y for x in $t for y in range(x % 3)]"}, {'l', "list(range($i % 4))"},
    {'l', "list(range($n, $i % 3, -1))"}, {'l', "list(reversed($l))"}, {'l', "list($t)"},
    {'l', "sorted($l)"}, {'l', "sorted($l, reverse=$b)"}, {'l', "sorted($l, key=lambda x: $xi)"},
    {'l', "sorted(($xi for x in $l), key=scaled, reverse=True)"}, {'l', "list($m.values())"},
    {'l', "[x for _, x in sorted($m.items())]"}, {'l', "($l if $b else $l)"}, {'l', "($l or [$i])"},
    {'l', "$r.kit"},

    {'t', "(1, 0)"}, {'t', "($i, $i)"}, {'t', "roll(BLOWS)", 3}, {'t', "pool(2, BLOWS)[1]", 6},
    {'t', "divmod($i, $n)"}, {'t', "$t[::-1]"}, {'t', "max($t, $t)"}, {'t', "($t + $t)[1:3]"},

    {'r', "PROFILE.copy()"}, {'r', "record(men=$n, mood=\"hit\", kit=[1])"},
    {'r', "record(mood=$w, kit=$l[:], men=$i)"}, {'r', "$r.copy()"}, {'r', "$s[0]"},
    {'r', "@s[$i % len(@@)]"}, {'r', "($r if $b else $r)"}, {'r', "($o or $r)"},
    {'r', "min($s, key=lambda u: $ui)"}, {'r', "max($s, key=lambda u: (u.men, $ui))"},
    {'r', "PROFILE", 1, kRisky},

    {'o', "None"}, {'o', "($r if $b else None)"}, {'o', "next((u for u in $s if $ub), None)"},

    {'s', "[PROFILE.copy() for _ in range(2)]"}, {'s', "[$r, $r]"}, {'s', "([$r] * 2)"},
    {'s', "($s + [$r])[-3:]"}, {'s', "([u for u in $s if $ub] or [$r])"}, {'s', "$s[::-1]"},
    {'s', "sorted($s, key=lambda u: -u.men)"},

    {'m', "WORTH.copy()"}, {'m', "{\"hit\": $i, \"miss\": $i}"}, {'m', "dict(WORTH, crit=$i)"},
    {'m', "{y: $xi for y, x in $m.items()}"}, {'m', "dict(zip(WORTH.keys(), [$i, $i]))"},
    {'m', "{$w: $i, $w: $i}", 1, kWild},

    {'d', "d2"}, {'d', "d(3)"}, {'d', "die([0, 0, 1, 300])"}, {'d', "die({-1: 1, 2: 0.5, 5: 0})"},
    {'d', "die(range(size, size + 2))"}, {'d', "($d if $b else $d)"}, {'d', "DICE[$i % 2]"},

    {';', "!i = $i"}, {';', "!b = $b"}, {';', "!f = $f"}, {';', "!w = $w"}, {';', "!l = $l[:]"},
    {';', "!t = $t"}, {';', "!r = $r"}, {';', "!o = $o"}, {';', "!d = $d"}, {';', "!m = dict($m)"},
    {';', "@i = $i"}, {';', "@i = @i = $i"}, {';', "@i += $i"}, {';', "@i -= $i; @b = $b"},
    {';', "@i *= $i % 3"}, {';', "@i //= $n"}, {';', "@i %= 7"}, {';', "@i = @i % 4\n@@ **= 2"},
    {';', "@f = $f"}, {';', "@f /= 2"}, {';', "@f += $i"}, {';', "@w = $w"}, {';', "@r = $r"},
    {';', "@o = $o"}, {';', "@l = $l[:]"}, {';', "@s = $s[:]"}, {';', "@i, @i = $t"},
    {';', "@i, @w = $i, $w"}, {';', "[@i, (@i, $r.men)] = $i, $t"},
    {';', "$r.men = $i"}, {';', "@r.men -= $i"}, {';', "@s[0].men += $i"}, {';', "@r.mood = $w"},
    {';', "@l.append($i)"}, {';', "@l.extend($t)"}, {';', "@l += [$i]"}, {';', "@l.insert(-$k + $i, $i)"},
    {';', "@l.sort()"}, {';', "@l.sort(key=lambda x: x % 3, reverse=$b)"}, {';', "@l.reverse()"},
    {';', "if @l:\n    @@.pop($k % len(@@))"}, {';', "if @l:\n    @@[-1] += $k"},
    {';', "if @l:\n    @@[0], @@[-1] = @@[-1], @@[0]"}, {';', "if 1 in @l:\n    @@.remove(1)"},
    {';', "if len(@l) < 3:\n    @@ *= 2"}, {';', "@m[\"hit\"] = $i"},
    {';', "if \"hit\" in @m:\n    @@[\"hit\"] += $i"}, {';', "wound($r, hits=$i)"}, {';', "$C"},
    {';', "if $b:\n$B"}, {';', "if $i:\n$Belse:\n$B"}, {';', "if $b:\n$Belif $l:\n$Belse:\n$B"},
    {';', "if @o is not None:\n    @@.men += 1"},
    {';', "for !i in range($i % 4):\n$L"}, {';', "for @i in range(1, 3):\n$L"},
    {';', "for !i in rolls($i % 3, d2):\n$L", 4},
    {';', "for !i in $l[:3]:\n$L"}, {';', "for !r in $s[:]:\n$L"},
    {';', "for !i, !i in zip($l[:], reversed($t)):\n$L"}, {';', "for !i, !r in enumerate($s[:]):\n$L"},
    {';', "for !w, !i in WORTH.items():\n$L"},
    {';', "!c = 0\nwhile @@ < 3:\n    @@ += 1\n$L"},
    {';', "!c = 3\nwhile @@ > 0:\n    @@ -= roll(d2)\n$L", 5},
    {';', "!c = 0\nwhile True:\n    @@ += 1\n    if @@ > 2 or $b:\n        break\n$L"},
    {';', "while chance(0.001):\n    @i += 1", 4},
    {';', "if $b:\n    break", 1, kInLoop}, {';', "if $b:\n    continue", 1, kInLoop},
    {';', "if $b:\n    return $R"}, {';', "pass"}, {';', "assert $i < 10 ** 9, f\"size is {size}\""},
    {';', "print($i, $f, $w, $l, $t, $o, $m, $b)"}, {';', "print($w, $s, sep=\"; \")"},
    {';', "print(f'''{@i:+4} {@f:.2f} {@w!r:>8} {@b} {@f=} {{{@i * 1000:,d}}} {@f:.0%}''')"},
    {';', "@l = @l", 1, kWild}, {';', "@r.kit.append($i)", 1, kWild}, {';', "@m[$w] = $i", 1, kWild},
    {';', "($l if $b else @l).append($i)", 1, kWild},
    {';', "while chance(0.001):\n    @l.append($k)", 4, kWild},
    {';', "assert $b or $b or $b", 1, kRisky}, {';', "@i = @l.pop()", 1, kRisky},
    {';', "@l.insert($i - 1, $i)", 1, kRisky}, {';', "if @l:\n    @@[$k - 1] = 0", 1, kRisky},
    {';', "@i, @i = $l", 1, kRisky}, {';', "if $b or $b:\n    late = 1\n@i += late", 1, kRisky},
};
// clang-format on

}  // namespace

std::span<const Pattern> program_patterns() { return kPatterns; }

std::string_view program_preamble() {
  return R"("""A random program."""
size = param(2, 0, 4)
keen = param(True, help="A flag")
rate = param(0.75, 0, 2, readings=[0.5, 0.75])
ground = param("open", choices=["open", "woods"])
steps = param([3, 1, 2])
endings = ["hit", "crit", "miss"]

ROW = [n * n - size for n in range(3)]
GRID = [ROW, [7, -2, 260]]
WORTH = {"hit": 1, "crit": 3, "miss": 0}
PROFILE = record(men=size + 1, mood="miss", kit=[2, 1])
FIGHT = die({"hit": 3, "crit": 1, "miss": 2})
BLOWS = die([(2, 0), (1, 1), (0, 1), (0, 1)])
DICE = [d2, die([-1, 4])]


def scaled(number, by=size + 1):
    return number * by % 11


def wound(unit, hits):
    unit.men -= min(hits, unit.men)
    return unit.men


def countdown(n):
    return 0 if n <= 0 else n + countdown(n - 1)


def digest(numbers):
    return sum((place + 1) * (number % 17) for place, number in enumerate(numbers))

)";
}

}  // namespace killdice::testing
