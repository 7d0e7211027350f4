"""Cubby: a level cooker for games, and its runtime. Every answer comes from the C libraries."""

from ._api import *  # noqa: F403
from ._calling import FUNCTIONS as _FUNCTIONS
from ._calling import CubbyError as CubbyError
from ._cooker import CookError as CookError
from ._cooker import check as check
from ._cooker import cook as cook
from ._cooker import diff as diff
from ._cooker import export as export
from ._cooker import format_diagnostic as format_diagnostic
from ._cooker import view as view
from ._copying import NONE as NONE
from ._copying import read_text as _read_text
from ._level import Level as Level
from ._level import make_rays as make_rays

__version__ = _read_text(_FUNCTIONS["version"]())
