import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# As the command does: the networks are so small that more threads only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # Otherwise each full collection walks through every test and library.


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's puzzles and sample files, when it lies beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "corpus").is_dir():
        pytest.skip("no shared corpus beside the checkout")
    return folder
