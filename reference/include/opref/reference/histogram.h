#pragma once

#include "opref/reference/tensor.h"

namespace opref::reference {

/// The range that a histogram's bins share.
struct BinnedRange {
  long double low;   ///< The start of the first bin.
  long double high;  ///< The end of the last.
};

/// From `min` to `max` or, if they are equal, over the data; Histc_17.md has the details. Throws
/// `Error` if that range is empty or not finite.
BinnedRange binned_range(const Tensor& data, double min, double max);

/// Counts the elements in each of `out.size()` equal bins, whose edges are exact. A bin holds its
/// start, and the last one its end too. A count rounds once or wraps.
void histogram(const Tensor& data, BinnedRange range, Tensor& out);

}  // namespace opref::reference
