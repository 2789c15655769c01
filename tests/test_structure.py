"""What import-linter does not see: names, and the checker's independence."""

import ast
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import fathom_asp

PACKAGE = Path(fathom_asp.__file__).parent


def test_no_two_classes_share_a_name():
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in PACKAGE.rglob("*.py"))
    nodes = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    names = Counter(node.name.lstrip("_") for node in nodes)
    assert [name for name, count in names.items() if count > 1] == []


def test_the_checker_works_on_its_own_with_nothing_installed(tmp_path):
    shutil.copytree(PACKAGE / "checker", tmp_path / "alone")
    proof = fathom_asp.explain(fathom_asp.Puzzle((1, 0), (1, 0), (1,), ("..", "..")))
    program = f"import alone.replay as r; print(r.check_proof({proof.to_json(detail=True)}).status)"
    done = subprocess.run([sys.executable, "-SEc", program], cwd=tmp_path, capture_output=True)
    assert done.stdout.strip() == b"valid"
