// The ways into the editor.
#pragma once

#include "ui/session/choices.h"

namespace gx::ui {

/// The open experiment's textbook rungs, for each language that a device here runs. CUDA's come first.
std::vector<KernelInfo> copyable_rungs(const Choices& choices);
/// A copy of a rung, or with no rung, an empty kernel in that back end's language. Throws InputError.
void start_kernel(Choices& choices, Backend backend, const KernelInfo* rung);
/// The draft that answers it, or null.
const Draft* draft_for(const Drafts& drafts, const std::string& exercise);
/// Returns to that draft, or begins one from the starter. Throws InputError.
void open_exercise(Choices& choices, const std::string& name);
/// Chooses it, with its experiment, a device that runs it and a problem that it takes. Throws InputError.
void open_draft(Choices& choices, const std::string& name);

}  // namespace gx::ui
