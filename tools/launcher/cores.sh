# shellcheck shell=bash
# How much of the machine is ours. In a container, nproc counts cores that its quota does not pay for.

cgroup=${RENDERBOOK_CGROUP:-/sys/fs/cgroup}

# The first word of each of these files that is there. Control groups have two versions.
first_words() {
    local file word
    for file; do
        [[ -r $cgroup/$file ]] && read -r word _ <"$cgroup/$file" && echo "$word"
    done
    return 0
}

cores() {
    local count quota period
    count=$(nproc)
    if [[ -r $cgroup/cpu.max ]]; then
        read -r quota period <"$cgroup/cpu.max"
    else
        quota=$(first_words cpu/cpu.cfs_quota_us) period=$(first_words cpu/cpu.cfs_period_us)
    fi
    if [[ $quota =~ ^[0-9]+$ ]] && ((quota < count * period)); then
        count=$((quota < period ? 1 : quota / period))
    fi
    echo "$count"
}

# A compiler, or a task under test, takes up to 700 MB.
compilers_at_once() {
    local count bytes kilobytes each=700000000
    count=$(cores)
    read -r _ kilobytes _ </proc/meminfo
    for bytes in $((kilobytes * 1024)) $(first_words memory.max memory/memory.limit_in_bytes); do
        [[ $bytes != max ]] && ((bytes / each < count)) && count=$((bytes < each ? 1 : bytes / each))
    done
    echo "$count"
}
