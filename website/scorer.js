// Ranks search results: titles first, newer versions before older; then op pages that mention the
// words; then the API's names that equal them; then all other pages.
var Scorer = {
  score: ([docname, title, , , score]) => {
    if (docname.startsWith("ops/")) {
      const version = score > Scorer.term ? Number(docname.split("_").pop()) : 0;
      return score + (score < Scorer.title ? 7 : 0) + version / 100;
    }
    if (!docname.startsWith("api/")) return score;
    const query = new URLSearchParams(location.search).get("q").trim().toLowerCase();
    const name = title.toLowerCase();
    const isEqual = ["::", "."].some((separator) => `${separator}${name}`.endsWith(separator + query));
    return isEqual ? Math.min(score, 11) : score / 10;
  },
  objNameMatch: 11,
  objPartialMatch: 6,
  objPrio: { 0: 15, 1: 5, 2: -5 },
  objPrioDefault: 0,
  title: 15,
  partialTitle: 7,
  term: 5,
  partialTerm: 2,
};
