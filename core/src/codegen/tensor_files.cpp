#include "opref/codegen/tensor_files.h"

#include <fstream>

#include "opref/ir/bytes.h"
#include "opref/types/operand.h"
#include "src/ir/weights.h"

namespace opref {

Tensor read_tensor(std::string_view file, ElementType type, std::string_view shape) {
  const size_t mark = file.find_last_not_of("0123456789,");
  if (mark != std::string_view::npos && file[mark] == ':') {
    shape = file.substr(mark + 1);
    file = file.substr(0, mark);
  }
  const auto bytes = std::make_shared<const Tensor>(ir::WeightReader(file).read_all());
  try {
    const PartialShape given = PartialShape::parse(shape);
    if (!given.is_static()) throw Error("its shape {} is open; add it, as in x.bin:1,3,8,8", given);
    const size_t needed = byte_count(type, element_count(given.to_shape()));
    if (type != ElementType::string && needed != bytes->byte_size()) {
      throw Error("it has {} bytes, but {}{} takes {}", bytes->byte_size(), type, given, needed);
    }
    return from_bytes(type, given.to_shape(), {bytes->data(), bytes->byte_size()});
  } catch (const Error& error) {
    throw Error("{}: {}", file, error.what());
  }
}

void write_tensor(const std::filesystem::path& path, const Tensor& tensor) {
  std::ofstream file(path, std::ios::binary);
  file << to_bytes(tensor);
  file.close();
  if (file.fail()) {
    throw Error("cannot write {}: {}", path.string(), std::generic_category().message(errno));
  }
  fmt::print("{} {}\n", path.string(), type_of(tensor));
}

}  // namespace opref
