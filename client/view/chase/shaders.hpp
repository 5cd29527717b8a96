// GLSL 1.20. Vertices arrive by OpenGL 1.1's arrays, so nothing but SFML has to look up the driver's
// functions.
#pragma once

#include <string_view>

namespace seeker::shaders {

/// Goes before each of the others.
inline constexpr std::string_view common = R"(#version 120
uniform vec3 eye;
uniform vec3 right;
uniform vec3 forward;
uniform vec3 up;
uniform vec2 spread;
uniform vec2 depthRange;
uniform vec3 towardSun;

vec4 project(vec3 offset) {
    float depth = dot(offset, forward);
    float z = (depth * (depthRange.y + depthRange.x) - 2.0 * depthRange.x * depthRange.y) / (depthRange.y - depthRange.x);
    return vec4(vec2(dot(offset, right), dot(offset, up)) / spread, z, depth);
}

vec3 hazeToward(vec3 direction) {
    float sunward = max(dot(direction, towardSun), 0.0);
    return mix(vec3(0.62, 0.72, 0.84), vec3(0.98, 0.84, 0.66), sunward * sunward);
}
)";

/// The slide is that of slidPositionOf(). The coarse colour comes as the normal.
inline constexpr std::string_view groundVertex = R"(
uniform float slideShare;
uniform float contourStepM;
varying vec4 colour;
varying vec3 haze;
varying vec3 pattern;

void main() {
    float reached = distance(gl_Vertex.xy, eye.xy) / gl_MultiTexCoord0.w;
    float slid = clamp((reached - slideShare) / (1.0 - slideShare), 0.0, 1.0);
    vec3 place = gl_Vertex.xyz * (1.0 - slid) + gl_MultiTexCoord0.xyz * slid;
    vec3 offset = place - eye;
    float far = min(length(offset.xy) / depthRange.y, 1.0);
    float clear = (1.0 - 0.6 * far) * (1.0 - far * far) * (1.0 - far * far);
    colour = vec4(mix(gl_Color.rgb, gl_Normal, slid) * clear, gl_Color.a);
    haze = hazeToward(normalize(offset)) * (1.0 - clear);
    // Height shifts the grain, or a cliff would stretch it into streaks.
    pattern = vec3((place.xy + place.z * vec2(0.26, 0.16)) / 110.0, place.z / contourStepM + 0.5);
    gl_Position = project(offset);
}
)";

inline constexpr std::string_view groundFragment = R"(
uniform sampler2D grain;
varying vec4 colour;
varying vec3 haze;
varying vec3 pattern;

void main() {
    float stepsPerPixel = fwidth(pattern.z) + 0.0001;
    float contour = clamp(1.0 - abs(fract(pattern.z) - 0.5) / stepsPerPixel, 0.0, 1.0) * max(1.0 - 5.0 * stepsPerPixel, 0.0);
    float light = 0.7 + 0.6 * texture2D(grain, pattern.xy).r - 0.26 * contour * colour.a;
    gl_FragColor = vec4(colour.rgb * light + haze, 1.0);
}
)";

inline constexpr std::string_view skyVertex = R"(
varying vec3 ray;

void main() {
    ray = forward + right * (gl_Vertex.x * spread.x) + up * (gl_Vertex.y * spread.y);
    gl_Position = vec4(gl_Vertex.xy, 0.999999, 1.0);
}
)";

inline constexpr std::string_view skyFragment = R"(
uniform sampler2D grain;
varying vec3 ray;

void main() {
    vec3 direction = normalize(ray);
    float height = max(direction.z, 0.0);
    vec3 horizon = hazeToward(direction);
    vec3 sky = mix(horizon, vec3(0.16, 0.36, 0.68), height / (height + 0.16));
    float cover = texture2D(grain, direction.xy / (height + 0.12) * 0.11 + eye.xy / 30000.0).g;
    sky = mix(sky, horizon * 0.45 + 0.56, clamp(3.2 * cover - 1.65, 0.0, 0.85) * min(9.0 * height, 1.0));
    float sun = 0.0016 / (1.0012 - dot(direction, towardSun));
    gl_FragColor = vec4(sky + vec3(1.0, 0.85, 0.6) * sun * min(9.0 * height, 1.0), 1.0);
}
)";

/// For all that flies. It has no haze, so that a far ship is as clear as from above.
inline constexpr std::string_view spriteVertex = R"(
uniform float opacity;
uniform vec2 atlasSizePx;
varying vec4 colour;
varying vec2 texel;

void main() {
    colour = gl_Color * opacity;
    texel = gl_MultiTexCoord0.xy / atlasSizePx;
    gl_Position = project(gl_Vertex.xyz - eye);
}
)";

inline constexpr std::string_view spriteFragment = R"(
uniform sampler2D atlas;
varying vec4 colour;
varying vec2 texel;

void main() {
    gl_FragColor = colour * texture2D(atlas, texel);
}
)";

}  // namespace seeker::shaders
