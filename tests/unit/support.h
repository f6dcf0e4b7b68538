#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>

#include "opref/ir/bytes.h"
#include "opref/reference/codec.h"
#include "opref/types/operand.h"

namespace opref {

using enum ElementType;

/// A seeded tensor of what `draw(random)` gives.
Tensor drawn(ElementType type, const Shape& shape, unsigned seed, auto draw) {
  std::mt19937 random(seed);
  std::vector<double> values(element_count(shape));
  std::ranges::generate(values, [&, next = std::move(draw)]() mutable { return next(random); });
  return make_tensor(type, shape, values);
}

inline Tensor normal(ElementType type, const Shape& shape, unsigned seed = 0) {
  return drawn(type, shape, seed, std::normal_distribution<double>());
}

inline testing::AssertionResult same(const Tensor& actual, const Tensor& expected) {
  if (type_of(actual) != type_of(expected)) {
    return testing::AssertionFailure()
           << fmt::format("{} is not {}", type_of(actual), type_of(expected));
  }
  if (to_bytes(actual) == to_bytes(expected)) return testing::AssertionSuccess();
  for (int64_t i = 0; i < actual.size(); ++i) {
    const std::string got = fmt::format("{}", element<double>(actual, i));
    const std::string wanted = fmt::format("{}", element<double>(expected, i));
    if (got != wanted) {
      return testing::AssertionFailure() << fmt::format("[{}] is {}, not {}", i, got, wanted);
    }
  }
  return testing::AssertionFailure() << "the bits differ";
}

/// The message of the `Error` that `work` throws, or "" if it throws none.
std::string error_of(const auto& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

}  // namespace opref
