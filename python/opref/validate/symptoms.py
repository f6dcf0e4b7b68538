"""How a result is wrong, as far as that shows without running the plugin again."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from opref._core import Verdict
from opref.arrays import INTEGER_TYPES, REAL_TYPES
from opref.profile import Profile

WRONG_SHAPE = "a wrong shape or type"
DEATH = "the process dies"
RAISES = "it raises "
GIST_WORDS = 12
BEYOND_I32 = ["i64", "u64", "u32"]
GENERAL_CONVENTIONS = {
    "convention: zeros have IEEE 754's signs": "zeros have the wrong sign",
    "convention: subnormals are kept": "subnormals become zero",
    "convention: only a result beyond the type overflows": "results overflow early",
}


@dataclass(frozen=True)
class Symptom:
    """What must stay the same while a failure is shrunk."""

    outcome: str
    kind: str = ""
    """Such as "a wrong shape or type"; empty if it is just the values."""
    is_general: bool = False
    """Whether the kind is a cause in itself, whatever the op."""
    declarations: tuple[str, ...] = field(default=(), compare=False)
    """The lines of a profile that would allow it."""


@dataclass(frozen=True)
class Deviation:
    """A way of computing that a profile can declare."""

    kind: str
    lines: dict[str, str]
    """For each element type that it can matter in, the line that declares it."""
    declare: Callable[[Profile], Profile]


def _computed_as(kind: str, carriers: dict[str, str], also: Sequence[str] = ()) -> Deviation:
    """`also` lists the types that an earlier deviation has turned into the first of these."""
    lines = {name: f'deviations.{name} = "{carrier}"' for name, carrier in carriers.items()}
    return Deviation(
        kind,
        dict.fromkeys(also, next(iter(lines.values()))) | lines,
        lambda profile: replace(profile, computed_as={**carriers, **profile.computed_as}),
    )


DEVIATIONS = [
    _computed_as("integers beyond i32 are wrong", dict.fromkeys(BEYOND_I32, "i32")),
    _computed_as("integers beyond 2^24 are wrong, as if in f32", {"i32": "f32"}, BEYOND_I32),
    Deviation(
        "integer overflow does not wrap",
        dict.fromkeys(INTEGER_TYPES, "deviations.saturate = true"),
        lambda profile: replace(profile, saturates=True),
    ),
    _computed_as("f64 has only the precision and range of f32", {"f64": "f32"}),
    Deviation(
        GENERAL_CONVENTIONS["convention: subnormals are kept"],
        dict.fromkeys(REAL_TYPES, "flush_to_zero = true"),
        lambda profile: replace(profile, flush_to_zero=True),
    ),
]


def symptom_of(
    verdict: Verdict, types: set[str], profile: Profile, judge: Callable[[Profile], Verdict]
) -> Symptom:
    """The first deviation that would change the verdict, with those before it, or else its kind.

    `judge` gives the verdict on the same outputs under another profile.
    """
    for deviation in (x for x in DEVIATIONS if x.lines.keys() & types):
        profile = deviation.declare(profile)
        if judge(profile).outcome not in {verdict.outcome, "fail"}:
            lines = {deviation.lines[x] for x in deviation.lines.keys() & types}
            return Symptom(verdict.outcome, deviation.kind, True, tuple(sorted(lines)))
    if verdict.worst is None:
        return Symptom(verdict.outcome, WRONG_SHAPE)
    if kind := GENERAL_CONVENTIONS.get(verdict.worst.rule):
        return Symptom(verdict.outcome, kind, True)
    return Symptom(verdict.outcome)


def gist(message: str, ops: str = "") -> str:
    """A plugin's message without the names and numbers that vary from case to case.

    That includes each word that holds the name of one of the `ops`.
    """
    names = [x.rpartition("-")[0].lower() for x in ops.split("+") if x]
    bare = re.sub(r"""'[^' ]*'|"[^"]*"|\[[^\]]*\]|\([^)]*\)|\S*\d\S*""", "_", message)
    words = ("_" if any(x in word.lower() for x in names) else word for word in bare.split())
    return " ".join(re.sub(r"(_\W*)+", " ", " ".join(words)).split()[:GIST_WORDS])
