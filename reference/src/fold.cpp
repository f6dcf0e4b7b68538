#include "src/fold.h"

#include <concepts>

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "src/memory.h"

namespace opref::reference {
namespace {

/// Rows that one pass over the partial results takes at least: few enough streams for the
/// prefetcher, and all of a 3x3 window.
constexpr int64_t rows_in_a_pass = 9;
constexpr int64_t pass_elements = 4096;
constexpr int64_t piece_elements = 256 << 10;
constexpr int64_t most_pieces = 256;
constexpr double nanoseconds_per_element = 0.25;

/// A share of the terms: of each of these runs, these elements.
struct Piece {
  int64_t first_run;
  int64_t last_run;
  int64_t first_element;
  int64_t last_element;
};

/// Feeds terms to a fold. Types that its loops cannot read are widened, one pass at a time.
template <class Word>
class Folder {
 public:
  Folder(const simd::Fold<Word>& rule, const Terms& terms, Folded<Word>& folded)
      : rule_(rule),
        terms_(terms),
        data_(*terms.data),
        state_{folded.values.data(), folded.notes.data(), terms.results} {}

  void fold(const Piece& piece) {
    std::fill_n(state_.values, state_.count, rule_.identity);
    std::fill_n(state_.notes, state_.count, 0);
    const int64_t batch = std::clamp(pass_elements / state_.count, rows_in_a_pass, block_size);
    for_each_block(piece.first_run, piece.last_run, batch, [&](int64_t first, int64_t count) {
      Block<int64_t> starts;
      terms_.list_starts(first, count, starts.data());
      if (terms_.length == 1) return add_rows(starts.data(), first, count);
      for (int64_t r = 0; r < count; ++r) {
        add_runs(starts[r] + piece.first_element, piece.last_element - piece.first_element);
      }
    });
  }

 private:
  /// Calls `read(readers, elements)` if the fold can read the tensor in place.
  bool read_in_place(const auto& read) const {
    if (data_.type() == ElementType::f32) {
      read(rule_.f32, data_.data<float>() + terms_.offset);
    } else if (traits(data_.type()).bits == 64 &&
               is_real(data_.type()) == std::same_as<Word, double>) {
      read(rule_.wide, data_.data<Word>() + terms_.offset);
    } else {
      return false;
    }
    return true;
  }

  void add_rows(int64_t* starts, int64_t first_term, int64_t rows) {
    const auto read = [&](const auto& readers, const auto* elements) {
      readers.rows(elements, starts, first_term, rows, state_);
    };
    if (read_in_place(read)) return;
    const int64_t width = state_.count;
    for (int64_t row = 0, next = 1; row < rows; row = next++) {
      while (next < rows && starts[next] == starts[next - 1] + width) ++next;
      load(data_, terms_.offset + starts[row], (next - row) * width, &widened_[row * width]);
    }
    for (int64_t row = 0; row < rows; ++row) starts[row] = row * width;
    read(rule_.wide, widened_.data());
  }

  void add_runs(int64_t start, int64_t length) {
    const auto read = [&](const auto& readers, const auto* elements) {
      readers.runs(elements + start, terms_.length, length, state_);
    };
    if (read_in_place(read)) return;
    for_each_block(0, length, pass_elements, [&](int64_t done, int64_t size) {
      for_each_block(0, state_.count, pass_elements / size, [&](int64_t first, int64_t count) {
        for (int64_t i = 0; i < count; ++i) {
          load(data_, terms_.offset + start + (first + i) * terms_.length + done, size,
               &widened_[i * size]);
        }
        rule_.wide.runs(widened_.data(), size, size,
                        {state_.values + first, state_.notes + first, count});
      });
    });
  }

  alignas(64) std::array<Word, rows_in_a_pass * block_size> widened_;
  const simd::Fold<Word>& rule_;
  const Terms& terms_;
  const Tensor& data_;
  simd::FoldState<Word> state_;
};

template <class Word>
void merge(const simd::Fold<Word>& rule, Folded<Word>& later, int64_t count, Folded<Word>& folded) {
  rule.merge({later.values.data(), later.notes.data(), count},
             {folded.values.data(), folded.notes.data(), count});
}

/// Folds each place in the runs as a result of its own, and then merges the places.
template <class Word>
void fold_short_runs(const simd::Fold<Word>& rule, const Terms& terms, Folded<Word>& folded) {
  Terms apart = terms;
  apart.results *= terms.length;
  apart.length = 1;
  Folded<Word> places;
  fold(rule, apart, places);
  Folded<Word> later;
  for (int64_t place = 0; place < terms.length; ++place) {
    Folded<Word>& target = place == 0 ? folded : later;
    for (int64_t i = 0; i < terms.results; ++i) {
      target.values[i] = places.values[i * terms.length + place];
      target.notes[i] = places.notes[i * terms.length + place];
    }
    if (place > 0) merge(rule, later, terms.results, folded);
  }
}

}  // namespace

template <class Word>
void Terms::load(int64_t result, int64_t first, int64_t count, Word* values) const {
  const int64_t first_run = first / length;
  Block<int64_t> starts;
  list_starts(first_run, ceil_div(first + count, length) - first_run, starts.data());
  for (int64_t done = 0, run = 0; done < count; ++run) {
    const int64_t place = run == 0 ? first % length : 0;
    const int64_t size = std::min(length - place, count - done);
    opref::load(*data, offset + starts[run] + result * length + place, size, values + done);
    done += size;
  }
}

template <class Word>
void fold(const simd::Fold<Word>& rule, const Terms& terms, Folded<Word>& folded) {
  if (terms.length > 1 && terms.length < short_run && terms.results * terms.length <= block_size) {
    return fold_short_runs(rule, terms, folded);
  }
  const Piece whole{0, terms.runs, 0, terms.length};
  const int64_t elements = terms.results * terms.per_result();
  const int64_t pieces = std::min(elements / piece_elements, most_pieces);
  if (pieces < 2) return Folder<Word>(rule, terms, folded).fold(whole);

  const Scratch<Folded<Word>> parts(pieces);
  const double cost = nanoseconds_per_element * static_cast<double>(elements) / pieces;
  parallel_for(pieces, cost, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      const auto cut = [&](int64_t total, int64_t piece) { return total * piece / pieces; };
      const Piece piece =
          terms.runs >= pieces
              ? Piece{cut(terms.runs, i), cut(terms.runs, i + 1), 0, terms.length}
              : Piece{0, terms.runs, cut(terms.length, i), cut(terms.length, i + 1)};
      Folder<Word>(rule, terms, i == 0 ? folded : parts[i]).fold(piece);
    }
  });
  for (int64_t i = 1; i < pieces; ++i) merge(rule, parts[i], terms.results, folded);
}

template void Terms::load(int64_t, int64_t, int64_t, double*) const;
template void Terms::load(int64_t, int64_t, int64_t, uint64_t*) const;
template void fold(const simd::Fold<double>&, const Terms&, Folded<double>&);
template void fold(const simd::Fold<uint64_t>&, const Terms&, Folded<uint64_t>&);

}  // namespace opref::reference
