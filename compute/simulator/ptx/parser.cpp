#include <charconv>
#include <filesystem>
#include <ranges>

#include "compute/simulator/ptx/syntax.h"
#include "compute/simulator/ptx/tokens.h"

namespace gx::ptx {
namespace {

bool is_number(std::string_view token) { return !token.empty() && token[0] >= '0' && token[0] <= '9'; }

bool is_space(std::string_view word) {
  return word == ".global" || word == ".const" || word == ".shared" || word == ".local" || word == ".param";
}

/// "0f3F800000" and "0d…" are a float's bits.
std::optional<std::int64_t> number_of(std::string_view token) {
  const bool is_hex = token.size() > 2 && token[0] == '0' && std::isalpha(token[1]) != 0;
  if (token.ends_with('U')) token.remove_suffix(1);
  std::uint64_t value = 0;
  const auto [end, error] =
      std::from_chars(token.begin() + (is_hex ? 2 : 0), token.end(), value, is_hex ? 16 : 10);
  return error == std::errc() && end == token.end() ? std::optional<std::int64_t>(value) : std::nullopt;
}

/// Of ".b32", ".f64" and so on.
int bytes_of(std::string_view type) { return static_cast<int>(number_of(type.substr(2)).value_or(8) / 8); }

/// The assembler writes other bytes than ASCII's in octal.
std::string unquoted(std::string_view token) {
  std::string text;
  for (std::size_t i = 1; i + 1 < token.size(); ++i) {
    unsigned char letter = token[i];
    if (letter == '\\' && is_number(token.substr(++i))) {
      std::from_chars(&token[i], &token[i] + 3, letter, 8);
      i += 2;
    } else {
      letter = token[i];
    }
    text += static_cast<char>(letter);
  }
  return text;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : tokens_(text) {}

  Module module() {
    while (!tokens_.at_end()) {
      const std::string_view word = tokens_.take();
      if (word == ".entry" || word == ".func") function(word == ".entry");
      if (word == ".file") file();
      if (word == ".section") section();
      if (is_space(word)) add(variable(word));
    }
    return std::move(module_);
  }

 private:
  void add(Variable variable) {
    const std::string_view name = variable.name;
    module_.variables[name] = std::move(variable);
  }

  std::int64_t number() {
    const bool negative = tokens_.skip("-");
    const auto value = number_of(tokens_.take());
    understood_ &= value.has_value();
    return negative ? 0 - static_cast<std::uint64_t>(value.value_or(0)) : value.value_or(0);
  }

  std::vector<Operand> operands(std::string_view end) {
    std::vector<Operand> all;
    while (understood_ && tokens_.peek() != end && (all.empty() || tokens_.skip(",")))
      all.push_back(operand());
    understood_ = understood_ && tokens_.skip(end);
    return all;
  }

  Operand operand() {
    if (tokens_.skip("{")) return {.items = operands("}")};
    if (tokens_.skip("(")) return {.items = operands(")")};
    const bool bracketed = tokens_.skip("[");
    Operand result;
    if (tokens_.peek() == "-" || is_number(tokens_.peek())) {
      result.number = number();
    } else if (tokens_.skip("generic")) {  // here, an address is the same in every space
      tokens_.skip("(");
      result.name = tokens_.take();
      tokens_.skip(")");
    } else if (!tokens_.at_end() && Tokens::is_in_word(tokens_.peek()[0])) {
      result.name = in_scope(tokens_.take());
    } else {
      understood_ = false;
    }
    if (tokens_.skip("+") || tokens_.peek() == "-") result.number += number();
    understood_ = understood_ && (!bracketed || tokens_.skip("]"));
    return result;
  }

  Variable variable(std::string_view space) {
    Variable result{.space = space};
    while (tokens_.peek().starts_with('.')) {
      const std::string_view word = tokens_.take();
      if (word == ".align") {
        result.alignment = static_cast<int>(number());
      } else {
        result.element_bytes = bytes_of(word);
      }
    }
    result.name = tokens_.take();
    if (tokens_.skip("[")) {
      result.count = tokens_.peek() == "]" ? 0 : number();
      tokens_.skip("]");
    }
    if (tokens_.skip("=")) result.initial = tokens_.skip("{") ? operands("}") : std::vector{operand()};
    return result;
  }

  std::vector<Variable> parameters() {
    std::vector<Variable> all;
    if (!tokens_.skip("(")) return all;
    while (tokens_.skip(".param")) {
      all.push_back(variable(".param"));
      tokens_.skip(",");
    }
    tokens_.skip(")");
    return all;
  }

  void function(bool is_kernel) {
    Function result{.is_kernel = is_kernel};
    for (Variable& returned : parameters()) result.result = std::move(returned);
    result.name = tokens_.take();
    result.parameters = parameters();
    while (!tokens_.at_end() && tokens_.peek() != "{") {
      const std::string_view word = tokens_.take();
      if (word == ";") return;
      if (word == ".maxntid") result.most_threads = number();
    }
    location_ = {};
    while (!tokens_.at_end()) {
      if (tokens_.skip("{")) {
        scopes_.emplace_back();
      } else if (!tokens_.skip("}")) {
        statement(result.body);
      } else if (scopes_.pop_back(); scopes_.empty()) {
        break;
      }
    }
    module_.functions[result.name] = std::move(result);
  }

  void statement(std::vector<Statement>& body) {
    Statement result{.location = location_};
    if (tokens_.skip("@")) {
      result.guard_is_negated = tokens_.skip("!");
      result.guard = in_scope(tokens_.take());
    }
    const std::string_view word = tokens_.take();
    if (word == ";") return;
    if (word == ".loc") {
      location_ = {static_cast<int>(number()), static_cast<int>(number()), static_cast<int>(number())};
      return;
    }
    if (word == ".reg") return registers();
    if (word == ".pragma" || word == ".callprototype") return tokens_.skip_past(";");
    if (word == ".shared") return add(variable(word));
    if (is_space(word)) {
      result.declares = variable(word);
    } else if (tokens_.skip(":") && tokens_.peek() != ":") {
      result.label = word;
    } else {
      result.opcode = word;
      result.operands = operands(";");
      if (!std::exchange(understood_, true)) {
        result.operands.clear();
        tokens_.skip_past(";");
      }
    }
    body.push_back(std::move(result));
  }

  /// Those of an inner scope may hide the function's own, and so get new names.
  void registers() {
    std::string_view name;
    const auto declare = [&](const std::string& own) {
      scopes_.back()[own] =
          module_.inner_names.emplace_back(own + " " + std::to_string(module_.inner_names.size()));
    };
    while (!tokens_.at_end() && !tokens_.skip(";")) {
      const std::string_view word = tokens_.take();
      if (scopes_.size() == 1 || word.starts_with('.') || !Tokens::is_in_word(word[0])) continue;
      if (!is_number(word)) declare(std::string(name = word));
      for (std::int64_t i = 0; i < number_of(word).value_or(0); ++i)
        declare(std::string(name) + std::to_string(i));
    }
  }

  [[nodiscard]] std::string_view in_scope(std::string_view name) const {
    for (const auto& scope : scopes_ | std::views::reverse) {
      if (const auto found = scope.find(name); found != scope.end()) return found->second;
    }
    return name;
  }

  void file() {
    const auto id = static_cast<int>(number());
    std::filesystem::path path;
    while (tokens_.peek().starts_with('"')) path /= unquoted(tokens_.take());
    module_.files[id] = path.lexically_normal();
  }

  void section() {
    Section& section = module_.sections[tokens_.take()];
    tokens_.skip("{");
    while (tokens_.peek().starts_with(".b")) {
      const int bytes = bytes_of(tokens_.take());
      do {
        const Operand value = operand();
        if (!value.name.empty()) section.symbols[section.bytes.size()] = value.name;
        for (int i = 0; i < bytes; ++i) section.bytes.push_back(value.number >> (8 * i));
      } while (tokens_.skip(","));
    }
  }

  Tokens tokens_;
  Module module_;
  Location location_;
  std::vector<std::map<std::string, std::string_view, std::less<>>> scopes_;
  bool understood_ = true;
};

}  // namespace

Module parse(std::string_view text) { return Parser(text).module(); }

}  // namespace gx::ptx
