#pragma once

#include <vector>

#include "opref/reference/tensor.h"
#include "src/layout.h"

/// @file
/// Copies in which each axis of the target is put together from stretches of the source.

namespace opref::reference {

/// Consecutive positions along an axis of the target.
struct Piece {
  int64_t count = 0;
  int64_t offset = 0;  ///< What the first adds to the flat index in the source.
  int64_t step = 0;    ///< What each further one adds.
  bool is_filler = false;
};

/// One axis of the target, from its start to its end. A piece may be empty.
using Pieces = std::vector<Piece>;

/// Fills a box of `to` in one pass, on several threads if it is large. A position that lies in a
/// filler piece along any axis gets the one element of `filler`.
void copy_pieces(std::vector<Pieces> axes, const Tensor& from, const Tensor& filler, Tensor& to,
                 Layout target);

}  // namespace opref::reference
