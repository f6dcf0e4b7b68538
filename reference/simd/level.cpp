#include "simd/level.h"

#include "simd/levels.h"

namespace opref::simd::OPREF_LEVEL {

namespace {

void fill(uint64_t word, int64_t bytes, void* to) {
  const hn::ScalableTag<uint64_t> tag;
  const auto words = hn::Set(tag, word);
  for (int64_t done = 0; done < bytes; done += sizeof words) {
    __builtin_memcpy(static_cast<char*>(to) + done, &words, sizeof words);
  }
}

}  // namespace

Loops level_loops() {
  return {codec_loops(), product_loops(), slice_loops(), color_loops(), fold_loops(), fill};
}

}  // namespace opref::simd::OPREF_LEVEL
