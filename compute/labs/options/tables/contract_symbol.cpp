#include "compute/labs/options/tables/contract_symbol.h"

#include <regex>

#include "compute/core/text.h"
#include "compute/io/text/dates.h"
#include "compute/io/text/numbers.h"

namespace gx::options {

std::optional<Contract> parse_contract(const std::string& symbol) {
  static const std::regex clearing_house(R"([.\w:/^ -]*?(\d{6})([cp])(\d{8}|\d{1,5}(?:\.\d+)?)(?:-\w+)?)");
  static const std::regex coin_exchange(R"(([\w-]+)-(\d{1,2}[a-z]{3}\d\d|\d{6})-([\d.d]+)-([cp]))");
  // India's symbols, brokers' descriptions and Bloomberg's tickers, of which we take only the side.
  static const std::regex with_side(
      R"([a-z].*\d ?([cp])e|.*\d.* (call|put)|(call|put) .*\d.*|.*/\d+ ([cp])[\d.]+( \w+)?)");
  if (symbol.size() > 60) return std::nullopt;
  const std::string text = lowercase(symbol);
  std::smatch match;
  if (std::regex_match(text, match, clearing_house)) {
    // The full form has the strike in thousandths.
    const bool full = match.length(3) == 8 && parse_digits(match.str(3));
    return Contract{match[2] == "p", parse_real(match.str(3) + (full ? "e-3" : "")),
                    parse_date("20" + match.str(1))};
  }
  if (std::regex_match(text, match, coin_exchange)) {
    std::string strike = match[3];
    std::ranges::replace(strike, 'd', '.');
    const bool names_month = !parse_digits(match.str(2));
    // Deribit's options in dollars are named as in BTC_USDC.
    return Contract{
        match[4] == "p", parse_real(strike), parse_date((names_month ? "" : "20") + match.str(2)),
        (names_month && match.str(1).find('_') == std::string::npos) || match.str(1).ends_with("-usd")};
  }
  if (!std::regex_match(text, match, with_side)) return std::nullopt;
  return Contract{match.format("$1$2$3$4").starts_with('p')};
}

std::optional<int> parse_side(const std::string& cell) {
  const std::string word = lowercase(cell);
  const std::array<std::string, 2> names{"call", "put"};
  for (int side = 0; side < 2; ++side) {
    const std::string& name = names.at(side);
    for (const std::string& spelling : {name, name.substr(0, 1), name.substr(0, 1) + "e", name + "s",
                                        name + " option", "european " + name}) {
      if (word == spelling) return side;
    }
  }
  return std::nullopt;
}

}  // namespace gx::options
