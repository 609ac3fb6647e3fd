// The ways into the editor.
#pragma once

#include "ui/session/choices.h"

namespace gx::ui {

/// The open experiment's textbook rungs, for each language that a device here runs. CUDA's come first.
std::vector<KernelInfo> copyable_rungs(const Choices& choices);
/// A copy of a rung, or with no rung, an empty kernel in that back end's language. Throws InputError.
void start_kernel(Choices& choices, Backend backend, const KernelInfo* rung);
/// The starter of one of our exercises by its name, or of a teacher's by its path. Throws InputError.
Draft exercise_starter(const std::string& name_or_path);
/// The text of the exercise that it answers, if any. Throws InputError.
std::optional<std::string> exercise_of(const Draft& draft);
/// The draft that answers the same exercise as that starter, or null.
const Draft* answer_to(const Drafts& drafts, const Draft& starter);
/// Returns to that answer, or begins one. Throws InputError.
void open_exercise(Choices& choices, const Draft& starter);
/// Puts the starter in the place of the picked answer, as one edit that the editor can undo.
void restart_exercise(Choices& choices);
/// Chooses it, with its experiment, a device that runs it and a problem that it takes. Throws InputError.
void open_draft(Choices& choices, const std::string& name);

}  // namespace gx::ui
