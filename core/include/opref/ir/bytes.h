#pragma once

#include <memory>
#include <span>
#include <string>

#include "opref/reference/tensor.h"

/// @file
/// A tensor's elements as IR's `.bin` and opref's suites store them.

namespace opref {

/// The stored form. Strings are an int32 count N, then N + 1 int32 offsets, then the text.
std::string to_bytes(const Tensor& tensor);

/// The tensor that `bytes` begins with. If `owner` keeps the bytes alive and they are aligned, it
/// is a view of them. Throws `Error` if they are too few.
Tensor from_bytes(ElementType type, Shape shape, std::span<const std::byte> bytes,
                  std::shared_ptr<const void> owner = {});

}  // namespace opref
