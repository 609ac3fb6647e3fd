#include "app/cli/connecting.h"

#include "app/cli/interruption.h"
#include "app/cli/terminal.h"
#include "compute/core/text.h"

namespace gx::app {

void connect(Engine& engine, const Arguments& arguments) {
  const std::string prefix(trimmed(arguments.remote.value_or("")));
  if (prefix.empty())
    throw InputError(R"(--remote takes what runs a command on the other machine, such as "ssh gpu1")");
  const Listener show = listener_of([](const Printed& printed) { pass_on(stderr, printed.text); });
  try {
    engine.serve(Connect{prefix, arguments.copy_agent}, show, Interruption().token());
  } catch (const AgentMissing& lack) {
    const std::string fault = lack.what();
    if (!is_with_a_person())
      throw DeviceError(fault + "; add --copy-agent to copy ours into your cache folder there");
    if (!agrees_to("gpu-explorer: " + fault + ".\nCopy ours into your cache folder there?")) throw;
    engine.serve(Connect{prefix, true}, show, Interruption().token());
  }
}

}  // namespace gx::app
