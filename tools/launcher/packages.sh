# shellcheck shell=bash
# The system packages that the book needs, under their Debian and Ubuntu names.

has_command() {
    command -v "$1" >/dev/null
}

# Whether the compiler finds any of these headers.
has_header() {
    local header
    for header; do
        "${CXX:-c++}" -E -x c++ - <<<"#if !__has_include(<$header>)"$'\n#error\n#endif' >/dev/null 2>&1 && return
    done
    return 1
}

has_build_tools() {
    has_command "${CXX:-c++}" && has_command cmake && has_command ninja
}

has_assimp() {
    has_header assimp/version.h
}

has_openexr() {
    has_header OpenEXR/ImfVersion.h
}

# The first picture waits for no more than it needs. With `for_grading` set, there is more. `for_models`
# adds the library for glTF, PLY and STL, and `for_exr` the one for OpenEXR.
missing_packages() {
    has_command "${CXX:-c++}" || echo g++
    has_command cmake || echo cmake
    has_command ninja || echo ninja-build
    has_header glm/glm.hpp || echo libglm-dev
    has_header tiny_obj_loader.h || echo libtinyobjloader-dev
    has_header stb/stb_image_write.h stb_image_write.h || echo libstb-dev
    has_header CLI/CLI.hpp || echo libcli11-dev
    has_header fmt/format.h || echo libfmt-dev
    has_header nlohmann/json.hpp || echo nlohmann-json3-dev
    has_header catch2/catch.hpp catch2/catch_all.hpp || echo catch2
    [[ ! ${for_models:-} ]] || has_assimp || echo libassimp-dev
    [[ ! ${for_exr:-} ]] || has_openexr || echo libopenexr-dev
    if [[ ${for_grading:-} ]]; then
        has_header seccomp.h libseccomp/seccomp.h || echo libseccomp-dev
        has_header elfutils/libdw.h || echo libdw-dev
        [[ ${device:-} == cuda ]] || has_command clang++ || echo clang
    elif [[ ${device:-} == cuda ]]; then
        return 0 # the rest is for the emulated device
    fi
    [[ ${CXX:-} != *clang* ]] || has_command g++ || echo g++ # it compiles the tasks
    has_header thrust/version.h || echo libthrust-dev
    [[ $("${CXX:-c++}" -print-file-name=libboost_context.so 2>/dev/null) == /* ]] || echo libboost-context-dev
}

# Uses sudo unless it is root, and asks nobody.
apt_install() {
    local as_root=()
    (($(id -u) == 0)) || as_root=(sudo)
    # One stale source fails the update, though the rest may have all that we need.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

install_packages() {
    local answer=no
    echo "Renderbook needs these packages: $*" >&2
    has_command apt-get || fail "install them, or their equivalents on this system, and run this again"
    if (($(id -u) != 0)); then
        if has_command sudo && [[ -t 0 ]]; then
            read -r -p "Install them with sudo? [y/N] " answer || true
        fi
        [[ $answer == [yY]* ]] || fail "not installed. As root, run: apt-get update && apt-get install $*"
    fi
    echo "Installing them with apt-get." >&2
    apt_install "$@" || fail "apt-get could not install: $*"
}
