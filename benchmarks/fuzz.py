"""Run the readers' random tests for far more seeds than the test suite does.

python benchmarks/fuzz.py --seeds 100000
"""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor

from tests.formats import damage, mutation

FILES, TEXTS = mutation.seeds(), mutation.typed_seeds()


def faults(seed):
    """What goes wrong with one file of any format, one typed text and one damaged line."""
    rng, found = random.Random(seed), []
    for text in (rng.choice(FILES), mutation.shuffled(rng, TEXTS)):
        text = mutation.mutated(rng, text)
        try:
            mutation.check(text)
        except Exception as error:
            found.append(f"seed {seed}: {error!r} on {text[:2000]!r}")
    if misread := damage.silent_misreading(seed):
        found.append(f"seed {seed}: read in silence: {misread!r}")
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=10_000)
    seeds = range(parser.parse_args().seeds)
    with ProcessPoolExecutor() as pool:
        found = [fault for own in pool.map(faults, seeds, chunksize=200) for fault in own]
    print(*found, f"{len(found)} faults in {len(seeds):,} seeds", sep="\n")
