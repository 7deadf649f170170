"""Plays rules files under Python itself, as a second opinion on what they mean.

    python_player.py walk FILE...        each file's odds, by every way in which its dice can fall
    python_player.py time FILE SECONDS   the trials a second that Python plays

It runs a file as a program, so it is for the tests' own. It knows nothing of the language's limits,
nor that what the top level makes is frozen.
"""

import ast
import collections
import functools
import io
import itertools
import math
import random
import re
import sys
import time
import tokenize
import traceback
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

RAREST = 1e-18
DICE = re.compile(r"(\d*)[dD](\d+)")


class Die:
    def __init__(self, weights: dict[Any, float]) -> None:
        self.faces = [face for face in weights if weights[face] > 0]
        if isinstance(self.faces[0], int):
            self.faces.sort(reverse=True)
        total = sum(weights.values())
        self.chances = [weights[face] / total for face in self.faces]
        self.running = list(itertools.accumulate(self.chances))
        self.places = range(len(self.faces))


@functools.cache
def numbered(sides: int, count: int = 1) -> Die:
    throws = itertools.product(range(1, sides + 1), repeat=count)
    return Die(dict(collections.Counter(map(sum, throws))))


@functools.cache
def spelt_die(sides: str, count: int) -> Die:
    """`3d6`; or `d66`, which is a d6 for each digit."""
    if sides not in ("66", "666", "6666"):
        return numbered(int(sides), count)
    faces = [int("".join(digits)) for digits in itertools.product("123456", repeat=len(sides))]
    throws = itertools.product(faces, repeat=count)
    return Die(dict(collections.Counter(sum(throw) for throw in throws)))


def bell(spread: float, limit: int) -> Die:
    def below(face: int) -> float:
        if abs(face - 0.5) > limit or spread == 0:
            return float(face > 0)
        return (1 + math.erf((face - 0.5) / spread / math.sqrt(2))) / 2

    return Die({face: below(face + 1) - below(face) for face in range(-limit, limit + 1)})


def power(base: float, exponent: int) -> float:
    product = math.prod([base] * abs(exponent), start=base**0)
    return product if exponent >= 0 else 1 / product


class Record:
    def __init__(self, **fields: Any) -> None:
        vars(self).update(fields)

    def copy(self) -> "Record":
        return Record(**vars(self))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"record({fields})"


class Guarded:
    """A list whose places wrap round only if they are written with a minus in front. `minus` says
    that of each bound or argument."""

    def __init__(self, items: Any, *minus: bool) -> None:
        self.items = items
        self.minus = minus

    def unasked(self, *places: Any) -> list[int]:
        return [place for place, minus in zip(places, self.minus)
                if not minus and isinstance(place, int) and place < 0]

    def check_bounds(self, *bounds: Any, start: int = 0) -> None:
        if any(bound + len(self.items) > start for bound in self.unasked(*bounds)):
            raise IndexError(bounds)

    def checked(self, place: Any) -> Any:
        if isinstance(place, slice):
            self.check_bounds(place.start, place.stop, start=-1 if (place.step or 1) < 0 else 0)
        elif self.unasked(place) and not isinstance(self.items, dict):
            raise IndexError(place)
        return place

    def __getitem__(self, place: Any) -> Any:
        return self.items[self.checked(place)]

    def __setitem__(self, place: Any, item: Any) -> None:
        self.items[self.checked(place)] = item

    def pop(self, *place: int) -> Any:
        return self.items.pop(*map(self.checked, place))

    def insert(self, place: int, item: Any) -> None:
        self.check_bounds(place)
        self.items.insert(place, item)

    def index(self, item: Any, *bounds: int) -> Any:
        self.check_bounds(None, *bounds)
        return self.items.index(item, *bounds)


def has_minus_in_front(place: ast.expr | None) -> bool:
    match place:
        case ast.UnaryOp(ast.USub()):
            return True
        case ast.BinOp(left):
            return has_minus_in_front(left)
        case ast.IfExp(_, then, otherwise):
            return has_minus_in_front(then) or has_minus_in_front(otherwise)
        case ast.BoolOp(_, operands):
            return any(map(has_minus_in_front, operands))
    return False


class Respelling(ast.NodeTransformer):
    """Turns `p.at_least(x)` and `p.at_most(x)` into calls. If it is strict it does so for `**` too,
    and guards the places in lists."""

    def __init__(self, strict: bool) -> None:
        self.strict = strict

    def guarded(self, items: ast.expr, places: Sequence[ast.expr | None]) -> ast.expr:
        minus = [ast.Constant(has_minus_in_front(place)) for place in places]
        return self.call(items, "guarded", [items, *minus]) if self.strict else items

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        place = node.slice
        node.value = self.guarded(
            node.value, [place.lower, place.upper] if isinstance(place, ast.Slice) else [place])
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if isinstance(node.func, ast.Attribute) and node.func.attr in ("pop", "insert", "index"):
            node.func.value = self.guarded(node.func.value, node.args)
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute) and node.func.attr in ("at_least", "at_most"):
            return self.call(node, node.func.attr, [node.func.value, *node.args])
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if self.strict and isinstance(node.op, ast.Pow):
            return self.call(node, "power", [node.left, node.right])
        return node

    @staticmethod
    def call(node: ast.AST, name: str, arguments: list[ast.expr]) -> ast.expr:
        return ast.copy_location(ast.Call(ast.Name(f"_{name}", ast.Load()), arguments, []), node)


def parse(path: Path, dice: dict[str, Die]) -> Iterator[ast.stmt]:
    """The file's statements and those that it includes. `3d6` becomes a name in `dice`."""
    lines = path.read_text().splitlines(keepends=True)
    tokens = list(tokenize.generate_tokens(io.StringIO("".join(lines)).readline))
    for before, token in reversed(list(itertools.pairwise(tokens))):
        joined = before.type == tokenize.NUMBER and before.end == token.start
        spelt = before.string * joined + token.string
        if token.type == tokenize.NAME and (match := DICE.fullmatch(spelt)):
            dice[f"_{spelt}"] = spelt_die(match[2], int(match[1] or 1))
            row, column = before.start if joined else token.start
            lines[row - 1] = lines[row - 1][:column] + "_" + lines[row - 1][column:]
    for statement in ast.parse("".join(lines)).body:
        match statement:
            case ast.Expr(ast.Call(ast.Name("include"), [ast.Constant(name)])):
                yield from parse(path.parent / str(name), dice)
            case _:
                yield statement


def load(path: Path, throws: dict[str, Any], strict: bool) -> Callable[[], dict[str, int]]:
    dice: dict[str, Die] = {}
    tree = Respelling(strict).visit(ast.Module(list(parse(path, dice)), []))

    def result(**values: Any) -> dict[str, Any]:
        if "ending" in values:
            ending = values.pop("ending")
            values.update((word.replace(" ", "_"), word == ending) for word in names["endings"])
        return values

    def die(faces: dict[Any, float] | Iterable[Any]) -> Die:
        return Die(faces if isinstance(faces, dict) else dict(collections.Counter(faces)))

    names: dict[str, Any] = dict(
        dice | throws, d=numbered, die=die, bell=bell, record=Record, result=result,
        ceil=math.ceil, floor=math.floor, sqrt=math.sqrt, _power=power, _guarded=Guarded,
        param=lambda default, *_, **__: default,
        _at_least=lambda faces, need: len([face for face in faces if face >= need]),
        _at_most=lambda faces, need: len([face for face in faces if face <= need]))
    exec(compile(ast.fix_missing_locations(tree), "rules", "exec"), names)
    play: Callable[[], dict[str, int]] = names["play"]
    return play


class Fork(Exception):
    """The trial has come to a throw that its path does not settle."""

    def __init__(self, ways: Sequence[tuple[Any, float]]) -> None:
        self.ways = ways


def walk(path: Path) -> None:
    """Prints the odds, the lines that can go wrong, and what is printed if every die shows its
    first face and every chance is made."""
    settled: Iterator[Any] = iter(())
    printed: list[str] = []

    def throw(ways: Callable[[], Sequence[tuple[Any, float]]]) -> Any:
        for outcome in settled:
            return outcome
        raise Fork(ways())

    def handfuls(count: int, die: Die) -> list[tuple[Any, float]]:
        found: dict[tuple[int, ...], float] = collections.defaultdict(float)
        for places in itertools.product(die.places, repeat=count):
            found[tuple(sorted(places))] += math.prod(die.chances[place] for place in places)
        return [([die.faces[place] for place in places], odds) for places, odds in found.items()]

    def chance(percent: float) -> Any:
        if not 0 < percent < 100:
            return percent > 0
        return throw(lambda: [(True, percent / 100), (False, 1 - percent / 100)])

    def roll(die: Die) -> Any:
        return throw(lambda: list(zip(die.faces, die.chances)))

    play = load(path, strict=True, throws={
        "roll": roll,
        "rolls": lambda n, die: [roll(die) for _ in range(n)],
        "pool": lambda n, die: list(throw(lambda: handfuls(max(n, 0), die))),
        "chance": chance,
        "print": lambda *values, sep=" ": printed.append(sep.join(map(str, values)))})
    odds: dict[tuple[str, int], float] = collections.defaultdict(float)
    faults: set[int | None] = set()
    story: list[str] | None = None
    paths: list[tuple[list[Any], float]] = [([], 1.0)]
    while paths:
        taken, weight = paths.pop()
        settled = iter(taken)
        printed.clear()
        try:
            for name, value in play().items():
                odds[name, int(value)] += weight
        except Fork as fork:
            paths += [(taken + [outcome], weight * share) for outcome, share in reversed(fork.ways)
                      if weight * share >= RAREST]
            continue
        except (ArithmeticError, AssertionError, AttributeError, LookupError, NameError,
                ValueError) as error:
            frames = traceback.extract_tb(error.__traceback__)
            faults.add([frame.lineno for frame in frames if frame.filename == "rules"][-1])
        if story is None and all(outcome is not False for outcome in taken):
            story = printed.copy()
    print("file", path.name)
    for (name, value), probability in odds.items():
        print("odds", name, value, probability)
    for line in faults:
        print("fault", line)
    for text in story or []:
        print("print", text)


def trials_a_second(path: Path, seconds: float) -> float:
    """With each result counted, and the dice thrown as quickly as the standard library can."""
    uniform, choices = random.random, random.choices

    def roll(die: Die) -> Any:
        return die.faces[bisect(die.running, uniform(), 0, len(die.faces) - 1)]

    def pool(n: int, die: Die) -> list[Any]:
        faces = die.faces
        return [faces[place] for place in sorted(choices(die.places, cum_weights=die.running, k=n))]

    play = load(path, strict=False, throws={
        "roll": roll, "pool": pool, "chance": lambda percent: uniform() * 100 < percent,
        "rolls": lambda n, die: choices(die.faces, cum_weights=die.running, k=n),
        "print": lambda *values, sep=" ": None})
    counts: collections.Counter[tuple[str, int]] = collections.Counter()
    trials, start = 0, time.process_time()
    while (taken := time.process_time() - start) < seconds:
        batch = 1 + trials // 8
        for _ in range(batch):
            counts.update(play().items())
        trials += batch
    return trials / taken


if __name__ == "__main__":
    if sys.argv[1] == "time":
        print(trials_a_second(Path(sys.argv[2]), float(sys.argv[3])))
    else:
        for argument in sys.argv[2:]:
            walk(Path(argument))
