#pragma once

#include "ui/session/messages.h"
#include "ui/session/run_service.h"

namespace gx::ui {

/// The link to another machine. It is no part of a workspace, so no file can start a command.
class Connection {
 public:
  Connection(RunService& service, Messages& messages) : service_(service), messages_(messages) {}

  /// The last that was asked for, whether or not it works.
  [[nodiscard]] const std::string& prefix() const { return request_.prefix; }
  void set_asker(const std::string& program) { request_.asker = program; }

  /// With no prefix, it disconnects.
  void open(const std::string& prefix, bool copies_agent = false) {
    request_ = {prefix, copies_agent, request_.asker};
    messages_.clear_error();
    service_.connect_to(request_);
  }

 private:
  RunService& service_;
  Messages& messages_;
  Connect request_;
};

}  // namespace gx::ui
