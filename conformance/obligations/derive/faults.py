"""A *fault* is one way to be wrong at one place, which the probed reference can switch on."""

from collections import Counter
from dataclasses import dataclass, field

LONGEST_CODE = 100


@dataclass(frozen=True)
class Situation:
    """What a vector must bring about, for the fault to change anything."""
    words: str
    # The search also looks for those that are not obligations, but need not find them.
    is_obligation: bool = True


@dataclass(frozen=True)
class Site:
    clause: str
    function: str  # With its file's name.
    code: str
    place: str  # The file and the line.


@dataclass(frozen=True)
class Fault:
    key: str  # It lasts for as long as its code reads the same, wherever that moves in its file.
    clause: str
    place: str
    probe: int  # The number that switches it on.
    is_obligation: bool
    # For two refusals that apply together: the probe of the one that comes second.
    then_probe: int | None = None
    # The difference must be in a request that is not refused.
    shows_state: bool = False
    # The specification allows it, so no vector may show it.
    is_choice: bool = False


@dataclass
class Faults:
    all: list[Fault] = field(default_factory=list)
    probes: int = 0
    seen: Counter[str] = field(default_factory=Counter)

    def add_site(self, site: Site, situations: list[Situation | None],
                 is_apart: bool = False) -> int:
        """Gives the first of its probes. There is one for each situation, in order; None holds
        the place of one that cannot arise here."""
        first, self.probes = self.probes, self.probes + len(situations)
        # Sites of different kinds may have the same code, and are numbered separately.
        kind = next((one.words for one in situations if one), "")
        name = f"{site.function} | {shortened(site.code)}"
        name = self.unique(name, kind if is_apart else "") if kind else ""
        for probe, situation in enumerate(situations, first):
            if situation:
                self.all.append(Fault(f"{name} | {situation.words}", site.clause, site.place, probe,
                                      situation.is_obligation))
        return first

    def unique(self, name: str, kind: str = "") -> str:
        self.seen[name + kind] += 1
        count = self.seen[name + kind]
        return name if count == 1 else f"{name} #{count}"


def shortened(code: str, length: int = LONGEST_CODE) -> str:
    return code if len(code) <= length else code[:length - 3] + "..."
