#include "compute/io/data/bits.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <optional>

#include "compute/core/errors.h"
#include "compute/core/text.h"
#include "compute/io/data/table.h"

namespace gx {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::string_view hex_digits = "0123456789abcdef";

Words words_in(std::string_view text) {
  constexpr std::string_view gaps = " \t\r\n,:;[]{}'\"";
  // What a C declaration has before its list.
  if (const std::size_t brace = text.substr(0, 200).find("= {"); brace != std::string_view::npos)
    text.remove_prefix(brace + 1);
  Words words;
  for (std::size_t end = 0, start = 0;
       (start = text.find_first_not_of(gaps, end)) != std::string_view::npos;) {
    end = std::min(text.find_first_of(gaps, start), text.size());
    words.push_back(text.substr(start, end - start));
  }
  return words;
}

bool all_of_letters(const Words& words, std::string_view letters, std::string_view prefix = {}) {
  return std::ranges::all_of(words, [&](std::string_view word) {
    return word.starts_with(prefix) &&
           word.find_first_not_of(letters, prefix.size()) == std::string_view::npos;
  });
}

bool holds_only(const Array& numbers, double low, double high) {
  for (Index i = 0; i < numbers.size(); ++i) {
    if (!(numbers.at(i) >= low && numbers.at(i) <= high) || numbers.at(i) != std::trunc(numbers.at(i)))
      return false;
  }
  return true;
}

Data as_bits(const Array& numbers, Reader& reader) {
  Array bits(ElementType::u8, numbers.shape());
  std::array<Index, 3> counts{};
  for (Index i = 0; i < bits.size(); ++i) {
    bits.writable<std::uint8_t>()[i] = numbers.at(i) == 1 ? 1 : 0;
    ++counts.at(static_cast<std::size_t>(numbers.at(i) + 1));
  }
  const auto [fillers, zeros, ones] = counts;
  if (fillers > 0 && zeros == 0 && ones > 0)
    throw InputError(
        "it has only 1 and -1, as symbols do; write bits as 0 and 1, and only a filler bit as -1");
  if (fillers > 0)
    reader.reading.notes.push_back(counted(static_cast<double>(fillers), "filler bit") +
                                   ", written -1, taken as 0");
  reader.reading.noun = "bit";
  return make_data(std::min(bits.rows(), bits.columns()) > 1 ? bits : bits.reshaped({bits.size()}), {"bit"});
}

/// "0x5, 0xc3" is two bytes, since a program that prints numbers drops their leading zeros. But hex that is
/// only set in groups may end in a short one.
std::size_t padded_width(const Words& digits, bool prefixed) {
  if (digits.size() < 2) return 0;
  const std::size_t widest = std::ranges::max(digits, {}, &std::string_view::size).size();
  const bool grouped = std::all_of(digits.begin(), digits.end() - 1,
                                   [&](std::string_view word) { return word.size() == widest; });
  if (widest <= 2) return prefixed || !grouped ? 2 : 0;
  return prefixed && !grouped && widest <= 16 ? std::bit_ceil(widest) : 0;
}

Data read_hex(const std::string& text, Words words, Reader& reader) {
  const bool prefixed =
      std::ranges::all_of(words, [](std::string_view word) { return word.starts_with("0x"); });
  for (std::string_view& word : words) word.remove_prefix(word.starts_with("0x") ? 2 : 0);
  const std::size_t width = padded_width(words, prefixed);
  std::vector<std::uint8_t> digits;
  for (const std::string_view word : words) {
    digits.insert(digits.end(), std::max(width, word.size()) - word.size(), 0);
    for (const char& letter : word) {
      digits.push_back(static_cast<std::uint8_t>(hex_digits.find(letter)));
      if (digits.back() < 16) continue;
      const std::size_t place = &letter - text.data();
      throw InputError(
          fmt::format("character {}, at the start of {}, is not a hex digit (0-9, a-f); for plain bytes, "
                      "write text:WORDS or file:PATH",
                      place + 1, in_quotes(text.substr(place))));
    }
  }
  if (std::ranges::any_of(words, [&](std::string_view word) { return word.size() < width; }))
    reader.reading.notes.push_back(fmt::format("short numbers got zeros in front, up to {} digits", width));
  reader.reading.noun = "hex digit";
  return make_data(Array::of(digits));
}

/// Hex that has only 0 and 1 is nearly all zeros, or a pattern that somebody typed.
bool looks_like_bits(const std::string& run, bool saved) {
  const auto ones = static_cast<std::size_t>(std::ranges::count(run, '1'));
  const bool pattern = !saved && run.size() > 4 && run.starts_with(run.substr(4));
  return run.size() >= (saved ? 8U : 16U) && 8 * std::min(ones, run.size() - ones) >= run.size() && !pattern;
}

/// "72 101 108": bytes in hex never have three digits.
bool looks_like_decimal(const Words& words) {
  const auto is_byte = [](std::string_view word) {
    return word.size() == 1 || (word[0] != '0' && (word.size() == 2 || (word.size() == 3 && word <= "255")));
  };
  return words.size() > 2 && all_of_letters(words, "0123456789") && std::ranges::all_of(words, is_byte) &&
         std::ranges::count(words, 3U, &std::string_view::size) > 0;
}

/// Bits under a header, beside row numbers, or written as 1.0. Nothing if it is not that.
std::optional<Array> bits_in_table(const std::string& text, Reader& reader) {
  for (const char* dropped : {"false", "true"}) {
    try {
      Reader trial({{"header", dropped}, {"row_labels", dropped}}, true);
      Array numbers = read_saved_numbers(text, true, trial).numbers;
      if (numbers.size() < 8 || !holds_only(numbers, -1, 1)) continue;
      reader.reading.skipped = trial.reading.skipped;
      return numbers;
    } catch (const InputError&) {
      continue;
    }
  }
  return std::nullopt;
}

/// Nothing, unless the words are all 0s and 1s, and those are bits.
std::optional<Array> bits_in_runs(const Words& words, bool saved, const Reader& reader) {
  const bool literals = !words.empty() && words[0].size() >= 10 && all_of_letters(words, "01", "0b");
  if (!literals && !all_of_letters(words, "01")) return std::nullopt;
  std::string run;
  for (const std::string_view word : words) run += word.substr(literals ? 2 : 0);
  const bool apart = words.size() > 1 && run.size() == words.size();
  const std::string doubt = fmt::format(
      "its {} digits are all 0 or 1, so they could be bits or hex; give digits=bits or digits=hex",
      run.size());
  if (!literals && !apart && reader.told("digits") != "bits" &&
      !(looks_like_bits(run, saved) && reader.ask("digits", doubt) == "bits"))
    return std::nullopt;
  std::vector<std::uint8_t> bits(run.size());
  std::ranges::transform(run, bits.begin(), [](char digit) { return digit - '0'; });
  return Array::of(bits);
}

}  // namespace

Data read_digits(const std::string& text, bool saved, Reader& reader) {
  const std::string lower = lowercase(text);
  const Words words = words_in(lower);
  std::string kind = reader.told("digits");
  if (kind.empty() || kind == "bits") {
    // As a number, a run such as 01 would lose a digit.
    const bool has_runs = all_of_letters(words, "01") &&
                          std::ranges::any_of(words, [](std::string_view word) { return word.size() > 1; });
    if (const auto bits = has_runs ? std::nullopt : bits_in_table(text, reader))
      return as_bits(*bits, reader);
    if (const auto bits = bits_in_runs(words, saved, reader)) return as_bits(*bits, reader);
    if (kind == "bits")
      throw InputError("it has more than 0, 1 and the -1 of a filler, so it is not bits", "digits");
    if (looks_like_decimal(words))
      kind = reader.ask(
          "digits", "its numbers could be bytes in decimal; give digits=decimal if so, or else digits=hex");
  }
  if (kind != "decimal") return read_hex(lower, words, reader);
  return digits_of_array(read_typed_numbers(fmt::to_string(fmt::join(words, " ")), true, reader).numbers,
                         reader);
}

Data digits_of_array(const Array& numbers, Reader& reader) {
  if (holds_only(numbers, -1, 1) && reader.told("digits") != "decimal") return as_bits(numbers, reader);
  if (!holds_only(numbers, 0, 255)) throw InputError("its numbers are neither bits nor bytes from 0 to 255");
  const Array bytes = numbers.converted(ElementType::u8);
  return digits_of_bytes({bytes.data<char>(), static_cast<std::size_t>(bytes.size())}, reader);
}

Data digits_of_bytes(std::string_view bytes, Reader& reader) {
  std::vector<std::uint8_t> digits;
  for (const unsigned char byte : bytes)
    digits.insert(digits.end(), {static_cast<std::uint8_t>(byte / 16), static_cast<std::uint8_t>(byte % 16)});
  reader.reading.noun = "byte";
  reader.reading.shape = {std::ssize(bytes)};
  return make_data(Array::of(digits));
}

}  // namespace gx
