// The model of light transport that a renderer uses. It decides which parts of a scene are used,
// and which are rejected.
#pragma once

namespace rb {

enum class Transport {
    direct,      // point lights and the ambient term; emitters light nothing else
    rasterized,  // the same with highlights and without shadows, on triangles only
    bounced,     // global illumination from emitters, point lights and the background
    photons,     // the same, traced from the lights; none may have a range or be a distance field
};

constexpr bool has_bounces(Transport transport) {
    return transport == Transport::bounced || transport == Transport::photons;
}

}  // namespace rb
