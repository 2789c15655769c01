"""The folders are the architecture, so hold them to it."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import fathom_asp

PACKAGE = Path(fathom_asp.__file__).parent
LAYERS = [
    {"model"},
    {"checker", "system"},
    {"formats", "engine"},
    {"proofs", "pictures"},
    {"sources"},
    {"aide", "setter", "study"},
    {"rendering"},
    {"web"},
    {"cli"},
    {"__main__", "__init__"},
]
RANK = {folder: rank for rank, layer in enumerate(LAYERS) for folder in layer}
PATHS = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
    for path in PACKAGE.rglob("*.py")
}


def imports(module):
    for node in ast.walk(ast.parse(PATHS[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                candidates = (inner, f"{inner}.__init__", f"{node.module}.__init__")
                yield next((name for name in candidates if name in PATHS), node.module)


GRAPH = {module: set(imports(module)) for module in PATHS}


def test_imports_run_one_way():
    for module, imported in GRAPH.items():
        for other in imported & PATHS.keys():
            own, its = module.split(".")[1], other.split(".")[1]
            assert own == its or RANK[own] > RANK[its], f"{module} imports {other}"


def test_there_is_no_import_cycle():
    assert PATHS.keys() <= set(TopologicalSorter(GRAPH).static_order())


def test_one_module_imports_clingo():
    users = [m for m, imported in GRAPH.items() if any(i.startswith("clingo") for i in imported)]
    assert users == ["fathom_asp.engine.solver"]


def test_the_checker_knows_only_the_model():
    for module, imported in GRAPH.items():
        if ".checker." in module:
            assert {other.split(".")[1] for other in imported & PATHS.keys()} <= {
                "checker",
                "model",
            }
