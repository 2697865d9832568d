# The emulated device, with the packages that the launcher would ask for. Its context is tools/launcher.
FROM debian:13
COPY packages.sh /tmp/
RUN bash -c 'source /tmp/packages.sh && apt_install $(for_grading=yes for_models=yes for_exr=yes missing_packages) ca-certificates clangd gdb git libsdl2-dev unzip' \
    && useradd --create-home --shell /bin/bash learner
