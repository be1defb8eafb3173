"""What a new author does, with the built wheel in a clean environment."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


def borrowed_packages(folder):
    """Links to everything that is installed here, except Equipoise and the files that would lead back to it."""
    folder.mkdir()
    for place in (Path(entry) for entry in sys.path if entry.endswith("-packages")):
        for item in place.glob("*"):
            if "equipoise" not in item.name and item.suffix != ".pth" and not (folder / item.name).exists():
                (folder / item.name).symlink_to(item)
    return folder


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    home = tmp_path_factory.mktemp("author")
    venv.create(clean := home / "clean", symlinks=True)
    paths = sysconfig.get_paths("venv", vars={"base": clean, "platbase": clean})
    Path(paths["purelib"], "borrowed.pth").write_text(str(borrowed_packages(home / "borrowed")))
    variables = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "PIP_"))}
    # pip reads its negative options backwards: 0 turns build isolation off.
    variables |= {"PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0", "PIP_NO_CACHE_DIR": "1"}
    variables["PATH"] = paths["scripts"] + os.pathsep + os.defpath
    run = shell(home, variables)
    run(f"python -m build --wheel --no-isolation --outdir dist '{CHECKOUT}' && python -m pip install dist/*.whl")
    assert run("python -c 'import equipoise; print(equipoise.__file__)'").startswith(str(clean))
    return variables


def shell(folder, variables):
    def run(command, status=0):
        done = subprocess.run(command, shell=True, cwd=folder, env=variables, capture_output=True, text=True)
        assert done.returncode == status, f"{command}\n{done.stdout}{done.stderr}"
        return done.stdout

    return run


def test_scaffolds_install_beside_the_wheel_and_solve(environment, tmp_path):
    run = shell(tmp_path, environment)
    run("equipoise new puzzle 3doors && equipoise new concept class && python -m pip install ./3doors ./class")
    assert "4 passed" in run("python -m pytest 3doors class")
    (asked,) = json.loads(run("equipoise solve 3doors --set light=1/3 --json"))["results"]
    assert asked["value"]["exact"] == "1/4"
    assert "Seeker: 1/3" in run("equipoise solve 3doors --concept class --objective Seeker --save record.json")
    assert "Dual prices" in run("equipoise verify record.json")
    run("mkdir elsewhere && cd elsewhere && equipoise new puzzle 3Doors", status=2)


@pytest.mark.parametrize("guide", ["writing-puzzles.md", "writing-concepts.md"])
def test_the_guides_can_be_followed_word_for_word(environment, tmp_path, guide):
    """Each Python block is the file that its first line names. The lines under a command are among its output."""
    run, page = shell(tmp_path, environment), (CHECKOUT / "docs" / guide).read_text("utf-8")
    blocks = re.findall(r"^```(python|console)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert len(blocks) >= 4
    for language, text in blocks:
        if language == "python":
            (tmp_path / text.split()[1]).write_text(text, "utf-8")
        for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:] if language == "console" else ():
            command, *shown = step.splitlines()
            printed = run(command, status=int(command.endswith("# exits with 1"))).splitlines()
            assert set(shown) <= {"", *printed}, "\n".join(printed)
