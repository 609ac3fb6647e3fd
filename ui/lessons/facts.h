// The numbers in a lesson's text, each of which comes from the step's own runs.
#pragma once

#include <QRegularExpression>

#include <cmath>

#include "compute/core/result.h"
#include "compute/programs/program.h"

namespace gx::ui {

/// A name such as "time" or "out.c", and the words after it: which run, or which element.
struct Term {
  std::string name;
  std::vector<std::string> words;
};

/// One term, "A / B" for their ratio, or "time A vs time B" for which is faster.
struct Fact {
  enum class Kind : std::uint8_t { single, ratio, comparison };

  Kind kind = Kind::single;
  std::vector<Term> terms;
  int line = 0;
};

/// What a step has run: the result of its view, the records of its chart, or its code.
struct Evidence {
  SharedResult result;
  Records records;
  SharedProgramRun program;

  [[nodiscard]] bool empty() const { return !result && records.empty() && !program; }
};

/// A chart has timings but no result, and the simulator has counts but no timings.
enum class FactSource : std::uint8_t { view, chart, simulator };

struct Finding {
  /// If not, the text says why.
  bool found = false;
  QString text;
  double number = NAN;
  /// It is a ratio of times that varied too much for one number.
  bool is_noisy = false;

  /// Whether they read the same.
  bool operator==(const Finding& other) const { return found == other.found && text == other.text; }
};

/// Matches "{{", a fact in braces with its inside as the first capture, and a brace that is not closed.
const QRegularExpression& fact_pattern();
/// Throws InputError. A whole program has no experiment.
Fact parse_fact(const std::string& text, const Experiment* experiment, FactSource source);
Finding find_fact(const Fact& fact, const Evidence& evidence);

}  // namespace gx::ui
