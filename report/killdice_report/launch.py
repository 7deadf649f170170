"""How the killdice program starts this package.

Run as a file, unlike with -m or -c, Python imports nothing from the current folder. With no
argument it only says, by its exit status, whether this Python can draw. Any Python 3 can parse it.
"""

import importlib
import os
import signal
import sys

# sim/report/reporter.cpp knows these. The first is not 0, which any program might give.
CAN_DRAW = 42
INTERRUPTED = 130

OLDEST_PYTHON = (3, 9)
OLDEST_LIBRARIES = {"matplotlib": (3, 6), "pandas": (1, 5)}


def can_draw() -> bool:
    return sys.version_info >= OLDEST_PYTHON and all(
        tuple(map(int, importlib.import_module(name).__version__.split(".")[:2])) >= oldest
        for name, oldest in OLDEST_LIBRARIES.items()
    )


def leave(_number: int, _frame: object) -> None:
    # Ctrl-C comes twice, from the terminal and from killdice.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(INTERRUPTED)


def main() -> int:
    signal.signal(signal.SIGINT, leave)
    # A notebook sets this to a backend that only its own Python has.
    os.environ.pop("MPLBACKEND", None)
    package = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [os.path.dirname(package)] + [path for path in sys.path if path != package]
    if len(sys.argv) == 1:
        return CAN_DRAW if can_draw() else 1
    return int(importlib.import_module("killdice_report.__main__").main())


if __name__ == "__main__":
    sys.exit(main())
