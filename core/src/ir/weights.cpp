#include "src/ir/weights.h"

#include <sys/mman.h>

#include <array>
#include <cstdio>
#include <ostream>
#include <system_error>

#include "opref/ir/bytes.h"

namespace opref::ir {

void WeightReader::map() {
  const auto failure = [&](std::error_code cause) {
    return Error("cannot read {}: {}", path_.string(), cause.message());
  };
  std::error_code cause;
  const size_t size = std::filesystem::file_size(path_, cause);
  if (cause) throw failure(cause);
  if (size > 0) {
    const auto close = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path_.c_str(), "rb"));
    void* address =
        file ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0) : MAP_FAILED;
    if (address == MAP_FAILED) throw failure({errno, std::generic_category()});
    bytes_ = {static_cast<std::byte*>(address), [size](std::byte* start) { munmap(start, size); }};
  }
  size_ = static_cast<int64_t>(size);
  mapped_ = true;
}

Tensor WeightReader::read(ElementType type, Shape shape, Extent extent) {
  if (element_count(shape) == 0) return {type, std::move(shape)};
  if (!mapped_) map();
  if (extent.offset < 0 || extent.size < 0 || extent.size > size_ - extent.offset) {
    throw Error("its {} bytes at offset {} lie outside {}, which has {}", extent.size,
                extent.offset, path_.string(), size_);
  }
  return from_bytes(type, std::move(shape), std::span(bytes_.get() + extent.offset, extent.size),
                    bytes_);
}

void WeightWriter::append(const void* bytes, size_t count) {
  stream_->write(static_cast<const char*>(bytes), static_cast<std::streamsize>(count));
  size_ += static_cast<int64_t>(count);
}

Extent WeightWriter::write(const Tensor& tensor) {
  const auto [known, is_new] = written_.try_emplace({tensor.data(), tensor.byte_size()});
  if (!is_new) return known->second;

  constexpr std::array<char, 8> zeros{};
  append(zeros.data(), -size_ & 7);
  const int64_t offset = size_;
  if (tensor.type() == ElementType::string) {
    const std::string bytes = to_bytes(tensor);
    append(bytes.data(), bytes.size());
  } else if (tensor.size() == 0) {
    append(zeros.data(), 1);  // As OpenVINO does: it refuses constants without a weights file.
  } else {
    append(tensor.data(), tensor.byte_size());
  }
  return known->second = {offset, size_ - offset};
}

}  // namespace opref::ir
