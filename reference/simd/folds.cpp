// Each fold is a rule for adding one term and for merging two partial results. The loops that walk
// memory are written once, over that rule.

#include "simd/folds.h"

#include <type_traits>

#include "simd/lanes.h"
#include "simd/scans.h"

namespace opref::simd::OPREF_LEVEL {
namespace {

using Reals = Lanes<double>;
using Floats = Lanes<float>;
using Words = Lanes<uint64_t>;

constexpr double infinity = __builtin_inf();

Words bits_of(Reals x) { return hn::BitCast(Words::tag, x.raw); }
Words bits_of(Words x) { return x; }
Words word(uint64_t value) { return hn::Set(Words::tag, value); }

/// A vector of partial results.
template <class Word>
struct Partial {
  using L = Lanes<Word>;

  L value;
  L note;

  static Partial load(FoldState<Word> state, int64_t first, int64_t count) {
    return {L::load(state.values + first, count), L::load(state.notes + first, count)};
  }
  void store(FoldState<Word> state, int64_t first, int64_t count) const {
    // A partial store takes an address. Copies keep the running result in registers.
    L(value.raw).store(state.values + first, count);
    L(note.raw).store(state.notes + first, count);
  }
};

struct Sum {
  static constexpr double identity = -0.0;
  static void add(Partial<double>& p, Reals x) { p.value = p.value + x; }
  static void merge(Partial<double>& p, Partial<double> later) { add(p, later.value); }
};

struct BoundedSum {
  static constexpr double identity = -0.0;
  static void add(Partial<double>& p, Reals x) { merge(p, {x, abs(x)}); }
  static void merge(Partial<double>& p, Partial<double> later) {
    p = {p.value + later.value, p.note + later.note};
  }
};

struct CheckedSum {
  static constexpr double identity = -0.0;
  /// Knuth's TwoSum gives exactly what the addition loses.
  static void add(Partial<double>& p, Reals x) {
    const Reals sum = p.value + x;
    const Reals added = sum - p.value;
    p = {sum, p.note + abs((p.value - (sum - added)) + (x - added))};
  }
  static void merge(Partial<double>& p, Partial<double> later) {
    add(p, later.value);
    p.note = p.note + later.note;
  }
};

template <class Rule>
struct Absolute : Rule {
  static void add(Partial<double>& p, Reals x) { Rule::add(p, abs(x)); }
};

struct SquareSum : Sum {
  static void add(Partial<double>& p, Reals x) { Sum::add(p, x * x); }
};

/// Keeps a finite, non-zero value from 1 up to 2 in size, so that no step leaves double's range.
struct Product {
  static constexpr double identity = 1;
  static void add(Partial<double>& p, Reals x) {
    const auto is_subnormal = abs(x) < 0x1p-1022;
    const Words bits = bits_of(select(is_subnormal, x * 0x1p64, x));
    const Words field = hn::And(bits.raw, bits_of(Reals(infinity)).raw);
    const Reals mantissa = hn::BitCast(Reals::tag, (bits - field + bits_of(Reals(1))).raw);
    // The low bits of 2^52 count ones, so the field becomes a number there.
    const Words placed = bits_of(Reals(0x1p52)) + Words(hn::ShiftRight<52>(field.raw));
    const Reals bias = select(is_subnormal, Reals(0x1p52 + 1023 + 64), Reals(0x1p52 + 1023));
    const auto is_regular = hn::And(abs(x) > 0, abs(x) < infinity);
    merge(p, {select(is_regular, mantissa, x), Reals(hn::BitCast(Reals::tag, placed.raw)) - bias});
  }
  static void merge(Partial<double>& p, Partial<double> later) {
    const Reals value = p.value * later.value;
    const Reals exponent = p.note + later.note;
    const auto carries = abs(value) >= 2;
    p = {select(carries, value * 0.5, value), select(carries, exponent + 1, exponent)};
  }
};

template <bool is_signed>
struct LongSum {
  static constexpr uint64_t identity = 0;
  static void add(Partial<uint64_t>& p, Words x) {
    merge(p, {x, is_signed ? word(0) - Words(hn::ShiftRight<63>(x.raw)) : word(0)});
  }
  static void merge(Partial<uint64_t>& p, Partial<uint64_t> later) {
    const Words low = p.value + later.value;
    const Words high = p.note + later.note;
    p = {low, select(low < later.value, high + word(1), high)};
  }
};

struct SignedAbsoluteSum {
  static constexpr uint64_t identity = 0;
  static void add(Partial<uint64_t>& p, Words x) {
    p.value = p.value + select(word(0) - x < x, word(0) - x, x);
  }
  static void merge(Partial<uint64_t>& p, Partial<uint64_t> later) {
    p.value = p.value + later.value;
  }
};

struct WrappingProduct {
  static constexpr uint64_t identity = 1;
  /// Lane by lane, since Highway has no such product on every level.
  static void add(Partial<uint64_t>& p, Words x) {
    uint64_t products[Words::size];
    uint64_t factors[Words::size];
    p.value.store(products);
    x.store(factors);
    for (int64_t i = 0; i < Words::size; ++i) products[i] *= factors[i];
    p.value = Words::load(products);
  }
  static void merge(Partial<uint64_t>& p, Partial<uint64_t> later) { add(p, later.value); }
};

template <bool greatest>
struct RealExtreme {
  static constexpr double identity = greatest ? -infinity : infinity;
  static auto pick(auto a, auto b) { return greatest ? maximum(a, b) : minimum(a, b); }
  static void add(Partial<double>& p, Reals x) { p.value = pick(p.value, x); }
  static void merge(Partial<double>& p, Partial<double> later) { add(p, later.value); }

  /// The extreme of `count` vectors of f32, the k-th of which is `vector(k)`. Read as integers, it
  /// is the signed maximum or an unsigned extreme, even if NaN, and those take one step each.
  static Floats sieve(int64_t count, const auto& vector) {
    const hn::RebindToSigned<Floats::Tag> as_signed;
    const hn::RebindToUnsigned<Floats::Tag> as_unsigned;
    auto positive = hn::BitCast(as_signed, vector(0).raw);
    auto high = hn::BitCast(as_unsigned, positive);
    auto low = high;
    for (int64_t k = 1; k < count; ++k) {
      const auto bits = hn::BitCast(as_unsigned, vector(k).raw);
      positive = hn::Max(positive, hn::BitCast(as_signed, bits));
      high = hn::Max(high, bits);
      low = hn::Min(low, bits);
    }
    const auto real = [](auto bits) { return Floats(hn::BitCast(Floats::tag, bits)); };
    return pick(real(positive), pick(real(high), real(low)));
  }
};

/// `lowest` is the type's least value: subtracting it gives both kinds the unsigned order.
template <bool greatest, uint64_t lowest>
struct IntegerExtreme {
  static constexpr uint64_t identity = greatest ? lowest : ~lowest;
  static void add(Partial<uint64_t>& p, Words x) {
    const auto is_above = p.value - word(lowest) < x - word(lowest);
    p.value = greatest ? select(is_above, x, p.value) : select(is_above, p.value, x);
  }
  static void merge(Partial<uint64_t>& p, Partial<uint64_t> later) { add(p, later.value); }
};

/// Has no `add`: a term comes as a partial result, with its number.
template <class Extreme>
struct First {
  static constexpr auto identity = Extreme::identity;
  template <class Word>
  static void merge(Partial<Word>& p, Partial<Word> later) {
    const auto before = p.value;
    Extreme::add(p, later.value);
    auto stays = hn::RebindMask(Lanes<Word>::tag, bits_of(p.value) == bits_of(before));
    // The extreme of a NaN is a NaN, but perhaps another.
    if constexpr (std::is_same_v<Word, double>) stays = hn::Or(stays, is_nan(before));
    p.note = select(stays, p.note, later.note);
  }
};

template <class Rule>
struct Walks {
  using Word = std::remove_const_t<decltype(Rule::identity)>;
  using L = Lanes<Word>;
  using P = Partial<Word>;
  static constexpr bool numbers_terms = !requires(P p, L x) { Rule::add(p, x); };
  /// Shortcuts for f32. Four factors cannot leave double's range, so they need no exponent apart.
  template <class T>
  static constexpr bool multiplies_ahead =
      std::is_same_v<T, float> && std::is_same_v<Rule, Product>;
  template <class T>
  static constexpr bool sieves = std::is_same_v<T, float> && requires(L x) { Rule::pick(x, x); };

  static P fresh() { return {hn::Set(L::tag, Rule::identity), hn::Zero(L::tag)}; }

  template <class T>
  [[gnu::flatten]] static void rows(const T* data, const int64_t* starts, int64_t first_term,
                                    int64_t terms, FoldState<Word> state) {
    for_each_vector<L>(state.count, [&](int64_t first, int64_t count) {
      P partial = P::load(state, first, count);
      const auto row = [&](int64_t k) { return L::load(data + starts[k] + first, count); };
      int64_t k = 0;
      if constexpr (multiplies_ahead<T>) {
        for (; k + 4 <= terms; k += 4) {
          Rule::add(partial, (row(k) * row(k + 1)) * (row(k + 2) * row(k + 3)));
        }
      }
      for (; k < terms; ++k) {
        if constexpr (numbers_terms) {
          Rule::merge(partial, P{row(k), hn::Set(L::tag, static_cast<Word>(first_term + k))});
        } else {
          Rule::add(partial, row(k));
        }
      }
      partial.store(state, first, count);
    });
  }

  [[gnu::flatten]] static void sieved_rows(const float* data, const int64_t* starts,
                                           int64_t /*first_term*/, int64_t terms,
                                           FoldState<Word> state) {
    for_each_vector<Floats>(state.count, [&](int64_t first, int64_t count) {
      float best[Floats::size];
      Rule::sieve(terms, [&](int64_t k) {
        return Floats::load(data + starts[k] + first, count);
      }).store(best);
      for (int64_t done = 0; done < Floats::size && done < count; done += L::size) {
        double* values = state.values + first + done;
        Rule::pick(L::load(values, count - done), L::load(best + done)).store(values, count - done);
      }
    });
  }

  /// Folds one run into as many partial results as there are lanes.
  template <class T>
  static P fold_run(const T* run, int64_t length) {
    constexpr int64_t chains = 4;  // Independent ones hide the latency of a step.
    P partial = fresh();
    int64_t done = 0;
    if constexpr (multiplies_ahead<T>) {
      const auto at = [&](int64_t i) { return L::load(run + done + i * L::size); };
      for (; done + 4 * L::size <= length; done += 4 * L::size) {
        Rule::add(partial, (at(0) * at(1)) * (at(2) * at(3)));
      }
    } else if constexpr (sieves<T>) {
      if (length >= 2 * Floats::size) {
        float best[Floats::size];
        Rule::sieve(length / Floats::size, [&](int64_t k) {
          return Floats::load(run + k * Floats::size);
        }).store(best);
        for (int64_t i = 0; i < Floats::size; i += L::size) Rule::add(partial, L::load(best + i));
        done = length - length % Floats::size;
      }
    } else if (length >= 4 * chains * L::size) {
      P parts[chains] = {partial, partial, partial, partial};
      for (; done + chains * L::size <= length; done += chains * L::size) {
        for (int64_t i = 0; i < chains; ++i) Rule::add(parts[i], L::load(run + done + i * L::size));
      }
      for (const P& part : parts) Rule::merge(partial, part);
    }
    for_each_vector<L>(length - done, [&](int64_t first, int64_t count) {
      Rule::add(partial, L::load(run + done + first, count, static_cast<T>(Rule::identity)));
    });
    return partial;
  }

  /// The lanes of several runs are transposed, so that merging them is vector work too.
  template <class T>
  [[gnu::flatten]] static void runs(const T* data, int64_t stride, int64_t length,
                                    FoldState<Word> state) {
    Word values[L::size][L::size] = {};
    Word notes[L::size][L::size] = {};
    for_each_vector<L>(state.count, [&](int64_t first, int64_t count) {
      for (int64_t i = 0; i < count; ++i) {
        Word lanes[2][L::size];
        fold_run(data + (first + i) * stride, length).store({lanes[0], lanes[1]}, 0, L::size);
        for (int64_t lane = 0; lane < L::size; ++lane) {
          values[lane][i] = lanes[0][lane];
          notes[lane][i] = lanes[1][lane];
        }
      }
      P partial = P::load(state, first, count);
      for (int64_t lane = 0; lane < L::size; ++lane) {
        Rule::merge(partial, P{L::load(values[lane]), L::load(notes[lane])});
      }
      partial.store(state, first, count);
    });
  }

  [[gnu::flatten]] static void merge(FoldState<Word> later, FoldState<Word> state) {
    for_each_vector<L>(state.count, [&](int64_t first, int64_t count) {
      P partial = P::load(state, first, count);
      Rule::merge(partial, P::load(later, first, count));
      partial.store(state, first, count);
    });
  }

  template <class T>
  static constexpr FoldReaders<T, Word> readers() {
    if constexpr (std::is_integral_v<T> != std::is_integral_v<Word>) {
      return {};
    } else if constexpr (numbers_terms) {
      return {rows<T>, nullptr};
    } else if constexpr (sieves<T>) {
      return {sieved_rows, runs<T>};
    } else {
      return {rows<T>, runs<T>};
    }
  }
};

template <class Rule, class W = Walks<Rule>, class Word = typename W::Word>
constexpr Fold<Word> fold_of() {
  return {Rule::identity, W::template readers<Word>(), W::template readers<float>(), W::merge};
}

template <class Greatest, class Least>
constexpr OrderFolds<typename Walks<Greatest>::Word> order_folds() {
  return {fold_of<Greatest>(), fold_of<Least>(), fold_of<First<Greatest>>()};
}

/// A rounding boundary has at most 25 bits. Below this divisor their product is a double, so the
/// quotient of an exact sum lands on the boundary only if it truly lies there.
constexpr double harmless_divisor = 0x1p28;

[[gnu::flatten]] void divide_sums(const double* divisors, FoldState<double> sums) {
  for_each_vector<Reals>(sums.count, [&](int64_t first, int64_t count) {
    const auto [sum, lost] = Partial<double>::load(sums, first, count);
    const Reals divisor = Reals::load(divisors + first, count);
    const Reals quotient = sum / divisor;
    const auto is_settled = hn::And(lost == 0, divisor < harmless_divisor);
    const Reals error = lost * 2 / divisor + abs(quotient) * 0x1p-51;
    Partial<double>{quotient, select(is_settled, Reals(0), error)}.store(sums, first, count);
  });
}

constexpr uint64_t sign_bit = uint64_t{1} << 63;

constexpr FoldLoops folds{
    .sum = fold_of<Sum>(),
    .bounded_sum = fold_of<BoundedSum>(),
    .checked_sum = fold_of<CheckedSum>(),
    .product = fold_of<Product>(),
    .bounded_absolute_sum = fold_of<Absolute<BoundedSum>>(),
    .checked_absolute_sum = fold_of<Absolute<CheckedSum>>(),
    .square_sum = fold_of<SquareSum>(),
    .reals = order_folds<RealExtreme<true>, RealExtreme<false>>(),
    .signed_sum = fold_of<LongSum<true>>(),
    .unsigned_sum = fold_of<LongSum<false>>(),
    .wrapping_product = fold_of<WrappingProduct>(),
    .signed_absolute_sum = fold_of<SignedAbsoluteSum>(),
    .signed_integers =
        order_folds<IntegerExtreme<true, sign_bit>, IntegerExtreme<false, sign_bit>>(),
    .unsigned_integers = order_folds<IntegerExtreme<true, 0>, IntegerExtreme<false, 0>>(),
    .divide_sums = divide_sums,
    .scan = scan,
    .compensate_scan = compensate_scan,
};

}  // namespace

const FoldLoops& fold_loops() { return folds; }

}  // namespace opref::simd::OPREF_LEVEL
