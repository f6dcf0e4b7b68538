#include "opref/reference/strings.h"

#include <algorithm>

#include "opref/reference/codec.h"
#include "opref/reference/error.h"
#include "opref/reference/parallel.h"
#include "src/blocks.h"

namespace opref::reference {
namespace {

constexpr double nanoseconds_per_string = 10;

}  // namespace

void pack_strings(const Tensor& begins, const Tensor& ends, const Tensor& symbols, Tensor& out) {
  const auto pack_block = [&](int64_t first, int64_t count) {
    Block<int64_t> from;
    Block<int64_t> to;
    load_indices(begins, first, count, from.data());
    load_indices(ends, first, count, to.data());
    for (int64_t i = 0; i < count; ++i) {
      if (from[i] < 0 || from[i] > to[i] || to[i] > symbols.size()) {
        throw Error("{} to {} at element {} is no range within {} symbols", from[i], to[i],
                    format_list(coordinates(first + i, out.shape())), symbols.size());
      }
      out.data<std::string>()[first + i].assign(symbols.data<char>() + from[i], to[i] - from[i]);
    }
  };
  parallel_for(out.size(), nanoseconds_per_string,
               [&](int64_t begin, int64_t end) { for_each_block(begin, end, pack_block); });
}

int64_t symbol_count(const Tensor& strings) {
  size_t count = 0;
  for (const std::string& text : std::span(strings.data<std::string>(), strings.size())) {
    count += text.size();
  }
  if (count > highest_integer(ElementType::i32)) {
    throw Error("the strings have {} bytes, but an i32 must count them", count);
  }
  return static_cast<int64_t>(count);
}

void unpack_strings(const Tensor& strings, Tensor& begins, Tensor& ends, Tensor& symbols) {
  const auto* texts = strings.data<std::string>();
  auto* starts = begins.data<int32_t>();
  int32_t offset = 0;
  for (int64_t i = 0; i < strings.size(); ++i) {
    starts[i] = offset;
    offset += static_cast<int32_t>(texts[i].size());
    ends.data<int32_t>()[i] = offset;
  }
  parallel_for(strings.size(), nanoseconds_per_string, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      std::ranges::copy(texts[i], symbols.data<char>() + starts[i]);
    }
  });
}

}  // namespace opref::reference
