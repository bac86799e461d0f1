"""What scripts/run, run.cmd and test share. Standard library only: it runs before any install.

launch.py run [ARGUMENT...]     set up, then `hivewar serve`
launch.py test [ARGUMENT...]    set up, then pytest
launch.py setup [EXTRA...]      only set up, with these extras of pyproject.toml
"""

import hashlib
import importlib.util
import json
import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WINDOWS = os.name == "nt"
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if WINDOWS else "bin")
PYTHON = BIN / ("python.exe" if WINDOWS else "python")
STAMP = VENV / "hivewar-stamp.json"

INSTALL = {
    "apt-get": "install -y --no-install-recommends",
    "dnf": "install -y",
    "pacman": "-S --needed --noconfirm",
    "zypper": "install -y",
    "apk": "add",
    "brew": "install",
}
PACKAGES = {
    "Pango": {
        "apt-get": "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
        "apk": "pango harfbuzz-subset",
        "zypper": "libpango-1_0-0 libharfbuzz-subset0",
        "brew": "weasyprint",
    },
    "Chromium": {"apt-get": "chromium-headless-shell", "brew": "--cask google-chrome"},
    "libatomic": {"apt-get": "libatomic1", "zypper": "libatomic1", "pacman": "gcc-libs"},
    "Python's venv module": {"apt-get": f"python3.{sys.version_info.minor}-venv"},
}
PANGO_ON_WINDOWS = "Install MSYS2, and in its shell run:\n  pacman -S mingw-w64-ucrt-x86_64-pango"
# WeasyPrint loads without HarfBuzz's subsetter, but then embeds fonts more slowly.
PANGO_PROBE = "from weasyprint.text.ffi import harfbuzz_subset; assert harfbuzz_subset"
ATOMIC_PROBE = "import ctypes; ctypes.CDLL('libatomic.so.1')"
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def install(need: str) -> bool:
    """Install a system package where that is allowed, and otherwise print the command."""
    manager = next((name for name in INSTALL if shutil.which(name)), None)
    if WINDOWS or manager is None:
        is_known = WINDOWS and need == "Pango"
        say(f"{need} is missing. {PANGO_ON_WINDOWS if is_known else 'Please install it.'}")
        return False
    sudo = [] if manager == "brew" or os.geteuid() == 0 else ["sudo"]
    packages = PACKAGES[need].get(manager, need.lower())
    command = [*sudo, manager, *INSTALL[manager].split(), *packages.split()]
    if not sudo or succeeds("sudo", "-n", "true") or agrees(need, command):
        say(f"Installing {need}: {shlex.join(command)}")
        if manager == "apt-get":
            subprocess.call([*sudo, manager, "update", "-qq"])
        if subprocess.call(command) == 0:
            return True
    say(f"{need} is missing. To install it, run:\n  {shlex.join(command)}")
    return False


def agrees(need: str, command: list[str]) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and shutil.which("sudo")):
        return False
    try:
        answer = input(f"{need} is missing. Run `{shlex.join(command)}` now? [Y/n] ")
    except EOFError:
        return False
    return answer.strip().lower() in ("", "y", "yes")


def pins() -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    text = json.dumps(project) + (ROOT / "constraints.txt").read_text("utf-8")
    return hashlib.sha256(text.encode()).hexdigest()


def make_venv() -> None:
    # Debian and Ubuntu leave ensurepip out of Python.
    if not importlib.util.find_spec("ensurepip") and not install("Python's venv module"):
        sys.exit(1)
    say(f"Making a virtual environment in {VENV}")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit(f"The virtual environment could not be made. Is {ROOT} writable?")


def set_up(extras: set[str]) -> None:
    try:
        stamp = json.loads(STAMP.read_text("utf-8"))
    except (OSError, ValueError):
        stamp = {}
    # A virtual environment does not survive a move, or the loss of the Python that made it.
    if stamp.get("root", str(ROOT)) != str(ROOT) or not succeeds(PYTHON, "-c", "import pip"):
        make_venv()
        stamp = {}
    # The browser is installed while pip works, as each keeps only one core busy.
    with ThreadPoolExecutor() as pool:
        packages = pool.submit(install_packages, stamp, extras)
        if "test" in extras and not has_chromium():
            say("Browser tests cannot run without it. HIVEWAR_CHROMIUM can name another browser.")
        stamp = packages.result()
    # Playwright brings its own Node.js, which needs a library that a small Linux lacks.
    if "test" in extras and sys.platform == "linux" and not succeeds(PYTHON, "-c", ATOMIC_PROBE):
        install("libatomic")
    # Loading WeasyPrint takes a second, so a success is remembered.
    stamp["pango"] = stamp.get("pango") or has_pango()
    STAMP.write_text(json.dumps(stamp), "utf-8")


def install_packages(stamp: dict, extras: set[str]) -> dict:
    """Whatever the stamp lacks. Returns the stamp for what is now installed."""
    had = set(stamp.get("extras", []))
    if stamp.get("pins") == pins() and extras <= had:
        return stamp
    say("Installing Hive War's Python packages. The first time takes a minute or two.")
    wanted = sorted(extras | had)
    target = f".[{','.join(wanted)}]" if wanted else "."
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", target], cwd=ROOT):
        sys.exit("The packages could not be installed. This step needs the internet.")
    return {"root": str(ROOT), "pins": pins(), "extras": wanted}


def has_pango() -> bool:
    if succeeds(PYTHON, "-c", PANGO_PROBE):
        return True
    if install("Pango") and succeeds(PYTHON, "-c", PANGO_PROBE):
        return True
    say("Carrying on without Pango: sheets can still be printed from the browser.")
    return False


def has_chromium() -> bool:
    names = (os.environ.get("HIVEWAR_CHROMIUM"), *BROWSERS)
    return any(name and shutil.which(name) for name in names) or install("Chromium")


def point_at_usual_folders() -> None:
    """Homebrew and MSYS2 put things where nothing looks for them."""
    for variable, path in [
        ("DYLD_FALLBACK_LIBRARY_PATH", "/opt/homebrew/lib"),
        ("WEASYPRINT_DLL_DIRECTORIES", r"C:\msys64\ucrt64\bin"),
        ("HIVEWAR_CHROMIUM", MAC_CHROME),
    ]:
        if Path(path).exists():
            os.environ.setdefault(variable, path)


def pytest_arguments(arguments: list[str]) -> list[str]:
    """pytest runs in the checkout, so paths typed in another folder are made absolute."""
    return [
        str(Path.cwd() / argument)
        if before not in ("-k", "-m") and argument and os.path.lexists(argument.split("::")[0])
        else argument
        for before, argument in zip(["", *arguments], arguments, strict=False)
    ]


def hand_over(command: list[str]) -> None:
    if WINDOWS:
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def main(action: str = "", *arguments: str) -> None:
    point_at_usual_folders()
    if action == "run":
        set_up({"postgres"} if os.environ.get("DATABASE_URL", "").strip() else set())
        hand_over([str(BIN / "hivewar"), "serve", *arguments])
    elif action == "test":
        set_up({"test"})
        command = [str(PYTHON), "-m", "pytest", *pytest_arguments(list(arguments))]
        os.chdir(ROOT)
        hand_over(command)
    elif action == "setup":
        set_up(set(arguments))
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
