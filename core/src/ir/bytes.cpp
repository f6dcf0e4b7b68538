#include "opref/ir/bytes.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

namespace opref {
namespace {

static_assert(std::endian::native == std::endian::little,
              "IR is little-endian, and mapped as it is");

std::string pack_strings(std::span<const std::string> strings) {
  std::string header;
  std::string text;
  const auto append = [&](size_t number) {
    if (number > std::numeric_limits<int32_t>::max()) {
      throw Error("strings exceed the format's 2 GB");
    }
    const auto stored = static_cast<int32_t>(number);
    header.append(reinterpret_cast<const char*>(&stored), sizeof stored);
  };
  append(strings.size());
  append(0);
  for (const std::string& string : strings) {
    text += string;
    append(text.size());
  }
  return header + text;
}

Tensor unpack_strings(Shape shape, std::span<const std::byte> bytes) {
  const int64_t count = element_count(shape);
  if (count == 0) return {ElementType::string, std::move(shape)};
  const auto number = [&](int64_t index) {
    int32_t value = 0;
    std::memcpy(&value, &bytes[index * sizeof value], sizeof value);
    return int64_t{value};
  };
  const int64_t header = (count + 2) * int64_t{sizeof(int32_t)};
  if (std::ssize(bytes) < header || number(0) != count) {
    throw Error("its {} bytes do not hold {} strings", bytes.size(), count);
  }
  Tensor tensor(ElementType::string, std::move(shape));
  for (int64_t i = 0; i < count; ++i) {
    const int64_t begin = number(i + 1);
    const int64_t end = number(i + 2);
    if (begin < 0 || end < begin || header + end > std::ssize(bytes)) {
      throw Error("string {} lies outside its {} bytes", i, bytes.size());
    }
    tensor.data<std::string>()[i].assign(
        reinterpret_cast<const char*>(bytes.data()) + header + begin, end - begin);
  }
  return tensor;
}

}  // namespace

std::string to_bytes(const Tensor& tensor) {
  if (tensor.type() != ElementType::string) return {tensor.data<char>(), tensor.byte_size()};
  return pack_strings(std::span(tensor.data<std::string>(), tensor.size()));
}

Tensor from_bytes(ElementType type, Shape shape, std::span<const std::byte> bytes,
                  std::shared_ptr<const void> owner) {
  if (type == ElementType::string) return unpack_strings(std::move(shape), bytes);
  const size_t needed = byte_count(type, element_count(shape));
  if (bytes.size() < needed) {
    throw Error("{}{} takes {} bytes, but has {}", type, format_list(shape), needed, bytes.size());
  }
  const size_t alignment = std::max(traits(type).bits / 8, 1);
  if (owner != nullptr && reinterpret_cast<uintptr_t>(bytes.data()) % alignment == 0) {
    return {type, std::move(shape), bytes.data(), std::move(owner)};
  }
  Tensor tensor(type, std::move(shape));
  std::ranges::copy(bytes.first(needed), tensor.data());
  return tensor;
}

}  // namespace opref
