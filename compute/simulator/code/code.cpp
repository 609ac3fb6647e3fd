#include "compute/simulator/code/code.h"

#include <cstring>

#include "compute/simulator/code/decoder.h"
#include "compute/simulator/memory/addresses.h"

namespace gx::sim {
namespace {

/// cuda_runtime.h marks __managed__ with it.
constexpr int managed_alignment = 512;

/// The compiler numbers these, so one name may mean different things in two files.
bool is_the_compilers(std::string_view symbol) {
  return symbol.starts_with("__") || symbol.find('$') != std::string_view::npos;
}

}  // namespace

Code::Code(std::string text, Linkage& linkage)
    : text_(std::move(text)), syntax(ptx::parse(text_)), names(syntax), linkage(linkage) {
  constant(0);
  constant(1);
}

const Function& Code::kernel(std::string_view symbol) {
  const Function* found = function(symbol);
  if (found == nullptr) throw Refusal("the code of " + ptx::short_name(symbol), {});
  for (std::size_t pointers = 0; !undecoded_.empty() || pointers < linkage.pointed_to.size();) {
    if (undecoded_.empty()) {
      function(linkage.pointed_to[pointers++]);
      continue;
    }
    Function* next = undecoded_.back();
    decode(*this, *next);  // after a refusal it stays in the list, and so is refused again
    std::erase(undecoded_, next);
  }
  return *found;
}

const Function* Code::function(std::string_view symbol) {
  const auto found = syntax.functions.find(symbol);
  if (found == syntax.functions.end()) return nullptr;
  const auto [place, is_new] = functions_.try_emplace(found->first, Function{&found->second});
  if (is_new) undecoded_.push_back(&place->second);
  return &place->second;
}

const Function* Code::function_at(Address address) const {
  const std::size_t number = FunctionAddress::number(address);
  const auto found =
      number < linkage.pointed_to.size() ? functions_.find(linkage.pointed_to[number]) : functions_.end();
  return found == functions_.end() ? nullptr : &found->second;
}

Region* Code::variable(std::string_view symbol) {
  const auto found = syntax.variables.find(symbol);
  if (found == syntax.variables.end()) return nullptr;
  const ptx::Variable& variable = found->second;
  const std::string name(symbol);
  Region*& region =
      is_the_compilers(symbol) ? own_variables_[found->first] : linkage.variables[{name, variable.bytes()}];
  if (region != nullptr) return region;

  DeviceMemory& memory = linkage.memory;
  region = variable.alignment == managed_alignment && linkage.host_variables.contains(name)
               ? &memory.adopt(Region::Kind::managed, linkage.host_variables.at(name), variable.bytes())
               : memory.allocate(variable.space == ".const" ? Region::Kind::constant : Region::Kind::variable,
                                 variable.bytes());
  if (region == nullptr) throw Refusal("the memory for " + ptx::short_name(symbol), {});
  region->name = ptx::short_name(symbol);
  for (const ptx::SourceVariable& known : names.at(symbol)) region->type = known.type;
  initialise(*region, variable);
  return region;
}

void Code::initialise(Region& region, const ptx::Variable& variable) {
  std::byte* next = region.data;
  for (const ptx::Operand& value : variable.initial) {
    const Word word = value.number + (value.name.empty() ? 0 : address_of(value.name));
    std::memcpy(next, &word, variable.element_bytes);
    next += variable.element_bytes;
  }
}

std::uint32_t Code::shared_object(const ptx::Variable& variable) {
  if (variable.count == 0) {
    objects[dynamic_shared].name = ptx::short_name(variable.name);
    return dynamic_shared;
  }
  std::uint32_t& object = shared_objects_[variable.name];
  const auto& known = names.at(variable.name);
  if (object == no_object)
    object =
        add({ptx::short_name(variable.name), known.empty() ? nullptr : known[0].type, 0, variable.bytes()});
  return object;
}

Address Code::address_of(std::string_view symbol) {
  if (const auto found = syntax.variables.find(symbol); found != syntax.variables.end()) {
    return found->second.space == ".shared" ? SharedAddress::of(shared_object(found->second))
                                            : variable(symbol)->address;
  }
  std::vector<std::string>& all = linkage.pointed_to;
  const std::size_t number = std::ranges::find(all, symbol) - all.begin();
  if (number == all.size()) all.emplace_back(symbol);
  return FunctionAddress::of(number);
}

Operand Code::constant(Word value) {
  const auto [found, is_new] = constant_operands_.try_emplace(value, ~static_cast<Operand>(constants.size()));
  if (is_new) constants.emplace_back().fill(value);
  return found->second;
}

std::uint32_t Code::add(Object object) {
  objects.push_back(std::move(object));
  return objects.size() - 1;
}

std::int64_t Code::static_shared_bytes(const Function& kernel) const {
  std::set<const Function*> reached;
  std::set<std::uint32_t> used;
  for (std::vector next{&kernel}; !next.empty();) {
    const Function* function = next.back();
    next.pop_back();
    if (!reached.insert(function).second) continue;
    used.insert(function->shared_objects.begin(), function->shared_objects.end());
    next.insert(next.end(), function->callees.begin(), function->callees.end());
  }
  std::int64_t bytes = 0;
  for (const std::uint32_t object : used) bytes += objects[object].bytes;
  return bytes;
}

}  // namespace gx::sim
