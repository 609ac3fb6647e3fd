#include "compute/io/text/csv.h"

#include <fmt/format.h>

#include "compute/io/text/cells.h"

namespace gx {
namespace {

void write_sheet(const Sheet& sheet, const Sink& sink) {
  sink(csv_line(sheet.header));
  std::vector<std::string> cells(sheet.header.size());
  for (Index row = 0; row < sheet.rows; ++row) {
    for (std::size_t column = 0; column < cells.size(); ++column) cells[column] = sheet.cell(row, column);
    sink(csv_line(cells));
  }
}

}  // namespace

std::string csv_line(const std::vector<std::string>& cells) {
  std::string line;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) line += ',';
    // Readers guess the delimiter and skip a blank line, and ours takes one that starts with # for a comment.
    const bool needs_quotes = cell.find_first_of(",;|\t\"\r\n") != std::string::npos ||
                              cell.starts_with('#') || (cell.empty() && cells.size() == 1);
    if (needs_quotes) line += '"';
    if (looks_like_formula(cell)) line += '\'';
    for (const char letter : cell) line.append(letter == '"' ? 2 : 1, letter);
    if (needs_quotes) line += '"';
  }
  return line + "\r\n";
}

void write_output_csv(const OutputValue& value, const Sink& sink) {
  if (const auto* array = std::get_if<Array>(&value)) {
    const Index count = array->size();
    for (Index i = 0; i < count; ++i)
      sink(array->text_at(i) + ((i + 1) % array->columns() == 0 ? "\r\n" : ","));
  } else if (const auto* hex = std::get_if<Hex>(&value)) {
    const Index width = hex->bytes.columns();
    for (Index row = 0; row < hex->bytes.rows(); ++row) {
      sink(hex_text(hex->bytes.data<std::uint8_t>() + row * width, width) + "\r\n");
    }
  } else if (const auto* fields = std::get_if<Fields>(&value)) {
    for (const auto& [name, field] : *fields) sink(csv_line({name, to_text(field)}));
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    sink(csv_line({*text}));
  } else if (const auto* list = std::get_if<WithGaps>(&value)) {
    for (Index i = 0; i < list->numbers.size(); ++i) sink(csv_line({list->text_at(i)}));
  } else if (const auto* remarks = std::get_if<Remarks>(&value)) {
    for (Index i = 0; i < remarks->count; ++i) sink(csv_line({remarks->at(i)}));
  } else if (const auto* sheet = std::get_if<Sheet>(&value)) {
    write_sheet(*sheet, sink);
  }
}

std::string hex_text(const std::uint8_t* bytes, Index count) {
  return fmt::format("{:02x}", fmt::join(bytes, bytes + count, ""));
}

}  // namespace gx
