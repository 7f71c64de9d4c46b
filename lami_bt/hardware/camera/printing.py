"""Lays out the calibration board and a profile's tags as a PDF, at true size."""

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path as Outline

from lami_bt.errors import LamiError
from lami_bt.hardware.camera import table_tags
from lami_bt.hardware.camera.calibration import CENTRES_M, TAG_M
from lami_bt.hardware.objects.settings import CARD, CORNERS, MAX_TAG, TaggedObject
from lami_bt.hardware.objects.tags import CELLS, tag_image
from lami_bt.hardware.seats import WORN_TAG_M, Seat

# In millimetres from the page's middle. What is printed also fits on US Letter.
PAGE_MM = (210.0, 297.0)
SIDE_MM, TOP_MM = 92.0, 114.0
LABEL_MM, GAP_MM, NARROWEST_MM, RULER_MM = 9.0, 4.0, 40.0, 150
MM_PER_INCH = 25.4


@dataclass(frozen=True)
class Card:
    number: int
    size_m: float  # of the black square
    owner: str
    place: str


def cards_of(objects: Mapping[str, TaggedObject], seats: Mapping[str, Seat]) -> list[Card]:
    cards = [Card(m.id, m.size_m, name, m.face) for name in objects for m in objects[name].mounts]
    cards += [
        Card(s.tag, WORN_TAG_M, name, "chest") for name, s in seats.items() if s.tag is not None
    ]
    largest_m = 2 * SIDE_MM / CARD / 1000
    for card in cards:
        if card.number > MAX_TAG:
            raise LamiError(f"{card.owner} has tag {card.number}. Choose one up to {MAX_TAG}.")
        if card.size_m > largest_m:
            fix = f"Make it {largest_m:.3f} m at most."
            raise LamiError(f"Tag {card.number} of {card.owner} does not fit on a page. {fix}")
    return cards


def table_cards() -> list[Card]:
    return [Card(n, table_tags.SIZE_M, "the table", "near a corner") for n in table_tags.NUMBERS]


def as_pdf(cards: Sequence[Card]) -> bytes:
    """The board is on the first page."""
    data = io.BytesIO()
    with PdfPages(data, metadata={"CreationDate": None}) as pdf, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # The tag's number still tells it apart.
        for page in (_board_page(), *_card_pages(cards)):
            pdf.savefig(page.figure)
    return data.getvalue()


class _Page:
    def __init__(self, heading: str) -> None:
        width, height = PAGE_MM
        self.figure = Figure(figsize=(width / MM_PER_INCH, height / MM_PER_INCH))
        self.axes = self.figure.add_axes((0, 0, 1, 1))
        self.axes.set(xlim=(-width / 2, width / 2), ylim=(-height / 2, height / 2))
        self.axes.set_axis_off()
        self.write(0, TOP_MM + 13, heading, 10)
        ruler_y = -TOP_MM - 9
        self.line(-RULER_MM / 2, ruler_y, RULER_MM / 2, ruler_y)
        for x in np.arange(0, RULER_MM + 1, 10) - RULER_MM / 2:
            self.line(x, ruler_y, x, ruler_y + 2)
        self.write(0, ruler_y - 1.5, f"Print at 100%. This line must measure {RULER_MM} mm.", 9)

    def write(self, x: float, top: float, text: str, points: float) -> None:
        self.axes.text(x, top, text, size=points, ha="center", va="top", parse_math=False)

    def line(self, x0: float, y0: float, x1: float, y1: float) -> None:
        self.axes.plot([x0, x1], [y0, y1], color="black", linewidth=0.6)

    def tag(self, number: int, x: float, y: float, size_mm: float) -> None:
        """One outline for all its cells, so that no seam shows between them."""
        rows, columns = np.nonzero(tag_image(number, cell_px=1) == 0)
        middles = np.column_stack([columns, -rows]) - np.array([1, -1]) * (CELLS + 1) / 2
        squares = (middles[:, None] + CORNERS[:, :2]) * size_mm / CELLS + (x, y)
        outline = Outline.make_compound_path_from_polys(squares)
        self.axes.add_patch(PathPatch(outline, facecolor="black", linewidth=0))


def _board_page() -> _Page:
    page = _Page(
        "↑   away from the robot   ↑\n"
        "Calibration board. Tape it flat, with the cross on the middle of the table."
    )
    for number, (x_m, y_m) in CENTRES_M.items():
        page.tag(number, x_m * 1000, y_m * 1000, TAG_M * 1000)
    page.line(-2, 0, 2, 0)
    page.line(0, -2, 0, 2)
    for side in (-1, 1):
        page.line(side * (SIDE_MM - 6), 0, side * (SIDE_MM + 6), 0)
    return page


def _card_pages(cards: Sequence[Card]) -> Iterator[_Page]:
    """In rows, the largest first."""
    page, left, top, bottom = None, SIDE_MM, 0.0, -TOP_MM
    for card in sorted(cards, key=lambda card: -card.size_m):
        side = card.size_m * 1000 * CARD
        width = max(side, NARROWEST_MM)
        if left + width > SIDE_MM:
            if bottom - side - LABEL_MM < -TOP_MM:
                if page:
                    yield page
                page = _Page("Cut along the grey lines, and keep the white margin.")
                bottom = TOP_MM
            left, top, bottom = -SIDE_MM, bottom, bottom - side - LABEL_MM - GAP_MM
        assert page
        _draw(page, card, left + width / 2, top - side / 2, side)
        left += width + GAP_MM
    if page:
        yield page


def _draw(page: _Page, card: Card, x: float, y: float, side: float) -> None:
    page.tag(card.number, x, y, card.size_m * 1000)
    corner = x - side / 2, y - side / 2
    page.axes.add_patch(Rectangle(corner, side, side, fill=False, color="0.75", linewidth=0.3))
    owner = " ".join(card.owner.split())[: int(max(side, NARROWEST_MM) / 1.8)]
    details = f"tag {card.number}, {card.place}, {card.size_m * 1000:g} mm"
    page.write(x, corner[1] - 1, f"{owner}\n{details}", 8)
