#pragma once

#include <optional>
#include <string>

#include "compute/core/array.h"

namespace gx::options {

/// What an exchange's name for an option says of it.
struct Contract {
  bool is_put = false;
  std::optional<double> strike;
  /// In days from 1970.
  std::optional<Index> expiry;
  /// Its exchange quotes it in the underlying coin.
  bool in_coin = false;
};

/// "SPY250417P00550000", "BTC-4APR25-56000-P" or "NIFTY25APR22000PE". Nothing for other text.
std::optional<Contract> parse_contract(const std::string& symbol);
/// 0 for "call", "C" or "CE", and 1 for the same of a put.
std::optional<int> parse_side(const std::string& cell);

}  // namespace gx::options
