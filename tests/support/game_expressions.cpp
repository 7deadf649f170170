// The expressions of the random games. game_grammar.hpp explains the notation. The first phrase of
// a sort is the last resort, so it must suit every game.
#include "support/game_grammar.hpp"

namespace killdice::testing {

std::string_view game_value_table() {
  return R"table(
== i +
@u.hp | @i | $9 | roll(d6) | g.turn | @u.tag | @u.card.cost | len(@s) | len(@l) | $e
($i + $i) | ($i - $i) | ($i if $b else $i)
== i
-$9 | 127 | 128 | -129 | 255 | 32767 | -32768 | 40000 | size | @u.card.skill | $c.cost | $u.hp
($i % 200 * ($i % 300)) | ($e * $I) | ($e * 40) | ($e * -9000) | ($i + $b) | (-$i) | abs($i)
($i // $5) | ($i // -$5) | ($i % $9) | ($i % -$9) | ($i // ($i or 2)) | ($i % ($i or -3))
($e ** $4) | ((-2) ** $e) | divmod($i, $7)[$b] | (@i1 and $i // @i1) | ($i or $i) | ($i and $i)
int($f) | floor($f) | ceil($f) | round($f) | round($i, -1) | int($b) | code($v) | rank($K)
min($i, $i) | max($i, $i, $i) | max($i, $i, key=abs) | min($t) | $t[0] | $t[$b] | sum($t)
len($s) | len($l) | len($h) | len(range($e, $e, -$2)) | sum($q) | sum($l, $i) | digest($l)
max($q, default=$i) | min($q, default=-$9) | max($l, key=lambda ?i1: &O, default=$i)
sum(&I for ?u1 in $Z) | sum(&b for ?u1 in $Z) | sum(?u1.hp for ?u1 in $Z if &b)
sum(&I for ?i1 in $q if &b) | max((&i for ?u1 in $Z), default=$i)
min([&i for ?u1 in $Z if &b] or [$i]) | next((&i for ?u1 in $Z if &b), $i)
next((?i1 for ?i1, ?u1 in enumerate($s) if &b), -1) | next(reversed($l), $i)
sum(?i1 * (?i2 % 50) for ?i1, ?i2 in enumerate($q, $3))
sum(&b for ?u1, ?u2 in zip($Z, $Z)) | sum(?i1 > ?i2 for ?i1, ?i2 in zip($q, $q))
sum(?i1 for ?u1 in $Z for ?i1 in ?u1.wounds if &b)
sum(max([&I for ?i1 in ?u1.wounds], default=0) for ?u1 in $s)
$l.count($e) | $l.at_least($i) | $l.at_most($f) | $s.count($u) | [?u1.mood for ?u1 in $s].count($w)
(@l1.index(@i1) if @i1 in @l1 else -1) | (@s1.index(@u1) if @u1 in @s1 else -$3)
($l + [3]).index(3) | ($l + [$i])[-1] | ($l or [$i])[0] | (@l1[-1] if @l1 else $i)
(@l1[roll(d(len(@l1))) - 1] if @l1 else 0) | (@l1[@i1] if 0 <= @i1 < len(@l1) else $i)
(@l1[-2] if len(@l1) > 1 else $i) | (len(@l1) and @l1[$i % len(@l1)])
(@o1.hp if @o1 else $i) | (@o1 is not None and @o1.hp) | ($o or $u).hp | chain($u, $3)
$m[PLACES[roll(d3) - 1]] | @u.armour[PLACES[$i % 3]] | $m.get($w, $i) | sum($m.values())
$c.plates[PLACES[$i % 3]] | WORTH[$w] | WORDS.index($w) | TABLE[$i % 6] | TABLE[-(1 + $i % 6)]
$h.get($K, $i) | sum($h.values()) | max($h.values(), default=0) | ledger($h)
(rank(max(@h1, key=lambda ?K1: @h1[?K1])) if @h1 else 0)
sum(?i1 for ?K1, ?i1 in $h.items() if &b) | {(0, 1): 5, (1, 1): 200}.get(($e % 2, $e % 2), -1)
g.grid[$i % HIGH][$i % WIDE] | sum(g.grid[roll(d(HIGH)) - 1]) | max(max(#l1) for #l1 in g.grid)
sum(#l1[$2 - 1] for #l1 in g.grid) | len(g.deck) | (g.deck[-1] if g.deck else 0) | draw(g)
len(g.squads.get($w, [])) | scaled($I) | scaled(by=$e, number=$I) | scaled($I, plus=$i)
$p.at_least($e) | $p.at_most($i) | $p.count($e) | sum($p) | sum($p[:$3]) | max($p, default=0)
sum(?i1 >= ?i2 for ?i1, ?i2 in zip($p, $p))
== i r+
roll($d) | roll(2d6) | roll(d66) | roll(d100) | roll(bell(2.5, 6)) | roll(bell(90, 200))
roll(d($i % 300 + 1)) | pool($i % 40, $d).at_least($e) | sum(pool($i % 12, $d))
pool($e, MOODS).count($w) | rolls($i % 9, $d).at_most($i) | sum(rolls($e, $d))
pool(@u.card.skill, @u.card.die).at_least(@u.card.skill) | pool($i % 100, d6).count(6)
sum(?t1[0] - ?t1[1] for ?t1 in pool($e, BLOWS))
== i @+
g.score | @u.hp | @u.ammo
== i @
@u.armour["head"] | @u.armour["legs"] | g.grid[1][0]

== e +
$4 | roll(d6) | roll(d3) | (roll(d4) - 1) | ($i % $9) | (@u.tag % $5)
== e
0 | roll(d8) | roll(d($i % 8 + 1)) | min(abs($i), $8) | ($b + $b) | min(len($s), 8) | @u.card.skill

== I +
$e | $i % $9 | $i % 100 | $i % 300 - 150 | max(-$9, min($i, 120)) | -$e
== I
$i % 256 | $i % 70000 - 35000 | min(max($i, -40000), 40000) | $e * 30 | $e * 5000 | 125 + $e

== f +
@f | @u.x | @u.y | apart(@u, @u) | ($f + $f) | ($f - $i % 50) | ($i % 40 / $8) | ($f if $b else $e)
== f
0.5 | -2.25 | 0.1 | 1.5 | rate | $e | @u.card.speed | (roll(d6) / 2) | (roll(d20) * 0.3) | (-$f)
($F * $F / 64) | ($f / ($e + 0.5)) | ($f // 1.5) | ($f // -$3) | ($f % 2.5) | ($f % -$4) | abs($f)
(($F / 16) ** 2) | (($e + 0.5) ** -2) | sqrt(abs($f)) | sqrt($e) | round($f, 1) | apart($u, $u)
(@f1 > 0 and sqrt(@f1) or 0) | ($e / @f1 if abs(@f1) > 0.5 else 0) | divmod($f, 0.75)[$b]
min($f, $f) | max($f, $e) | ($f or $e) | (sum(@l1) % 500 / len(@l1) if @l1 else 0)
(sum(&F for ?u1 in $Z) / 16) | min((apart(@u, ?u1) for ?u1 in $Z if &b), default=99)
max([&f for ?i1 in $q], default=0.0) | [0.25, 2, 3.5][$i % 3] | amount($v)
== f @+
g.wind | @u.x | @u.y

== F +
$f % 48 | max(-60, min($f, 60.5)) | $e / 4 | round($f % 30, 2) | $e | $f % -20.5

== b +
chance(50) | (roll(d6) > $4) | (@u.hp > $3) | ($i < $i) | ($i % 2 == 0) | ($e >= $e) | @b
($b and $b) | ($b or $b) | (not $b) | ($f < $f) | (@u.tag % $3 == 0)
== b
chance(80) | chance(20 + $e * 9) | chance(percent=$F + 30.5) | chance(percent=$i % 130 - 10)
($i != $i) | ($e == $e) | ($f >= $i) | ($f == $e) | ($e < $i <= $i) | ($f <= $e < $f != $e)
(0 < $i < 128) | ($b == $b) | ($b if $b else $b) | bool($v) | bool($l) | (not $s) | (not $h)
($w == $w) | ($w < $w) | (@u.mood != "calm") | ($w in ("calm", "bold")) | ($w in $m)
($v == $v) | (@v is None) | ((@v or None) is True) | ($v in [0, None, "calm", 2.5])
($t < $t) | ($t == $t) | (($e, $w) >= ($e, $w)) | ($l < $l) | ($l == $l) | ($s == $s) | ($m == $m)
($u is $u) | ($u != $o) | ($o is None) | (@o is not @u) | (@s is @s) | (@l is not @l) | ($c is $c)
($u in $s) | ($o not in $s) | ($e in $l) | ($i in range($e, 20, $3)) | ($K in $h) | ($e in $t)
($t in [?u1.spot for ?u1 in $s]) | (@u.card.name == "horse") | (apart(@u, @u) <= $9)
any(&b for ?u1 in $Z) | all(&b for ?u1 in $Z) | any(&b for ?i1 in $q) | all($l)
any(all(&b for ?u2 in @s) for ?u1 in $s[:3])
(@o1 is not None and @o1.hp > $e) | (not @o1 or @o1.foe is @u) | (len(@l1) > 1 and @l1[1] > $e)
(not @s1 or @s1[0].hp < $i) | (@i1 != 0 and $i % @i1 == 0) | (0 < len(@l1) > @l1[0])
== b @+
g.alarm | @u.pinned

== w +
@w | "calm" | "bold" | "shaken" | WORDS[roll(d4) - 1] | WORDS[$i % 4] | ($w if $b else $w)
== w
max($w, $w) | $u.mood | min(WORDS, key=lambda ?w1: &O) | NEXT[$w] | ($b and $w or "broken")
next((?u1.mood for ?u1 in $Z if &b), $w) | sorted([$w, $w, $w])[1]
== w r+
roll(MOODS) | pool($3, MOODS)[0] | rolls(2, MOODS)[$b]
== w @+
g.weather | @u.mood

== v +
@v | None | $I | $F | $b | $w | ($v if $b else $v) | ($v or $v) | ($v and $v)
== v
[None, 2, 0.5, True, "bold"][roll(d5) - 1] | $h.get($K) | max($l, default=None) | (@o1 and @o1.hp)
== v @+
g.memo | @u.extra

== t +
@t | ($I, $I) | ($e, $e) | (roll(d3), @u.tag)
== t
divmod($I, $5) | max($t, $t) | ($t if $b else $t) | $t[::-1] | ($t + $t)[1:3] | $u.spot
min(((&I, ?u1.tag) for ?u1 in $Z), default=(0, 0)) | max(zip($l, $l), default=$t)
== t r+
roll(BLOWS) | pool(2, BLOWS)[-1]
== t @+
g.goal | @u.spot

== O +
$i | $f | $e | ($e, $i) | -$i
== O
$w | $b | $t | ($b, $f) | ($w, -$i) | @u.hp | (@u.card.name, @u.tag) | [$e, $e] | $l

== d r+
d6 | d10 | 2d6 | d($e + 1) | @u.card.die | $c.die | ODD | [d4, d8, ODD][$i % 3]
(d3 if $b else d12) | die([0, 0, 1, 1, 2, 200]) | die({-1: 0.5, 2: 3, 5: 1.25}) | bell(1.5, 3) | d66
)table";
}

std::string_view game_collection_table() {
  return R"table(
== c +
@u.card | CARDS[0] | CARDS[roll(d(len(CARDS))) - 1] | CARDS[$i % len(CARDS)]
== c
$u.card | ($c if $b else $c) | max(CARDS, key=lambda ?c1: (&e, ?c1.cost))

== u +
@u | (@s1[roll(d(len(@s1))) - 1] if @s1 else $u) | ($o or $u) | ($u if $b else $u)
min($s, key=lambda ?u1: &O, default=$u) | (@s1[$i % len(@s1)] if @s1 else @u)
== u
g.hero | ($s + [$u])[0] | ([$u] + $s)[-1] | ($s or [@u])[-1] | [$u, $u, $u][roll(d3) - 1]
max($u, $u, key=lambda ?u1: &O) | max($s or [@u], key=worth) | next((?u1 for ?u1 in $Z if &b), $u)
$u.copy() | recruit(g, $c) | (@o1 and @o1.foe or @u)
== u @+
g.hero

== o +
@o | None | $u | ($u if $b else None) | next((?u1 for ?u1 in $Z if &b), None)
max($Z, key=lambda ?u1: &O, default=None)
== o
$u.foe | (@o1 and @o1.foe) | ($o or $o) | ($o and $u) | (@s1[-1] if @s1 else None)
min((?u1 for ?u1 in $Z if ?u1 is not @u1), key=lambda ?u2: apart(@u1, ?u2), default=None)
g.rivals.get($u)
== o @+
g.focus | @u.foe

== s +
@s | [?u1 for ?u1 in $Z if &b] | (@s if $b else @s) | sorted($s, key=lambda ?u1: &O)
[g.red, g.blue][roll(d2) - 1] | [?u1 for ?u1 in @s if ?u1.hp > 0]
== s
[@u] | [$u, $u] | $s[:$e] | $s[$e:] | $s[$2::2] | $s[::-1] | $s[-$3:] | $s[$e:$e + 3] | $s[:-1]
($s + $s)[:MOST] | (@s1[1:] + @s1[:1]) | $s.copy() | list($Z) | ($s or $s) | ([$u] * ($e % 3))
sorted($Z, key=lambda ?u1: &O, reverse=$b) | sorted($s, key=worth, reverse=True)[:$4]
[&u for ?i1 in range($e % 4)] | [?u1.foe for ?u1 in $Z if ?u1.foe] | [?u1.copy() for ?u1 in $s[:3]]
[?u1 if &b else ?u2 for ?u1, ?u2 in zip($Z, $Z)] | [?u1 for ?i1, ?u1 in enumerate($Z) if &b]
[?u1 for #s1 in [@s, @s] for ?u1 in #s1 if &b][:MOST] | max($s, $s, key=len)
[?u2 for ?u1 in $s[:3] for ?u2 in ?u1.escort][:MOST] | g.squads.get($w, []) | list(g.rivals)[:MOST]
[recruit(g, $c) for #i1 in range($e % 3)] | min([@s, @s], key=lambda ?s1: &O)
== s @+
g.red | g.blue | g.green
== s @
g.reserve | @u.escort

== Z +
$s | @s | @s
== Z
reversed($s) | (@s + @s) | ($u, $u)

== l +
@l | [$I, $I] | [&I for ?u1 in $Z][:9] | [&I for ?i1 in $q][:9] | [?i1 for ?i1 in $l if &b] | $p
== l
[] | ([$e] * $e) | [$I, $e, $e] | $u.wounds | (@l if $b else @l) | ($l or $l) | $l.copy() | list($t)
$l[:$e] | $l[$e:] | $l[::-1] | $l[1::2] | $l[-$3:] | $l[::$e + 1] | $l[:max(0, len(@l) - $e)]
($l + $l)[:9] | ($l * 2)[:7] | sorted($l) | sorted($q, reverse=$b)[:9] | list(range($e))
sorted($l, key=lambda ?i1: &O) | sorted($l, key=abs, reverse=True) | list($c.track)
list($m.values()) | list($h.values())[:9] | [max(?i1, ?i2) for ?i1, ?i2 in zip($l, $q)]
[&I for ?i1 in range($3) for ?i2 in range(?i1 + 1) if &b] | g.grid[$i % HIGH][:]
[#l1[$2 - 1] for #l1 in g.grid] | g.deck[:$3] | [draw(g) for #i1 in range($e % 3)]
[sum(#l1) % 200 for #l1 in [[&I for ?i2 in range(?i1)] for ?i1 in range($3 + 1)]]
== l @+
g.marks | @u.wounds

== q +
$l | @l | range($e) | $p
== q
range($e, $e) | range($e, -1, -$2) | range(-$e, 4, $e + 2) | reversed($l) | reversed(range($e))
$t | $c.track | TABLE | $m.values() | g.grid[$i % HIGH]

== p
[roll(d6) for #i1 in range($3)] | sorted([roll(d6) for #i1 in range($e)], reverse=True)
== p f+
handful(g, $e, 6) | handful(g, $3, $e + 2) | sorted(handful(g, $e - 1, 10))
== p r+
pool($e, d6) | pool($4, $d) | pool($e - 2, $d) | rolls($e, $d) | rolls(3, d6)
pool($e + 1, d10)[:$e] | pool($e, d6)[$2:] | [roll(d6) if ?i1 < $e else ?i1 for ?i1 in pool($e, d6)]

== m +
@m | $c.plates.copy() | $u.armour | {"head": $I, "body": $e, "legs": $I}
== m
{#w1: &I for #w1 in PLACES} | dict(legs=$e, head=$I, body=2) | dict(zip(PLACES, [$e, $e, $I]))
($m if $b else $m) | {#w1: ?i1 // 2 + &e for #w1, ?i1 in $m.items()}
== m @+
g.stores | @u.armour

== h +
@h | {} | {$K: $I} | (@h if $b else @h)
== h
$h.copy() | {$K: $e, $K: $I} | {&K: &I for ?u1 in $s[:5]}
{?K1: ?i1 for ?K1, ?i1 in $h.items() if &b} | dict([($K, $e), ($K, 1)])
== h @+
g.tally | @u.grudges
)table";
}

}  // namespace killdice::testing
