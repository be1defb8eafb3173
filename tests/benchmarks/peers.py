"""The peers, each called as its own users would. A docstring is the name that the report shows."""

import subprocess
import sys
import tempfile

import numpy as np


def highs_interior_point(table):
    """HiGHS interior point"""
    from scipy.optimize import linprog

    rows, columns = table.shape
    guarantees, total = np.c_[-table.T, np.ones(columns)], [np.r_[np.ones(rows), 0]]
    bounds = [(0, None)] * rows + [(None, None)]
    assert linprog(np.r_[np.zeros(rows), -1], guarantees, np.zeros(columns), total, [1], bounds, "highs-ipm").success


def quantecon_minmax(table):
    """QuantEcon `minmax`"""
    from quantecon.optimize import minmax

    minmax(table.astype(float))


def quantecon_vertices(tables):
    """QuantEcon `vertex_enumeration`"""
    from quantecon.game_theory import vertex_enumeration

    vertex_enumeration(_quantecon_game(tables))


def quantecon_lemke_howson(tables):
    """QuantEcon `lemke_howson`, `capping=10`"""
    from quantecon.game_theory import lemke_howson

    lemke_howson(_quantecon_game(tables), capping=10)


def lrsnash(tables):
    """lrsnash (exact)"""
    with tempfile.NamedTemporaryFile("w") as file:
        print(*tables.shape[1:], file=file)
        for table in tables:
            np.savetxt(file, table, fmt="%d")
        file.flush()
        assert b"equilibria found" in subprocess.run(["lrsnash", file.name], capture_output=True, check=True).stdout


def gambit_enumpoly(tables):
    """Gambit `enumpoly`"""
    _gambit("enumpoly_solve", tables)


def gambit_logit(tables):
    """Gambit `logit`"""
    _gambit("logit_solve", tables)


def gambit_ipa(tables):
    """Gambit `ipa`"""
    _gambit("ipa_solve", tables)


def import_nashpy(_):
    """`import nashpy`"""
    subprocess.run([sys.executable, "-c", "import nashpy"], check=True)


def _quantecon_game(tables):
    from quantecon.game_theory import NormalFormGame, Player

    return NormalFormGame([Player(tables[0].astype(float)), Player(tables[1].T.astype(float))])


def _gambit(solver, tables):
    import pygambit

    getattr(pygambit.nash, solver)(pygambit.Game.from_arrays(*tables))
