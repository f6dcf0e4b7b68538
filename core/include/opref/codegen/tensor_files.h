#pragma once

#include <filesystem>
#include <string_view>

#include "opref/reference/tensor.h"

/// @file
/// Tensors in raw files, for the example program of a generated model.

namespace opref {

/// Reads "x.bin" or "x.bin:1,3,8,8". The second form is needed unless `shape` is static. Throws
/// `Error`.
Tensor read_tensor(std::string_view file, ElementType type, std::string_view shape);

/// Writes the elements alone, and prints their type and shape. Throws `Error`.
void write_tensor(const std::filesystem::path& path, const Tensor& tensor);

}  // namespace opref
