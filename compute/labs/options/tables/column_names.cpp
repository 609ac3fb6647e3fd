#include "compute/labs/options/tables/column_names.h"

#include <regex>

#include "compute/core/text.h"

namespace gx::options {
namespace {

struct Name {
  Role role;
  std::regex pattern;
  std::optional<double> divisor;
};

/// Plain titles, the surest first.
const std::vector<Name>& names() {
  using enum Role;
  const auto name = [](Role role, const char* pattern, std::optional<double> divisor = {}) {
    return Name{role, std::regex(pattern), divisor};
  };
  static const std::vector<Name> all{
      name(spot, "spot"),
      name(spot, "s0?"),
      name(spot, "spotprice"),
      name(spot,
           "(underlying|undl?|ul)(spot|stock|asset|index)?(price|px|last|value|spot|mid|close)|undrlygpric"),
      name(spot, "underlying|underlier"),
      name(spot, "(current|initial)?(stock|share|asset|index|spot|current)(price|px|level)|stock"),
      name(strike, "strike"),
      name(strike, "k"),
      name(strike, "strike(price|pr|px)|exercise(price)?|strkpric"),
      name(years, "years", 1),
      name(years, "t"),
      name(years, "time"),
      name(years, "time(to|till|until)(expiry|expiration|exp|maturity)|timeleft|tt[em]|tau"),
      name(years, "(years|yrs)((to|till|until)(expiry|expiration|exp|maturity)|left)?|yearfrac(tion)?", 1),
      name(years, "(calendar)?days((to|till|until)(expiry|expiration|exp|maturity)|left|remaining)?|dt[em]",
           365),
      name(years, "months((to|till|until)(expiry|expiration|exp|maturity))?", 12),
      name(years, "expiry|expiration|maturity|tenor|term"),
      name(rate, "rate"),
      name(rate, "r"),
      name(rate, "(annual|domestic)?(interest|int|riskfree|riskless|rf|riskfreeinterest)(rate)?|rfr|ir"),
      name(dividend, "dividend"),
      name(dividend, "q"),
      name(dividend, "(annual|continuous|cont)?(div|dividend|dvd)s?(yield|yld|rate)|dy"),
      name(dividend, "divs?|dividends|foreign(interest)?rate"),
      name(dividend, "yield"),
      name(expiry, "(expiry|expiration|expire|exp|maturity)(date|dt)?|exdate|expires|xprydt"),
      name(date, "(quote|valuation|pricing|value|asof|data)(date|day|datetime)|asof|date"),
      name(date, "(trade|trading)date|traddt|timestamp"),
      name(side, "side"),
      name(side, "(option|opt|contract)?(type|typ|kind|right|flag)|optntp"),
      name(side, "(cp|pc|callput|putcall|callorput|putorcall)(flag|ind|indicator|type)?"),
      name(volatility, "volatility"),
      name(volatility, "sigma"),
      name(volatility,
           "(implied|impl|imp|annual|annuali[sz]ed|historical|hist)+(volatility|vol)|iv|ivol|midiv"),
      name(volatility, "markiv", 100),
      name(volatility, "vol"),
      name(price, "price"),
      name(price, "(option|opt|market)?premium"),
      name(price, "(option|opt|market|mkt|quoted|observed)(price|px|value)|px|quote"),
      name(price, "mid(price|px|point)?"),
      name(price, "value"),
      name(bid, "(best)?bid(price|px)?"),
      name(ask, "(best)?(ask|offer)(price|px)?"),
      name(last, "last(price|px|sale|trade|tradedprice|tradeprice)?|ltp"),
      name(last, "close(price)?|closingprice|clspric"),
      name(mark, "(mark|settle|settlement)(price|pr)?")};
  return all;
}

/// Units that may end a title, or stand in brackets after it.
const std::vector<Name>& units() {
  using enum Role;
  static const std::vector<Name> all{
      {rate, std::regex("(in)?(percent|percentage|pct)(pa|peryear)?$"), 100},
      {rate, std::regex("(in)?(bps?|basispoints)$"), 10'000},
      {rate, std::regex("(decimal|fraction|annual|annuali[sz]ed|pa|peryear)$"), {}},
      {years, std::regex("(in)?(years?|yrs?|y)$"), 1},
      {years, std::regex("(in)?(months?)$"), 12},
      {years, std::regex("(in)?(weeks?)$"), 365.0 / 7},
      {years, std::regex("(in)?(calendar)?(days?|d)$"), 365},
      {spot, std::regex("(in)?(usd|eur|gbp|inr|jpy|chf|rs|dollars?|currency)$"), {}}};
  return all;
}

/// The role that stands for those with the same unit.
Role kind_of(Role role) {
  if (role == Role::rate || role == Role::dividend || role == Role::volatility) return Role::rate;
  return role <= Role::strike || role >= Role::price ? Role::spot : role;
}

std::vector<Meaning> named(const std::string& plain) {
  std::vector<Meaning> meanings;
  for (const Name& name : names()) {
    if (std::regex_match(plain, name.pattern))
      meanings.push_back({name.role, static_cast<int>(&name - names().data()), name.divisor});
  }
  return meanings;
}

std::vector<Meaning> with_unit(const std::string& plain) {
  std::vector<Meaning> meanings = named(plain);
  for (const Name& unit : units()) {
    std::smatch match;
    if (!meanings.empty() || !std::regex_search(plain, match, unit.pattern)) continue;
    for (Meaning meaning : named(match.prefix())) {
      if (unit.divisor) meaning.divisor = unit.divisor;
      if (kind_of(meaning.role) == unit.role) meanings.push_back(meaning);
    }
  }
  return meanings;
}

/// Brackets may hold words that change nothing, as in "Strike (K)" or "Rate (continuous, %)".
std::string without_remarks(const std::string& title) {
  static const std::regex remark(
      R"(\b([kqrstx]0?|sigma|tau|continuous(ly)?|compounded|annual(i[sz]ed)?|per (year|annum)|p\.?a|decimal|implied|[ymd/.-]{6,})\b)");
  const std::size_t bracket = std::min(title.find_first_of("(["), title.size());
  return title.substr(0, bracket) + std::regex_replace(title.substr(bracket), remark, "");
}

}  // namespace

std::string plain_title(const std::string& title) {
  std::string plain;
  // pandas ends a name that comes again with ".1".
  for (const char letter : lowercase(title.substr(0, title.size() - (title.ends_with(".1") ? 2 : 0)))) {
    if (letter == '%') plain += "percent";
    if (letter == '$') plain += "usd";
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0) plain += letter;
  }
  for (const char* sign : {"€", "£", "¥", "₹"})
    plain += title.find(sign) != std::string::npos ? "currency" : "";
  return plain;
}

std::vector<Meaning> meanings_of(const std::string& title) {
  if (title.size() > 80) return {};
  const std::string plain = plain_title(title);
  std::vector<Meaning> meanings = with_unit(plain);
  if (meanings.empty()) meanings = with_unit(plain_title(without_remarks(lowercase(title))));
  static const std::regex sided("(calls?|puts?|ce|pe|c|p)(.*)|(.*?)(call|put|ce|pe)");
  std::smatch match;
  if (!meanings.empty() || !std::regex_match(plain, match, sided)) return meanings;
  const std::string side = match.str(1) + match.str(4);
  const std::string rest = match.str(2) + match.str(3);
  for (Meaning meaning : with_unit(rest.empty() && side.size() > 2 ? "price" : rest)) {
    meaning.side = side[0] == 'p' ? 1 : 0;
    if (meaning.role >= Role::volatility) meanings.push_back(meaning);
  }
  return meanings;
}

bool hints_at(Role role, const std::string& title) {
  static const std::regex dividend(
      "(?!.*date)(div(?!is|er).*|.*(dividend|divy|yield|yld|carry|payout).*|.*div)");
  static const std::regex side("(side|call|put|cp).*|.*(side|type|call|(is|or)put)|right|kind|flag");
  return title.size() <= 80 && std::regex_match(plain_title(title), role == Role::side ? side : dividend);
}

}  // namespace gx::options
