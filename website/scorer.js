// Ranks search results: the op of that name, newer versions before older; then titles; then op pages
// that mention the words; then the API's names that equal them; then all other pages.
var Scorer = {
  score: ([docname, title, , , score]) => {
    const query = new URLSearchParams(location.search).get("q").trim().toLowerCase();
    if (docname.startsWith("ops/")) {
      const folded = (text) => text.toLowerCase().replace(/[-_ ]/g, "");
      const [family, version] = docname.split("/").pop().split("_");
      if ([family, family + version].map(folded).includes(folded(query))) return 100 + Number(version);
      return score + (score < Scorer.title ? 7 : 0) + (score > Scorer.term ? version / 100 : 0);
    }
    if (!docname.startsWith("api/")) return score;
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
