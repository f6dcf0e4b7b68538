// Ranks search results. Most readers look for an op, so op pages come before all else.
var Scorer = {
  score: ([docname, , , , score]) => {
    if (docname.startsWith("ops/")) return score + 100;
    return docname.startsWith("api/") ? score : score + 30;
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
