"""What can go wrong. Each message names the place, the cause and the fix."""

from pathlib import Path


class ReportError(Exception):
    """A failure that the user can mend; `exit_status` is killdice's code for it."""

    exit_status = 2


class BadFolder(ReportError):
    """The folder does not hold the whole, sound results of a killdice command."""


class WriteFailed(ReportError):
    """The page, a figure or the workbook could not be written."""

    exit_status = 3


def damaged(path: Path, cause: str) -> BadFolder:
    return BadFolder(
        f"{path} is damaged: {cause}; restore it, or run its command again with --force"
    )
