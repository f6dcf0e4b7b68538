// Pointing at an output element lights the input elements that it depends on.
for (const flow of document.querySelectorAll(".flow")) {
  const light = (sources) => {
    for (const cell of flow.querySelectorAll("[data-key]")) {
      cell.classList.toggle("lit", sources.includes(cell.dataset.key));
    }
  };
  flow.addEventListener("pointerover", ({ target }) => light(target.dataset.sources?.split(" ") ?? []));
  flow.addEventListener("mouseleave", () => light([]));
}

// An index's filter hides the rows that lack one of its words, and the sections left without rows.
for (const input of document.querySelectorAll("input.filter")) {
  input.addEventListener("input", () => {
    const words = input.value.toLowerCase().split(" ");
    const scope = input.closest("section");
    for (const row of scope.querySelectorAll("tbody tr")) {
      row.hidden = !words.every((word) => row.textContent.toLowerCase().includes(word));
    }
    for (const section of scope.querySelectorAll("section")) {
      section.hidden = !section.querySelector("tbody tr:not([hidden])");
    }
  });
}

// An op's name that is too long for a line breaks between its words.
for (const title of document.querySelectorAll("h1, .sidebar-tree a")) {
  const words = title.firstChild?.data?.split(/(?<=[a-z]{2})(?=[A-Z][a-z])/) ?? [];
  if (words.length > 1) title.firstChild.replaceWith(...words.flatMap((x) => [x, document.createElement("wbr")]));
}

// A formula that is a little too wide shrinks to fit. One that is much too wide scrolls.
addEventListener("load", async () => {
  await window.MathJax?.startup.promise;
  for (const formula of document.querySelectorAll("div.math mjx-math")) {
    const share = formula.closest(".math-wrapper").clientWidth / (formula.offsetWidth + 8);
    if (share < 1) formula.style.fontSize = `${100 * Math.max(share, 0.7)}%`;
  }
});

// A page that was opened as a file may not fetch others, which search does for its excerpts.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;
