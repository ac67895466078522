import shutil
import subprocess

import pytest

from rollkeeper import PACKAGE

pytestmark = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd-analyze is not installed")


def analyse(*arguments):
    unit = (PACKAGE / "systemd" / "rollkeeper.service").resolve()
    return subprocess.run(["systemd-analyze", *arguments, unit], capture_output=True, text=True)


def test_the_unit_is_clean():
    result = analyse("verify", "--recursive-errors=no")
    assert (result.returncode, result.stdout + result.stderr) == (0, "")


def test_exposure_is_at_most_2():
    result = analyse("security", "--offline=true", "--threshold=20")
    assert result.returncode == 0, result.stdout + result.stderr
