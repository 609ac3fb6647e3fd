#include "compute/simulator/ptx/dwarf.h"

#include <dwarf.h>

namespace gx::ptx {
namespace {

class Reader {
 public:
  explicit Reader(const Section& section) : section_(section) {}

  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] bool at_end() const { return offset_ >= section_.bytes.size(); }

  std::uint64_t fixed(int bytes) {
    std::uint64_t value = 0;
    for (int i = 0; i < bytes; ++i) value |= std::uint64_t{section_.bytes.at(offset_++)} << (8 * i);
    return value;
  }

  std::uint64_t variable() {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      const std::uint64_t byte = fixed(1);
      if (shift < 64) value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  }

  Entry::Value value(std::uint64_t form) {
    switch (form) {
      case DW_FORM_flag_present:
        return {1};
      case DW_FORM_data1:
      case DW_FORM_flag:
        return {fixed(1)};
      case DW_FORM_data2:
        return {fixed(2)};
      case DW_FORM_addr:
      case DW_FORM_ref_addr:
      case DW_FORM_data8:
        return {fixed(8)};
      case DW_FORM_sdata:
      case DW_FORM_udata:
        return {variable()};
      case DW_FORM_string:
        return text();
      case DW_FORM_block1:
        return location(fixed(1));
      case DW_FORM_block2:
        return location(fixed(2));
      case DW_FORM_block:
      case DW_FORM_exprloc:
        return location(variable());
      default:
        return {fixed(4)};
    }
  }

 private:
  Entry::Value text() {
    const std::size_t start = offset_;
    while (fixed(1) != 0) continue;
    return {.text = {reinterpret_cast<const char*>(&section_.bytes[start]), offset_ - start - 1}};
  }

  /// Unoptimised code has only a symbol, an offset, or their sum.
  Entry::Value location(std::uint64_t length) {
    const std::size_t end = offset_ + length;
    Entry::Value result;
    while (offset_ < end) {
      const std::uint64_t operation = fixed(1);
      if (operation == DW_OP_plus_uconst) {
        result.number += variable();
      } else if (operation == DW_OP_addr && section_.symbols.contains(offset_)) {
        result.text = section_.symbols.at(offset_);
        fixed(8);
      } else {
        result = {};
        break;
      }
    }
    offset_ = end;
    return result;
  }

  const Section& section_;
  std::size_t offset_ = 0;
};

struct Abbreviation {
  std::uint64_t tag = 0;
  bool has_children = false;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> forms;
};

std::map<std::uint64_t, Abbreviation> read_abbreviations(Reader reader) {
  std::map<std::uint64_t, Abbreviation> all;
  while (const std::uint64_t code = reader.variable()) {
    Abbreviation& each = all[code] = {reader.variable(), reader.fixed(1) != 0};
    while (const std::uint64_t attribute = reader.variable())
      each.forms.emplace_back(attribute, reader.variable());
    reader.variable();
  }
  return all;
}

}  // namespace

std::map<std::uint64_t, Entry> read_entries(const Module& module) {
  std::map<std::uint64_t, Entry> entries;
  if (!module.sections.contains(".debug_info")) return entries;
  const auto abbreviations = read_abbreviations(Reader(module.sections.at(".debug_abbrev")));
  Reader reader(module.sections.at(".debug_info"));
  for (const int header_field : {4, 2, 4, 1}) reader.fixed(header_field);
  std::vector<Entry*> parents;
  while (!reader.at_end()) {
    const std::size_t offset = reader.offset();
    const std::uint64_t code = reader.variable();
    if (code == 0) {
      if (!parents.empty()) parents.pop_back();
      continue;
    }
    const Abbreviation& layout = abbreviations.at(code);
    Entry& entry = entries[offset] = {layout.tag};
    for (const auto& [attribute, form] : layout.forms) entry.attributes[attribute] = reader.value(form);
    if (!parents.empty()) parents.back()->children.push_back(offset);
    if (layout.has_children) parents.push_back(&entry);
  }
  return entries;
}

}  // namespace gx::ptx
