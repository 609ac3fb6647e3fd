#include "ui/labs/options/questions.h"

#include "compute/core/text.h"

namespace gx::ui {

using namespace options;

QString stand_in_note(const Result& result) {
  if (is_too_small_to_time(result))
    return " So few options would time only the launch, so 262,144 random ones stand in.";
  return qt(" Timed on " +
            counted(static_cast<double>(result.problem<OptionsProblem>().options.count), "option") + ".");
}

double largest_error(const Entrant& entrant) {
  if (entrant.record() == nullptr) return 0;
  const std::optional<Drift>& drift = entrant.variant->result->drift;
  return drift ? drift->largest() : 0;
}

QString error_text(double error) {
  return error == 0
             ? "0"
             : QString::number(error, 'e', 1).replace(".0e", "e").replace("e-0", "e-").replace('-', u'−');
}

Settings question_example() { return {{"n", "2^18"}, {"greeks", "false"}}; }

}  // namespace gx::ui
