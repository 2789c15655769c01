"""Build the wheel, install it, and run every command from outside the checkout."""

import json
import re
import subprocess
import sys
import sysconfig
import tempfile
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FIRST_BUNDLED = """
from fathom_asp.system.installation import data_dir
print(data_dir("puzzles") + "/01-harbour.txt")
"""


def run(*command, folder, text=""):
    done = subprocess.run(command, cwd=folder, input=text, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{command} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def expect(wanted, text):
    if wanted not in text:
        sys.exit(f"expected {wanted!r} in:\n{text[:2000]}")


def install(folder):
    """The wheel in an environment of its own, which borrows this one's dependencies."""
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, folder=folder)
    venv.create(folder / "env")
    python = folder / "env" / "bin" / "python"
    [wheel] = folder.glob("*.whl")
    pip = (sys.executable, "-m", "pip", "--python", python)
    run(*pip, "install", "--no-deps", wheel, folder=folder)
    # A path in a .pth file is searched, but its own .pth files, the checkout's among them, are not.
    [packages] = (folder / "env").glob("lib/python*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return python


def check_commands(fathom, puzzle, folder):
    for wanted, *words in [
        ("needed level basic", "explain", puzzle, "--html", "page.html"),
        ("Exactly one solution", "solve", puzzle),
        ("agrees", "compare", puzzle),
        ("battleship/6/6", "convert", puzzle, "--to", "puzzlink"),
        ('"hint"', "hint", puzzle, "--json"),
        ('"unique"', "check", puzzle, "--json"),
        ('"basic"', "rate", puzzle, "--json"),
        ("fleet:", "generate", "--size", "6x6", "--level", "expert", "--seed", "1"),
        ("full-line", "techniques"),
        ("", "render", puzzle, "-o", "puzzle.svg"),
        ("", "render", puzzle, "-o", "puzzle.pdf"),
    ]:
        expect(wanted, run(fathom, *words, folder=folder))
    proof = run(fathom, "explain", puzzle, "--json", "--detail", folder=folder)
    expect('"valid"', run(fathom, "verify", "-", "--json", folder=folder, text=proof))
    expect("r4c1", run(fathom, "assist", puzzle, folder=folder, text="r4c1 ship\nwhy r3c2\n"))
    for name, wanted in [("page.html", "<html"), ("puzzle.svg", "<svg"), ("puzzle.pdf", "%PDF")]:
        expect(wanted, (folder / name).read_text(encoding="latin-1"))


def check_page(fathom, folder):
    command = [fathom, "serve", "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(command, cwd=folder, **pipes) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]

            def fetch(path):
                with direct.open(f"{address}/{path.lstrip('/')}", timeout=20) as response:
                    return response.read().decode()

            files = re.findall(r'(?:src|href)="([^"#:]+)"', fetch("/"))
            expect(".js", json.dumps(files))
            for path in files:
                fetch(path)
        finally:
            server.terminate()


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        python = install(folder)
        puzzle = run(python, "-c", FIRST_BUNDLED, folder=folder).strip()
        expect(str(folder), puzzle)
        check_commands(python.with_name("fathom-asp"), puzzle, folder)
        check_page(python.with_name("fathom-asp"), folder)
    print("The wheel works outside the checkout.")


if __name__ == "__main__":
    main()
