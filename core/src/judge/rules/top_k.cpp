// TopK has many valid answers. Its radii enclose them all, for the ops behind it, and its check
// tells them from everything else.

#include <algorithm>

#include "opref/reference/sorting.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

/// The merits that an element can have: its values, negated if the least are the best.
struct Candidate {
  long double low;
  long double high;
  int64_t index;
  bool is_free;  ///< NaN, or anything.

  bool is_unbounded() const { return low == -HUGE_VALL && high == HUGE_VALL; }

  bool can_be(long double merit) const {
    if (std::isnan(low)) return std::isnan(merit);
    return (low <= merit && merit <= high) || is_unbounded();
  }
};

using Candidates = std::vector<Candidate>;

/// One application of TopK, line by line.
struct Contest {
  explicit Contest(const Application& op)
      : data(reference::exact_values(op.in()[0].center)),
        radii(op.in()[0].radius_or_zeros()),
        sort(op.op().get<std::string>("sort")),
        sign(op.op().get<std::string>("mode") == "max" ? 1 : -1),
        is_stable(op.op().name() == "TopK-11" && op.op().get<bool>("stable") && sort != "none"),
        k(element<int64_t>(op.in()[1].center, 0)) {
    const auto given = op.op().get<int64_t>("axis");
    const size_t axis = given < 0 ? given + radii.rank() : given;
    length = radii.shape()[axis];
    inner = radii.extent(axis + 1, radii.rank());
    lines = k == 0 ? 0 : radii.extent(0, axis) * inner;
  }

  /// The flat index of a line's j-th output.
  int64_t place(int64_t line, int64_t j) const {
    return (line / inner * k + j) * inner + line % inner;
  }

  Candidates candidates(int64_t line) const {
    Candidates all(length);
    for (int64_t i = 0; i < length; ++i) {
      const int64_t at = (line / inner * length + i) * inner + line % inner;
      const long double merit = sign * data[at];
      const double radius = doubles(radii)[at];
      const bool is_free = std::isnan(merit) || std::isnan(radius);
      all[i] = std::isfinite(radius) ? Candidate{merit - radius, merit + radius, i, is_free}
                                     : Candidate{-HUGE_VALL, HUGE_VALL, i, is_free};
    }
    return all;
  }

  /// Whether `a` comes before `b` whatever their values are.
  bool beats(const Candidate& a, const Candidate& b) const {
    return a.low > b.high || (is_stable && a.low == b.high && a.index < b.index);
  }

  std::vector<long double> data;
  Tensor radii;
  std::string sort;
  int sign;
  bool is_stable;
  int64_t k;
  int64_t length = 0;
  int64_t inner = 0;
  int64_t lines = 0;
};

bool has_no_order(const Candidates& line) { return std::ranges::any_of(line, &Candidate::is_free); }

/// For each rank, the merits that the element of that rank can have.
Candidates merits_by_rank(Candidates line) {
  Candidates ranks = line;
  std::ranges::sort(ranks, std::greater{}, &Candidate::high);
  std::ranges::sort(line, std::greater{}, &Candidate::low);
  for (size_t i = 0; i < line.size(); ++i) ranks[i].low = line[i].low;
  return ranks;
}

/// What can stand at one place of the outputs.
struct Reach {
  long double low;
  long double high;
  int64_t first;  ///< The least index.
  int64_t last;
};

Reach reach_of(std::span<const Candidate> rivals) {
  const auto [first, last] = std::ranges::minmax(rivals, {}, &Candidate::index);
  return {std::ranges::min(rivals, {}, &Candidate::low).low,
          std::ranges::max(rivals, {}, &Candidate::high).high, first.index, last.index};
}

std::vector<Reach> reaches(const Contest& contest, Candidates line) {
  const Candidates merits = merits_by_rank(line);
  std::ranges::stable_sort(line, std::greater{}, &Candidate::high);
  // Each cluster of rivals takes a run of ranks, in any order.
  std::vector<Reach> ranks;
  while (std::ssize(ranks) < contest.k) {
    const size_t begin = ranks.size();
    size_t end = begin + 1;
    for (Candidate weakest = line[begin]; end < line.size() && !contest.beats(weakest, line[end]);
         ++end) {
      if (line[end].low <= weakest.low) weakest = line[end];
    }
    ranks.resize(end, reach_of(std::span(line).subspan(begin, end - begin)));
  }
  const size_t contenders = ranks.size();
  ranks.resize(contest.k);

  if (contest.sort == "value" || contest.k == 1) {
    for (size_t j = 0; j < ranks.size(); ++j) {
      ranks[j].low = merits[j].low;
      ranks[j].high = merits[j].high;
    }
  } else if (contest.sort == "index" && contenders == ranks.size()) {
    line.resize(contenders);
    std::ranges::sort(line, {}, &Candidate::index);
    for (size_t j = 0; j < ranks.size(); ++j) ranks[j] = reach_of(std::span(line).subspan(j, 1));
  } else {
    std::ranges::fill(ranks, reach_of(std::span(line).first(contenders)));
  }
  return ranks;
}

double value_radius(long double merit, const Reach& reach, ElementType type) {
  if (reach.low == reach.high) {
    // The least of radii lets the zeros stand for each other.
    const bool has_either_sign = merit == 0 && reach.first < reach.last && is_real(type);
    return has_either_sign ? std::numeric_limits<double>::denorm_min() : 0;
  }
  if (std::isinf(merit)) return unbounded;
  const long double radius = std::max(reach.high - merit, merit - reach.low);
  return static_cast<double>(radius +
                             (radius + std::abs(merit)) * 0x1p-51);  // Double must reach the ends.
}

bool bound_answers(const Application& op, Latitude /*latitude*/, Balls& out) {
  if (out[0].center.size() == 0) return has_exact_controls(op);
  const Contest contest(op);
  const std::vector<long double> values = reference::exact_values(out[0].center);
  const std::vector<int64_t> indices = to_indices(out[1].center);
  for (Ball& ball : out) ball.radius = filled(ball.shape(), anything);
  for (int64_t line = 0; line < contest.lines; ++line) {
    const Candidates candidates = contest.candidates(line);
    if (has_no_order(candidates)) continue;
    int64_t j = 0;
    for (const Reach& reach : reaches(contest, candidates)) {
      const int64_t at = contest.place(line, j++);
      out[0].radius.data<double>()[at] =
          value_radius(contest.sign * values[at], reach, out[0].type);
      out[1].radius.data<double>()[at] =
          static_cast<double>(std::max(reach.last - indices[at], indices[at] - reach.first));
    }
  }
  for (Ball& ball : out) {
    if (!is_in_doubt(ball)) ball.radius = {};
  }
  return has_exact_controls(op);
}

/// A plugin's answer for one line. An output that the model does not give is empty. Objections to
/// it count their index within the line.
struct Answer {
  std::vector<long double> merits;
  std::vector<int64_t> indices;
};

std::optional<Objection> check_pointers(const Candidates& line, const Answer& answer) {
  std::vector<bool> is_taken(line.size());
  for (int64_t j = 0; j < std::ssize(answer.indices); ++j) {
    const int64_t index = answer.indices[j];
    if (index < 0 || index >= std::ssize(line)) return {{1, j, "an index lies inside the axis"}};
    if (is_taken[index]) return {{1, j, "no index repeats"}};
    is_taken[index] = true;
    if (!answer.merits.empty() && !line[index].can_be(answer.merits[j])) {
      return {{1, j, "each index points at its value"}};
    }
  }
  return std::nullopt;
}

std::optional<Objection> check_indices(const Contest& contest, const Candidates& line,
                                       const Answer& answer) {
  std::vector<bool> is_taken(line.size());
  int64_t weakest = 0;  // The pick that is the easiest to beat.
  const auto pick = [&](int64_t j) { return line[answer.indices[j]]; };
  for (int64_t j = 0; j < contest.k; ++j) {
    is_taken[answer.indices[j]] = true;
    if (contest.sort == "value" && contest.beats(pick(j), pick(weakest))) {
      return {{1, j, "the best come first, and under `stable` the lower index"}};
    }
    if (contest.sort == "index" && j > 0 && answer.indices[j] < answer.indices[j - 1]) {
      return {{1, j, "the indices ascend"}};
    }
    if (std::pair(pick(j).high, -pick(j).index) <
        std::pair(pick(weakest).high, -pick(weakest).index)) {
      weakest = j;
    }
  }
  const auto is_passed_over = [&](const Candidate& x) {
    return !is_taken[x.index] && contest.beats(x, pick(weakest));
  };
  if (std::ranges::none_of(line, is_passed_over)) return std::nullopt;
  return {{1, weakest, "no better element is left out"}};
}

std::optional<Objection> check_values(const Contest& contest, const Candidates& line,
                                      const Answer& answer) {
  const std::vector<long double>& merits = answer.merits;
  std::vector<std::pair<long double, int64_t>> ranked;
  auto unused = line.begin();
  for (int64_t j = 0; j < contest.k; ++j) {
    if (std::isnan(merits[j])) {
      if (std::ranges::any_of(line, &Candidate::is_unbounded)) return std::nullopt;
      return {{0, j, "the values are the k best"}};
    }
    ranked.emplace_back(merits[j], j);
    if (contest.sort == "value" && j > 0 && merits[j] > merits[j - 1]) {
      return {{0, j, "the best come first"}};
    }
    if (contest.sort != "index") continue;
    unused =
        std::find_if(unused, line.end(), [&](const Candidate& x) { return x.can_be(merits[j]); });
    if (unused == line.end()) return {{0, j, "the values keep the order of the data"}};
    ++unused;
  }
  std::ranges::sort(ranked, std::greater{});
  const Candidates ranks = merits_by_rank(line);
  for (int64_t j = 0; j < contest.k; ++j) {
    if (!ranks[j].can_be(ranked[j].first)) {
      return {{0, ranked[j].second, "the values are the k best"}};
    }
  }
  return std::nullopt;
}

std::optional<Objection> check_line(const Contest& contest, const Candidates& line,
                                    const Answer& answer) {
  std::optional<Objection> objection = check_pointers(line, answer);
  if (objection || has_no_order(line)) return objection;
  if (!answer.indices.empty()) objection = check_indices(contest, line, answer);
  if (objection || answer.merits.empty()) return objection;
  return check_values(contest, line, answer);
}

std::optional<Objection> check_answer(const Application& op, Inputs out) {
  const Contest contest(op);
  const auto values = out[0] ? reference::exact_values(out[0]) : std::vector<long double>();
  const auto indices = out[1] ? to_indices(out[1]) : std::vector<int64_t>();
  for (int64_t line = 0; line < contest.lines; ++line) {
    Answer answer;
    for (int64_t j = 0; j < contest.k; ++j) {
      if (out[0]) answer.merits.push_back(contest.sign * values[contest.place(line, j)]);
      if (out[1]) answer.indices.push_back(indices[contest.place(line, j)]);
    }
    if (std::optional<Objection> objection =
            check_line(contest, contest.candidates(line), answer)) {
      objection->index = contest.place(line, objection->index);
      return objection;
    }
  }
  return std::nullopt;
}

Reading read_no_k(const Op& /*op*/, Inputs in, Inputs /*out*/) {
  return {element<int64_t>(in[1], 0) == 0 ? "a k of 0 picks nothing" : "", true};
}

}  // namespace

RuleTable top_k_rules() {
  return {{"TopK",
           {.jumps = Jumps::by_choice,
            .bound = bound_answers,
            .reading = read_no_k,
            .check = check_answer}}};
}

}  // namespace opref::judge
