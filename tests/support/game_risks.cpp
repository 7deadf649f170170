// The statements of the random games that may have a fault. game_grammar.hpp explains the notation.
// Each goes wrong only on a rare omen, so most trials get past it.
#include "support/game_grammar.hpp"

namespace killdice::testing {

std::string_view game_risk_table() {
  return R"table(
== x +
(g.omen == 1) | (g.omen < 3 and $b) | (g.omen == 2 and chance(50)) | (g.omen == g.turn + 1)
== x
chance(2) | (g.omen < 3 and @u.hp < $4)

== ; x
note(g, TABLE[$i % 6 + 3 * $x]) | note(g, TABLE[$e % 3 - 2 * $x]) | g.grid[$x + HIGH - 1][0] += 1
if $x: >> note(g, @l[$e])
if $x: >> $s[roll(d6)].hp -= 1
if $x: >> @l[-$4] = $I
note(g, $m["tail" if $x else "head"]) | note(g, $x and $h[$K])
if $x: >> @h[$K] += 1
if $x: >> note(g, $o.hp)
if $x: >> @u.foe.foe.hp = $I
(None if $x else $u).hp += 1 | note(g, $i // (1 - $x)) | @f = $F / (0.0 if $x else 2)
note(g, $x and $i % ($e // 2)) | note(g, fine(sqrt($e - 3 * $x))) | @f = ($e + 1 - $x) ** -1
if not $x: >> #i1 = $I << note(g, #i1)
for #i1 in range(0 if $x else 2): >> note(g, #i1) << note(g, #i1)
note(g, TABLE[1.0 if $x else 1]) | note(g, $x and TABLE[$f % 6])
note(g, len(range(2.5 if $x else 2)))
(TABLE if $x else [0, 0])[1] = $I | (CARDS[0] if $x else @u.card.copy()).cost += 1
if $x: >> $c.track.append($e)
if $x: >> $c.plates["head"] -= 1
note(g, (2000 if $x else 2) * (999990 + $e * 3) % 97) | note(g, ($e + 2) ** (12 if $x else 2) % 97)
#i1 = $e ;; while $x and #i1 % 7 != 6 and chance(90): >> #i1 = #i1 * 700 + 1
#f1 = 1e200 if $x else 1.5 ;; note(g, #f1 * #f1 > 3)
note(g, $x and min(?u1.hp for ?u1 in $s if &b)) | note(g, $x and max($l[$e:]))
note(g, $x and next(?i1 for ?i1 in $q if &b)) | note(g, $x and $l.index($e))
note(g, $x and $s.index($u)) | note(g, ($v if $x else 0) < $e)
note(g, fine(($v if $x else 0) + 1))
if $x: >> note(g, roster(sorted($s, key=lambda ?u1: &v)))
if $x: >> note(g, max([($e % 2, ?u1) for ?u1 in $s], default=[0])[0])
assert not $x, "the omens are bad" | assert not $x or $b, f"it is turn {g.turn}"
!i1, !i2 = [$e, $e, 1][:2 + $x] | note(g, len(range(0, 5, 1 - $x))) | note(g, roll(d($3 - 2 * $x)))
#l1 = [$e, $e] ;; for ?i1 in #l1: >> if $x and len(#l1) < 5: >> #l1.append(?i1)
== ; xs
#s1 = @s ;; for ?u1 in #s1: >> if $x and &b: >> #s1.remove(?u1)
if $x: >> @s.remove($u)
if $x: >> note(g, @s.pop($e).tag)
== ; xl
if $x: >> note(g, @l.pop() + @l.pop())
== ; xh
#h1 = $h ;; for ?K1 in #h1: >> if $x: >> #h1[$K] = 1
)table";
}

}  // namespace killdice::testing
