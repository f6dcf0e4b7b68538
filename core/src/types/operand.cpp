#include "opref/types/operand.h"

#include <algorithm>

#include "opref/reference/codec.h"
#include "opref/types/text.h"

namespace opref {

bool TensorType::contains(const TensorType& other) const {
  return (element == ElementType::dynamic || element == other.element) &&
         shape.contains(other.shape);
}

std::string to_string(const TensorType& type) {
  return fmt::format("{}{}", type.element, type.shape);
}

std::optional<std::vector<int64_t>> Operand::integers() const {
  return value ? std::optional(to_indices(value)) : std::nullopt;
}

std::optional<Intervals> Operand::intervals() const {
  const Dimension count = type.shape.size();
  if (!count.is_static() || count.min > max_tracked_elements) return std::nullopt;
  if (!bounds.empty()) return bounds;
  if (const auto known = integers()) {
    Intervals points(known->begin(), known->end());
    // Beyond int64_t, the integers of a u64 have saturated.
    if (type.element == ElementType::u64) {
      std::ranges::replace(points, Interval(Interval::unbounded), Interval::any());
    }
    return points;
  }
  if (type.element == ElementType::boolean) return Intervals(count.min, {0, 1});
  return Intervals(count.min, Interval::any());
}

void check_input(const Tensor& tensor, std::string_view name, const TensorType& type) {
  if (!tensor) throw Error("input {} is missing", quote(name));
  if (!type.contains(type_of(tensor))) {
    throw Error("input {} is {}, but must be {}", quote(name), type_of(tensor), type);
  }
}

}  // namespace opref
