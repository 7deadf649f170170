"""python3 -m killdice_report DIR"""

import argparse
import sys

from . import ReportError, load, write_report

_INTERRUPTED = 130


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python3 -m killdice_report",
        description="Draws a folder of killdice results as DIR/report.html and DIR/figures/.",
    )
    parser.add_argument("folder", metavar="DIR", help="a folder that --out has written")
    parser.add_argument(
        "--force", action="store_true", help="replace a page or a figure that is not killdice's"
    )
    parser.add_argument("--program", metavar="FILE", help="the killdice that words the report")
    arguments = parser.parse_args()
    try:
        path = write_report(load(arguments.folder, arguments.program), arguments.force)
    except ReportError as error:
        print(f"killdice: {error}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        return _INTERRUPTED
    print(path)
    return 0


if __name__ == "__main__":
    sys.exit(main())
