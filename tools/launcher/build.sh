# shellcheck shell=bash disable=SC2154  # the launcher sets root and for_*, and choose_device sets device
# Configures and builds, in silence unless there is work to do.

configure() {
    local options=() architecture
    if [[ $device == cuda ]]; then
        architecture=$(card_architecture)
        [[ -z $architecture ]] || options=("-DCMAKE_CUDA_ARCHITECTURES=$architecture")
    fi
    (cd "$root" && cmake --preset "$device" "${options[@]}") >"$1" 2>&1
}

# Sets for_models and for_exr if these arguments of a lab, or a scene file among them, name a file in
# a format that needs a library of its own.
note_formats() {
    local argument name names
    for argument; do
        argument=${argument#--*=}
        names=("$argument")
        if [[ ${argument,,} == *.json && -f $argument ]]; then
            mapfile -t names < <(grep -saoiE '\.(gltf|glb|ply|stl|exr)"' -- "$argument" | sort -u)
        fi
        for name in "${names[@]%\"}"; do
            case ${name,,} in
            *.gltf | *.glb | *.ply | *.stl) for_models=yes ;;
            *.exr) for_exr=yes ;;
            esac
        done
    done
}

# Whether CMake has found all that this command needs. It leaves out the targets that it could not build.
is_configured() {
    local plan=$root/build/$device/build.ninja
    [[ -f $plan ]] || return 1
    [[ ! ${for_models:-} ]] || grep -q lib/renderbook/read_meshes "$plan" || return 1
    [[ ! ${for_exr:-} ]] || grep -q lib/renderbook/convert_exr "$plan" || return 1
    [[ ${for_grading:-} ]] || return 0
    grep -q kit_to_grade "$plan" && { [[ $device == cuda ]] || grep -q clang.h.pch "$plan"; }
}

# CMake is asked first, because it also finds libraries that came from elsewhere.
configure_or_install() {
    local log=$1 missing
    configure "$log" && is_configured && return
    mapfile -t missing < <(missing_packages)
    if ((${#missing[@]} > 0)); then
        install_packages "${missing[@]}"
        configure "$log" && is_configured && return
    fi
    cat "$log" >&2
    fail "CMake could not configure build/$device; ./renderbook doctor may know why"
}

# Reads Ninja's output. Says once that a build has begun, and on a terminal how far it is.
show_progress() {
    local line has_begun=
    while IFS= read -r line; do
        [[ $line == \[*\]\ Building* ]] || continue
        [[ $has_begun ]] || echo "Building in build/$device. This can take a minute or two." >&2
        has_begun=yes
        [[ ! -t 2 ]] || printf '\r%s ' "${line%% *}" >&2
    done
    [[ ! $has_begun || ! -t 2 ]] || printf '\r\033[K' >&2
}

# Of the last build, without the commands, which fill a screen.
build_errors() {
    grep -sE -m 10 '(error|Error|undefined reference|Killed)[: ]' "$root/build/$device/build.log" | cut -c 1-300 || true
}

# CMake refuses a build folder that has been moved or copied.
forget_old_place() {
    local place
    place=$(sed -n 's/^CMAKE_CACHEFILE_DIR:INTERNAL=//p' "$1/CMakeCache.txt" 2>/dev/null) || return 0
    [[ -z $place || $place -ef $1 ]] || rm -f "$1/CMakeCache.txt" "$1/build.ninja"
}

build_targets() {
    local missing folder
    if ! has_build_tools; then
        mapfile -t missing < <(missing_packages)
        install_packages "${missing[@]}"
    fi
    choose_device
    folder=$root/build/$device
    mkdir -p "$folder"
    {
        flock 9 # two commands at once take turns
        forget_old_place "$folder"
        is_configured || configure_or_install "$folder/configure.log"
        if ! cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(compilers_at_once)}" \
            --target "$@" 2>&1 | tee "$folder/build.log" | show_progress; then
            build_errors >&2
            fail "the book's own code did not build. Your tasks are not the cause; see $folder/build.log"
        fi
    } 9>"$folder/launcher.lock"
}

# Only `view` needs SDL2, so only it installs that, and only where a window could open. The lab
# has been built by now, and is built again if it had no window.
add_window() {
    local folder
    [[ ${DISPLAY:-}${WAYLAND_DISPLAY:-}${SDL_VIDEODRIVER:-} ]] || return 0
    folder=$root/build/$device
    grep -q rb_window "$folder/build.ninja" && return
    has_header SDL2/SDL.h || install_packages libsdl2-dev
    configure_or_install "$folder/configure.log"
    build_targets "$1"
}

# The simulator is part of the emulated build, so `profile` runs there. If there is a GPU, it also uses
# these targets of the GPU's build, to measure the times.
prepare_to_measure() {
    choose_device
    if [[ $device == cuda ]]; then
        build_targets kernel_timer "$@"
        export RENDERBOOK_GPU_BUILD=$root/build/cuda RENDERBOOK_DEVICE=emulated
    fi
}

# With a GPU, the costs in a grade still come from the emulated build. Grading goes on without them.
# A challenge's speed-up is measured with the lab itself.
# $1 is a lab's folder, or nothing for every lab.
add_profilers() {
    [[ $device == cuda ]] && grep -q ptx.h.pch "$root/build/cuda/build.ninja" || return 0
    build_targets "${1:+lab}${1:-labs}"
    (RENDERBOOK_DEVICE=emulated build_targets "${1:+lab${1:0:2}_}profiler") || true
}
