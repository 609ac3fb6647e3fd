#include "compute/simulator/code/scope.h"

namespace gx::sim {

Scope::Scope(Code& code, Function& function) : code_(code), function_(function) {
  function = {function.syntax};
  for (const ptx::Variable& parameter : function.syntax->parameters)
    function.parameters.push_back(declare(parameter));
  if (function.syntax->result) function.result = declare(*function.syntax->result);
}

Slot Scope::declare(const ptx::Variable& variable) {
  if (!variable.count) return slots_[variable.name] = {named(variable.name)};
  const auto bytes = static_cast<std::int32_t>(std::max<std::int64_t>(variable.bytes(), 1));
  const Slot slot{static_cast<std::int32_t>(function_.frame_bytes), bytes};
  function_.frame_bytes += (bytes + 15) / 16 * 16;
  declarations_.push_back(code_.add({.offset = slot.index, .bytes = bytes}));
  for (const ptx::SourceVariable& known : code_.names.at(variable.name)) {
    if (known.is_parameter) function_.named_parameters.push_back(known);
    if (known.name.empty() || known.type->bytes == 0) continue;
    variables_.push_back(code_.add(
        {std::string(known.name), known.type, slot.index + known.offset, known.type->bytes, known.line}));
  }
  if (variable.space == ".local") slots_["%SP"] = slots_["%SPL"] = slot;
  return slots_[variable.name] = slot;
}

Operand Scope::named(std::string_view name) {
  const auto [found, is_new] = registers_.try_emplace(name);
  if (is_new) found->second = temporary();
  return found->second;
}

const Slot* Scope::slot(std::string_view name) const {
  const auto found = slots_.find(name);
  return found == slots_.end() ? nullptr : &found->second;
}

std::optional<std::int64_t> Scope::frame_offset(const ptx::Operand& operand) const {
  const Slot* found = slot(operand.name);
  return found != nullptr && found->bytes > 0 ? std::optional(found->index + operand.number) : std::nullopt;
}

std::uint32_t Scope::find(const std::vector<std::uint32_t>& objects, std::int64_t offset) const {
  const auto found = std::ranges::find_if(objects, [&](std::uint32_t id) {
    const Object& object = code_.objects[id];
    return offset >= object.offset && offset < object.offset + object.bytes;
  });
  return found == objects.end() ? Code::no_object : *found;
}

std::uint32_t Scope::variable_at(std::int64_t offset) const { return find(variables_, offset); }

std::uint32_t Scope::object_at(std::int64_t offset) const {
  const std::uint32_t variable = variable_at(offset);
  return variable == Code::no_object ? find(declarations_, offset) : variable;
}

}  // namespace gx::sim
