// The statements of the random games. game_grammar.hpp explains the notation.
#include "support/game_grammar.hpp"

namespace killdice::testing {

std::string_view game_statement_table() {
  return R"table(
== ; +
note(g, $i) | @i = $I | @i += $I | @u.hp -= $e | $u.hp += $e | @f = $F | @b = $b | @w = $w | @v = $v
!i1 = $I | !u1 = $u | !s1 = $s | !l1 = $l | !o1 = $o | !f1 = $F
if $b: >> $B
if $b: >> $B << else: >> $B
if $b: >> $B << elif $b: >> $B << else: >> $B
if $b and $b: >> $B
for ?u1 in $s[:]: >> $L
for ?i1 in range($e): >> $L
== ;
!b1 = $b | !v1 = $v | !w1 = $w | !t1 = $t | !m1 = $m | !h1 = $h | !c1 = $c | !K1 = $K
@t = $t | @f += $F / 8 | @i -= $e * 20 | @i //= $3 | @i %= $9 + 120 | @f *= 0.5 | @f /= $4
@i = @i = $I | !i1, !i2 = $t | @i1, @i2 = @i2, @i1 | (!i1, !i2), !u1 = $t, $u | @i, @f = $I, $F
[!i1, !i2] = ($l + [$I, 0])[:2] | @u1.x, @u1.y = @u1.y, $F | $u.card = $c | $u.extra = $v
note(g, fine($f)) | note(g, roster($s)) | note(g, digest($l)) | note(g, $b) | g.events.append($I)
if abs(@i1) < 20000: >> @i1 *= -$3 - 1
if $b: >> !v1 = $I << elif $b: >> !v1 = $F << else: >> !v1 = $v
if $b: >> !u1 = $u << else: >> !u1 = $u ;; $B
if @v: >> $B
assert len(@s) >= 0 or $b, "no list is as short as that"
!u1 = @u1 ;; !u1.hp += $e ;; note(g, @u1.hp)
!u1 = $u ;; #i1 = @u1.hp ;; !u1.hp = $I ;; note(g, @u1.hp - #i1)
!u1 = $u ;; !u2 = $u ;; note(g, !u1.ammo) ;; !u2.ammo = $I ;; note(g, !u1.ammo)
!u1 = $u ;; #u2 = !u1.copy() ;; #u2.hp += 1 ;; note(g, !u1.hp - #u2.hp) ;; $B
!u1 = $u ;; note(g, !u1.hp) ;; for ?u2 in @s: >> ?u2.hp += &e << note(g, !u1.hp)
?u1 = $u ;; if ?u1.foe: >> ?u1.foe.hp -= $e ;; note(g, ?u1.hp + ?u1.foe.hp)
#o1 = $o ;; if #o1 is not None: >> ?u1 = #o1 ;; $B
#o1 = $o ;; if #o1: >> #o1.mood = $w ;; #o1.pinned = not #o1.pinned
advance($u, $u, $F) | advance(@u, goal=$u) | hurt(g, $u, $e) | hurt(g, hits=$e, unit=$u)
#r1 = record(who=$u, by=$I, last=$v) ;; #r2 = #r1 if $b else #r1.copy() ;; #r2.by += $e ;;
  #r2.who = $u ;; #r1.who.hp -= #r1.by % 3 ;; note(g, #r1.by + code(#r2.last))
#r1 = [record(who=?u1, by=&I) for ?u1 in $s] ;; #r1.sort(key=lambda #r2: #r2.by) ;;
  for #r3 in #r1[:$3]: >> ?u1 = #r3.who ;; note(g, #r3.by) ;; $L
#r1 = None ;; for ?i1 in $q: >> #r1 = record(face=?i1, under=#r1) <<
  while #r1: >> note(g, #r1.face) ;; #r1 = #r1.under

if @l1: >> @l1[roll(d(len(@l1))) - 1] -= $e
if @l1: >> @l1[-1] = $I
if len(@l1) > 1: >> @l1[0], @l1[-1] = @l1[-1], @l1[0]
#l1 = $l ;; for ?i1 in range(len(#l1)): >> #l1[?i1] = &I
#l1 = $l ;; for ?i1, ?i2 in enumerate(#l1): >> #l1[(?i1 + 1) % len(#l1)] = &I ;; note(g, ?i2)
#s1 = $s ;; for ?i1, ?u1 in enumerate(#s1): >> #s1[&i % len(#s1)] = &u ;; note(g, ?u1.tag)
#s1 = $s ;; if #s1: >> #i1 = roll(d(len(#s1))) - 1 ;; #s1[0], #s1[#i1] = #s1[#i1], #s1[0]
#s1 = $s ;; if #s1: >> #s1[$i % len(#s1)].hp -= $e
#s1 = $s ;; if #s1: >> #s1[$i % len(#s1)] = $u
@l.sort() | @l.sort(reverse=$b) | @l.reverse() | @s.reverse() | @s.sort(key=worth) | shuffle(g, $s)
@s.sort(key=lambda ?u1: (?u1.mood, -?u1.hp)) | @s.sort(key=lambda ?u1: ?u1.x, reverse=$b)
@s.sort(key=lambda ?u1: (?u1.hp + roll(d6), ?u1.tag)) | shuffle(g, g.deck)
$m[PLACES[roll(d3) - 1]] -= $e | @u.armour[PLACES[$i % 3]] = $I
#m1 = $m ;; for #w1 in #m1: >> #m1[#w1] = (#m1[#w1] + $i) % 140
for #w1, ?i1 in sorted($m.items()): >> note(g, PLACES.index(#w1) + ?i1) ;; $L
g.grid[$i % HIGH][$i % WIDE] = $I | g.grid[roll(d(HIGH)) - 1][roll(d(WIDE)) - 1] += $e
#l1 = g.grid[$i % HIGH] ;; #l1[$i % WIDE] += $e | g.grid.reverse() | g.grid.sort()
g.grid[0], g.grid[-1] = g.grid[-1], g.grid[$i % HIGH] | note(g, flood(g, $i % HIGH, $i % WIDE, 2))
g.grid = [[(#i1 + $e) % 130 for #i1 in #l1] for #l1 in g.grid]
for #i1, #l1 in enumerate(g.grid): >> for #i2, ?i3 in enumerate(#l1): >> if &b: >>
  g.grid[#i1][#i2 - 1 if #i2 else -1 + WIDE] = ?i3 // 2 + 1
!i1 = draw(g) ;; g.discards.append(!i1) | g.rivals[$u] = $u
g.deck.insert($i % (len(g.deck) + 1), draw(g))
for #u1, #u2 in g.rivals.items(): >> #u1.hp -= #u2.hp % 2
for ?w1, #s1 in list(g.squads.items()): >> note(g, roster(#s1)) ;; $L

for ?u1 in sorted($s, key=lambda ?u1: &O)[:$4]: >> $L
for ?u1 in [?u1 for ?u1 in @s if &b]: >> $L
for ?s1 in [g.red, g.blue]: >> $L
for ?s1, ?s2 in [(g.red, g.blue), (g.blue, g.red)]: >> $L
for ?i1 in $p: >> $L
for ?i1, ?i2 in zip($p, $p): >> $L
for ?w1 in WORDS[:$e]: >> $L
for ?v1 in [$v, $v]: >> $L
for ?K1 in list($h): >> $L
for !i1 in range($e + 1): >> $L
!i1 = -1 ;; for !i1 in range($e): >> $L
#i1 = 0 ;; while #i1 < $4 and $b: >> #i1 += 1 ;; $L << note(g, #i1)
#i1 = $e ;; while #i1 > 0: >> #i1 -= roll(d3) ;; $L
#i1 = 0 ;; while True: >> #i1 += 1 ;; if #i1 > $4 or $b: >> break << $L
while roll(d6) > 4: >> $L
#s1 = $s[:4] ;; while #s1: >> ?u1 = #s1.pop(roll(d(len(#s1))) - 1) ;; $L
#o1 = $o ;; #i1 = 0 ;; while #o1 and #i1 < 4: >> ?u1 = #o1 ;; #o1 = #o1.foe ;; #i1 += 1 ;; $L
!u1 = $u ;; for #i1 in range($4): >> note(g, !u1.hp) ;; !u1 = &u ;; !u1.hp -= 1
== ; +
#u1 = $u ;; note(g, #u1.hp) ;; $B ;; note(g, #u1.hp)
#u1 = $u ;; #i1 = #u1.hp ;; if $b: >> $u.hp = $I << note(g, #u1.hp - #i1)
#u1 = $u ;; for ?u2 in $s[:]: >> ?u2.hp = (#u1.hp + &e) % 200 ;; $L
== ;
#u1 = $u ;; note(g, fine(#u1.x)) ;; advance($u, $u) ;; note(g, fine(#u1.x))
#u1 = $u ;; note(g, digest(#u1.wounds)) ;; $B ;; note(g, digest(#u1.wounds))
#u1 = $u ;; note(g, #u1.card.cost) ;; $u.card = $c ;; note(g, #u1.card.cost)
#u1 = $u ;; #u1.extra = $v ;; $u.extra = $v ;; note(g, code(#u1.extra))
#u1 = $u ;; #u1.hp, $u.hp = $I, $I ;; note(g, #u1.hp)
#u1 = $u ;; #m1 = #u1.armour ;; $m[PLACES[$i % 3]] += 1 ;; note(g, #m1["head"] + #m1["body"])
#u1 = $u ;; #u2 = #u1.copy() ;; #u2.armour["body"] -= $e ;; note(g, #u1.armour["body"])
#u1 = $u ;; #i1 = #u1.hp ;; for #i2 in range($e): >> if $b: >> break << #u1.hp += 1 <<
  note(g, #u1.hp - #i1)
!v1 = None ;; for ?i1 in range($e): >> note(g, code(!v1)) ;; !v1 = &v
!f1 = $e ;; for ?i1 in range($e): >> !f1 = !f1 / 2 if &b else !f1 + ?i1
!i1 = $e ;; for #i2 in range($e): >> !i1 = !i1 * -$3 + 100
#i1 = $e ;; #b1 = False ;; for ?i2 in range($4): >> for ?i3 in range(?i2 + 1): >> #b1 = &b ;;
  if #b1: >> break << #i1 += ?i3 << if #b1: >> break << << note(g, #i1 + ?i2 * 9 + ?i3)
== ; r
for ?t1 in rolls($e % 4, BLOWS): >> $L
for ?w1 in pool($e % 4, MOODS): >> $L
#p1 = pool($i % 15, $d) ;; note(g, #p1.at_least($e) - #p1.count(1)) ;; @i = sum(#p1[:$e]) % 500
== ; b+
if $b: >> break
if $b: >> continue
if $b: >> $B ;; break
if $b: >> $B ;; continue
if $b: >> if $b: >> break << $B << else: >> continue
== ; bt+
if $b: >> return $R
if $b: >> $B ;; return $R
== ; t
if $b and $b: >> return $R

== ; S+
for ?u1 in $Z: >> $L
for ?u1 in @s: >> if ?u1.hp <= 0: >> continue << $L
== ; S
for ?i1, ?u1 in enumerate($Z): >> $L
for ?u1, ?u2 in zip($Z, $Z): >> $L
for (?i1, ?u1), ?i2 in zip(enumerate($s, $3), range($e, 200)): >> $L
for ?i1, (?u1, ?u2) in enumerate(zip(@s, reversed(@s))): >> $L
!u1 = @u ;; for !u1 in $Z: >> if &b: >> break << $L << !u1.hp += 1
!o1 = None ;; for ?u1 in $Z: >> if !o1 is None or &b: >> !o1 = ?u1 << $L
== ; L
for ?i1 in $q: >> $L
for ?i1, ?i2 in enumerate($q): >> $L
!i1 = $I ;; for !i1 in @l: >> if &b: >> break << $L
== ; SL
for ?u1, ?i1 in zip($Z, $q): >> $L
== ; H
for ?K1, ?i1 in $h.items(): >> $L
#h1 = $h ;; for ?K1 in #h1: >> #h1[?K1] += &e ;; $L

== ; n+
@s = $s or @s | @l = $l | @o = $o | @u = $u | $u.foe = $o | g.red, g.blue = g.blue, g.red
== ; n
@s1, @s2 = @s2, @s1 | @m = $m | @h = $h | @l1, @l2 = @l2, @l1 | @u1.foe, @u2.foe = @u2, @u1
@s1 = [?u1 for ?u1 in @s1 if ?u1.hp > 0 or &b] | @s1 = sorted(@s1, key=lambda ?u1: &O)
@s1 = @s1[$e:] + @s1[:$2][:max(0, MOST - len(@s1))] | $u.wounds = $l | $u.escort = $s[:3]
if $b: >> g.red, g.blue = g.blue, g.red
for ?u1 in @s: >> ?u1.foe = &o
g.squads[$w] = $s[:4]
#u1 = $u ;; note(g, #u1.foe.hp if #u1.foe else 0) ;; $u.foe = $o ;; note(g, (#u1.foe or #u1).hp)
#s1 = @s1 ;; @s1 = [?u1 for ?u1 in #s1 if &b] or #s1 ;; #s1.reverse() ;; note(g, roster(#s1))
!u1 = @u1 ;; if $b: >> @u1 = $u << @u1.hp += $e ;; note(g, !u1.hp)

== ; s+
#s1 = $s ;; if len(#s1) < MOST: >> #s1.append($u)
if len(@s1) < MOST: >> @s1.insert($e, $u)
if len(@s1) > 1: >> ?u1 = @s1.pop(roll(d(len(@s1))) - 1) ;; $B
#u1 = $u ;; if #u1 in @s1: >> @s1.remove(#u1)
== ; s
if len(@s1) < MOST: >> @s1.append(recruit(g, $c))
if len(@s1) < MOST: >> @s1.insert(-1, $u.copy())
if len(@s1) < MOST: >> @s1 += $s[:2]
if len(@s1) < MOST: >> @s1.extend([?u1 for ?u1 in $Z if &b][:3])
if @s1 and len(@s2) < MOST: >> @s2.append(@s1.pop())
if @s1 and $b: >> @s1.pop(0).hp -= $e
#s1 = $s ;; if len(#s1) > 1: >> #s1.remove(min(#s1, key=lambda ?u1: &O))
#s1 = $s ;; for ?u1 in #s1[:]: >> if ?u1.hp <= 0 and &b: >> #s1.remove(?u1)
#s1 = $s ;; while len(#s1) > $3 and $b: >> note(g, #s1.pop().tag)
#s1 = @s ;; for ?i1 in range($e % 3): >> if len(#s1) < MOST: >> ?u1 = recruit(g, $c) ;;
  #s1.append(?u1) ;; ?u1.hp += &e
#s1 = $s ;; for #i1 in reversed(range(len(#s1))): >> if #s1[#i1].hp < $e and $b: >> #s1.pop(#i1)
!s1 = [] ;; for ?u1 in $s: >> if &b: >> !s1.append(?u1)
#w1 = $w ;; if #w1 not in g.squads: >> g.squads[#w1] = [] <<
  if len(g.squads[#w1]) < 4: >> g.squads[#w1].append($u)
== ; sS
#s1 = $s ;; for ?u1 in #s1: >> if &b: >> #s1.remove(?u1) ;; break << $L
#s1 = @s ;; for #i1, ?u1 in enumerate(#s1): >> $L ;; if &b and len(#s1) < MOST: >>
  #s1.insert(#i1, &u) ;; break
== ; sSt
#s1 = @s ;; for #i1, ?u1 in enumerate(#s1): >> if &b and $b: >> #s1.pop(#i1) ;; return $R

== ; l+
if len(@l1) < 9: >> @l1.append($I)
if @l1: >> note(g, @l1.pop($i % len(@l1)))
== ; l
#l1 = $l ;; if len(#l1) < 9: >> #l1.insert($e, $I)
if len(@l1) < 6: >> @l1 += $l[:3]
if len(@l1) < 5: >> @l1.extend(@l1)
#i1 = $e ;; if #i1 in @l1: >> @l1.remove(#i1)
#l1 = $l ;; while #l1 and #l1[-1] < $e: >> #l1.pop()
#l1 = $u.wounds ;; #i1 = $e ;; while #i1 > 0 and #l1: >> #i1 -= 1 ;; #l1[0] -= 1 ;;
  if #l1[0] <= 0: >> #l1.pop(0)
!l1 = [] ;; while len(!l1) < 6 and &b: >> !l1.append(&I)
== ; lL
#l1 = $l ;; for ?i1 in #l1: >> if &b: >> #l1.remove(?i1) ;; break << $L

== ; h+
@h[$K] = $I | #K1 = $K ;; @h1[#K1] = @h1.get(#K1, 0) + $e
== ; h
#h1 = $h ;; for ?u1 in $s[:6]: >> ?K1 = $K ;; if ?K1 in #h1: >> #h1[?K1] += &e <<
  else: >> #h1[?K1] = ?u1.tag
)table";
}

}  // namespace killdice::testing
