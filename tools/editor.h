// The settings with which clangd and VS Code read CUDA, with or without a toolkit.
#pragma once

namespace rb {

// Copies the settings that cmake/editor.cmake has prepared to the learner's folder and to the book's.
// It updates its own earlier copies, and keeps any file that the learner has made or edited.
void set_up_editors();

}  // namespace rb
