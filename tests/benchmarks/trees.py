"""Time trees beside OpenSpiel: python tests/benchmarks/trees.py [RANKS...]

Both sides start from a game that is built but otherwise untouched. The peer needs open_spiel, cvxpy and ecos, and
has only the usual deck of three ranks.
"""

import sys
from dataclasses import replace
from time import perf_counter

import equipoise as eq

RUNS = 5


def leduc(ranks=3):
    """Two suits, one private card each and one on the board. Bets are 2 and then 4, with at most two a round."""
    deck = [(rank, suit) for rank in range(ranks) for suit in "hs"]

    def rules(state):
        cards, rounds = state
        moves = rounds[-1]
        mover = len(moves) % 2
        if len(cards) < len(rounds) + 1:
            return eq.Chance([card for card in deck if card not in cards])
        stake = 1 + sum(size * played.count("raise") for size, played in zip((2, 4), rounds))
        if moves[-1:] == ("fold",):
            return (stake - 2 * len(rounds)) * (-1 if mover else 1)
        if is_over(moves):
            first, second = ((rank == cards[2][0], rank) for rank, _ in cards[:2])
            return stake * ((first > second) - (first < second))
        actions = ["fold"] * ("raise" in moves) + ["call"] + ["raise"] * (moves.count("raise") < 2)
        return eq.Turn(mover + 1, actions, knows=(cards[mover], cards[2:], rounds))

    def is_over(moves):
        return len(moves) > 1 and moves[-1] == "call"

    def after(state, move):
        cards, rounds = state
        if move in deck:
            return (*cards, move), rounds
        moves = (*rounds[-1], move)
        return cards, (moves, ()) if len(rounds) == 1 and is_over(moves) else (*rounds[:-1], moves)

    return eq.Tree.from_rules([1, 2], rules, start=((), ((),)), after=after)


def ours(tree):
    """A copy of the tree has none of what an earlier solve worked out."""
    result = eq.solve(replace(tree), "minimax")
    assert result.status == "solved"
    return float(result.value)


def open_spiel():
    import pyspiel
    from open_spiel.python.algorithms import sequence_form_lp

    return sequence_form_lp.solve_zero_sum_game(pyspiel.load_game("leduc_poker"))[0]


def timed(function, runs):
    """The answer, and the mean time after one warm-up call."""
    answer, started = function(), perf_counter()
    for _ in range(runs):
        function()
    return answer, (perf_counter() - started) / runs


def main(decks):
    print("| Work | Ours | Peer | Its time | Ratio | Target |\n|---|---|---|---|---|---|")
    for ranks in decks:
        tree = leduc(ranks)
        value, seconds = timed(lambda tree=tree: ours(tree), RUNS if ranks <= 3 else 1)
        cells = [f"Leduc poker, {ranks} ranks, {len(tree.nodes):,} nodes", f"{seconds:.3g} s", "", "", "", ""]
        if ranks == 3:
            try:
                theirs, their_seconds = timed(open_spiel, RUNS)
                assert abs(theirs - value) < 1e-6
                ratio = their_seconds / seconds
                cells[3:] = f"{their_seconds:.3g} s", f"{ratio:.3g}×", "0.5×" + " (missed)" * (ratio < 0.5)
            except ImportError:
                cells[3] = "not installed"
            cells[2] = "OpenSpiel sequence-form LP"
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(list(map(int, sys.argv[1:])) or [3, 6])
