#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>
#include <limits>
#include <string_view>

#include "opref/codegen/parameter_file.h"
#include "opref/ops/op.h"

/// @file
/// What the source of a generated model is written in.

namespace opref::calls {

/// Numbers that have no literal.
/// @{
inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
/// @}

/// A model's input. Throws `Error` unless it has that type and one of those shapes.
Tensor input(const Tensor& tensor, std::string_view name, ElementType type, std::string_view shape);

/// A model's output: the tensor, or a copy if it shares its memory.
Tensor output(Tensor tensor);

/// A constant that is short enough to stand in the source.
Tensor integers(ElementType type, Shape shape, const Integers& values);

/// Evaluates the op of a class. Its errors name `node`.
Tensors evaluate(const OpClass& type, std::string_view node, std::initializer_list<Tensor> in,
                 Attributes attributes);

/// The output of the op struct `T`, or an array if it has `count` of them.
template <class T, size_t count = 1>
auto call(std::string_view node, std::initializer_list<Tensor> in, Attributes attributes = {}) {
  Tensors out = evaluate(op_class<T>(), node, in, std::move(attributes));
  if constexpr (count == 1) {
    return std::move(out.front());
  } else {
    std::array<Tensor, count> each;
    std::ranges::move(out, each.begin());
    return each;
  }
}

/// A body as a function.
using BodyFunction = Tensors (*)(const ParameterFile& parameters, Inputs in);

/// The attribute that runs `function`, whose results have these element types. The last two are as
/// in `Body`.
Body body(BodyFunction function, const ParameterFile& parameters,
          const std::vector<ElementType>& results, std::vector<size_t> inputs,
          std::vector<size_t> outputs);

}  // namespace opref::calls
