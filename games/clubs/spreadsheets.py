"""Writing an .xlsx file. Unlike CSV it says what each cell is, so no program has to guess."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

from django.http import StreamingHttpResponse
from xlsxwriter import Workbook

from accounts.slow_work import let_pages_go_first, step_aside
from accounts.streaming import download
from games.common.analysis import Semaphore

Cell: TypeAlias = str | float | datetime | None  # A time has no zone.

TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_LOCAL_DATE_AND_TIME = 22  # A built-in format, which each program shows as its language does.
_ROWS_A_STEP = 200
_large_files = Semaphore(2)


@dataclass(frozen=True)
class Sheet:
    title: str
    columns: Sequence[tuple[str, int]]  # each heading, and the characters that its cells need
    rows: Iterable[Sequence[Cell]]


def workbook(name: str, sheets: Sequence[Sheet], large: bool = False) -> StreamingHttpResponse:
    """A `large` one is written in constant memory, and gives way to pages."""
    with ExitStack() as held:
        options: dict[str, object] = {"in_memory": True}
        if large:
            held.enter_context(_large_files.take())
            step_aside()
            options = {"constant_memory": True, "tmpdir": held.enter_context(TemporaryDirectory())}
        with Workbook(file := BytesIO(), options) as book:
            for sheet in sheets:
                _write(book, sheet, large)
    return download([file.getvalue()], TYPE, f"{name}.xlsx")


def _write(book: Any, sheet: Sheet, large: bool) -> None:
    page, number = book.add_worksheet(sheet.title), 0
    heading, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
    time = book.add_format({"num_format": _LOCAL_DATE_AND_TIME})
    for column, (title, width) in enumerate(sheet.columns):
        page.set_column(column, column, max(width, len(title) + 4))  # Its filter needs room.
        page.write_string(0, column, title, heading)
    for number, row in enumerate(sheet.rows, 1):
        for column, cell in enumerate(row):
            if isinstance(cell, datetime):
                page.write_datetime(number, column, cell, time)
            elif isinstance(cell, int | float):
                page.write_number(number, column, cell)
            elif cell:
                page.write_string(number, column, cell, text)
        if large and number % _ROWS_A_STEP == 0:
            let_pages_go_first()
    page.freeze_panes(1, 0)
    page.autofilter(0, 0, number, len(sheet.columns) - 1)
