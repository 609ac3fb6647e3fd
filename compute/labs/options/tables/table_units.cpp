// The units that some exchanges use without saying so.
#include <ranges>

#include "compute/core/errors.h"
#include "compute/labs/options/formula/layout.h"
#include "compute/labs/options/tables/table_options.h"

namespace gx::options {

std::vector<ParameterSpec> table_parameters(Role quoted) {
  std::vector<ParameterSpec> specs{
      {.name = "date",
       .label = "Valuation date",
       .kind = ParameterKind::date,
       .help = "The day that a table's expiry dates count from, unless the file has its own. A year has 365 "
               "days."},
      reading_choice("time_unit", "Times in", "The unit of a column of times whose title has none.",
                     {"years", "days"}),
      reading_choice("strike_unit", "Strikes in", "OptionMetrics writes a strike of 110 as 110000.",
                     {"currency", "thousandths"})};
  if (quoted == Role::price)
    specs.push_back(reading_choice("price_unit", "Prices in",
                                   "Deribit's prices are in coin, and so are multiplied by the spot.",
                                   {"currency", "coin"}));
  return specs;
}

void TableOptions::settle_strike_unit(Parameters& parameters) {
  const auto has_title = [&](const char* title) {
    return text_ && std::ranges::count(text_->header().cells, title, plain_title) > 0;
  };
  const auto is_near_spot = [&](Index i) { return at(strike, i) < 20 * at(spot, i); };
  std::string unit = parameters.word("strike_unit");
  if (unit == "auto" && has_title("strikeprice") &&
      std::ranges::none_of(std::views::iota(Index{0}, count()), is_near_spot)) {
    if (std::ranges::none_of(std::array{"exdate", "secid", "bestoffer", "cpflag"}, has_title)) {
      throw InputError(
          "options: every strike is over 20 times its spot, so they may be written times 1000; give "
          "strike_unit=thousandths if so, or else strike_unit=currency",
          "strike_unit");
    }
    unit = "thousandths";
  }
  if (unit != "thousandths" || !gives(strike)) return;
  fields_[strike].divisor = 1000;
  parameters.reading("options").notes.emplace_back(
      "the strikes are in thousandths, and so are divided by 1000");
}

void TableOptions::settle_price_unit(Parameters& parameters) {
  // In coin, a call is worth under 1, and a put under its strike's share of the spot.
  const auto is_too_dear = [&](Index i) {
    return at(quoted_price, i) > std::max(1.0, at(strike, i) / at(spot, i));
  };
  const std::string unit = parameters.word("price_unit");
  const bool in_coin =
      unit == "auto"
          ? text_ && text_->is_in_coin() &&
                2 * std::ranges::count_if(std::views::iota(Index{0}, count()), is_too_dear) < count()
          : unit == "coin";
  if (!in_coin || !gives(quoted_price)) return;
  fields_[quoted_price].times_spot = true;
  parameters.reading("options").notes.emplace_back(
      "the prices are in coin, and so are multiplied by the spot");
}

}  // namespace gx::options
