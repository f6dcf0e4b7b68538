"""Runs Doxygen, and reads its XML."""

import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from website.files import ROOT

HEADERS = ["reference/include", "core/include"]


@dataclass(frozen=True)
class Parsed:
    """What Doxygen made of some folders."""

    files: dict[str, Element]
    """The XML, by file name."""
    warnings: list[str]

    def compounds(self, *kinds: str) -> list[Element]:
        """The files, namespaces, structs and so on of these kinds."""
        found = (x for root in self.files.values() for x in root.iterfind("compounddef"))
        return [x for x in found if x.get("kind") in kinds]


def parse(folders: list[str]) -> Parsed:
    """Runs Doxygen on folders of the project."""
    with TemporaryDirectory() as output:
        settings = Path(__file__).with_name("Doxyfile").read_text(encoding="utf-8")
        settings += f'INPUT = {" ".join(folders)}\nOUTPUT_DIRECTORY = "{output}"\n'
        done = subprocess.run(
            ["doxygen", "-"], input=settings, cwd=ROOT, capture_output=True, text=True, check=True
        )
        paths = sorted(Path(output, "xml").glob("*.xml"))
        files = {x.name: ElementTree.parse(x).getroot() for x in paths if x.stem != "Doxyfile"}
    # Our formatters specialise a template of fmt, whose headers Doxygen does not read.
    return Parsed(files, [x for x in done.stderr.splitlines() if "fmt::formatter" not in x])


def text_of(element: Element | None) -> str:
    """All the text in an element, on one line."""
    return "" if element is None else " ".join("".join(element.itertext()).split())


def name_of(element: Element) -> str:
    """The qualified name of a compound or member; the bare name of an enumerator or friend."""
    tags = ("compoundname", "qualifiedname", "name")
    return next(name for tag in tags if (name := element.findtext(tag)))


def comment_of(element: Element) -> str:
    """Its documentation, as plain text."""
    parts = (text_of(element.find(tag)) for tag in ("briefdescription", "detaileddescription"))
    return " ".join(filter(None, parts))


def location_of(element: Element) -> dict[str, str]:
    """Where it is declared (`file`, `line`) and defined (`bodyfile`, `bodystart`, `bodyend`)."""
    [location] = element.findall("location")
    return location.attrib
