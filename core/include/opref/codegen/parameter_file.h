#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>

#include "opref/reference/tensor.h"

namespace opref {

/// The first bytes of a parameter file. Tensors follow, stored as in IR. @see codegen.md
struct ParameterHeader {
  char magic[8] = {'O', 'P', 'R', 'E', 'F', 'P', 'A', 'R'};  ///< Marks the format.
  uint64_t version = 1;                                      ///< Of the format.
  uint64_t model_hash = 0;                                   ///< Of the model's ops and constants.
  uint64_t file_size = 0;                                    ///< With this header.
};

/// The constants of a generated model, mapped into memory. Threads can share it.
class ParameterFile {
 public:
  /// Throws `Error` unless the file is whole, and is that of the model with this hash.
  ParameterFile(const std::filesystem::path& path, uint64_t model_hash);

  /// The tensor that starts at a byte offset. It keeps the mapping alive.
  Tensor tensor(ElementType type, Shape shape, size_t offset) const;

  /// Throws `Error` if the file has been rewritten in place since it was opened.
  void check_unchanged() const { check_unchanged_(); }

 private:
  std::shared_ptr<const Tensor> bytes_;
  std::function<void()> check_unchanged_;
};

}  // namespace opref
