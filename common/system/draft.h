// A file's new contents, complete on the disk before they take its place.
//
// A draft has no name while it is written, so a process that is killed leaves nothing behind. It has
// a hidden name only for the moment of the rename, or throughout on a file system without unnamed
// files. Its process holds a lock on it, so the next writer can tell an abandoned draft and remove it.
#pragma once

#include "common/system/files.h"

namespace rb {

class Draft {
public:
    // The file's folder must exist. If `bytes` start with #!, the file can be run.
    Draft(const fs::path& path, std::string_view bytes);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    // Replaces the file in one step.
    void publish();

    // The same, but the old file takes the draft's name, from where undo() can bring it back.
    void publish_undoably();
    void undo();

private:
    int create();
    void give_name();
    void discard();

    fs::path path_;  // as the user wrote it
    fs::path destination_;
    fs::path name_;  // empty while it has none
    int file_ = -1;
    bool is_new_file_ = false;
};

void remove_abandoned_drafts(const fs::path& folder);

}  // namespace rb
