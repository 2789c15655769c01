"""Try to fool the checker, with random claims and damaged proofs, against a plain enumerator.

    python -m benchmarks.checker [--claims 1000000] [--proofs 200] [--seed 0]

A claim is fruitful if it is accepted and marks something. Each proof is damaged in 100 ways.
"""

import argparse
import random
from collections import Counter

from benchmarks.common import print_machine, print_table
from fathom_asp import explain
from tests.proofs.forging import damaged, random_claims, verdict
from tests.strategies import random_puzzle


def damaged_proofs(rng, count):
    verdicts = Counter()
    for _ in range(count):
        puzzle = random_puzzle(rng, sides=(4, 6), ships=(3, 6), longest=3, reveal=0.04)
        why = rng.choice([None, None, rng.choice(puzzle.cells())])
        proof = explain(puzzle, why=why).to_json(detail=True)
        verdicts.update(verdict(damaged(rng, proof)) for _ in range(100))
    return verdicts


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--claims", type=int, default=1_000_000)
    parser.add_argument("--proofs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print_machine()
    rng = random.Random(options.seed)
    columns = ["made", "accepted", "fruitful", "unsound"]
    claims = random_claims(rng, options.claims)
    print_table("Random claims", columns, [[claims[column] for column in columns]])
    columns = ["malformed", "invalid", "unchecked", "valid", "unsound"]
    verdicts = damaged_proofs(rng, options.proofs)
    print_table("Damaged proofs", columns, [[verdicts[column] for column in columns]])
    raise SystemExit(bool(claims["unsound"] or verdicts["unsound"]))


if __name__ == "__main__":
    main()
