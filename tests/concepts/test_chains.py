import json
from fractions import Fraction as F
from math import inf
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import equipoise as eq
from references import solve_square

METHODS = ["state-elimination", "dense-solve", "residual-bounds"]


def ruin(size, start, target, up=F(1, 2)):
    return eq.Chain.from_step(start, lambda k: {k: 1} if k in (0, size) else {k + 1: up, k - 1: 1 - up}, target)


def holds(result, value):
    low, high = result.bounds or [result.value] * 2
    return low <= value <= high and high - low < F(1, 10**20)


@pytest.mark.parametrize("method", METHODS)
def test_gamblers_ruin(method):
    time = eq.solve(ruin(10, 3, [0, 10]), "hitting-time", method=method)
    low, high = time.details.get("variance_bounds") or [time.details["variance"]] * 2
    assert holds(time, 21) and low <= F(21 * (9 + 49 - 2), 3) <= high < low + F(1, 10**20)
    assert holds(eq.solve(ruin(10, 3, 10, F(2, 3)), "hitting-probability", method=method), F(896, 1023))


def test_a_target_that_may_be_missed_takes_for_ever():
    result = eq.solve(ruin(10, 3, 10))
    assert (result.value, eq.to_json(result)["results"][0]["value"]) == (inf, {"exact": "oo", "decimal": None})
    assert "state '0'" in result.checked[0] and "infinity" in str(result)


def test_a_trap_behind_the_target_does_not_matter():
    chain = eq.Chain.from_transitions({"a": {"b": 1}, "b": {"trap": 1}, "trap": {"trap": 1}}, target="b")
    assert eq.solve(chain).value == 1


def test_hitting_and_returning_differ_at_the_start():
    chain = eq.Chain.from_graph(nx.cycle_graph(7), start=0, target=0)
    assert (eq.solve(chain, "hitting-time").value, eq.solve(chain, "return-time").value) == (0, 7)
    assert eq.solve(eq.Chain.from_graph(nx.star_graph(4), start=1), "return-time").value == 8


def test_the_waiting_time_of_a_coin():
    result = eq.solve(eq.Chain.from_matrix([[0.5, 0.5], [0, 1]], target=1), "waiting-time", horizon=3)
    assert (result.value, list(result.details["distribution"].values())) == (F(7, 8), [0, F(1, 2), F(1, 4), F(1, 8)])


def test_one_distribution_for_each_closed_class():
    matrix = [[0, "1/2", 0, "1/2"], [0, "1/3", "2/3", 0], [0, 1, 0, 0], [0, 0, 0, 1]]
    result = eq.solve(eq.Chain.from_matrix(matrix, states="sabc"))
    assert result.details["distributions"] == [{"a": F(3, 5), "b": F(2, 5)}, {"c": 1}]


@pytest.mark.parametrize("seed", range(10))
def test_random_chains_agree_with_plain_elimination(seed):
    weights = np.random.default_rng(seed).integers(0, 3, (6, 6)) + np.roll(np.eye(6, dtype=int), 1, axis=1)
    matrix = [[F(int(w), int(row.sum())) for w in row] for row in weights]
    chain = eq.Chain.from_matrix(matrix, target=5)
    means = solve_square([[(i == j) - matrix[i][j] for j in range(5)] + [1] for i in range(5)])
    assert eq.solve(chain).value == means[0] and holds(eq.solve(chain, method="residual-bounds"), means[0])
    (shares,) = eq.solve(chain, "stationary").details["distributions"]
    assert list(np.dot(list(shares.values()), matrix)) == list(shares.values())
    (ranges,) = eq.solve(chain, "stationary", method="residual-bounds").details["distribution_ranges"]
    assert all(low <= shares[state] <= high < low + F(1, 10**20) for state, (low, high) in ranges.items())
    estimate = eq.simulate(chain, 4000)
    assert abs(estimate.mean - means[0]) < 5 * estimate.standard_error


def test_a_large_chain_gets_bounds_that_verify(tmp_path):
    """The mean return time of a walk is the total degree over the degree of its start."""
    graph = nx.grid_2d_graph(60, 60)
    result = eq.solve(eq.Chain.from_graph(graph, start=(0, 0)), "return-time")
    assert result.method == "residual-bounds" and holds(result, graph.number_of_edges())
    eq.save(result, tmp_path / "record.json")
    assert eq.verify(tmp_path / "record.json").holds


def test_a_long_thin_chain_is_exact_even_beyond_floats():
    result = eq.solve(ruin(3000, 1, 3000, F(1, 3)), "hitting-probability")
    assert result.value == F(1, 2**3000 - 1)


def test_sparse_matrices_and_rounded_floats():
    rows = np.random.default_rng(0).random((4, 4))
    chain = eq.Chain.from_matrix(sparse.csr_array(rows / rows.sum(axis=1, keepdims=True)))
    assert sum(chain.transitions(0).values()) == 1 and "rounding" in chain.notes[0]


@pytest.mark.parametrize("seed", range(25))
def test_folding_changes_no_answer(seed):
    rng = np.random.default_rng(seed)
    graphs = [
        nx.cycle_graph(5),
        nx.complete_graph(5),
        nx.complete_bipartite_graph(2, 3),
        nx.petersen_graph(),
        nx.wheel_graph(5),
        nx.lollipop_graph(3, 2),
        nx.connected_watts_strogatz_graph(6, 2, 0.5, seed=seed),
    ]
    graph = graphs[seed % 7].to_directed() if seed % 3 == 0 else graphs[seed % 7]
    edges = list(graph.edges)
    for k in rng.integers(0, len(edges), seed % 3):
        graph.edges[edges[k]]["weight"] = 2
    if seed % 6 == 0:
        graph.remove_edge(*edges[0])
    starts = rng.integers(0, len(graph), rng.integers(2, 4)).tolist()
    folded, whole = (eq.Chain.of_walkers(graph, starts, fold=fold) for fold in (True, False))
    assert len(folded.states) <= len(whole.states)
    for concept in ("return-time", "hitting-probability", "waiting-time"):
        one, other = eq.solve(folded, concept), eq.solve(whole, concept)
        assert (one.status, one.value, one.details) == ("solved", other.value, other.details)


def test_huge_symmetry_groups_make_it_easier():
    chain = eq.Chain.of_walkers(nx.complete_graph(30), [0] * 5)
    assert (len(chain.states), eq.solve(chain, "return-time").value) == (7, 30**4)
    assert len(eq.Chain.of_walkers(nx.hypercube_graph(7), [(0,) * 7] * 2).states) == 4


@pytest.mark.parametrize(
    ("transitions", "words"),
    [
        ({"a": {"a": "1/2"}}, "'a'.*sum to 1/2"),
        ({"a": {"a": 2, "b": -1}}, "'a'.*negative"),
        ({"a": {"bb": 1}, "b": {"b": 1}}, "no state called 'bb'"),
        ({"a": {}}, "'a'.*no way out"),
        ({"a": {"a": "x"}}, "'a'.*not a number"),
        ({"b": {"b": 1}}, "no state called 'a'"),
        ([], "must be like"),
    ],
)
def test_bad_chains_name_their_state(cli, transitions, words):
    Path("chain.json").write_text(json.dumps({"start": "a", "target": ["a"], "transitions": transitions}))
    with pytest.raises(eq.InputError, match=words):
        eq.load("chain.json")
    assert cli("solve", "chain.json").code == 2


def test_an_endless_chain_is_refused(monkeypatch):
    monkeypatch.setattr("equipoise.kinds.chains.exploring.MAX_STATES", 1000)
    with pytest.raises(eq.TooLarge, match="limit"):
        eq.Chain.from_step(0, lambda k: {k + 1: 1})
    with pytest.raises(eq.InputError, match="node '1' has no way out"):
        eq.Chain.from_graph(nx.DiGraph([(0, 1)]))


def test_files_and_commands(cli):
    eq.save(ruin(4, 1, [0, 4]), "chain.json")
    assert cli("solve", "chain.json", "--json").results[0]["value"]["exact"] == "3"
    assert "Estimate only" in cli("solve", "chain.json", "--simulate", "100").out
    assert "5 states" in cli("show", "chain.json").out
    assert cli("convert", "chain.json", "chain.csv").code == cli("solve", "chain.json", "--concept", "nash").code == 2


def test_a_target_that_is_never_reached_is_noted():
    assert eq.solve(ruin(10, 0, [0, 10])).value == 0
    result = eq.solve(ruin(10, 0, 10))
    assert result.value == inf and "never reached" in result.notes[0]


def test_stationary_bounds_from_a_start_that_is_almost_never_visited():
    def drift(at):
        moves = [((1, 0), F(1, 6)), ((0, 1), F(1, 6)), ((-1, 0), F(1, 3)), ((0, -1), F(1, 3))]
        return [(tuple(min(60, max(0, a + b)) for a, b in zip(at, move)), chance) for move, chance in moves]

    (ranges,) = eq.solve(eq.Chain.from_step((60, 60), drift), "stationary").details["distribution_ranges"]
    assert ranges["(0, 0)"][0] <= F(2**60, 2**61 - 1) ** 2 <= ranges["(0, 0)"][1]


def joined_grids(side, weight):
    graph = nx.disjoint_union(*[nx.grid_2d_graph(side, side)] * 2)
    graph.add_edge(side * side - 1, side * side, weight=weight)
    return graph


def test_bounds_survive_a_rare_transition():
    """To cross a bridge of weight w takes (twice the weight behind it + w) / w steps from its near end."""
    weight, edges = F(1, 10**18), 2 * 55 * 54
    chain = eq.Chain.from_graph(joined_grids(55, weight), start=55 * 55 - 1, target=55 * 55)
    low, high = eq.solve(chain, "hitting-time").bounds
    assert low <= (2 * edges + weight) / weight <= high and (high - low) * 10**15 < low
    (shares,) = eq.solve(chain, "stationary").details["distribution_ranges"]
    low, high = shares["0"]
    assert low <= 2 / (4 * edges + 2 * weight) <= high and (high - low) * 10**15 < low


@pytest.mark.parametrize(
    ("rewards", "total"),
    [({"a": 3}, 6), ({"a": 3, "b": 2, "c": -1}, inf), ({"b": 1, "c": -2}, -inf), ({"b": 1, "c": -1}, None)],
)
def test_total_reward_where_the_chain_never_arrives(rewards, total):
    chain = eq.Chain.from_transitions({"a": {"a": "1/2", "b": "1/2"}, "b": {"c": 1}, "c": {"b": 1}}, rewards=rewards)
    if total is None:
        with pytest.raises(eq.NotApplicable, match="does not exist"):
            eq.solve(chain)
    else:
        assert eq.solve(chain).value == total


def test_rewards_stop_at_the_target():
    chain = eq.Chain.from_matrix([["1/2", "1/2"], [1, 0]], target=1, rewards=[-5, 100])
    assert eq.solve(chain).value == -10


def test_distribution_after_some_steps():
    weather = eq.Chain.from_matrix([[0.9, 0.1], [0.5, 0.5]], ["sun", "rain"])
    assert eq.solve(weather, "distribution", steps=2).details["distribution"]["rain"] == F(14, 100)
    low, high = eq.solve(weather, "distribution", steps=4_000).details["distribution_ranges"]["rain"]
    assert low <= (1 - F(2, 5) ** 4_000) / 6 <= high < low + F(1, 10**30)


def test_rows_rounded_as_printed_are_scaled_and_slips_are_not():
    result = eq.solve(eq.Chain.from_matrix([[0.333333] * 3] * 3, target=2))
    assert result.value == 3 and "scaled" in result.notes[0]
    for row in [0.5, 0.49, 0], [0.25, 0.25, 0.49], [0.333, 0.333, 0.331]:
        with pytest.raises(eq.InputError, match="sum to"):
            eq.Chain.from_matrix([row] * 3)
    with pytest.raises(eq.InputError, match="transposed"):
        eq.Chain.from_matrix([[0.9, 0.5], [0.1, 0.5]])


def test_a_generator_of_targets_is_not_one_state():
    chain = eq.Chain.from_step(1, lambda state: {min(state + 1, 3): 1}, target=(state for state in (0, 3)))
    assert eq.solve(chain).value == 2
