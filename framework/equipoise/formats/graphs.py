"""Graphs for walks: edge lists and GraphML."""

import re
from os import PathLike
from typing import Any
from xml.etree.ElementTree import ParseError

from equipoise.errors import InputError, located, quote
from equipoise.exact.parsing import parse_number
from equipoise.formats.disk import read_text, reading

_HEADER = re.compile(r"(source|from|node ?1)\W+(target|to|node ?2)(\W+\w+)?\W*", re.IGNORECASE)
_NETWORKX_DATA = re.compile(r"\s*\{(?:.*'weight':\s*([^,}]+))?.*\}$")


def load_graph(path: str | PathLike[str]) -> Any:
    """A networkx graph whose nodes are text. An edge list is undirected, with two nodes and maybe a weight a line."""
    import networkx

    with reading(path) as file:
        text = read_text(file)
        if text.lstrip().startswith("<"):
            try:
                return networkx.read_graphml(file)
            except (ParseError, networkx.NetworkXError, ValueError, KeyError) as error:
                raise InputError(f"This is not valid GraphML: {error}.") from None
        graph = networkx.Graph()
        for number, line in enumerate(text.splitlines(), 1):
            with located(f"line {number}"):
                _add_edge(graph, line.partition("#")[0].strip())
        return graph


def _add_edge(graph: Any, line: str) -> None:
    if not line.strip(",; \t") or (not graph and _HEADER.fullmatch(line.strip('"'))):
        return
    data = _NETWORKX_DATA.search(line)
    line = line[: data.start()] if data else line
    separator = next((mark for mark in "\t;," if mark in line), None)
    words = [word.strip(' "') for word in line.split(separator) if word.strip()] + (
        [data[1]] if data and data[1] else []
    )
    if len(words) not in (2, 3):
        raise InputError(
            f"{quote(line)} is not an edge. Write two nodes and perhaps a weight, and start titles with #."
        )
    weight = parse_number(words[2].replace(",", ".")) if len(words) == 3 else 1
    if graph.has_edge(*words[:2]) and graph.edges[*words[:2]]["weight"] != weight:
        raise InputError(f"The edge {quote(line)} came before with another weight. For one-way edges, use GraphML.")
    graph.add_edge(*words[:2], weight=weight)
