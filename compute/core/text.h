#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gx {

std::string_view trimmed(std::string_view text);
std::string lowercase(std::string_view text);
/// Every piece between separators, trimmed, empty ones included.
std::vector<std::string> split(std::string_view text, char separator);
/// The pieces between blanks.
std::vector<std::string> words_of(std::string_view text);
/// With `after` in the place of each `before`.
std::string replaced(std::string text, std::string_view before, std::string_view after);
/// The user's text in quotes, cut short if it is long, with unprintable bytes replaced.
std::string in_quotes(std::string_view text);
/// "a, b or c"
std::string listed(const std::vector<std::string>& words, std::string_view conjunction = "or");
/// Says that `given` names no `kind`, guesses what was meant, and lists the right names.
std::string unknown_name(std::string_view kind, std::string_view given,
                         const std::vector<std::string>& known);

/// "1,048,576"
std::string format_count(double count);
/// "1 block", "1,024 blocks"
std::string counted(double count, std::string_view noun);
/// Three significant digits with an SI prefix: "12.4 µs", "2.9 TB/s".
std::string format_si(double value, std::string_view unit);
std::string format_time(double milliseconds);
/// "81%", "2.5%" or "under 0.1%"
std::string format_share(double share);
/// "1.5 GiB"
std::string format_bytes(double bytes);

}  // namespace gx
