"""Replacing generated files without losing any of the user's."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from opref._core import Error

SUMS = "opref/SHA256SUMS"
"""What was generated, as `sha256sum` lists it."""


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """An empty folder, whose files then take the place of those that were generated in `folder`.

    Files that stay the same keep their times, so that a build of them stays current.
    """
    if folder.exists() and not folder.is_dir():
        raise Error(f"{folder} is a file, not a folder")
    if folder.exists() and any(folder.iterdir()) and not (folder / SUMS).exists():
        raise Error(f"{folder} holds files that opref did not write; choose another folder")
    place = folder if folder.exists() else folder.parent
    place.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=place, prefix=".opref-") as scratch:
        draft = Path(scratch) / "draft"
        draft.mkdir()
        yield draft
        files = sorted(x for x in draft.rglob("*") if x.is_file())
        sums = {x.relative_to(draft).as_posix(): _digest(x) for x in files}
        (draft / SUMS).write_text("".join(f"{sums[x]}  {x}\n" for x in sums))
        if folder.exists():
            _update(folder, draft, sums)
        else:
            draft.rename(folder)


def _update(folder: Path, draft: Path, new: dict[str, str]) -> None:
    listing = (folder / SUMS).read_text(encoding="utf-8") if (folder / SUMS).exists() else ""
    old = {line[66:]: line[:64] for line in listing.splitlines()}
    # Only what lies in the folder counts, whatever the list may name.
    names = (x.relative_to(folder).as_posix() for x in folder.rglob("*") if x.is_file())
    ours = {*(x for x in names if x in old), *new}
    for name in new:
        is_blocked = any((folder / x).is_file() for x in Path(name).parents)
        if is_blocked or (folder / name).is_dir():
            raise Error(f"{folder / name} cannot be written: something of yours is in its way")
    present = {x: _digest(folder / x) for x in ours if (folder / x).is_file()}
    for name, digest in present.items():
        if digest not in {old.get(name), new.get(name)}:
            raise Error(
                f"{folder / name} is not as opref wrote it; move it, or choose another folder"
            )
    for name in present.keys() - new.keys():
        (folder / name).unlink()
    for name in [*(x for x in new if present.get(x) != new[x]), SUMS]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).replace(folder / name)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
