"""Draws the result folders that killdice writes.

    import killdice_report

    results = killdice_report.load("results/walls")
    results.table("cells")                                  # a pandas DataFrame
    killdice_report.figures(results)["effects"].figure      # a matplotlib Figure
    killdice_report.write_report(results)                   # report.html, figures/, results.xlsx
"""

from .charts.layout import Chart
from .errors import BadFolder, ReportError, WriteFailed
from .folder import Results, load
from .report import describe, figures, write_report

__all__ = [
    "BadFolder",
    "Chart",
    "ReportError",
    "Results",
    "WriteFailed",
    "describe",
    "figures",
    "load",
    "write_report",
]
