"""Keeps an incremental build equal to a clean one, warnings included."""

from pathlib import Path

from sphinx.application import ENV_PICKLE_FILENAME, Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from website.files import PACKAGE, digest
from website.ops import page


def _has_changed(env: BuildEnvironment, key: str, current: str) -> bool:
    """Whether the last build kept another digest under this key."""
    digests: dict[str, str] = vars(env).setdefault("website_digests", {})
    before, digests[key] = digests.get(key), current
    return before != current


def note_own_code(_: Sphinx, config: Config) -> None:
    """Has all pages read again when the code that transforms or draws them changes."""
    paths = sorted([*PACKAGE.rglob("*.py"), *PACKAGE.glob("templates/*.html.jinja")])
    config.website_digest = digest(x.read_text(encoding="utf-8") for x in paths)


def outdated_pages(_: Sphinx, env: BuildEnvironment, *_changes: set[str]) -> list[str]:
    """The pages whose generated parts changed, though their files did not."""
    changed = [x for x, text in page.pages().items() if _has_changed(env, x, digest([text]))]
    # Any page may mention an op, and is linked to it once the op exists.
    has_new_ops = _has_changed(env, "ops", digest(page.pages()))
    return sorted(env.found_docs) if has_new_ops else changed


def pages_to_relink(_: Sphinx, env: BuildEnvironment) -> list[str]:
    """All pages if the targets of links changed, since a link to an old one must fail."""
    names = [x[0] for domain in env.domains.sorted() for x in domain.get_objects()]
    anchors = [
        f"{doc}#{x}" for doc, data in env.metadata.items() for x in data.get("myst_slugs", ())
    ]
    has_changed = _has_changed(env, "targets", digest(sorted(names + anchors)))
    return sorted(env.found_docs) if has_changed else []


def forget_failure(app: Sphinx, error: Exception | None) -> None:
    """Drops the cache after a warning, which Sphinx would not repeat for an unchanged page."""
    if error or app._warncount:
        Path(app.doctreedir, ENV_PICKLE_FILENAME).unlink(missing_ok=True)
