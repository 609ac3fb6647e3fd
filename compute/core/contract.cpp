#include "compute/core/contract.h"

#include <fmt/format.h>

namespace gx {

std::string Call::signature(Backend backend) const {
  std::vector<std::string> parameters;
  for (const Argument& argument : arguments) {
    const bool is_buffer = backend == Backend::opencl && std::holds_alternative<Slot>(argument.value);
    parameters.push_back((is_buffer ? "Buffer" : argument.type) + " " + argument.name);
  }
  return fmt::format("solve({})", fmt::join(parameters, ", "));
}

std::string Call::names() const {
  std::string names;
  for (const Argument& argument : arguments) names += (names.empty() ? "" : ", ") + argument.name;
  return names;
}

std::string type_in_source(ElementType type, Backend backend) {
  constexpr std::array names{"unsigned char", "int", "unsigned", "long long", "float", "double"};
  return type == ElementType::i64 && backend == Backend::opencl ? "long"
                                                                : names.at(static_cast<std::size_t>(type));
}

}  // namespace gx
