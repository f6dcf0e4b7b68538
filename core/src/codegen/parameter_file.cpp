#include "opref/codegen/parameter_file.h"

#include <algorithm>
#include <cstring>

#include "opref/ir/bytes.h"
#include "src/ir/weights.h"

namespace opref {
namespace {

void check_header(const Tensor& bytes, uint64_t model_hash) {
  const ParameterHeader expected;
  ParameterHeader header{.magic = {}};
  if (bytes.size() > 0) {
    std::memcpy(&header, bytes.data(), std::min(sizeof header, bytes.byte_size()));
  }
  if (!std::ranges::equal(header.magic, expected.magic)) {
    throw Error("is no parameter file of opref's");
  }
  if (bytes.byte_size() < sizeof header) throw Error("ends inside its header");
  if (header.version != expected.version) {
    throw Error("has format version {}, but this code reads version {}", header.version,
                expected.version);
  }
  if (header.model_hash != model_hash) {
    throw Error("belongs to another model: its hash is {:016x}, not {:016x}", header.model_hash,
                model_hash);
  }
  if (header.file_size != bytes.byte_size()) {
    throw Error("has {} bytes, but was written with {}", bytes.byte_size(), header.file_size);
  }
}

}  // namespace

ParameterFile::ParameterFile(const std::filesystem::path& path, uint64_t model_hash) {
  ir::WeightReader reader(path, /*least_mapped_bytes=*/1);
  bytes_ = std::make_shared<const Tensor>(reader.read_all());
  check_unchanged_ = reader.change_check();
  try {
    check_header(*bytes_, model_hash);
  } catch (const Error& error) {
    throw Error("{} {}", path.string(), error.what());
  }
}

Tensor ParameterFile::tensor(ElementType type, Shape shape, size_t offset) const {
  const std::span all(bytes_->data(), bytes_->byte_size());
  return from_bytes(type, std::move(shape), all.subspan(std::min(offset, all.size())), bytes_);
}

}  // namespace opref
