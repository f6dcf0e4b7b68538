"""The folder that a report is written to."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path

from opref._core import Error
from opref.cases.suite import MANIFEST, read_suite
from opref.report import data, wording
from opref.report.html import html_page
from opref.report.junit import junit_xml
from opref.report.reproducer import SCRIPT, save_example
from opref.validate import Observer, Report, Result
from opref.validate.expected import HEADER, pattern_for
from opref.validate.result import FAILED

JOURNAL, JSON, JUNIT, HTML = "results.jsonl", "report.json", "junit.xml", "report.html"
FAILURES = "failures.txt"


class ReportFolder(Observer):
    """As a validation's observer it saves each result as it comes, so that a kill loses none."""

    def __init__(self, path: str | PathLike[str]) -> None:
        """Raises `Error` unless the folder is new, empty, or holds nothing but a report."""
        self.path = Path(path)
        self._has_begun = False
        if self.path.exists() and not self.path.is_dir():
            raise Error(f"{self.path} is a file, not a folder")
        files = {x for x in self.path.rglob("*") if not x.is_dir()}
        if foreign := files - set(self._own_files()):
            name = min(foreign).relative_to(self.path)
            raise Error(
                f"{self.path} holds {name}, which is no part of a report; choose another folder"
            )

    def advance(self, results: Sequence[Result]) -> None:
        """Appends to the journal. The first results replace an earlier report."""
        if results:
            self._begin()
            with (self.path / JOURNAL).open("a", encoding="utf-8") as journal:
                journal.writelines(json.dumps(data.result_data(x)) + "\n" for x in results)

    def write(self, report: Report) -> Path:
        """Saves each example and all forms of the report. Returns the path of the HTML page."""
        self._begin()
        scripts = {}
        for finding in report.findings:
            for example in finding.examples:
                name = wording.folder_of(finding, example)
                scripts[name] = save_example(report, finding, example, self.path / name)
        is_listed = FAILED | {"differs"} if report.strict else FAILED
        failing = [
            pattern_for(x.subject)
            for x in report.all_results
            if x.finding and x.outcome in is_listed
        ]
        self._save(FAILURES, "\n".join([HEADER, *failing, ""]).encode())
        self._save(JUNIT, junit_xml(report))
        self._save(HTML, html_page(report, scripts).encode())
        self._save(JSON, json.dumps(data.report_data(report), indent=1).encode())
        (self.path / JOURNAL).unlink()
        self._has_begun = False
        return self.path / HTML

    def _begin(self) -> None:
        if self._has_begun:
            return
        for file in list(self._own_files()):
            file.unlink(missing_ok=True)
        for folder in sorted((self.path / "findings").glob("**/"), reverse=True):
            with suppress(OSError):
                folder.rmdir()
        self.path.mkdir(parents=True, exist_ok=True)
        (self.path / JOURNAL).write_text(_JOURNAL_HEADER, encoding="utf-8")
        self._has_begun = True

    def _save(self, name: str, content: bytes) -> None:
        draft = self.path / f".{name}"
        try:
            draft.write_bytes(content)
            draft.replace(self.path / name)
        finally:
            draft.unlink(missing_ok=True)

    def _own_files(self) -> Iterator[Path]:
        """What an earlier run may have written, if the folder shows that there was one."""
        if not any(_is_ours(self.path / name) for name in (JOURNAL, JSON)):
            return
        yield from (self.path / name for name in (JOURNAL, JSON, JUNIT, HTML, FAILURES))
        for manifest in self.path.glob(f"findings/*/{MANIFEST}"):
            folder = manifest.parent
            for case in read_suite(folder):
                yield from (folder / x for x in [*case.files(), *case.answer_files()])
            yield from (manifest, folder / SCRIPT)


_JOURNAL_HEADER = json.dumps({"format": data.FORMAT, "version": data.VERSION}) + "\n"


def _is_ours(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return f'"format": "{data.FORMAT}"'.encode() in file.read(len(_JOURNAL_HEADER))
    return False
