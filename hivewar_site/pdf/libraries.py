"""Loading WeasyPrint, and what to tell people where its system libraries are missing."""

import contextlib
import importlib
import io
import platform
from types import ModuleType

_LINUX_FIXES = {
    "debian": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "fedora": "sudo dnf install pango",
    "arch": "sudo pacman -S pango",
    "alpine": "sudo apk add pango harfbuzz-subset",
    "suse": "sudo zypper install libpango-1_0-0 libharfbuzz-subset0",
}


class PdfUnavailable(Exception):
    """WeasyPrint cannot load. The message says how to mend that on this system."""


def load_weasyprint() -> ModuleType:
    try:
        # It prints a banner of its own before it raises.
        with contextlib.redirect_stdout(io.StringIO()):
            return importlib.import_module("weasyprint")
    except OSError as error:
        reason = "PDFs need the Pango library, which could not be loaded."
        raise PdfUnavailable(f"{reason} {fix_for_this_system()}") from error
    except ImportError as error:
        reason = f"PDFs need WeasyPrint, which is not fully installed ({error})."
        raise PdfUnavailable(f"{reason} Install Hive War again.") from error


def fix_for_this_system() -> str:
    match platform.system():
        case "Darwin":
            return (
                "Run `brew install weasyprint`. If that is not enough, set "
                "`DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib`."
            )
        case "Windows":
            return (
                "Install MSYS2 and run `pacman -S mingw-w64-ucrt-x86_64-pango` in its shell. If "
                r"that is not enough, set `WEASYPRINT_DLL_DIRECTORIES=C:\msys64\ucrt64\bin`."
            )
    for family in _linux_families():
        if family in _LINUX_FIXES:
            return f"Run `{_LINUX_FIXES[family]}`."
    return "Install Pango and HarfBuzz with this system's package manager."


def _linux_families() -> list[str]:
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return []
    return f"{release['ID']} {release.get('ID_LIKE', '')}".split()
