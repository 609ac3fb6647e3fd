#include "compute/io/text/dates.h"

#include <fmt/format.h>

#include <chrono>
#include <ctime>

#include "compute/core/text.h"
#include "compute/io/text/reader.h"

namespace gx {

void DateOrder::learn(const std::string& cell, Index line) {
  const auto by_day = parse_date(cell, true);
  const auto by_month = parse_date(cell, false);
  lead_ += (by_day ? 1 : 0) - (by_month ? 1 : 0);
  if (unclear_.empty() && by_day != by_month) unclear_ = fmt::format("line {}: {}", line, in_quotes(cell));
}

bool DateOrder::is_day_first(const Reader& reader) const {
  const std::string order =
      matters() && lead_ == 0
          ? reader.ask("dates", unclear_ + " could be either date; give dates=day-first or dates=month-first")
          : reader.told("dates");
  return order.empty() ? lead_ >= 0 : order == "day-first";
}

std::optional<Index> parse_date(const std::string& text, bool day_first) {
  const std::size_t lead = std::min(text.find_first_not_of("0123456789"), text.size());
  // A spreadsheet counts days from the end of 1899.
  if (lead == 5 && text.size() == 5 && text >= "30000" && text < "80000") return std::stoll(text) - 25569;
  std::vector<const char*> formats{"%d %b %Y", "%b %d %Y", "%a %b %d %Y", "%a %d %b %Y"};
  if (lead == 4) formats = {"%Y %m %d", "%Y %b %d"};
  if (lead == 8) formats = {"%Y%m%d"};
  if (lead == 1 || lead == 2) formats.push_back(day_first || text[lead] == '.' ? "%d %m %Y" : "%m %d %Y");
  std::string spaced = text.substr(0, 64);
  const auto is_gap = [](char letter) {
    return std::string_view("-/.,\u00A0").find(letter) != std::string_view::npos;
  };
  // "1.2025" must not pass for 1 2 025.
  if (lead != 8 && std::ranges::count_if(spaced, is_gap) < 2 &&
      std::ranges::none_of(spaced, [](unsigned char letter) { return std::isalpha(letter); }))
    return std::nullopt;
  std::ranges::replace_if(spaced, is_gap, ' ');

  for (const char* format : formats) {
    std::tm parts{};
    const char* rest = strptime(spaced.c_str(), format, &parts);
    if (rest == nullptr || std::isdigit(static_cast<unsigned char>(*rest)) != 0) continue;
    const int year = parts.tm_year + 1900;
    const auto date = std::chrono::year(year < 100 ? year + 2000 : year) / (parts.tm_mon + 1) / parts.tm_mday;
    if (date.ok() && date.year() >= std::chrono::year(1900))
      return std::chrono::sys_days(date).time_since_epoch().count();
  }
  return std::nullopt;
}

std::string date_text(Index day) {
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(day))};
  return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

}  // namespace gx
