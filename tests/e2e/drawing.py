"""What the report's tests share: the drawing package, and ways to read a figure's own marks."""

import importlib
import itertools
import os
import sys
from pathlib import Path

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.transforms import Affine2D, Bbox

from conftest import PROGRAM

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
os.environ["KILLDICE"] = str(PROGRAM)  # for the package, from any folder
sys.path.insert(0, str(SCRIPTS))
killdice_report = importlib.import_module("killdice_report")


class Drawn:
    """Runs a command into a folder, and has the folder's report without writing it."""

    def __init__(self, killdice, *words, status=0):
        killdice(*words, "--out", "out", "--force", status=status)
        self.killdice = killdice
        self.results = killdice_report.load(killdice.cwd / "out")
        self.content = killdice_report.describe(self.results)
        self.charts = {chart.name: chart for chart in self.content.charts}

    def panels(self, name):
        return self.charts[name].figure.axes

    def rows(self, file, **equal):
        """Rows of a result file as the csv module reads them, and not as the package does."""
        rows = self.killdice.table(f"out/{file}.csv")
        return [row for row in rows if all(row[key] == value for key, value in equal.items())]


def numbers(rows, column):
    return [float(row[column] or "nan") for row in rows]


def same(drawn, expected):
    assert len(expected) > 0
    np.testing.assert_allclose(np.ma.filled(np.ma.asarray(drawn, dtype=float), np.nan), expected,
                               rtol=1e-9, atol=1e-12)


def words(texts):
    return [text.get_text().replace("\n", " ") for text in texts]


def key(chart):
    return words(chart.figure.legends[0].get_texts())


def spans(collection, coordinate):
    """The two ends of each line of a collection, along x (0) or y (1)."""
    return [line[:, coordinate] for line in collection.get_segments() if len(line)]


def intervals(rows, low="ci_low", high="ci_high"):
    return list(zip(numbers(rows, low), numbers(rows, high)))


def bars(collection):
    """Each bar's place and height."""
    boxes = [path.get_extents() for path in collection.get_paths()]
    return [((box.x0 + box.x1) / 2, box.height) for box in boxes]


def hatched(axes):
    return [patch for patch in axes.patches if patch.get_hatch()]


def text_at(axes):
    return {text.get_position(): text.get_text() for text in axes.texts}


def cells_of(table):
    return [row.entries for row in table.rows]


def misplaced_text(figure):
    """The texts that run off the figure, and the pairs of level ones that overlap."""
    canvas = FigureCanvasAgg(figure)
    renderer, boxes = canvas.get_renderer(), []
    draw_text = renderer.draw_text

    def note(pen, x, y, line, font, angle, ismath=False, mtext=None):
        width, height, descent = renderer.get_text_width_height_descent(line, font, ismath)
        corners = [(0, -descent), (width, -descent), (0, height - descent),
                   (width, height - descent)]
        turned = Affine2D().rotate_deg(angle).translate(x, renderer.height - y).transform(corners)
        boxes.append((line, angle % 90, Bbox([turned.min(axis=0), turned.max(axis=0)]).padded(-1)))
        draw_text(pen, x, y, line, font, angle, ismath, mtext)

    renderer.draw_text = note
    canvas.draw()
    assert boxes
    level = [(line, box) for line, slant, box in boxes if line.strip() and not slant]
    return [line for line, _, box in boxes if figure.bbox.count_contains(box.corners()) < 4] + [
        (a, b) for (a, one), (b, other) in itertools.combinations(level, 2) if one.overlaps(other)]
