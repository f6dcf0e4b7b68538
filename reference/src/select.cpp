#include <array>
#include <string>

#include "opref/reference/logic.h"  // IWYU pragma: associated
#include "opref/reference/movement.h"
#include "opref/reference/parallel.h"
#include "src/block_reader.h"

namespace opref::reference {
namespace {

/// Free of branches, so that it vectorises and takes the same time on any condition.
template <class Word>
void blend(const uint8_t* condition, const Word* yes, const Word* no, int64_t count,
           Word* __restrict out) {
  for (int64_t i = 0; i < count; ++i) {
    const auto mask = static_cast<Word>(-Word{condition[i] != 0});
    out[i] = (yes[i] & mask) | (no[i] & ~mask);
  }
}

template <class Word>
void select_words(const Tensor& condition, const Tensor& yes, const Tensor& no, Tensor& out) {
  parallel_for(out.size(), 0.05 * sizeof(Word), [&](int64_t begin, int64_t end) {
    BlockReader<uint8_t> conditions;
    std::array<BlockReader<Word>, 2> choices;
    conditions.open(condition, out.shape(), out.size());
    choices[0].open(yes, out.shape(), out.size());
    choices[1].open(no, out.shape(), out.size());
    for_each_block(begin, end, [&](int64_t first, int64_t count) {
      const auto blend_into = [&](Word* words) {
        blend(conditions.read(first, count), choices[0].read(first, count),
              choices[1].read(first, count), count, words);
      };
      if (!is_packed(out.type())) return blend_into(out.data<Word>() + first);
      if constexpr (sizeof(Word) == 1) {
        Block<uint8_t> codes;
        blend_into(codes.data());
        pack(codes.data(), count, out, first);
      }
    });
  });
}

void select_strings(const Tensor& condition, const Tensor& yes, const Tensor& no, Tensor& out) {
  Tensor holds(ElementType::boolean, out.shape());
  broadcast(condition, holds);
  const Layout in_yes = broadcast_layout(yes.shape(), out.shape());
  const Layout in_no = broadcast_layout(no.shape(), out.shape());
  parallel_for(out.size(), 20, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      out.data<std::string>()[i] = holds.data<uint8_t>()[i] != 0
                                       ? yes.data<std::string>()[in_yes.locate(i, out.shape())]
                                       : no.data<std::string>()[in_no.locate(i, out.shape())];
    }
  });
}

/// The bits of any 64-bit type, under the one that `BlockReader<uint64_t>` does not convert.
Tensor as_u64(const Tensor& x) { return {ElementType::u64, x.shape(), x.data()}; }

}  // namespace

void select(const Tensor& condition, const Tensor& then_value, const Tensor& else_value,
            Tensor& out) {
  switch (traits(out.type()).bits) {
    case 0: return select_strings(condition, then_value, else_value, out);
    case 16: return select_words<uint16_t>(condition, then_value, else_value, out);
    case 32: return select_words<uint32_t>(condition, then_value, else_value, out);
    case 64: return select_words<uint64_t>(condition, as_u64(then_value), as_u64(else_value), out);
    default: return select_words<uint8_t>(condition, then_value, else_value, out);
  }
}

}  // namespace opref::reference
