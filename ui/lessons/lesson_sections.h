// A lesson's text cut up at its headings, before any of it is understood.
#pragma once

#include <QString>

#include <map>
#include <string>
#include <vector>

namespace gx::ui {

struct Line {
  int number = 0;
  QString text;
};
using Lines = std::vector<Line>;

/// A heading, the `key: value` lines right under it, and the rest.
struct Section {
  Line heading;
  std::multimap<std::string, Line> keys;
  Lines body;
};

/// Throws InputError, which names the line.
[[noreturn]] void refuse(const Line& line, const std::string& reason);

const std::vector<std::string>& step_keys();

/// The title's, and then one for each step. Throws InputError.
std::vector<Section> sections_of(const QString& text);

/// By their names, the blocks of code that a `code` or `source` key names. They leave the text.
using Listings = std::map<QString, QString>;
Listings take_listings(std::vector<Section>& sections);

}  // namespace gx::ui
