import csv
import json
import os
import pty
import signal
import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path

import pandas as pd
import psutil
import pytest

import equipoise as eq
from equipoise.sweeps.rows import cells, result_entry

HALF = ("sweep", "half", "--plugin", "half.py", "--over", "n=1:6", "--output", "out.csv")
SAVED = Path(__file__).parent / "saved"


def column(name, file="out.csv"):
    with open(file, encoding="utf-8-sig", newline="") as lines:
        return [row[name] for row in csv.DictReader(lines)]


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_grid_is_exact_and_in_order(game):
    done = eq.sweep(game, {"t": "1/3:1:3", "s": [2, "sqrt(2)"]}, output="out.csv")
    grid = [(Fraction(k, 3), s) for k in (1, 2, 3) for s in (2, eq.number("sqrt(2)"))]
    assert [(row["t"], row["s"], row["value"]) for row in done.rows] == [(t, s, t * s / (t + s)) for t, s in grid]
    table = pd.read_csv("out.csv")
    assert table["value_decimal"].tolist() == pytest.approx([float(t * s / (t + s)) for t, s in grid])
    assert (table["solution1.Row.1"][0], table["complete"].dtype) == ("6/7", bool)
    assert sorted(os.listdir()) == ["game.json", "out.csv"]


@pytest.mark.parametrize("name", ["sweep-1.csv", "sweep-1.jsonl"])
def test_saved_sweeps_still_resume_even_from_half_a_line(cli, game, name):
    Path(name).write_bytes((saved := (SAVED / name).read_bytes())[:-60])
    done = cli("sweep", game, "--over", "t=1:3", "--output", name, "--json")
    assert (done.code, json.loads(done.out)["resumed"]) == (0, 2)
    assert Path(name).read_bytes().splitlines()[:-1] == saved.splitlines()[:-1]
    assert [row["value"] * 12 for row in eq.sweep(game, {"t": "1:3"}, output=name).rows] == [6, 8, 9]


def test_a_file_saved_in_another_order_and_with_windows_habits_takes_a_finer_grid(game):
    header, *rows = (SAVED / "sweep-1.csv").read_text().splitlines()
    Path("out.csv").write_text("\r\n".join([header, *rows[::-1], ",,,"]), encoding="utf-8-sig")
    assert eq.sweep(game, {"t": "1:3:5"}, output="out.csv").resumed == 3
    assert column("t") == ["1", "3/2", "2", "5/2", "3"]


@pytest.mark.parametrize(
    ("words", "edit", "message"),
    [
        ("--over t=1:3 --set s=2", str, "different sweep"),
        ("--over t=1:3 --concept nash", str, "different sweep"),
        ("--over t=1:3 --first", str, "different sweep"),
        ("--over t=1:3 --teams Row:Column", str, "different sweep"),
        ("--over t=2:9", str, "not in the new grid"),
        ("--over t=1:4", lambda text: text.replace(",1/2,", ",02-Jan,"), "spreadsheet"),
        ("--over t=1:4", lambda text: text.replace(",", ";"), "spreadsheet"),
        ("--over t=1:4", lambda text: text + "my own note\n", "line 5"),
        ("--over t=1:4", lambda text: text.replace("sweep1-", "sweep2-"), "format 2"),
        ("--over t=1:4", lambda text: "1,2", "not the output of a sweep"),
        ("--over t", str, "NAME=VALUES"),
        ("--over t=1 --over t=2", str, "twice"),
        ("--over t=1 --set t=2", str, "cannot also be set"),
        ("--over t=1 --free t", str, "cannot also be set"),
        ("--over tt=1", str, "Did you mean"),
        ("--over t=-1:1:3", str, "out of range"),
        ("--over t=0:1:0.1", str, "not a step"),
        ("--over t=0:1/2", str, "number of values is missing"),
        ("--over t=0,5:1:3", str, "not a range"),
        ("--over t=1,,2", str, "missing"),
        ("--over t=0:1:1e30", str, "1,000,000"),
        ("--over t=1:2000 --over s=1:2000", str, "1,000,000"),
        ("--over t=1 --jobs 0", str, "from 1"),
        ("--over t=1 --concept nsah", str, "Did you mean"),
        ("--over t=1 --time-limit -1", str, "seconds"),
        ("--over t=1 --output other.json", str, ".csv or .jsonl"),
        ("--over t=1 --output game.json", str, "also the input"),
    ],
)
def test_a_refusal_changes_nothing(cli, game, words, edit, message):
    Path("out.csv").write_text(content := edit((SAVED / "sweep-1.csv").read_text()))
    done = cli("sweep", game, "--output", "out.csv", *words.split())
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1) and message in done.err
    assert (sorted(os.listdir()), Path("out.csv").read_text()) == (["game.json", "out.csv"], content)


def test_a_parameter_that_is_not_swept_may_stay_free(cli, game):
    assert cli("sweep", game, "--over", "s=1:2", "--free", "t=1:5", "--output", "out.csv").code == 0
    assert (column("piece1.from"), column("piece1.to")) == (["1", "1"], ["5", "5"])
    assert "different sweep" in cli("sweep", game, "--over", "s=1:2", "--free", "t=1:6", "--output", "out.csv").err


def test_a_changed_game_is_another_sweep(game):
    Path("out.jsonl").write_bytes((SAVED / "sweep-1.jsonl").read_bytes())
    Path(game).write_text(Path(game).read_text().replace('t"', 't/2"', 2))
    with pytest.raises(eq.InputError, match="different sweep"):
        eq.sweep(game, {"t": "1:3"}, output="out.jsonl")


@pytest.mark.parametrize(("trouble", "message"), [("raise", "no luck"), ("die", "exit status 9")])
def test_a_bad_point_costs_one_row_and_is_tried_again(cli, half, trouble, message):
    done = cli(*HALF, "--set", f"trouble={trouble}")
    assert (done.code, column("value")) == (2, ["1/2", "1", "", "2", "5/2", "3"])
    assert "n=3" in done.err and message in done.err and message in column("error")[2]
    Path("mended").touch()
    Path("calls").write_text("")
    assert cli(*HALF, "--set", f"trouble={trouble}").code == 0
    assert ([n for n, *_ in half()], column("value")[2]) == ([3], "3/2")
    Path("half.py").write_text(Path("half.py").read_text().replace("[n, 0]", "[n, 1]"))
    assert "different sweep" in cli(*HALF, "--set", f"trouble={trouble}").err


def test_one_death_of_a_worker_costs_nothing(cli, half):
    assert cli(*HALF, "--set", "trouble=die-once").code == 0 and column("status") == ["solved"] * 6


def test_rows_that_ran_out_of_time_wait_for_more_time(game):
    runs = [eq.sweep(game, {"t": [1, 2]}, output="out.csv", time_limit=limit, jobs=1) for limit in (0, 0, 60)]
    assert [(run.resumed, run.counts["solved"]) for run in runs] == [(0, 0), (2, 0), (0, 2)]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_sweep_keeps_its_rows_leaves_no_process_and_resumes(cli, half, how):
    words = (*HALF[:4], "--over=n=1:60", "--output=out.csv", "--set=trouble=hang", "--set=at=20", "--jobs=2")
    Path("pickle.py").write_text("raise SystemExit('loaded from the current folder')")
    terminal, stderr = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "equipoise", *words],
        stderr=stderr,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            os.close(stderr)
            while b"59/60" not in os.read(terminal, 10_000):  # the progress bar
                pass
            assert len(column("n")) == 59 and "Another sweep" in cli(*words).err
        finally:
            process.send_signal(how)
    os.close(terminal)
    assert process.returncode == (3 if how == signal.SIGINT else -how)
    until(lambda: all(is_gone(pid) for _, pid, _ in half()))
    Path("mended").touch()
    assert "59 were there already" in cli(*words).out and column("n") == list(map(str, range(1, 61)))


def test_a_notebooks_puzzle_reaches_the_workers_and_its_labels_stay_text(cli):
    def cell(payoff):
        notebook = {"__name__": "__main__", "eq": eq, "PAYOFF": payoff}
        exec("def model(value): return eq.Game.zero_sum([[PAYOFF]], actions=[[value], ['é']])", notebook)
        parameters = [eq.Parameter("value", kind="text")]
        eq.register(eq.Puzzle("mine", "", notebook["model"], [eq.Question("q", concept="minimax")], parameters))
        return eq.sweep("mine", {"value": ["=1+1", "a,\nb", "7"]}, output="out.csv", jobs=1)

    assert [(row["parameter.value"], row["value"]) for row in cell(-2).rows] == [
        ("=1+1", -2),
        ("a,\\nb", -2),
        ("7", -2),
    ]
    assert column("parameter.value")[0] == "'=1+1" and column("solution1.1.=1+1") == ["1", "", ""]
    assert cell(-2).resumed == 3
    with pytest.raises(eq.InputError, match="different sweep"):
        cell(5)


def test_every_question_gets_a_row_and_a_ponds_file_is_part_of_the_sweep(cli):
    Path("pond.txt").write_text("a b\nb c\nc a\n")
    words = "sweep ducks --over ducks=1:2 --set graph=pond.txt --set start=a --output out.csv --jobs 1"
    assert cli(*words.split()).code == 0 and column("question") == ["meeting-time", "distribution", "growth"] * 2
    Path("pond.txt").write_text("a b\nb c\n")
    assert "different sweep" in cli(*words.split()).err


def one_cell(model):
    parameters = [eq.Parameter("a", 1), eq.Parameter("b", 5)]
    return eq.Puzzle("cell", "", model, [eq.Question("value", concept="minimax")], parameters)


def test_swapping_the_names_of_arguments_makes_another_sweep(tmp_path):
    before, after = (eval(f"lambda {x}, {y}: eq.Game.zero_sum([[{x} - {y}]])", {"eq": eq}) for x, y in ("ab", "ba"))
    eq.sweep(one_cell(before), {"a": [1]}, output=tmp_path / "t.csv", jobs=1)
    with pytest.raises(eq.InputError, match="different sweep"):
        eq.sweep(one_cell(after), {"a": [1, 2]}, output=tmp_path / "t.csv", jobs=1)


def test_a_note_on_the_last_line_is_never_taken_for_half_a_row(tmp_path):
    def run():
        return eq.sweep("football", {"two_open": "1/2,2/3"}, output=path, jobs=1)

    path = tmp_path / "t.csv"
    run()
    whole = path.read_text()
    path.write_text(whole + "my note")
    with pytest.raises(eq.InputError, match="line 4"):
        run()
    path.write_text(whole[:-20] + "\n")  # an editor adds the line end
    assert run().resumed == 1 and path.read_text() == whole


def test_payoffs_have_cells_however_many_probabilities_there_are():
    result = eq.puzzle("kuhn-poker", cards=30).solve()
    row = cells(result_entry({"cards": 30}, result, None))
    assert "no column" in row["notes"]
    assert row["solution1.payoffs.Ann"] == row["value"] == str(result.value)


@pytest.mark.parametrize(
    ("name", "puzzle", "over", "asked"),
    [
        ("bridge-1.csv", "bridge", {"r": "1/2,1"}, {"ask": "team-maxmin"}),
        ("stackelberg-1.csv", "chicken", {"win": "7,8"}, {"concept": "stackelberg"}),
    ],
)
def test_saved_sweeps_of_what_is_bundled_still_resume(tmp_path, name, puzzle, over, asked):
    (path := tmp_path / name).write_bytes((SAVED / name).read_bytes())
    assert eq.sweep(eq.puzzle(puzzle), over, output=path, **asked).resumed == 2


def test_an_added_parameter_counts_once_it_is_set(tmp_path):
    (path := tmp_path / "out.csv").write_bytes((SAVED / "bridge-1.csv").read_bytes())
    with pytest.raises(eq.InputError, match="different sweep"):
        eq.sweep(eq.puzzle("bridge", view="1/3"), {"r": "1/2,1"}, ask="team-maxmin", output=path)
