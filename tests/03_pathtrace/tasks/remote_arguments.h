// The argument of task 3.8 that cannot be copied to its process byte by byte.
#pragma once

#include "labs/03_pathtrace/contract.h"
#include "tests/grader/remote.h"

namespace rb::grader {

template <>
struct Remote<pathtrace::CameraRays&> : RemoteBase {
    enum Function { shooting, tracing };

    struct Proxy final : pathtrace::CameraRays {
        explicit Proxy(CallBack to_grader) : call_back(to_grader) {}
        void shoot(int camera_sample) override { call_back(shooting, camera_sample); }
        void trace() override { call_back(tracing, 0); }

        CallBack call_back;
    };

    static std::string pack(const pathtrace::CameraRays& /*rays*/) { return ""; }
    static Proxy unpack(void* /*bytes*/, CallBack call_back) { return Proxy(call_back); }

    static void answer(pathtrace::CameraRays& rays, int function, int value) {
        if (function == shooting) rays.shoot(value);
        if (function == tracing) rays.trace();
    }
};

}  // namespace rb::grader
