#include "ui/black_scholes/questions.h"

#include "compute/core/text.h"

namespace gx::ui {
namespace {

using namespace black_scholes;

bool is_too_small(const Result& result) { return result.problem<OptionsProblem>().options.count < (1 << 16); }

}  // namespace

Variation timed_variation(const Result& result, Settings changes, const std::string& kernel) {
  if (!is_too_small(result)) return {std::move(changes), kernel};
  for (const char* name : {"options", "spot", "strike", "years", "rate", "volatility"}) changes[name] = "";
  changes["n"] = "2^18";
  return {std::move(changes), kernel};
}

QString stand_in_note(const Result& result) {
  if (is_too_small(result))
    return " So few options would time only the launch, so 262,144 random ones stand in.";
  return qt(" Timed on " +
            counted(static_cast<double>(result.problem<OptionsProblem>().options.count), "option") + ".");
}

void for_each_error(const Entrant& entrant, const std::function<void(const Option&, double)>& use) {
  if (entrant.record() == nullptr) return;
  const Result& result = *entrant.variant->result;
  const OptionList& options = result.problem<OptionsProblem>().options;
  const Array errors = result.drift ? result.drift->errors : Array();
  for (Index i = 0; i < errors.size(); ++i) {
    const Option option = options.option(i);
    use(option, std::abs(errors.at(i)) / std::max(option[spot], option[strike]));
  }
}

double largest_error(const Entrant& entrant) {
  double largest = 0;
  for_each_error(entrant, [&](const Option&, double error) { largest = std::max(largest, error); });
  return largest;
}

QString error_text(double error) {
  return error == 0
             ? "0"
             : QString::number(error, 'e', 1).replace(".0e", "e").replace("e-0", "e-").replace('-', u'−');
}

Settings question_example() { return {{"n", "2^18"}, {"greeks", "false"}}; }

}  // namespace gx::ui
