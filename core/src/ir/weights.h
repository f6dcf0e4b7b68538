#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <span>

#include "opref/reference/tensor.h"

/// @file
/// The `.bin` file of a model.

namespace opref::ir {

/// A run of bytes in the file.
struct Extent {
  int64_t offset;
  int64_t size;
};

/// Opens the file when the first constant asks for it. A large file is mapped, a small one read.
class WeightReader {
 public:
  explicit WeightReader(std::filesystem::path path, int64_t least_mapped_bytes = 1 << 20)
      : path_(std::move(path)), least_mapped_bytes_(least_mapped_bytes) {}

  /// A reader of these bytes, in the place of a file.
  static WeightReader of(std::string bytes);

  /// A view of the file's bytes, or a copy if they are strings or not aligned. Throws `Error`.
  Tensor read(ElementType type, Shape shape, Extent extent);

  /// The whole file, as u8.
  Tensor read_all();

  /// A function that throws `Error` once a mapped file has been rewritten in place, as OpenVINO's
  /// `save_model` does. Empty if nothing is mapped.
  const std::function<void()>& change_check() const { return change_check_; }

 private:
  void open();

  std::filesystem::path path_;
  int64_t least_mapped_bytes_;
  std::shared_ptr<const std::byte> bytes_;
  int64_t size_ = 0;
  std::function<void()> change_check_;
};

/// Appends constants to a stream, each aligned for its type.
class WeightWriter {
 public:
  explicit WeightWriter(std::ostream& stream) : stream_(&stream) {}

  /// Constants that share their memory share their bytes in the file too.
  Extent write(const Tensor& tensor);

 private:
  void append(const void* bytes, size_t count);

  std::ostream* stream_;
  int64_t size_ = 0;
  std::map<std::pair<const void*, size_t>, Extent> written_;
};

}  // namespace opref::ir
