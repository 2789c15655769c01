"""What a long proof keeps coming back to: a line, the big ships or the submarines."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from fathom_asp.model.geometry import Line
from fathom_asp.model.names import listed
from fathom_asp.proofs.ideas import BIG
from fathom_asp.proofs.reasons.berths import Length
from fathom_asp.proofs.reasons.cells import Tally
from fathom_asp.proofs.reasons.censuses import Census, LastSubmarine
from fathom_asp.proofs.reasons.denials import Gap
from fathom_asp.proofs.reasons.fillings import Fillings
from fathom_asp.proofs.reasons.homes import Grouped
from fathom_asp.proofs.reasons.reason import Reason
from fathom_asp.proofs.reasons.shortages import Starves
from fathom_asp.proofs.reasons.squeezes import After
from fathom_asp.proofs.reasons.trials import ByCases

_FEWEST_VISITS = 4
_LEAST_SHARE = 1 / 6
_MOST_THEMES = 3
_ROOM = "room for the big ships"


def _subjects(chain: Iterable[Reason]) -> Iterator[Line | str]:
    for reason in (r for r in chain if r.technique.level != "basic" or r.marks.impossible):
        match reason:
            case ByCases():
                yield from _subjects(inner for _, case in reason.cases for inner in case)
            case After():
                yield from _subjects(reason.supposals[0].reasons)
            case Census() | LastSubmarine():
                yield "the count of submarines"
            case Grouped() if max(reason.lengths) >= BIG:
                yield _ROOM
            case Length() if reason.length >= BIG:
                yield _ROOM
            case Starves() | Gap() | Fillings() | Tally():
                yield from (part for part in reason.about if isinstance(part, Line))


def theme(chain: Iterable[Reason]) -> str:
    """The subjects that stand out, if any do."""
    visits = Counter(subject for subject, _ in groupby(_subjects(chain)))
    bar = max(_FEWEST_VISITS, _LEAST_SHARE * visits.total())
    chief = [subject for subject, count in visits.most_common(_MOST_THEMES) if count >= bar]
    return listed(chief)


def main_subject(steps: Sequence[Iterable[Reason]]) -> str:
    """What more than half of some steps are about, if anything is."""
    counts = Counter(subject for step in steps for subject in dict.fromkeys(_subjects(step)))
    return next((str(own) for own, count in counts.most_common(1) if 2 * count > len(steps)), "")
