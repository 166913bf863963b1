"""What the installed wheel holds."""

import sys
from importlib import metadata
from pathlib import Path

import csp_core

ROOT = Path(__file__).parents[2]
WHEEL = metadata.distribution("csp-core")


def test_it_is_the_installed_package_that_is_tested():
    assert Path(csp_core.__file__).is_relative_to(sys.prefix)
    assert csp_core.__version__ == WHEEL.version


def test_one_wheel_serves_every_python():
    assert "Tag: cp310-abi3-" in WHEEL.read_text("WHEEL")


def test_it_ships_every_source_file_and_stub():
    package = ROOT / "python"
    sources = {*package.glob("csp_core/**/*.py"), *package.glob("csp_core/**/*.pyi")}
    wanted = {path.relative_to(package).as_posix() for path in sources} | {"csp_core/py.typed"}
    assert wanted <= {file.as_posix() for file in WHEEL.files}


def test_it_ships_both_licences_whole():
    for name in ("LICENSE-APACHE", "LICENSE-MIT"):
        assert WHEEL.read_text(f"licenses/{name}") == (ROOT / name).read_text()
