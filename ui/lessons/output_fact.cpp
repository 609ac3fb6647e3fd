#include "ui/lessons/output_fact.h"

#include "compute/core/text.h"
#include "compute/io/text/numbers.h"
#include "ui/drawing/canvas.h"

namespace gx::ui {
namespace {

constexpr Index longest_quote = 32;

Finding element(const Array& array, Index index) {
  const double value = array.at(index);
  const bool whole = !is_float(array.type()) || (value == std::trunc(value) && std::abs(value) < 1e15);
  return {true, whole ? qt(format_count(value)).replace('-', u'−') : short_number(value, 4), value};
}

Finding find_in_array(const Array& array, const std::vector<std::string>& place) {
  if (place.empty() && array.size() != 1) {
    QString text;
    for (Index i = 0; i < std::min(array.size(), longest_quote); ++i) {
      const bool starts_row = array.shape().size() > 1 && i % array.columns() == 0;
      text += (i == 0 ? "" : starts_row ? "; " : " ") + element(array, i).text;
    }
    return {true, "[" + text + (array.size() > longest_quote ? " …]" : "]")};
  }
  if (!place.empty() && place.size() != array.shape().size())
    return {.text = qt("it takes " + counted(static_cast<double>(array.shape().size()), "position"))};
  Index offset = 0;
  for (std::size_t axis = 0; axis < place.size(); ++axis) {
    const Index length = array.shape()[axis];
    const Index index = parse_digits(place[axis]).value_or(length);
    if (index >= length || index < -length) return {.text = qt("there is no element " + place[axis])};
    offset = offset * length + (index + length) % length;
  }
  return element(array, offset);
}

}  // namespace

Finding find_output(const Result& result, const std::string& name, const std::vector<std::string>& place) {
  const std::vector<Output> outputs = result.outputs();
  const auto output = std::ranges::find(outputs, name, &Output::name);
  if (output == outputs.end()) return {.text = qt("there is no output " + name)};
  const OutputValue value = output->value();
  if (const auto* array = std::get_if<Array>(&value)) return find_in_array(*array, place);
  if (const auto* gaps = std::get_if<WithGaps>(&value)) return find_in_array(gaps->numbers, place);
  if (const auto* sentence = std::get_if<std::string>(&value)) return {true, qt(*sentence)};
  if (const auto* hex = std::get_if<Hex>(&value)) {
    const QByteArray bytes(hex->bytes.data<char>(), std::min(hex->bytes.size(), longest_quote / 2));
    return {true, QString(bytes.toHex()) + (bytes.size() < hex->bytes.size() ? "…" : "")};
  }
  if (const auto* fields = std::get_if<Fields>(&value); fields != nullptr && place.size() == 1) {
    const auto field = std::ranges::find(*fields, place.front(), &Fields::value_type::first);
    if (field == fields->end()) return {.text = qt(name + " has no " + place.front())};
    const std::string text = to_text(field->second);
    return {true, qt(text), parse_real(text).value_or(NAN)};
  }
  return {.text = qt(name + " cannot be quoted whole")};
}

}  // namespace gx::ui
