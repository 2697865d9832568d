// tinyobjloader is compiled here, once, so that a lab's executable can be copied to a machine that
// has a GPU and none of our packages.
#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>
