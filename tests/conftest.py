import json
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import equipoise as eq
from equipoise.cli.main import main
from equipoise.engine.registry import installed


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run a command in an empty folder. Any exception that escapes it fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        done = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
        results = json.loads(done.stdout).get("results") if "--json" in words and done.stdout else None
        return SimpleNamespace(code=done.exit_code, out=done.stdout, err=done.stderr, results=results)

    yield run
    installed.cache_clear()  # forget any --plugin


@pytest.fixture
def plug():
    """Register hooks for one test, as in plug(methods=[...])."""

    def register(name="test-plugin", **declared):
        hooks = {f"equipoise_{kind}": hook(items) for kind, items in declared.items()}
        eq.register(type("Plugin", (), hooks)(), name)

    def hook(items):
        return eq.hookimpl(lambda self: items)

    installed.cache_clear()
    yield register
    installed.cache_clear()
