"""Completes the headers' documentation from where it already stands, and finds what lacks any.

An op struct needs no comment on its attributes, which its page describes, nor on the members that
all ops have, which `definition.h` describes.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from markdown_it import MarkdownIt

from opref.spec.api import keyword
from opref.spec.page import code_spans
from website.api.doxygen import Parsed, comment_of, location_of, name_of, text_of
from website.ops.catalog import catalog

SCOPES = ("file", "namespace", "struct", "class")


def _op_members(headers: Parsed) -> dict[str, str]:
    """The first sentence of each item "`declaration`: sentence" in definition.h, by member name."""
    [file] = [x for x in headers.compounds("file") if name_of(x) == "definition.h"]
    sentences = {}
    for item in file.iterfind("detaileddescription//listitem/para"):
        name = text_of(item[0]).partition("(")[0].split()[-1]
        sentence = text_of(item).partition(": ")[2].partition(". ")[0].rstrip(".;")
        sentences[name] = f"{sentence[:1].upper()}{sentence[1:]}."
    return sentences


def _comments_by_member(headers: Parsed) -> dict[str, str]:
    """Markdown for the members of op structs and their bases, by Doxygen's id."""
    structs = {name_of(x): x for x in headers.compounds("struct")}
    shared = _op_members(headers)
    texts = defaultdict(set)
    for op in catalog().values():
        rows = op.page.rows("Attributes")
        known = shared | {keyword(code_spans(x["Name"])[0]): x["Description"] for x in rows}
        for member in structs.get(op.struct, Element("")).iterfind("listofallmembers/member"):
            if (name := name_of(member)) in known:
                texts[member.attrib["refid"]].add(known[name])
    varying = "The attribute of this name. Each op's page describes it."
    return {key: found.pop() if len(found) == 1 else varying for key, found in texts.items()}


def _describe(member: Element, markdown: str) -> None:
    html = re.sub(r"</?a\b[^>]*>", "", MarkdownIt().renderInline(markdown))
    [brief] = member.findall("briefdescription")
    brief.append(ElementTree.fromstring(f"<para>{html.replace('code>', 'computeroutput>')}</para>"))


def _is_public(member: Element) -> bool:
    """Whether users can name it. A destructor that does nothing of note does not count."""
    ending = member.findtext("argsstring", "")
    is_plain = name_of(member).rpartition(":")[2].startswith("~") and ending.endswith("=default")
    return member.get("prot") == "public" and not ending.endswith("=delete") and not is_plain


def complete(headers: Parsed) -> None:
    """Drops what is not public from the XML, and fills in the comments that stand elsewhere."""
    texts = _comments_by_member(headers)
    for scope in headers.compounds(*SCOPES):
        for section in scope.iterfind("sectiondef"):
            for member in section.findall("memberdef"):
                name = member.findtext("name", "")
                if not _is_public(member):
                    section.remove(member)
                elif comment_of(member):
                    continue
                elif member.attrib["id"] in texts:
                    _describe(member, texts[member.attrib["id"]])
                elif name == "names":
                    _describe(member, "How IR and Python spell each enumerator.")


def undocumented(headers: Parsed) -> Iterator[tuple[str, str]]:
    """Each public name without a comment, and its place.

    Enumerators need none if their enum refers with `@see` to a page that explains them.
    """
    types = headers.compounds("struct", "class", "concept")
    members = [x for scope in headers.compounds(*SCOPES) for x in scope.iter("memberdef")]
    for item in [*types, *members]:
        has_page = item.find("detaileddescription//simplesect[@kind='see']") is not None
        for part in [item, *([] if has_page else item.findall("enumvalue"))]:
            if not comment_of(part):
                yield name_of(part), "{file}:{line}".format_map(location_of(item))
