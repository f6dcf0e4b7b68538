#include <cmath>
#include <numeric>

#include "opref/reference/codec.h"
#include "opref/reference/error.h"
#include "opref/reference/gather.h"  // IWYU pragma: associated
#include "opref/reference/parallel.h"
#include "src/blocks.h"
#include "src/memory.h"

namespace opref::reference {
namespace {

/// Backtracks through some adjacent batches at once, so that each step is one run of memory.
template <Wide Token>
class Backtracker {
 public:
  Backtracker(const Tensor& ids, const Tensor& parents, const Tensor& lengths, Token end_token)
      : ids_(ids),
        parents_(parents),
        steps_(ids.shape()[0]),
        beams_(ids.shape()[2]),
        row_(ids.extent(1, 3)),
        lengths_(to_vector<double>(lengths)),
        end_token_(end_token) {
    for (size_t batch = 0; batch < lengths_.size(); ++batch) {
      const double length = lengths_[batch];
      if (length >= 0 && length == std::trunc(length)) continue;
      throw Error("length {} at element [{}] is no number of steps", length, batch);
    }
  }

  void run(int64_t first_batch, int64_t batches, Tensor& out) const {
    const int64_t width = batches * beams_;
    const Scratch<Token> tokens(steps_ * width);
    trace(first_batch, batches, tokens.data());
    for (int64_t i = width; i < steps_ * width; ++i) {
      tokens[i] = tokens[i - width] == end_token_ ? end_token_ : tokens[i];
    }
    for (int64_t step = 0; step < steps_; ++step) {
      store(&tokens[step * width], width, out, step * row_ + first_batch * beams_);
    }
  }

 private:
  void trace(int64_t first_batch, int64_t batches, Token* tokens) const {
    const int64_t width = batches * beams_;
    std::vector<int64_t> places(width);
    std::iota(places.begin(), places.end(), 0);
    std::vector<Token> ids(width);
    std::vector<double> parents(width);
    for (int64_t step = steps_; step-- > 0;) {
      const int64_t origin = step * row_ + first_batch * beams_;
      load(ids_, origin, width, ids.data());
      load(parents_, origin, width, parents.data());
      if (step == 0) std::ranges::fill(parents, 0);  // They lead nowhere.
      for (int64_t batch = 0; batch < batches; ++batch) {
        const int64_t base = batch * beams_;
        if (static_cast<double>(step) >= lengths_[first_batch + batch]) {
          std::fill_n(tokens + step * width + base, beams_, end_token_);
          continue;
        }
        for (int64_t i = base; i < base + beams_; ++i) {
          tokens[step * width + i] = ids[places[i]];
          places[i] = base + beam_of(parents[places[i]], origin + places[i]);
        }
      }
    }
  }

  int64_t beam_of(double parent, int64_t element) const {
    if (parent >= 0 && parent < static_cast<double>(beams_)) {
      const auto beam = static_cast<int64_t>(parent);
      if (static_cast<double>(beam) == parent) return beam;
    }
    reject(parent, element);
  }

  [[noreturn, gnu::noinline]] void reject(double parent, int64_t element) const {
    throw Error("parent {} at element {} is none of {} beams", parent,
                format_list(coordinates(element, parents_.shape())), beams_);
  }

  const Tensor& ids_;
  const Tensor& parents_;
  int64_t steps_;
  int64_t beams_;
  int64_t row_;
  std::vector<double> lengths_;
  Token end_token_;
};

template <Wide Token>
void backtrack(const Tensor& ids, const Tensor& parents, const Tensor& lengths, Token end_token,
               Tensor& out) {
  constexpr int64_t beams_at_once = 256;
  const Backtracker<Token> backtracker(ids, parents, lengths, end_token);
  const int64_t beams = ids.shape()[2];
  const auto run = [&](int64_t first, int64_t count) { backtracker.run(first, count, out); };
  parallel_for(ids.shape()[1], 3 * static_cast<double>(ids.shape()[0] * beams),
               [&](int64_t begin, int64_t end) {
                 for_each_block(begin, end, ceil_div(beams_at_once, beams), run);
               });
}

}  // namespace

void gather_tree(const Tensor& ids, const Tensor& parents, const Tensor& lengths,
                 const Tensor& end_token, Tensor& out) {
  if (out.size() == 0) return;
  if (is_real(ids.type())) {
    return backtrack(ids, parents, lengths, element<double>(end_token, 0), out);
  }
  backtrack(ids, parents, lengths, element<uint64_t>(end_token, 0), out);
}

}  // namespace opref::reference
