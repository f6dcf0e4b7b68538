#pragma once

#include <span>
#include <vector>

#include "opref/reference/tensor.h"

namespace opref::reference {

/// A name for each axis of a tensor. Axes of one name move together.
using Labels = std::vector<int>;

/// Multiplies the operands, whose axes of extent 1 broadcast, and sums over the labels that
/// `output` lacks. One or two operands are correctly rounded; more are contracted in double.
/// Integers wrap. `out` gives the type and shape, and is replaced by a tensor that may share an
/// operand's memory.
void einsum(std::span<const Tensor> operands, std::span<const Labels> inputs, const Labels& output,
            Tensor& out);

}  // namespace opref::reference
