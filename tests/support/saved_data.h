#pragma once

#include <fmt/format.h>

#include "compute/io/settings.h"
#include "tests/support/files.h"
#include "tests/support/rig.h"

namespace gx::test {

/// Settings in which `parameter` names a file with these bytes. `more` is as in "header=true rate=0".
inline Settings with_file(const std::string& parameter, const QByteArray& bytes, const QString& more = {}) {
  std::vector<std::string> words{parameter + "=@" + scratch_file("data", bytes).toStdString()};
  for (const QString& word : more.split(' ', Qt::SkipEmptyParts)) words.push_back(word.toStdString());
  return parse_settings(words);
}

/// "1 2; 3 4"
inline QString text_of(const Array& array) {
  std::string text;
  for (Index i = 0; i < array.size(); ++i)
    text += (i == 0                                                 ? ""
             : array.shape().size() > 1 && i % array.columns() == 0 ? "; "
                                                                    : " ") +
            array.text_at(i);
  return text.c_str();
}

inline QString account_of(const Reading& reading) {
  return fmt::format("{}\n{}", reading.outline(), fmt::join(reading.details(), "\n")).c_str();
}

/// The parameter that a refusal of these settings blames, if its message names it as a setting too.
inline QString setting_asked_for(const std::string& experiment, const Settings& settings) {
  try {
    setup_of(experiment, settings);
  } catch (const InputError& error) {
    return QString(error.what()).contains((error.parameter() + "=").c_str()) ? error.parameter().c_str()
                                                                             : error.what();
  }
  return "nothing";
}

}  // namespace gx::test
