"""python3 -m killdice_report DIR"""

import argparse
import sys

from . import ReportError, load, write_report
from .report import print_note

_INTERRUPTED = 130


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python3 -m killdice_report",
        description="Draws a folder of killdice results as DIR/report.html and DIR/figures/, and "
        "writes its tables as DIR/results.xlsx.",
    )
    parser.add_argument("folder", metavar="DIR", help="a folder that --out has written")
    parser.add_argument(
        "--force", action="store_true", help="replace a file that is not killdice's"
    )
    parser.add_argument("--quiet", action="store_true", help="no notes")
    parser.add_argument("--program", metavar="FILE", help="the killdice that words the report")
    arguments = parser.parse_args()
    try:
        results = load(arguments.folder, arguments.program)
        note = (lambda _: None) if arguments.quiet else print_note
        path = write_report(results, arguments.force, note)
    except ReportError as error:
        print(f"killdice: {error}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        return _INTERRUPTED
    print(path)
    return 0


if __name__ == "__main__":
    sys.exit(main())
