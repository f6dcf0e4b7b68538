#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "opref/ops/op.h"

namespace opref {

/// One op version, as the front matter of its page gives it.
struct CatalogEntry {
  std::string_view name;        ///< Such as "ReLU-1".
  std::string_view category;    ///< Its page's folder, such as "activation".
  std::string_view class_name;  ///< Its struct, such as "v1::Relu".
  std::string_view ir_type;     ///< The `type` of its layers in IR.
  std::vector<int> opsets;      ///< Rising.
  const OpClass& (*type)();     ///< Gives its class.
};

/// Every op version.
std::span<const CatalogEntry> catalog();

/// The entry of that versioned name. Throws `Error` if there is none.
const CatalogEntry& find_op(std::string_view name);

/// The entry that an opset holds for an IR type, whatever its letter case; null if it has none.
const CatalogEntry* find_in_opset(std::string_view ir_type, int64_t opset);

}  // namespace opref
