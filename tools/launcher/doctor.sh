# shellcheck shell=bash disable=SC2154  # the launcher sets root, and device.sh nvcc and device
# Checks the machine, and changes nothing on it. It is shell, so that it works when nothing builds.

report() {
    printf '%-10s %s\n' "$1" "$2"
}

# check_version LABEL COMMAND LEAST VERSION-FLAG
check_version() {
    local version
    has_command "$2" || { report "$1" "missing" && return 1; }
    version=$("$2" "$4" 2>&1 | grep -oEm1 '[0-9]+(\.[0-9]+)+|^[0-9]+$' | sed -n 1p)
    if printf '%s\n' "$3" "$version" | sort --check=quiet --version-sort; then
        report "$1" "$version ($(command -v "$2"))"
    else
        report "$1" "$version is too old: $3 or later is needed"
        return 1
    fi
}

# What to do about the reason for which no GPU is used.
gpu_advice() {
    case $1 in
    *"not on the PATH"*)
        if [[ -x /usr/local/cuda/bin/nvcc ]]; then
            echo "A toolkit is installed: add /usr/local/cuda/bin to the PATH."
        else
            echo "With an NVIDIA card, install the CUDA Toolkit, 12 or later."
        fi
        ;;
    *"finds no GPU"*) echo "With an NVIDIA card, install its driver. Under WSL2, install it on Windows only." ;;
    *"c++20"*) echo "This nvcc is too old. Install the CUDA Toolkit, 12 or later." ;;
    *"nsupported gpu architecture"*)
        echo "nvcc does not know this card. A new card needs a newer toolkit; one below 7.5 needs CUDA 12."
        ;;
    *"unsupported GNU version"*) echo "nvcc refuses this GCC. Name an older one in NVCC_CCBIN." ;;
    *rsqrt*) echo "This toolkit's headers clash with the system's glibc. Use a system that it supports." ;;
    *"driver version is insufficient"* | *toolchain*) echo "The driver is older than the toolkit. Update it." ;;
    esac
}

# What can go wrong once all is built.
check_surroundings() {
    if ! has_header SDL2/SDL.h; then
        report Window "SDL2 is missing. Only view needs it, and installs it."
    elif [[ ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
        report Window "on ${DISPLAY:-$WAYLAND_DISPLAY}"
    else
        report Window "there is no display, as over SSH. view needs one; run and grade do not."
    fi
    if [[ $(nvidia-smi --query-gpu=display_active --format=csv,noheader 2>/dev/null) == Enabled* ]]; then
        report Watchdog "the GPU drives a display, which ends a launch after a few seconds."
        report "" "If the screen blanks, or you get a launch timeout or error 999, use a smaller --size."
    fi
    if [[ ${WSL_DISTRO_NAME:-} ]] && grep -qsE '^Package: nvidia-(driver|dkms|kernel)' /var/lib/dpkg/status; then
        report WSL2 "a Linux driver is installed, which hides that of Windows. Keep only the toolkit here."
    fi
}

# check_library LABEL TEST PACKAGE FILES
check_library() {
    if "$2"; then
        report "$1" "installed, for $4"
    else
        report "$1" "missing. Only $4 need it. A command that names one installs $3."
    fi
}

doctor() {
    local is_ready=yes missing advice card
    check_version Compiler "${CXX:-c++}" 11 -dumpversion || is_ready=
    check_version CMake cmake 3.22 --version || is_ready=
    check_version Ninja ninja 1.10 --version || is_ready=
    check_version nvcc "$nvcc" 12.0 --version || true # the emulated device needs none
    card=$(nvidia-smi --query-gpu=name,driver_version --format=csv,noheader 2>/dev/null) || card=none
    report GPU "${card%%$'\n'*}"
    report Cores "$(cores), and memory for $(compilers_at_once) compilers at once"

    choose_device
    report Device "$device ($RENDERBOOK_DEVICE_REASON)"
    advice=$(gpu_advice "$RENDERBOOK_DEVICE_REASON")
    [[ -z $advice ]] || report "" "$advice"
    check_surroundings
    check_library Assimp has_assimp libassimp-dev "glTF, PLY and STL models"
    check_library OpenEXR has_openexr libopenexr-dev ".exr images"

    mapfile -t missing < <(missing_packages)
    if ((${#missing[@]} > 0)); then
        report Packages "missing: ${missing[*]}"
        report "" "./renderbook build installs them."
        is_ready=
    else
        report Packages "all there"
        mapfile -t missing < <(for_grading=yes missing_packages)
        ((${#missing[@]} == 0)) || report Grading "needs ${missing[*]} too. ./renderbook grade installs that."
    fi
    if grep -qs '^FAILED' "$root/build/$device/build.log"; then
        report Build "the last one failed: $(build_errors | sed -n 1p)"
        is_ready=
    fi
    [[ $is_ready ]] && echo "Ready."
}
