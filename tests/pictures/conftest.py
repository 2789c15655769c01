from random import Random

import pytest

from tests.pictures.puzzles import made_up


@pytest.fixture(scope="session")
def puzzle():
    return made_up(Random(3), (6, 6, 3))[0]
