#include "src/ir/weights.h"

#include <sys/mman.h>
#include <sys/stat.h>

#include <array>
#include <cstdio>
#include <ostream>
#include <system_error>

#include "opref/ir/bytes.h"

namespace opref::ir {

namespace {

/// What changes when a file is written: its size and its time.
std::array<int64_t, 3> stamp_of(std::FILE* file) {
  struct stat status{};
  fstat(fileno(file), &status);
  return {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

}  // namespace

WeightReader WeightReader::of(std::string bytes) {
  const auto held = std::make_shared<const std::string>(std::move(bytes));
  WeightReader reader("the weights");
  reader.bytes_ = {held, std::as_bytes(std::span(*held)).data()};
  reader.size_ = std::ssize(*held);
  return reader;
}

// NOLINTBEGIN(clang-analyzer-unix.Stream): the shared pointer closes the file.
void WeightReader::open() {
  const auto failure = [&](std::error_code cause = {errno, std::generic_category()}) {
    return Error("cannot read {}: {}", path_.string(), cause.message());
  };
  std::error_code cause;
  size_ = static_cast<int64_t>(std::filesystem::file_size(path_, cause));
  if (cause) throw failure(cause);
  std::FILE* opened = std::fopen(path_.c_str(), "rbe");
  if (opened == nullptr) throw failure();
  const std::shared_ptr<std::FILE> file(opened, [](std::FILE* handle) { std::fclose(handle); });

  if (size_ < least_mapped_bytes_) {
    const auto buffer = std::make_shared<Tensor>(ElementType::u8, Shape{size_});
    size_ = static_cast<int64_t>(std::fread(buffer->data(), 1, size_, opened));
    bytes_ = {buffer, buffer->data()};
    return;
  }
  void* address = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, fileno(opened), 0);
  if (address == MAP_FAILED) throw failure();
  bytes_ = {static_cast<std::byte*>(address),
            [size = size_](std::byte* start) { munmap(start, size); }};
  change_check_ = [file, path = path_, stamp = stamp_of(opened)] {
    if (stamp_of(file.get()) == stamp) return;
    throw Error("{} has been rewritten since the model was read; read it again", path.string());
  };
}
// NOLINTEND(clang-analyzer-unix.Stream)

Tensor WeightReader::read(ElementType type, Shape shape, Extent extent) {
  if (element_count(shape) == 0) return {type, std::move(shape)};
  if (bytes_ == nullptr) open();
  if (extent.offset < 0 || extent.size < 0 || extent.size > size_ - extent.offset) {
    throw Error("its {} bytes at offset {} lie outside {}, which has {}", extent.size,
                extent.offset, path_.string(), size_);
  }
  return from_bytes(type, std::move(shape), std::span(bytes_.get() + extent.offset, extent.size),
                    bytes_);
}

Tensor WeightReader::read_all() {
  open();
  return read(ElementType::u8, {size_}, {0, size_});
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
