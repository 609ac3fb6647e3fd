#include "compute/simulator/ptx/source_names.h"

#include <cxxabi.h>
#include <dwarf.h>

#include <algorithm>
#include <memory>
#include <ranges>

namespace gx::ptx {

const Type::Member* Type::member_at(std::int64_t offset) const {
  const auto found = std::ranges::find_if(members, [&](const Member& member) {
    const bool is_empty = member.type->kind == Kind::record && member.type->members.empty();
    return !is_empty && offset >= member.offset && offset < member.offset + member.type->bytes;
  });
  return found == members.end() ? nullptr : &*found;
}

SourceNames::SourceNames(const Module& module) : entries_(read_entries(module)) {
  for (const auto& [offset, entry] : entries_) collect(entry);
}

const std::vector<SourceVariable>& SourceNames::at(std::string_view symbol) const {
  static const std::vector<SourceVariable> none;
  const auto found = variables_.find(symbol);
  return found == variables_.end() ? none : found->second;
}

void SourceNames::collect(const Entry& parent) {
  for (const std::uint64_t child : parent.children) {
    const Entry& entry = entries_.at(child);
    const Entry::Value location = attribute(entry, DW_AT_location);
    if (location.text.empty()) continue;
    variables_[location.text].push_back(
        {attribute(entry, DW_AT_name).text, type_of(entry), static_cast<std::int64_t>(location.number),
         entry.tag == DW_TAG_formal_parameter && parent.tag == DW_TAG_subprogram,
         static_cast<int>(attribute(entry, DW_AT_decl_line).number)});
  }
}

/// An inlined variable leaves its name and type to another entry.
Entry::Value SourceNames::attribute(const Entry& entry, std::uint64_t name) const {
  if (entry.attributes.contains(name)) return entry.attributes.at(name);
  for (const std::uint64_t link : {DW_AT_abstract_origin, DW_AT_specification}) {
    if (entry.attributes.contains(link))
      return attribute(entries_.at(entry.attributes.at(link).number), name);
  }
  return {};
}

const Type* SourceNames::type_of(const Entry& holder) {
  const std::uint64_t offset = attribute(holder, DW_AT_type).number;
  if (offset == 0 || types_.contains(offset)) return &types_[offset];
  const Entry& entry = entries_.at(offset);
  const auto is_one_of = [&](auto... tags) { return ((entry.tag == tags) || ...); };
  if (is_one_of(DW_TAG_typedef, DW_TAG_const_type, DW_TAG_volatile_type, DW_TAG_restrict_type))
    return type_of(entry);

  Type& type = types_[offset];
  type.bytes = static_cast<std::int64_t>(attribute(entry, DW_AT_byte_size).number);
  type.encoding = attribute(entry, DW_AT_encoding).number;
  if (is_one_of(DW_TAG_pointer_type, DW_TAG_reference_type, DW_TAG_rvalue_reference_type)) {
    type = {Type::Kind::pointer, 8};
    type.inner = type_of(entry);
  }
  if (is_one_of(DW_TAG_array_type)) fill_array(type, entry);
  if (is_one_of(DW_TAG_structure_type, DW_TAG_class_type, DW_TAG_union_type)) fill_record(type, entry);
  return &type;
}

/// Each dimension has an entry, whose offset serves as the key of its row's type.
void SourceNames::fill_array(Type& type, const Entry& entry) {
  const Type* inner = type_of(entry);
  for (const std::uint64_t dimension : entry.children | std::views::reverse) {
    const auto count = static_cast<std::int64_t>(attribute(entries_.at(dimension), DW_AT_count).number);
    inner = &(types_[dimension] = {Type::Kind::array, count * inner->bytes, inner});
  }
  type = *inner;
}

void SourceNames::fill_record(Type& type, const Entry& entry) {
  type.kind = Type::Kind::record;
  for (const std::uint64_t child : entry.children) {
    const Entry& member = entries_.at(child);
    if (!member.attributes.contains(DW_AT_data_member_location)) continue;
    type.members.push_back({attribute(member, DW_AT_name).text,
                            static_cast<std::int64_t>(attribute(member, DW_AT_data_member_location).number),
                            type_of(member), member.attributes.contains(DW_AT_bit_size)});
  }
}

const Type* leaf_at(const Type& type, std::int64_t offset) {
  if (type.kind == Type::Kind::array)
    return type.inner->bytes > 0 ? leaf_at(*type.inner, offset % type.inner->bytes) : nullptr;
  if (type.kind != Type::Kind::record) return &type;
  const Type::Member* member = type.member_at(offset);
  return member == nullptr || member->is_bit_field ? nullptr
                                                   : leaf_at(*member->type, offset - member->offset);
}

std::string path_within(const Type& type, std::int64_t offset, std::int64_t bytes) {
  if (type.kind == Type::Kind::array && type.inner->bytes > 0) {
    const std::int64_t size = type.inner->bytes;
    const std::int64_t index = (offset < 0 ? offset - size + 1 : offset) / size;
    return "[" + std::to_string(index) + "]" + path_within(*type.inner, offset - index * size, bytes);
  }
  const Type::Member* member = type.member_at(offset);
  if (member == nullptr || bytes > member->type->bytes) return {};
  const bool is_shown = !member->name.empty() && !member->name.starts_with("__");
  return (is_shown ? "." + std::string(member->name) : "") +
         path_within(*member->type, offset - member->offset, bytes);
}

std::optional<Extent> piece_that_must_be_set(const Type& type, std::int64_t offset) {
  if (type.kind == Type::Kind::array && type.inner->bytes > 0) {
    const std::int64_t start = offset - offset % type.inner->bytes;
    auto piece = piece_that_must_be_set(*type.inner, offset - start);
    if (piece) piece->offset += start;
    return piece;
  }
  if (type.kind != Type::Kind::record) return Extent{offset, 1};
  const Type::Member* member = type.member_at(offset);
  if (member == nullptr || member->is_bit_field ||
      !piece_that_must_be_set(*member->type, offset - member->offset))
    return std::nullopt;
  return Extent{0, type.bytes};
}

std::string short_name(std::string_view symbol) {
  const std::unique_ptr<char, decltype(&std::free)> readable(
      symbol.starts_with("_Z") ? abi::__cxa_demangle(std::string(symbol).c_str(), nullptr, nullptr, nullptr)
                               : nullptr,
      std::free);
  const std::string_view full = readable ? readable.get() : symbol;
  std::size_t end = full.size();
  int depth = 0;
  for (std::size_t i = full.size(); i-- > 0;) {
    if (full[i] == ')' || full[i] == '>') ++depth;
    if (full[i] == '(' || full[i] == '<') --depth;
    if (depth == 0 && full[i] == '(' && end == full.size()) end = i;
    if (depth == 0 && (full[i] == ' ' || full[i] == ':')) return std::string(full.substr(i + 1, end - i - 1));
  }
  return std::string(full.substr(0, end));
}

}  // namespace gx::ptx
