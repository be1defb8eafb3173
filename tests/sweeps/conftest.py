import json
from pathlib import Path

import pytest

# The value at n is n/2. The parameters `trouble` and `at` make one point misbehave, and files in `folder` keep track.
PLUGIN = """
import os, time
from pathlib import Path
import flint
import equipoise as eq

UNPICKLABLE = flint.fmpz_mat([[1]])

def model(n, trouble, at, folder):
    print("noise", UNPICKLABLE)
    mended = Path(folder, "mended")
    with Path(folder, "calls").open("a") as calls:
        print(n, os.getpid(), os.getppid(), file=calls)
    if n == at and not mended.exists():
        if trouble == "raise":
            raise RuntimeError("no luck")
        if trouble == "die-once":
            mended.touch()
        if trouble.startswith("die"):
            os._exit(9)
        while trouble == "hang" and not mended.exists():
            time.sleep(0.02)
    return eq.Game.zero_sum([[n, 0], [0, n]])

@eq.hookimpl
def equipoise_puzzles():
    parameters = [
        eq.Parameter("n", 1, kind="integer"),
        eq.Parameter("trouble", "", kind="text"),
        eq.Parameter("at", 3, kind="integer"),
        eq.Parameter("folder", FOLDER, kind="text"),
    ]
    return [eq.Puzzle("half", "", model, [eq.Question("minimax", concept="minimax")], parameters)]
"""


@pytest.fixture
def half(tmp_path, cli):
    """Write the plugin half.py. The function returned gives (n, process, its parent) for each call so far."""
    (tmp_path / "half.py").write_text(f"FOLDER = {str(tmp_path)!r}" + PLUGIN)
    (log := tmp_path / "calls").touch()
    return lambda: [tuple(map(int, line.split())) for line in log.read_text().split("\n")[:-1]]


@pytest.fixture
def game(cli):
    """game.json, whose value is t*s/(t + s)."""
    payoffs = [[["t", 0], [0, "s"]], [["-t", 0], [0, "-s"]]]
    data = {"payoffs": payoffs, "players": ["Row", "Column"], "parameters": {"t": {"min": 0}, "s": {"default": 1}}}
    Path("game.json").write_text(json.dumps(data))
    return "game.json"
