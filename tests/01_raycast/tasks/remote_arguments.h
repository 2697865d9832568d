// The arguments of task 1.4 that cannot be copied to its process byte by byte.
#pragma once

#include "labs/01_raycast/contract.h"
#include "tests/grader/remote.h"

namespace rb::grader {

// The lights are packed after the struct.
template <>
struct Remote<raycast::Lighting> : RemoteBase {
    static std::string pack(const raycast::Lighting& lighting) {
        std::string bytes = bytes_of(lighting);
        for (const PointLight& light : lighting.lights) {
            bytes += bytes_of(light);
        }
        return bytes;
    }

    static raycast::Lighting unpack(void* bytes, CallBack /*call_back*/) {
        const auto* packed = static_cast<const raycast::Lighting*>(bytes);
        return {packed->ambient,
                {reinterpret_cast<const PointLight*>(packed + 1), packed->lights.size()}};
    }
};

template <>
struct Remote<raycast::ShadowRays&> : RemoteBase {
    struct Spans {
        DeviceSpan<Ray> rays;
        DeviceSpan<const Hit> hits;
    };

    struct Proxy final : raycast::ShadowRays {
        CallBack call_back;
        void trace() override { call_back(0, 0); }
    };

    static std::string pack(const raycast::ShadowRays& shadows) {
        return bytes_of(Spans{shadows.rays, shadows.hits});
    }

    static Proxy unpack(void* bytes, CallBack call_back) {
        Proxy proxy;
        proxy.rays = static_cast<Spans*>(bytes)->rays;
        proxy.hits = static_cast<Spans*>(bytes)->hits;
        proxy.call_back = call_back;
        return proxy;
    }

    static void answer(raycast::ShadowRays& shadows, int /*function*/, int /*value*/) {
        shadows.trace();
    }
};

}  // namespace rb::grader
