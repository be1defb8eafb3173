"""Equipoise's own files, which hold any model whole."""

from pathlib import Path
from typing import Any

from equipoise.errors import InputError, quote
from equipoise.formats import chain_json, game_json, tree_json
from equipoise.formats.json_text import json_bytes, read_json
from equipoise.models.chains.chain import Chain
from equipoise.models.trees.tree import Tree

FORMAT = 1


def read(path: Path) -> Any:
    return from_data(read_json(path))


def write(model: Any) -> bytes:
    return json_bytes({"format": FORMAT, **to_data(model)})


def from_data(data: Any) -> Any:
    if not isinstance(data, dict):
        raise InputError('A game is a JSON object such as {"payoffs": [[[1, 0], [0, 1]], [[-1, 0], [0, -1]]]}.')
    folded = {key.strip().lower(): value for key, value in data.items()}
    if "results" in folded and "payoffs" not in folded:
        raise InputError("This file holds results, not a game. Re-check a record with verify.")
    if str(folded.get("format") or FORMAT).removesuffix(".0") != str(FORMAT):
        raise InputError(f"The file has format {quote(folded['format'])}; this release reads {FORMAT}.")
    if "nodes" in folded and not folded.keys() & {"payoffs", "transitions"}:
        return tree_json.from_data(data)
    is_chain = "payoffs" not in folded and folded.keys() & {"transitions", "start", "target"}
    return (chain_json if is_chain else game_json).from_data(data)


def to_data(model: Any) -> dict[str, Any]:
    if isinstance(model, Tree):
        return tree_json.to_data(model)
    return chain_json.to_data(model) if isinstance(model, Chain) else game_json.to_data(model)
