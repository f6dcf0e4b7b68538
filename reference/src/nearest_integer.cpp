#include "src/nearest_integer.h"

#include <cmath>
#include <unordered_map>

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "src/blocks.h"
#include "src/whole.h"

namespace opref::reference {
namespace {

/// Double holds every integer below this.
constexpr double exact_limit = 0x1p53;

/// Redoes single elements with MPFR.
class Retrier {
 public:
  Retrier(Precise (*precise)(const Precise&), const Tensor& x, ElementType type)
      : precise_(precise), x_(&x), type_(type) {}

  /// The result for element `index`, which is near `argument`.
  uint64_t result(int64_t index, double argument) {
    if (std::abs(argument) >= exact_limit) return compute(index);
    // The few small arguments that need a retry, such as that of sinh(40), need it each time.
    const auto [entry, is_new] = known_.try_emplace(argument);
    if (is_new) entry->second = compute(index);
    return entry->second;
  }

 private:
  uint64_t compute(int64_t index) const {
    // Double holds both parts of the argument.
    const auto bits = element<uint64_t>(*x_, index);
    const uint64_t low = bits % 0x10000;
    const double high = is_signed(x_->type())
                            ? static_cast<double>(static_cast<int64_t>(bits - low))
                            : static_cast<double>(bits - low);
    return settle_integer(type_,
                          [&] { return precise_(Precise(high) + static_cast<double>(low)); });
  }

  Precise (*precise_)(const Precise&);
  const Tensor* x_;
  ElementType type_;
  std::unordered_map<double, uint64_t> known_;
};

/// Whether double's few ULP leave the nearest 64-bit integer open.
bool is_undecided(double y) {
  return std::abs(y) < 0x1p65 && std::abs(y - nearest_whole(y)) + 0x1p-48 * std::abs(y) >= 0.5;
}

}  // namespace

void map_to_nearest_integers(simd::MapLoop in_double, Precise (*precise)(const Precise&),
                             const Tensor& x, Tensor& out) {
  parallel_for(out.size(), 5.0, [&](int64_t begin, int64_t end) {
    Retrier retrier(precise, x, out.type());
    for_each_block(begin, end, [&](int64_t first, int64_t count) {
      Block<double> arguments;
      Block<double> results;
      Block<double> whole;
      load(x, first, count, arguments.data());
      const void* const values = arguments.data();
      in_double(&values, count, results.data());
      for (int64_t i = 0; i < count; ++i) whole[i] = nearest_whole(results[i]);
      store(whole.data(), count, out, first);
      for (int64_t i = 0; i < count; ++i) {
        if (std::abs(arguments[i]) < exact_limit && !is_undecided(results[i])) continue;
        const uint64_t settled = retrier.result(first + i, arguments[i]);
        store(&settled, 1, out, first + i);
      }
    });
  });
}

}  // namespace opref::reference
