#include "compute/labs/ldpc/curve_file.h"

#include <fmt/format.h>

#include <filesystem>

#include "compute/io/text/bad_cell.h"
#include "compute/io/text/notation.h"
#include "compute/io/text/numbers.h"
#include "compute/io/text/reader.h"

namespace gx::ldpc {
namespace {

using Field = double CurvePoint::*;

struct Column {
  const char* name;
  Field field;
  /// What other programs call it, in lower case and without punctuation, with a space on each side.
  std::string_view aliases;
};

constexpr std::array<Column, 6> columns{
    {{"ebn0_db", &CurvePoint::ebn0, " ebn0 ebno ebn0db ebnodb "},
     {"snr_db", &CurvePoint::snr, " snr snrdb esn0 esno esn0db esnodb "},
     {"bler", &CurvePoint::bler, " bler fer blockerrorrate frameerrorrate "},
     {"block_errors", &CurvePoint::errors, " blockerrors frameerrors "},
     {"blocks", &CurvePoint::blocks, " blocks frames numblocks "},
     {"bits_per_symbol", &CurvePoint::throughput, " bitspersymbol "}}};

const Column& column_of(NoiseAxis axis) { return columns.at(static_cast<std::size_t>(axis)); }

Field field_named(const std::string& heading) {
  std::string word = lowercase(heading);
  std::erase_if(word, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  for (const Column& column : columns) {
    if (column.aliases.find(' ' + word + ' ') != std::string_view::npos) return column.field;
  }
  return word.starts_with("bler") || word.ends_with("bler") ? &CurvePoint::bler : nullptr;
}

/// What each of a file's columns holds.
struct Layout {
  std::vector<std::string> headings;
  std::vector<Field> fields;
  Index first_row = 0;

  [[nodiscard]] Index count(Field field) const { return std::ranges::count(fields, field); }
};

Layout find_layout(const Cells& cells, NoiseAxis axis, Reader& reader) {
  const Column& noise = column_of(axis);
  for (Index i = 0; i < cells.size(); ++i) {
    Layout layout{cells.row(i).cells, {}, i + 1};
    if (layout.headings.size() == 2 && std::ranges::all_of(layout.headings, is_number) && i == 0) {
      reader.reading.notes.push_back(fmt::format("with no header, its columns are {} and bler", noise.name));
      return {{noise.name, "bler"}, {noise.field, &CurvePoint::bler}, 0};
    }
    std::ranges::transform(layout.headings, std::back_inserter(layout.fields), field_named);
    if (layout.count(&CurvePoint::bler) == 0 ||
        layout.count(&CurvePoint::ebn0) + layout.count(&CurvePoint::snr) == 0)
      continue;
    if (layout.count(noise.field) != 1) break;
    reader.skip(cells, 0, i, "a title");
    return layout;
  }
  throw InputError(fmt::format("it needs a header that names one column {} and another bler", noise.name));
}

/// A curve ends where its name changes, or where its noise starts again from the left.
void add_point(Curves& curves, const std::string& name, const CurvePoint& point, NoiseAxis axis) {
  const auto goes_on = [&](const Curve& curve) {
    const double last = curve.points.back().along(axis);
    return curve.name == name && (point.along(axis) >= last || last <= curve.points.front().along(axis));
  };
  if (curves.empty() || !goes_on(curves.back())) curves.push_back({name});
  curves.back().points.push_back(point);
}

class CurveReader {
 public:
  CurveReader(Cells cells, NoiseAxis axis, Reader& reader)
      : cells_(std::move(cells)), axis_(axis), reader_(reader), notation_(cells_.delimiter()) {
    settle_comments(cells_, reader);
    layout_ = find_layout(cells_, axis, reader);
    for (Index i = layout_.first_row; i < cells_.size(); ++i) {
      const Row row = cells_.row(i);
      for (const std::string& cell : row.cells) notation_.learn(cell, row.line);
    }
    mark_ = notation_.mark(reader);
  }

  /// A file may have several columns of rates. Files that were joined repeat their header.
  void read(std::size_t rates, Curves& curves) {
    const std::size_t names =
        std::ranges::find(layout_.headings, "curve", lowercase) - layout_.headings.begin();
    for (Index i = layout_.first_row; i < cells_.size(); ++i) {
      Row row = cells_.row(i);
      if (row.cells == layout_.headings) continue;
      row.cells.resize(layout_.headings.size());
      const CurvePoint point = point_in(row, rates);
      if (std::isnan(point.bler) || std::isnan(point.along(axis_))) {
        reader_.skip(cells_, i, i + 1, "no point");
        continue;
      }
      std::string name = names < row.cells.size() ? row.cells[names] : "";
      if (name.empty()) name = std::filesystem::path(reader_.reading.file).stem();
      if (name.empty()) name = "Your curve";
      add_point(curves, layout_.count(&CurvePoint::bler) > 1 ? name + ", " + layout_.headings[rates] : name,
                point, axis_);
    }
  }

  [[nodiscard]] const std::vector<Field>& fields() const { return layout_.fields; }

 private:
  [[nodiscard]] CurvePoint point_in(const Row& row, std::size_t rates) const {
    CurvePoint point;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      const Field field = layout_.fields[column];
      const std::string& cell = row.cells[column];
      const std::string& heading = layout_.headings[column];
      const bool is_rate = field == &CurvePoint::bler;
      if (field == nullptr || (is_rate && column != rates) || is_missing(cell)) continue;
      const double unit =
          is_rate && heading.find('%') != std::string::npos && !cell.ends_with('%') ? 0.01 : 1;
      const double value = unit * parse_real(notation_.plain(cell, mark_).value_or("")).value_or(INFINITY);
      if (is_rate ? value < 0 || value > 1 : std::abs(value) > 1e15)
        throw bad_cell(row.line, heading, cell, is_rate ? "a rate from 0 to 1" : "a number");
      point.*field = value;
    }
    return point;
  }

  Cells cells_;
  NoiseAxis axis_;
  Reader& reader_;
  Layout layout_;
  Notation notation_;
  char mark_ = '.';
};

template <NoiseAxis axis>
Data read_curves(Cells cells, Reader& reader) {
  CurveReader file(std::move(cells), axis, reader);
  Curves curves;
  for (std::size_t column = 0; column < file.fields().size(); ++column) {
    if (file.fields()[column] == &CurvePoint::bler) file.read(column, curves);
  }
  if (curves.empty()) throw InputError("it has no points");
  std::vector<double> numbers;
  std::map<std::string, int> namesakes;
  for (Curve& curve : curves) {
    if (const int number = ++namesakes[curve.name]; number > 1) curve.name += fmt::format(" ({})", number);
    std::ranges::sort(curve.points, {}, [](const CurvePoint& point) { return point.along(axis); });
    for (const CurvePoint& point : curve.points)
      numbers.insert(numbers.end(), {point.along(axis), point.bler});
  }
  reader.reading.shape = {std::ssize(numbers) / 2};
  reader.reading.noun = "point";
  Data data = make_data(Array::of(numbers), {column_of(axis).name, "bler"});
  data.table = std::move(curves);
  return data;
}

/// A file that is dropped on the window goes to the experiment whose axis its header names first.
template <NoiseAxis axis>
bool is_curve_file(const std::string& start) try {
  Reader reader;
  const Layout layout = find_layout(split_saved(start), axis, reader);
  const Field other = axis == NoiseAxis::snr ? &CurvePoint::ebn0 : &CurvePoint::snr;
  return layout.first_row > 0 &&
         std::ranges::find(layout.fields, column_of(axis).field) < std::ranges::find(layout.fields, other);
} catch (const InputError&) {
  return false;
}

}  // namespace

ParameterSpec overlay_parameter(NoiseAxis axis) {
  return {
      .name = "overlay",
      .label = "Curves to compare",
      .kind = ParameterKind::table,
      .help = fmt::format("Error curves to draw beside this one: a table that was saved from here, or "
                          "your own with the columns {} and bler.",
                          column_of(axis).name),
      .columns = {column_of(axis).name, "bler"},
      .read_table = axis == NoiseAxis::ebn0 ? read_curves<NoiseAxis::ebn0> : read_curves<NoiseAxis::snr>,
      .recognises = axis == NoiseAxis::ebn0 ? is_curve_file<NoiseAxis::ebn0> : is_curve_file<NoiseAxis::snr>};
}

Curves overlaid_curves(const Parameters& parameters) {
  if (!parameters.has("overlay")) return {};
  const Data& data = parameters.data("overlay");
  if (const auto* curves = std::any_cast<Curves>(&data.table)) return *curves;
  // A .npy file has only the two columns.
  Curve curve{std::filesystem::path(data.reading.file).stem()};
  for (Index row = 0; row < data.numbers.rows(); ++row) {
    CurvePoint point{.bler = data.numbers.at(2 * row + 1)};
    point.*field_named(data.columns.front()) = data.numbers.at(2 * row);
    if (std::isfinite(data.numbers.at(2 * row)) && point.bler >= 0 && point.bler <= 1)
      curve.points.push_back(point);
  }
  return {curve};
}

Sheet curves_sheet(const Curves& curves, NoiseAxis axis) {
  std::array order = columns;
  if (axis == NoiseAxis::snr) std::swap(order[0], order[1]);
  std::vector<std::pair<std::string, CurvePoint>> rows;
  for (const Curve& curve : curves) {
    for (const CurvePoint& point : curve.points) rows.emplace_back(curve.name, point);
  }
  Sheet sheet{{"curve"}, std::ssize(rows), [rows, order](Index row, std::size_t column) {
                if (column == 0) return rows[row].first;
                const double value = rows[row].second.*order.at(column - 1).field;
                return std::isnan(value) ? ""
                                         : fmt::format("{:.{}g}", value, value == std::trunc(value) ? 15 : 5);
              }};
  for (const Column& column : order) sheet.header.emplace_back(column.name);
  return sheet;
}

}  // namespace gx::ldpc
