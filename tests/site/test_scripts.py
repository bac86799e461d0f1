"""The start scripts. Every command that they would run is recorded instead."""

import importlib.util
import shutil
import subprocess
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[2]
PANGO = "apt-get install -y --no-install-recommends libpango-1.0-0"


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "club night"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def system(checkout, monkeypatch):
    """A Debian computer with everything installed, on which commands holding `failing` fail."""
    state = SimpleNamespace(ran=[], failing=[], programs={"apt-get", "chromium"}, user=1000)

    def call(command, **_):
        line = " ".join(map(str, command))
        state.ran.append(line)
        if "-m venv" in line:
            shutil.rmtree(command[-1], ignore_errors=True)
            command[-1].mkdir()
        no_python = "import pip" in line and not command[0].parent.parent.exists()
        return int(no_python or any(text in line for text in state.failing))

    def launch(*arguments, folder=checkout):
        spec = importlib.util.spec_from_file_location("launch", folder / "scripts/launch.py")
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        module.subprocess = SimpleNamespace(
            call=call, run=lambda command, **_: SimpleNamespace(returncode=call(command))
        )
        module.shutil = SimpleNamespace(which=state.programs.__contains__)
        module.hand_over = call
        state.ran.clear()
        module.main(*arguments)
        return "\n".join(state.ran)

    monkeypatch.setattr("os.geteuid", lambda: state.user)
    monkeypatch.chdir(checkout.parent)
    state.launch = launch
    return state


@pytest.mark.parametrize("script", ["run", "test"])
def test_arguments_are_passed_on_from_any_folder(checkout, script):
    (checkout / "scripts/launch.py").write_text("import sys; print(sys.argv[1:])")
    printed = subprocess.check_output([checkout / "scripts" / script, "-k", "a b"], cwd="/")
    assert printed.decode() == f"{[script, '-k', 'a b']}\n"


def test_a_missing_python_is_named(checkout, monkeypatch):
    monkeypatch.setenv("HIVEWAR_PYTHON", str(checkout / "no-python"))
    result = subprocess.run([checkout / "scripts/run"], capture_output=True, check=False)
    assert result.returncode == 1
    assert b"3.11 or later" in result.stderr


def test_packages_are_installed_only_when_the_pins_or_extras_change(system, checkout):
    assert "-m venv" in system.launch("run", "--lan")
    assert system.ran[-1].endswith("hivewar serve --lan")
    assert "pip install" not in system.launch("run")
    assert "-e .[test]" in system.launch("test")
    assert "pip install" not in system.launch("run") + system.launch("test")
    (checkout / "constraints.txt").write_text("django==5.2.99")
    renewed = system.launch("run")
    assert "-e .[test]" in renewed
    assert "-m venv" not in renewed


def test_a_database_url_brings_its_driver(system, monkeypatch):
    assert "postgres" not in system.launch("run").partition("-e ")[2].splitlines()[0]
    monkeypatch.setenv("DATABASE_URL", "postgres://club@127.0.0.1/club")
    assert "-e .[postgres]" in system.launch("run")


def test_a_failed_install_is_tried_again(system):
    system.failing = ["pip install"]
    with pytest.raises(SystemExit, match="could not be installed"):
        system.launch("run")
    system.failing = []
    assert "pip install" in system.launch("run")


def test_a_moved_checkout_gets_a_new_environment(system, checkout):
    system.launch("run")
    assert "-m venv" in system.launch("run", folder=checkout.rename(checkout.with_name("moved")))


def test_root_gets_the_libraries_installed(system, checkout, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    system.user = 0
    assert "apt-get" not in system.launch("test")
    (checkout / ".venv/hivewar-stamp.json").unlink()
    system.failing, system.programs = ["weasyprint", "libatomic.so"], {"apt-get"}
    ran = system.launch("test")
    assert "--no-install-recommends libatomic1" in ran
    assert f"\n{PANGO}" in ran
    assert "--no-install-recommends chromium" in ran


@pytest.mark.parametrize(
    ("manager", "command"),
    [("apt-get", PANGO), ("dnf", "dnf install -y pango"), ("apk", "apk add pango")],
)
def test_others_get_the_one_command_and_the_site_still_starts(system, capsys, manager, command):
    system.failing, system.programs = ["weasyprint", "sudo -n"], {manager}
    assert command not in system.launch("run")
    assert f"sudo {command}" in capsys.readouterr().err
    assert system.ran[-1].endswith("hivewar serve")


def test_paths_typed_elsewhere_reach_pytest(system, checkout):
    system.launch("test", "club night/scripts::test_a", "-k", "club night")
    assert system.ran[-1].endswith(f"pytest {checkout}/scripts::test_a -k club night")


def test_the_windows_script_has_windows_line_ends():
    text = (ROOT / "scripts/run.cmd").read_bytes()
    assert text.count(b"\n") == text.count(b"\r\n") > 0


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = dict(line.split(" ;")[0].split("==") for line in lines if not line.startswith("#"))
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for needed in map(Requirement, group):
            assert pins[needed.name] in needed.specifier
