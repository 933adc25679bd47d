import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.support.real import BIN

ROOT = Path(__file__).parent.parent


def test_a_wheel_made_from_the_sdist_serves_outside_the_checkout(tmp_path, serve):
    source, environment = tmp_path / "source", tmp_path / "environment"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "*.egg-info", "build", "dist", "benchmarks"))
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", source], check=True, capture_output=True)
    [wheel] = (source / "dist").glob("*.whl")

    # The dependencies are borrowed from this environment. Its editable install is a .pth file, which is not followed.
    venv.create(environment, symlinks=True)
    python = environment / "bin" / "python"
    [packages] = environment.glob("lib/python*/site-packages")
    subprocess.run(
        [sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", wheel], check=True
    )
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib") + os.linesep)
    shutil.rmtree(source)
    where = subprocess.check_output([python, "-c", "import tictactoe_tw as t; print(t.__file__)"], cwd=tmp_path)
    assert where.decode().startswith(str(packages))

    server = serve(launcher=[python, BIN / "twistd", "-n", "tictactoe"])
    person = server.guest()
    person.ask("BOT omok easy\r\n6 6", "HOLD")
    assert person.until("MOVED")[0] == "o"
    static = ROOT / "tictactoe_tw" / "web" / "static"
    for file in static.rglob("*.*"):
        assert server.request("GET", f"/static/{file.relative_to(static).as_posix()}").status == 200
