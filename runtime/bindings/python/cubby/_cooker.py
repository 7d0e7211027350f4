"""The cooker and its tools. They release the interpreter lock, and any number of threads may call them."""

import ctypes
import os

from ._api import CheckRequest, CookOptions, CookResult, CookStatus, Diagnostic, DiffRequest, ExportRequest, Inspection
from ._api import Severity, Source, ViewRequest
from ._calling import FUNCTIONS, CubbyError, Frame
from ._copying import from_c, hold_text, to_c


def format_diagnostic(diagnostic: Diagnostic) -> str:
    """As a compiler would print it, with its remedy on a second line."""
    place = diagnostic.place
    where = ":".join(str(part) for part in (place.file, place.line, place.column) if part)
    return f"{where}{': ' if where else ''}{diagnostic.message} [{diagnostic.code}]\n    {diagnostic.remedy}"


class CookError(CubbyError):
    """A source that could not be cooked."""

    def __init__(self, result: CookResult) -> None:
        self.result = result
        self.errors = [each for each in result.diagnostics if each.severity == Severity.ERROR]
        super().__init__("\n".join(map(format_diagnostic, self.errors)) or "the cooker ran out of memory")


def hold_options(frame: Frame, options: CookOptions | None) -> int | None:
    return None if options is None else frame.hold(to_c(frame, "cook_options", options, "options"))


def cook(path: str | os.PathLike[str], options: CookOptions | None = None) -> CookResult:
    """Cooks a source, or raises CookError. The result's `blob` opens with Level()."""
    frame = Frame()
    made = FUNCTIONS["cook_file"](hold_text(frame, os.fspath(path), "path"), hold_options(frame, options))
    result: CookResult = from_c("cook_result", made)
    FUNCTIONS["cook_result_free"](ctypes.byref(made))
    if result.status != CookStatus.OK:
        raise CookError(result)
    return result


def inspect(tool: str, request: object, options: CookOptions | None) -> Inspection:
    frame = Frame()
    made = FUNCTIONS[f"inspect_{tool}"](
        frame.hold(to_c(frame, f"{tool}_request", request, "request")), hold_options(frame, options)
    )
    result: Inspection = from_c("inspection", made)
    FUNCTIONS["inspection_free"](ctypes.byref(made))
    return result


def check(request: CheckRequest | str | os.PathLike[str], options: CookOptions | None = None) -> Inspection:
    """Checks a level or a folder. Like the other tools, it gives its failures in `status` and `diagnostics`."""
    asked = request if isinstance(request, CheckRequest) else CheckRequest(levels=[Source(os.fspath(request))])
    return inspect("check", asked, options)


def diff(request: DiffRequest, options: CookOptions | None = None) -> Inspection:
    """Says what changed for the player."""
    return inspect("diff", request, options)


def view(request: ViewRequest, options: CookOptions | None = None) -> Inspection:
    """Draws a level."""
    return inspect("view", request, options)


def export(request: ExportRequest, options: CookOptions | None = None) -> Inspection:
    """Writes a level's colliders or meshes in another format."""
    return inspect("export", request, options)
