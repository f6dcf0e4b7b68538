"""What changed from one version of an op to the next, by their pages and their kernels."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import opref
from opref.spec.calls import namespace
from opref.spec.page import code_spans
from website.figures.notation import literal
from website.ops.catalog import Op

TABLES = {
    "Attributes": ("attribute", "Name"),
    "Inputs": ("input", "Name"),
    "Outputs": ("output", "Name"),
    "Types": ("type variable", "Variable"),
}
COLUMNS = ["Type", "Allowed types", "Default"]


@dataclass(frozen=True)
class Changes:
    """All in Markdown."""

    declared: list[str]
    """What differs in the tables."""
    results: list[tuple[str, str, str]]
    """A call that both versions can spell, and what the old and the new one make of it."""
    rules: list[str]
    """The sentences that the new description adds."""


def _rows(op: Op, heading: str, column: str) -> dict[str, dict[str, str]]:
    return {code_spans(row[column])[0]: row for row in op.page.rows(heading)}


def _change(subject: str, column: str, was: str, now: str) -> str:
    """One cell of a table that differs."""
    before, after = code_spans(was), code_spans(now)
    if column != "Default" and before and set(before) < set(after):
        added = ", ".join(f"`{x}`" for x in after if x not in before)
        return f"**Extended** {subject}: it also takes {added}."
    if now == "required":
        return f"**Now required**: {subject}, whose default was {was}."
    if was == "required":
        return f"**Now optional**: {subject}, with the default {now}."
    what = f"the {column.lower()} of {subject}" if column in COLUMNS else subject
    return f"**Changed** {what} from {was} to {now}."


def _interface(old: Op, new: Op) -> Iterator[str]:
    for heading, (noun, key) in TABLES.items():
        before, after = _rows(old, heading, key), _rows(new, heading, key)
        for name, row in after.items():
            if name not in before:
                text = row.get("Description") or f"{row['Allowed types']}."
                yield f"**New** {noun} `{name}`: {text}"
                continue
            for column in [key, *COLUMNS]:
                if column in row and (was := before[name][column]) != row[column]:
                    yield _change(f"{noun} `{name}`", column, was, row[column])
        yield from (f"**Removed** {noun} `{name}`." for name in before if name not in after)


def _levels(old: Op, new: Op) -> Iterator[str]:
    before = {row["Case"]: row["Level"] for row in old.page.rows("Edge cases")}
    for row in new.page.rows("Edge cases"):
        if (was := before.get(row["Case"], row["Level"])) != row["Level"]:
            yield f"**Now {row['Level']}**, and was {was}: {row['Case']}"


def _outcome(op: Op, call: str) -> list[str] | None:
    """Its outputs as text, or none for an error; None if this version cannot spell the call."""
    try:
        result = eval(call, namespace(op.name))
    except (TypeError, IndexError):
        return None
    except opref.Error as error:
        return [] if "attribute" not in str(error) else None
    items = result if isinstance(result, list) else [result]
    return [repr(x) if isinstance(x, opref.Value | opref.Model) else literal(x) for x in items]


def _results(old: Op, new: Op) -> Iterator[tuple[str, str, str]]:
    cells = [row["Call"] for op in (new, old) for row in op.page.rows("Edge cases")]
    cells += [row["Violated by"] for op in (new, old) for row in op.page.rows("Constraints")]
    # A call that picks one of several outputs means something else where there is only one.
    calls = [x for cell in cells for x in code_spans(cell) if not x.endswith("]")]
    for call in dict.fromkeys(calls):
        before, after = _outcome(old, call), _outcome(new, call)
        if before is None or after is None:
            continue
        if bool(before) != bool(after) or any(map(str.__ne__, before, after)):
            was, now = (", ".join(f"`{x}`" for x in side) or "error" for side in (before, after))
            yield f"`{call}`", was, now


def _sentences(op: Op) -> list[str]:
    paragraphs = op.page.sections["Detailed description"].paragraphs
    return [x for text in paragraphs for x in re.split(r"(?<=\.) ", " ".join(text.split()))]


def changes(old: Op, new: Op) -> Changes:
    """Compares two versions."""
    known = set(_sentences(old))
    rules = [x for x in _sentences(new) if x not in known and x.endswith(".")]
    return Changes([*_interface(old, new), *_levels(old, new)], list(_results(old, new)), rules)
