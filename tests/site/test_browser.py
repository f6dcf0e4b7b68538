"""The built site in Chromium, without a network."""

import re

import pytest
from playwright.sync_api import expect

from website.ops.catalog import catalog

# Typesets a page's article in the open tab, and lists what did not become a formula.
UNRENDERED = """async (html) => {
  const article = new DOMParser().parseFromString(html, "text/html").querySelector("article");
  document.querySelector("article").replaceWith(article);
  await MathJax.typesetPromise([article]);
  const errors = "mjx-merror, [mathcolor=red]";
  const isBad = (x) => !x.querySelector("mjx-math") || x.querySelector(errors);
  const bad = [...article.querySelectorAll(".math")].filter(isBad).map((x) => x.textContent);
  article.querySelectorAll(".math, pre, code").forEach((x) => x.remove());
  return [...bad, ...(article.textContent.match(/\\$|\\\\[a-zA-Z(\\[]+/g) ?? [])];
}"""


@pytest.fixture
def visit(site, browser_page):
    """Opens a page. The test fails if a script throws or anything fails to load."""
    problems = []
    browser_page.on("pageerror", lambda error: problems.append(error.message))
    browser_page.on("requestfailed", lambda request: problems.append(request.url))

    def open_page(name):
        browser_page.goto((site / f"{name}.html").as_uri())
        browser_page.evaluate("window.MathJax?.startup.promise.then(() => document.fonts.ready)")
        return browser_page

    yield open_page
    assert problems == []


def search(page, words):
    box = page.locator(".sidebar-search")
    box.fill(words)
    box.press("Enter")
    expect(page.locator(".search-summary")).to_contain_text("Search finished")
    return page.locator("ul.search li a")


def test_from_relu_by_search_to_clamp(visit):
    page = visit("ops/activation/ReLU_1")
    formula = page.locator("#mathematical-formulation mjx-math")
    expect(formula).to_be_visible()
    assert formula.bounding_box()["width"] > 80
    assert page.evaluate("[...document.fonts].some((font) => font.status == 'loaded')")
    curve = page.locator("figure.plot svg path[style*='--curve-1']").first
    expect(curve).to_be_visible()
    assert curve.bounding_box()["height"] > 100

    search(page, "relu6").first.click()
    expect(page).to_have_url(re.compile("/ops/activation/Clamp_1.html"))
    expect(page.locator("h1")).to_contain_text("Clamp-1")


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("capped ReLU", "Clamp-1"),
        ("relu", "ReLU-1"),
        ("Gather-7", "Gather-7"),
        ("gather", "Gather-8"),
        ("MaxPool", "MaxPool-14"),
        ("max_pool", "MaxPool-14"),
        ("MaxPool-1", "MaxPool-1"),
        ("reduce_sum", "ReduceSum-1"),
        ("silu", "Swish-4"),
        ("broadcasting", "Broadcasting"),
        ("PartialShape", "opref::PartialShape"),
        ("set_num_threads", "set_num_threads"),
    ],
)
def test_search_ranks_the_answer_first(visit, words, first):
    expect(search(visit("index"), words).first).to_have_text(re.compile(f"(^|[.:]){first}$"))


def test_search_finds_a_word_inside_a_name(visit):
    assert "GatherElements-6" in search(visit("index"), "gather").all_inner_texts()[:8]


def test_no_page_has_an_unrendered_formula(site, visit):
    page = visit("ops/activation/ReLU_1")
    for broken in (r"\(\frac{1}\)", r"\(\nonsense\)", "x"):
        assert page.evaluate(UNRENDERED, f'<article><span class="math">{broken}</span></article>')
    assert page.evaluate(UNRENDERED, "<article>$x$</article>")

    docnames = {op.docname: "$$" in op.page.path.read_text() for op in catalog().values()}
    docnames["rules/windows"] = True
    for docname, has_formula in docnames.items():
        html = (site / f"{docname}.html").read_text()
        assert not has_formula or ('class="math ' in html and "mathjax/mathjax.js" in html), docname
        assert page.evaluate(UNRENDERED, html) == [], docname


def test_plots_follow_the_theme(visit):
    page = visit("ops/activation/ReLU_1")
    colours = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        label = page.locator("figure.plot text").first
        colours.add(label.evaluate("(x) => getComputedStyle(x).fill"))
    assert len(colours) == 2


def test_an_output_element_lights_its_sources(visit):
    example = visit("ops/matrix/MatMul_1").locator(".example").first
    example.locator("[data-sources]").nth(2).hover()
    expect(example.locator(".lit")).to_have_text(["1", "2", "2", "3"])


def test_an_index_filters(visit):
    page = visit("catalog/index")
    page.locator("input.filter").fill("prelu")
    expect(page.locator("article tbody tr:visible td:first-child")).to_have_text(["PReLU-1"])


@pytest.mark.parametrize(
    "name",
    [
        "index",
        "catalog/types",
        "ops/pooling/MaxPool_14",
        "ops/sequence/ScaledDotProductAttention_13",
    ],
)
def test_pages_fit_a_phone(visit, browser_page, name):
    browser_page.set_viewport_size({"width": 375, "height": 700})
    assert visit(name).evaluate("document.documentElement.scrollWidth") == 375


def test_a_phone_shows_all_of_a_finding(visit, browser_page):
    browser_page.set_viewport_size({"width": 375, "height": 700})
    row = visit("findings").locator("table.findings tbody tr").last
    for box in (cell.bounding_box() for cell in row.locator("td").all()):
        assert box["width"] > 60 and box["x"] + box["width"] <= 375
