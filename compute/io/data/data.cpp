#include "compute/io/data/data.h"

#include <fmt/format.h>

#include <filesystem>
#include <mutex>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/data/bits.h"
#include "compute/io/data/npy.h"
#include "compute/io/data/table.h"
#include "compute/io/data/text_formats.h"
#include "compute/io/text/files.h"

namespace gx {
namespace {

Data shape_as(const ParameterSpec& spec, const Data& read) {
  const Array& numbers = read.numbers;
  const bool is_list = spec.kind == ParameterKind::list;
  if (is_list && numbers.rows() > 1 && numbers.columns() > 1) {
    throw InputError(fmt::format(
        "there are {} rows of {} numbers; give one row or one column{}", numbers.rows(), numbers.columns(),
        numbers.columns() == 2 ? ", or decimal=comma if they are halves of one" : ""));
  }
  if (!is_list && numbers.size() == 0) throw InputError("there are no numbers; give " + spec.expectation());
  const Shape as_matrix = numbers.shape().size() == 2 ? numbers.shape() : Shape{1, numbers.size()};
  Data data = make_data(numbers.reshaped(is_list ? Shape{numbers.size()} : as_matrix));
  data.rounded = read.rounded;
  return data;
}

/// With no header, its columns are the table's own, in their order.
Data npy_table(const ParameterSpec& spec, const Array& numbers) {
  const Array matrix = numbers.shape().size() == 2 ? numbers : numbers.reshaped({1, numbers.size()});
  if (matrix.columns() != std::ssize(spec.columns) || matrix.size() == 0) {
    throw InputError(fmt::format("there are {} columns; give {}, in that order", matrix.columns(),
                                 listed(spec.columns, "and")));
  }
  return make_data(matrix, spec.columns);
}

Data read_npy(const ParameterSpec& spec, const std::string& bytes, Reader& reader) {
  const Array numbers = parse_npy(bytes);
  reader.reading.format = ".npy";
  if (spec.kind == ParameterKind::hex) return digits_of_array(numbers, reader);
  Data data = spec.kind == ParameterKind::table ? npy_table(spec, numbers) : shape_as(spec, {numbers});
  data.typed = true;
  return data;
}

Data read_text(const ParameterSpec& spec, std::string text, bool saved, Reader& reader) {
  if (saved && trimmed(text).empty()) throw InputError("the file is empty");
  if (spec.kind == ParameterKind::hex) return read_digits(text, saved, reader);
  if (spec.kind == ParameterKind::table) {
    Cells cells = saved && !has_typed_rows(text) ? split_saved(std::move(text)) : split_typed(text, reader);
    if (saved) reader.reading.format = cells.format();
    return spec.read_table(std::move(cells), reader);
  }
  const bool is_list = spec.kind == ParameterKind::list;
  // A list with a range holds a few small whole numbers, so "0,2" is two of them.
  if (is_list && spec.range.max > spec.range.min) std::ranges::replace(text, ',', ' ');
  if (!saved) return shape_as(spec, read_typed_numbers(text, is_list, reader));
  const Data numbers = read_saved_numbers(std::move(text), is_list, reader);
  return shape_as(spec, numbers);
}

bool is_pasted(const std::string& text) { return text.find_first_of("\t\r\n") != std::string::npos; }

Data read_any(const ParameterSpec& spec, const std::string& text, Reader& reader) {
  if (spec.kind == ParameterKind::hex && text.starts_with("text:"))
    return digits_of_bytes(text.substr(5), reader);
  if (reader.reading.file.empty())
    return read_text(spec, is_saved(text) ? decode_text(text) : text, is_saved(text), reader);
  std::string bytes = read_file(reader.reading.file);
  if (!text.starts_with('@')) return digits_of_bytes(bytes, reader);
  if (is_npy(bytes)) return read_npy(spec, bytes, reader);
  bytes = decode_text(bytes);
  return read_text(spec, std::move(bytes), true, reader);
}

/// What has been read from a file is kept for as long as anything holds it.
Data read_once(const std::string& key, const std::function<Data()>& read) {
  static std::mutex mutex;
  static std::map<std::string, std::weak_ptr<const Data>> kept;
  std::unique_lock lock(mutex);
  std::shared_ptr<const Data> original = kept[key].lock();
  if (!original) {
    lock.unlock();  // a long file must not hold up another thread's
    original = std::make_shared<const Data>(read());
    lock.lock();
    std::erase_if(kept, [](const auto& entry) { return entry.second.expired(); });
    kept[key] = original;
  }
  Data data = *original;
  data.original = original;
  return data;
}

}  // namespace

std::string file_mark(const ParameterSpec& spec, const std::string& text) {
  if (spec.is_data() && text.starts_with('@') && !is_pasted(text)) return "@";
  return spec.kind == ParameterKind::hex && text.starts_with("file:") ? "file:" : "";
}

bool is_saved(const std::string& text) { return text.starts_with('@') || is_pasted(text); }

Data parse_data(const ParameterSpec& spec, const std::string& text, Reader reader) try {
  if (const std::string mark = file_mark(spec, text); !mark.empty())
    reader.reading.file = text.substr(mark.size());
  const auto read = [&] {
    Data data = read_any(spec, text, reader);
    data.reading = reader.reading;
    if (data.reading.shape.empty()) data.reading.shape = data.numbers.shape();
    return data;
  };
  const std::string stamp = file_stamp(reader.reading.file);
  if (stamp.empty()) return read();
  std::string key = fmt::format("{} {} {} {} {}", stamp, static_cast<int>(spec.kind),
                                fmt::join(spec.columns, ","), reader.is_one_of_several(), text);
  for (const auto& [name, word] : reader.settings()) key += fmt::format("\n{}={}", name, word);
  return read_once(key, read);
} catch (const InputError& error) {
  std::error_code ignored;
  const bool forgot_mark = std::filesystem::is_regular_file(text, ignored);
  const bool names_file = text.starts_with('@') && !std::string_view(error.what()).starts_with("cannot read");
  throw InputError(spec.name + (names_file ? "=" + text : "") + ": " +
                       (forgot_mark ? "to read that file, write @" + text : error.what()),
                   error.parameter().empty() ? spec.name : error.parameter());
}

}  // namespace gx
