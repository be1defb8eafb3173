"""Graphs for walks: edge lists, adjacency matrices and GraphML."""

import csv
import re
from itertools import pairwise
from os import PathLike
from pathlib import Path
from xml.etree.ElementTree import ParseError

import networkx
import numpy as np

from equipoise.errors import InputError, located, quote
from equipoise.exact.numbers import FULL_DIGITS, Number
from equipoise.exact.parsing import parse_number, parse_plain
from equipoise.exact.reading import read_saved
from equipoise.files.disk import read_text, reading

_ENDS = [("source", "target"), ("from", "to"), ("node1", "node2"), ("node 1", "node 2")]
_INDEX = re.compile(r"|id|index|key|edge|no\.?|unnamed: 0", re.IGNORECASE)
_NETWORKX_DATA = re.compile(r"""(?<!\s)\s*+\{(?:.*['"]weight['"]:\s*([^,}]+))?.*\}$""")
_COMMENT = re.compile(r"^\s*#.*|\s#(?!\d).*")  # "Room #1" is a name
_NUMBERED = "The first column may number the edges. Head the columns source,target,weight or id,source,target."


def load_graph(path: str | PathLike[str]) -> networkx.Graph:
    """A networkx graph whose nodes are text.

    An edge list is undirected, with two nodes and maybe a weight a line. A matrix is directed unless it is symmetric.
    """
    with reading(path) as file:
        text = read_text(file)
        return _graphml(file) if text.lstrip().startswith("<") else _edge_list_or_matrix(text)


def _graphml(file: Path) -> networkx.Graph:
    try:
        graph = networkx.read_graphml(file)
    except (ParseError, networkx.NetworkXError, ValueError, KeyError) as error:
        raise InputError(f"This is not valid GraphML: {error}.") from None
    for *_, data in graph.edges(data=True):
        data.update(graph.graph.get("edge_default", {}) | data)
    return graph


def _edge_list_or_matrix(text: str) -> networkx.Graph:
    if not (rows := _rows(text)):
        raise InputError("The file is empty: it has no edge.")
    return _matrix(list(rows.values())) or _edge_list(rows)


def _rows(text: str) -> dict[int, list[str]]:
    """The words of each line, by its number."""
    lines = {number: _COMMENT.sub("", line).rstrip() for number, line in enumerate(text.splitlines(), 1)}
    lines = {number: line for number, line in lines.items() if line.strip(",; \t")}
    bare = [_NETWORKX_DATA.sub("", line) for line in lines.values()]
    # A separator is on every line. Without one, any white space will do.
    separator = next((mark for mark in "\t;," if all(mark in line.lstrip(" ") for line in bare)), None)
    rows = {}
    for (number, line), nodes in zip(lines.items(), bare):
        if re.fullmatch(r"\S+ \S+ \d+,\d+", line):
            raise InputError(f"line {number}: {quote(line)} is not an edge. Write a weight like 1.5.")
        first, *others = _words(nodes.rstrip(",; "), separator) or [""]
        if separator == "\t":  # several tabs may only align the columns
            others = list(filter(None, others))
        data = _NETWORKX_DATA.search(line)
        rows[number] = [first, *others, *([data[1]] if data and data[1] else [])]
    return rows


def _words(line: str, separator: str | None) -> list[str]:
    """A name in quotes may hold the separator."""
    if '"' not in line:
        return [word.strip(" ") for word in line.split(separator)]
    cells = csv.reader(
        [line if separator else " ".join(line.split())], delimiter=separator or " ", skipinitialspace=True
    )
    try:
        return [word.strip(' "') for word in next(cells)]
    except csv.Error as error:
        raise InputError(f"{quote(line)} is not an edge: {error}.") from None


def _matrix(rows: list[list[str]]) -> networkx.Graph | None:
    """The graph, if the rows are an adjacency matrix. One that could also be two or three edges is refused."""
    top, *body = rows
    size = len(rows[-1])
    if _names_ends(top) or any(len(row) != size for row in body):
        return None
    names, has_corner = [row[0] for row in body], len(top) < size or not _is_number(top[0])
    if len(body) == size - 1 > 1 and has_corner and sorted(names) == sorted(top[-len(body) :]):
        columns, cells = top[-len(body) :], [row[1:] for row in body]
    elif len(body) == size - 1 > 1 and top[-len(body) :] == [f"V{name}" for name in names]:  # as R names them
        columns, cells = names, [row[1:] for row in body]
    elif len(body) == size == len(top) and (size > 3 or (size == 3 and has_corner) or top == ["0", "1", "2"]):
        names, columns, cells = top, top, body
    elif len(rows) == size == len(top) and all(_is_number(cell) for row in rows for cell in row):
        names = list(map(str, range(size)))
        columns, cells = names, rows
    else:
        return None
    if len(set(names)) < len(names) or not all(_is_number(cell) for row in cells for cell in row):
        return None
    if len(cells) <= 3 and columns is names:  # no labels confirm that it is a matrix
        if not _may_be_matrix(cells):
            return None
        raise InputError(
            f"This may be {len(cells)} edges or an adjacency matrix. Put the line source,target,weight above a list "
            "of edges, or give the nodes the same names along the top and the side of a matrix."
        )
    graph = networkx.DiGraph()
    graph.add_nodes_from(names)
    weights = ((node, to, _weight(cell)) for node, row in zip(names, cells) for to, cell in zip(columns, row))
    graph.add_weighted_edges_from(edge for edge in weights if edge[2])
    is_symmetric = all(graph.get_edge_data(to, node) == data for node, to, data in graph.edges(data=True))
    return graph.to_undirected() if is_symmetric else graph


def _may_be_matrix(cells: list[list[str]]) -> bool:
    matrix = np.array([list(map(_weight, row)) for row in cells])
    return bool((matrix == matrix.T).all() or not matrix.diagonal().any() or matrix.max() <= 1)


def _edge_list(rows: dict[int, list[str]]) -> networkx.Graph:
    (number, top), *body = rows.items()
    edges, columns = [row for _, row in body], None
    if edges and _is_header(number, top, edges):
        columns = _edge_columns(top, edges)
    elif len(top) == 3 and _may_be_indexed([top, *edges]):
        raise InputError(_NUMBERED)
    graph = networkx.Graph()
    for number, row in body if columns else rows.items():
        with located(f"line {number}"):
            if columns and not max(columns) < len(row) <= max(len(top), max(columns) + 1):
                raise InputError("A cell is missing, or there is one too many for the header.")
            if columns and any(cell == "Directed" for column, cell in enumerate(row) if column not in columns):
                raise InputError("An edge list is undirected. For one-way edges, use a matrix or GraphML.")
            _add_edge(graph, [row[column] for column in columns] if columns else row)
    if twins := [node for node in graph if f"{node}.0" in graph]:
        raise InputError(f"The nodes {twins[0]} and {twins[0]}.0 may be one. Spell each node in one way.")
    return graph


def _edge_columns(header: list[str], edges: list[list[str]]) -> list[int]:
    """Where the two nodes and any weight stand."""
    names = [name.lower() for name in header]
    if len(names) < len(edges[0]):  # R heads its index with no cell at all, and pandas with an empty one
        names = ["", *names] if _has_row_names(edges) else [*names, "weight"]
    weights = [k for k, name in enumerate(names) if name == "weight"]
    others = [k for k, name in enumerate(names) if name != "weight" and not _INDEX.fullmatch(name)]
    ends = next(([names.index(a), names.index(b)] for a, b in _ENDS if {a, b} <= set(names)), others[:2])
    spare = [] if weights else [k for k in others if k not in ends]
    if spare and ends[:1] == [0] and not _names_ends(header) and _may_be_indexed(edges):
        raise InputError(_NUMBERED)
    weights += spare
    if len(ends) < 2 or len(weights) > 1 or (spare and spare[0] < max(ends)):
        raise InputError(f"The columns are {quote(', '.join(header))}. Call them source, target and perhaps weight.")
    return ends + weights


def _has_row_names(edges: list[list[str]]) -> bool:
    """Whether the column with no heading is the first, and not a last one of weights."""
    firsts = {edge[0] for edge in edges}
    if len(firsts) < len(edges) or not all(map(str.isdigit, firsts)):
        return False
    if not _is_number(edges[0][-1]) or (_counts(edges) and not _is_path(edges)):
        return True
    raise InputError("A column has no heading. Write the first line as source,target,weight or id,source,target.")


def _is_header(number: int, top: list[str], edges: list[list[str]]) -> bool:
    if not top[0] and len(top) == len(edges[0]) and edges[0][0]:
        return True
    nodes = {node for edge in edges for node in edge[:2]}
    if top == list(map(str, range(len(top)))) and not any(map(_is_number, nodes)):  # as pandas heads unnamed columns
        return True
    if top == [str(len(nodes)), str(len(edges))]:
        raise InputError(
            f"line {number}: {quote(' '.join(top))} may count the nodes and the edges. "
            "If so, start it with #. If it is an edge, put the line source,target above it."
        )
    is_text = not any(map(_is_number, top))
    if _names_ends(top) or (is_text and len(top) > 2 and _is_number(edges[0][-1])):
        return True
    if not is_text or len(top) < 2 or not nodes.isdisjoint(top):
        return False
    if all(map(_is_number, nodes)):
        return True
    raise InputError(
        f"line {number}: {quote(' '.join(top))} may be a header, since no other edge has these nodes. "
        "If so, start it with #. If it is an edge, put the line source,target above it."
    )


def _names_ends(words: list[str]) -> bool:
    return any({*ends} <= {word.lower() for word in words} for ends in _ENDS)


def _counts(rows: list[list[str]]) -> bool:
    return any([row[0] for row in rows] == list(map(str, range(start, start + len(rows)))) for start in (0, 1))


def _may_be_indexed(rows: list[list[str]]) -> bool:
    """Whether the first column counts and the last could be nodes, unless this is plainly a weighted path or ring."""
    if any(len(row) != 3 for row in rows) or not _counts(rows) or _is_path(rows):
        return False
    _, seconds, thirds = map(set, zip(*rows))
    return thirds <= set(map(str, range(len(rows) + 2))) or not thirds.isdisjoint(seconds)


def _is_path(rows: list[list[str]]) -> bool:
    """Whether each edge starts where the one before ends, if the first two columns are the nodes."""
    return all(row[1:2] == following[:1] for row, following in pairwise(rows))


def _add_edge(graph: networkx.Graph, words: list[str]) -> None:
    line = quote(" ".join(words))
    if len(words) not in (2, 3) or not all(words) or words[1] in ("-", "--", "->"):
        raise InputError(
            f"{line} is not an edge. Write two nodes and perhaps a weight such as 1.5; start titles with #."
        )
    weight = _weight(words[2]) if len(words) == 3 else 1
    if graph.has_edge(*words[:2]) and graph.edges[*words[:2]]["weight"] != weight:
        raise InputError(
            f"The edge {line} came before with another weight. For one-way edges, use a matrix or GraphML."
        )
    graph.add_edge(*words[:2], weight=weight)


def _weight(word: str) -> Number:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", word):
        raise InputError(f"The comma in {quote(word)} could mark thousands or decimals. Write it without one.")
    weight = parse_number(text := word.replace(",", "."))
    return read_saved([text], str)[0][0] if len(text) > FULL_DIGITS else weight


def _is_number(word: str) -> bool:
    return bool(parse_plain(word.replace(",", ".")))
