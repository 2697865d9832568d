// fmt is compiled here, once, so that a lab's executable can be copied to a machine that lacks the
// library. Using its header-only mode everywhere would compile all this again in every file.

// In header-only mode, fmt expects no template to be instantiated elsewhere. The include guard
// holds back its functions, which that mode would make inline.
#define FMT_HEADER_ONLY 1
#define FMT_FORMAT_INL_H_
#include <fmt/format.h>

// Here they become ordinary functions, which other files can link to.
#undef FMT_FORMAT_INL_H_
#undef FMT_FUNC
#define FMT_FUNC
#include <fmt/format-inl.h>
